"""Arrow arrays, nested or not: what Parquet, Polars and most of pandas are edited as."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import types

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.memory.timestamps import ANY_TIME, DAY_CHARS
from veilkit.formats.nested.paths import Gathered
from veilkit.formats.table import Batch, Column, Editor, Kind

BATCH_ROWS = 1 << 16

Rebuild = Callable[[], Any]
"""Gives the edited array; the very same object where nothing changed."""


def rewrite_table(table: pa.Table, editor: Editor, name: str = "") -> pa.Table:
    kept = kept_fields(table.schema, editor, name)
    table = table.select(kept)
    starts = range(0, table.num_rows, BATCH_ROWS)
    parts = [edit_rows(table.slice(start, BATCH_ROWS), editor, name, start) for start in starts]
    edited = pa.concat_tables(parts) if parts else table
    names = edit_names(table.column_names, editor, name)
    return edited if names == table.column_names else edited.rename_columns(names)


def kept_fields(schema: pa.Schema, editor: Editor, table: str) -> list[int]:
    """Declare a table's columns, and give the positions of those that are not dropped."""
    columns = [_column(table, field.name, field.type, at) for at, field in enumerate(schema, 1)]
    editor.declare(columns)
    return [at for at, column in enumerate(columns) if not editor.drops(column)]


def edit_names(names: list[str], editor: Editor, table: str) -> list[str]:
    return editor.edit(Batch([Column(table, "", Kind.NAMES)], [names], lambda *_: 1)).get(0, names)


def edit_rows(rows: pa.Table, editor: Editor, name: str, first_row: int) -> pa.Table:
    leaves = Leaves(editor, name)
    rebuilds = [
        leaves.take(column.combine_chunks(), field.name, at, field.nullable)
        for at, (field, column) in enumerate(zip(rows.schema, rows.columns, strict=True), 1)
    ]
    leaves.edit(first_row)
    edited = pa.Table.from_arrays([rebuild() for rebuild in rebuilds], schema=rows.schema)
    return edited.take(np.delete(np.arange(len(rows)), leaves.removed)) if leaves.removed else edited


class Leaves:
    """The arrays of plain values inside some columns, handed to the editor as one batch."""

    def __init__(self, editor: Editor, table: str) -> None:
        self._editor, self._table = editor, table
        self._columns: list[Column] = []
        self._cells: list[list[Any]] = []
        self._rows: list[Sequence[int] | None] = []
        self._edits: dict[int, list[Any]] = {}
        self.removed: list[int] = []
        """The rows that the editor leaves out."""

    def take(
        self, array: pa.Array, name: str, position: int, nullable: bool = True, rows: Any = None
    ) -> Rebuild:
        kind = array.type
        if isinstance(array, pa.ExtensionArray) and kind != pa.uuid():
            inner = self.take(array.storage, name, position, nullable, rows)
            return _unless_same(
                array, [(array.storage, inner)], lambda new: pa.ExtensionArray.from_storage(kind, new)
            )
        if types.is_dictionary(kind):
            plain = array.dictionary_decode()
            inner = self.take(plain, name, position, nullable, rows)
            return _unless_same(array, [(plain, inner)], lambda new: new.dictionary_encode().cast(kind))
        if types.is_struct(kind):
            olds = array.flatten()
            parts = [
                (old, self.take(old, f"{name}.{field.name}".lstrip("."), position, field.nullable, rows))
                for field, old in zip(kind, olds, strict=True)
            ]
            return _unless_same(
                array,
                parts,
                lambda *new: pa.StructArray.from_arrays(new, fields=list(kind), mask=array.is_null()),
            )
        if types.is_map(kind):
            return self._take_map(array, name, position, rows)
        if types.is_list(kind) or types.is_large_list(kind) or types.is_fixed_size_list(kind):
            return self._take_list(array, name, position, rows)
        if types.is_nested(kind):
            raise InputError(f"column {name} has the Arrow type {kind}, which cannot be inspected")
        column = _column(self._table, name, kind, position)._replace(nullable=nullable)
        if not self._editor.reads(column):
            return lambda: array
        slot = self.add(column, _to_cells(array, column.kind), rows)
        return lambda: _from_cells(self._edits[slot], array, column) if slot in self._edits else array

    def add(self, column: Column, cells: list[Any], rows: Any) -> int:
        self._columns.append(column)
        self._cells.append(cells)
        self._rows.append(rows.tolist() if isinstance(rows, np.ndarray) else rows)
        return len(self._columns) - 1

    def edit(self, first_row: int, others: Sequence[Gathered] = ()) -> dict[int, list[Any]]:
        """Return the edits to `others`, which are columns of the same rows that Arrow does not hold."""
        slots = [self.add(other.column, other.cells, other.rows) for other in others]

        def line(column: int, cell: int) -> int:
            rows = self._rows[column]
            return first_row + 1 + (cell if rows is None else rows[cell])

        self._edits = self._editor.edit(
            Batch(self._columns, self._cells, line, self._rows, self.removed.extend)
        )
        return {at: self._edits[slot] for at, slot in enumerate(slots) if slot in self._edits}

    def _take_list(self, array: pa.Array, name: str, position: int, rows: Any) -> Rebuild:
        values, offsets, parents = _unpack(array, rows)
        inner = self.take(values, name, position, array.type.value_field.nullable, parents)

        def pack(new: pa.Array) -> pa.Array:
            return pa.LargeListArray.from_arrays(offsets, new, mask=array.is_null()).cast(array.type)

        return _unless_same(array, [(values, inner)], pack)

    def _take_map(self, array: pa.Array, name: str, position: int, rows: Any) -> Rebuild:
        """A map is an object whose keys vary: the values of each field name are a column."""
        kind = array.type
        entries, offsets, parents = _unpack(array.cast(pa.list_(kind.field(0))), rows)
        keys, items = entries.flatten()
        key_cells = _to_cells(keys, _kind(keys.type))
        slot = self.add(Column(self._table, name, Kind.NAMES), key_cells, parents)
        fields = {key for key in set(key_cells) if isinstance(key, str) and self._editor.is_field_name(key)}
        names = np.array([key if key in fields else "*" for key in key_cells], dtype=object)
        groups = {key: np.flatnonzero(names == key) for key in dict.fromkeys(names)}
        rebuilds = [
            self.take(items.take(at), f"{name}.{key}", position, rows=parents[at])
            for key, at in groups.items()
        ]

        def rebuild() -> pa.Array:
            if not groups:
                return array
            order = np.argsort(np.concatenate(list(groups.values())))
            new_items = pa.concat_arrays([part() for part in rebuilds]).take(order)
            column = self._columns[slot]
            new_keys = _from_cells(self._edits[slot], keys, column) if slot in self._edits else keys
            return pa.MapArray.from_arrays(
                offsets.cast(pa.int32()), new_keys, new_items, kind, mask=array.is_null()
            )

        return rebuild


def _unless_same(
    array: pa.Array, parts: Sequence[tuple[pa.Array, Rebuild]], pack: Callable[..., Any]
) -> Rebuild:
    def rebuild() -> pa.Array:
        new = [part() for _, part in parts]
        return array if all(old is part for (old, _), part in zip(parts, new, strict=True)) else pack(*new)

    return rebuild


def _unpack(lists: pa.Array, rows: Any) -> tuple[pa.Array, pa.Array, Any]:
    """The elements of some lists, the offsets that would pack them again, and the row of each."""
    lengths = lists.value_lengths().fill_null(0).to_numpy()
    offsets = pa.array(np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)]), pa.int64())
    return lists.flatten(), offsets, np.repeat(np.arange(len(lists)) if rows is None else rows, lengths)


def _column(table: str, name: str, kind: pa.DataType, position: int) -> Column:
    maximum = width = None
    if types.is_integer(kind):
        maximum = 2 ** (kind.bit_width - types.is_signed_integer(kind)) - 1
    elif types.is_decimal(kind):
        width = kind.precision - kind.scale
    return Column(table, name, _kind(kind), width, maximum, position=position)


def _kind(kind: pa.DataType) -> Kind:
    if types.is_string(kind) or types.is_large_string(kind) or types.is_string_view(kind):
        return Kind.TEXT
    if types.is_integer(kind):
        return Kind.INTEGER
    if types.is_floating(kind) or types.is_decimal(kind):
        return Kind.DECIMAL
    if types.is_date(kind) or types.is_timestamp(kind):
        return Kind.DATE
    if types.is_binary(kind) or types.is_large_binary(kind) or types.is_binary_view(kind):
        return Kind.BINARY
    return Kind.BINARY if types.is_fixed_size_binary(kind) else Kind.FIXED


def _to_cells(array: pa.Array, kind: Kind) -> list[Any]:
    if types.is_floating(array.type):
        # Arrow would write a phone number that pandas read as a float with an exponent.
        return [
            None if value is None or value != value else repr(value).removesuffix(".0")
            for value in array.to_pylist()
        ]
    if types.is_timestamp(array.type):
        days = array.cast(pa.date32(), safe=False).cast(pa.string())
        array = pc.binary_join_element_wise(days, ANY_TIME, "")
    if kind not in (Kind.TEXT, Kind.BINARY):
        array = array.cast(pa.large_string())
    cells: list[Any] = array.to_numpy(zero_copy_only=False).tolist()
    return cells


def _from_cells(cells: list[Any], old: pa.Array, column: Column) -> pa.Array:
    kind = old.type
    if types.is_fixed_size_binary(kind):
        return pa.array(
            [cell if cell is None else cell.ljust(kind.byte_width, b"\0") for cell in cells], kind
        )
    if _kind(kind) in (Kind.TEXT, Kind.BINARY):
        return pa.array(cells, kind)
    try:
        texts = pa.array(cells, pa.large_string())
        if types.is_timestamp(kind):
            return _timestamps(texts, old)
        if types.is_decimal(kind):
            return texts.cast(kind, safe=False)
        new = texts.cast(pa.date32()).cast(kind) if types.is_date(kind) else texts.cast(kind)
    except pa.ArrowInvalid:
        raise OutputError(f"column {column.label}: a replacement does not fit its type, {kind}") from None
    return pc.if_else(pc.is_nan(old), old, new) if types.is_floating(kind) else new


def _timestamps(texts: pa.Array, old: pa.Array) -> pa.Array:
    days = pc.utf8_slice_codeunits(texts, 0, DAY_CHARS).cast(pa.date32())
    keeps_time = pc.ends_with(texts, ANY_TIME)
    # Moving by whole days keeps the time of day and the zone.
    moved = pc.add(old, pc.subtract(days, old.cast(pa.date32(), safe=False))).cast(old.type)
    midnight = days.cast(pa.timestamp(old.type.unit))
    if old.type.tz:
        midnight = pc.assume_timezone(midnight, old.type.tz, ambiguous="earliest", nonexistent="latest")
    return pc.if_else(keeps_time, moved, midnight)
