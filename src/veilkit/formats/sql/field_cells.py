"""Gather the cells of some rows by field, hand them to the editor, and learn which of them changed."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import compress, count
from operator import ne
from typing import Any

from veilkit.core.errors import InputError
from veilkit.formats.sql import layouts
from veilkit.formats.sql.types import Field, Layout, SqlType
from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.formats.table import Batch, Editor, Kind

_CONTAINERS = (Layout.ARRAY, Layout.COMPOSITE, Layout.HSTORE, Layout.GEOMETRY)


class FieldCells:
    """The cells of one field. `places` holds what the caller needs to write each of them back."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.cells: list[Any] = []
        self.places: Sequence[Any] = []
        self.rows: Sequence[int] | None = []
        """None where there is one cell for each row."""

    @classmethod
    def of(cls, field: Field, cells: list[Any], places: Sequence[Any]) -> "FieldCells":
        gathered = cls(field)
        gathered.cells, gathered.places, gathered.rows = cells, places, None
        return gathered

    def row(self, position: int) -> int:
        return position if self.rows is None else self.rows[position]


class CellsByField(dict[Any, FieldCells]):
    """The cells of several fields, which are added a few at a time."""

    def add(
        self, key: Any, field: Field, cells: Sequence[Any], rows: Sequence[int], places: Sequence[Any]
    ) -> None:
        gathered = self.get(key) or self.setdefault(key, FieldCells(field))
        assert isinstance(gathered.rows, list) and isinstance(gathered.places, list)
        gathered.cells += cells
        gathered.rows += rows
        gathered.places += places


def is_read(field: Field, editor: Editor) -> bool:
    return field.type.layout not in (Layout.PLAIN, Layout.ARRAY) or editor.reads(field.column)


def check_decoded(texts: Sequence[Any], line: Callable[[int], int]) -> None:
    """Refuse text that is not in the encoding that the dump names, as no rule could read it."""
    if STRAY_BYTE.search("".join(filter(None, texts))):
        position = next(at for at, text in enumerate(texts) if text and STRAY_BYTE.search(text))
        cause = "has text that is not in the encoding that the dump names; pass its --encoding"
        raise InputError(cause, None, line(position))


def edit_fields(
    by_field: Sequence[FieldCells],
    editor: Editor,
    line: Callable[[FieldCells, int], int],
    has_stray_bytes: bool = False,
) -> Iterator[tuple[FieldCells, list[tuple[int, Any]]]]:
    """Yield each field that changed, with the position and new value of each cell that did."""
    for gathered in by_field:
        if gathered.field.type.layout in _CONTAINERS and editor.drops(gathered.field.column):
            gathered.field = gathered.field.part("", SqlType(Kind.FIXED))
    roots = [_Node(gathered, partial(line, gathered), has_stray_bytes) for gathered in by_field]
    leaves = [leaf for root in roots for leaf in root.leaves() if leaf.gathered.cells]
    if has_stray_bytes:
        for leaf in leaves:
            if leaf.gathered.field.column.kind not in (Kind.BINARY, Kind.FIXED):
                check_decoded(leaf.gathered.cells, leaf.line)
    rows = [leaf.gathered.rows for leaf in leaves]
    batch = Batch(
        [leaf.gathered.field.column for leaf in leaves],
        [leaf.gathered.cells for leaf in leaves],
        lambda column, cell: leaves[column].line(cell),
        rows if any(rows) else None,
    )
    for position, new in (editor.edit(batch) if leaves else {}).items():
        leaves[position].take(new)
    for leaf in leaves:
        if leaf.gathered.field.type.layout in (Layout.LABEL, Layout.LEXEMES) and not leaf.changed:
            _search_whole_cells(leaf, leaves, editor)
    for root in roots:
        if changes := root.changes():
            yield root.gathered, changes


class _Node:
    """The cells of a field. If they are arrays or the like, each field inside them is a child node."""

    def __init__(self, gathered: FieldCells, line: Callable[[int], int], has_stray_bytes: bool) -> None:
        self.gathered, self.line = gathered, line
        self.changed: list[tuple[int, Any]] = []
        self._children: list[_Node] | None = None
        if layouts.is_laid_out(gathered.field.type, gathered.cells, has_stray_bytes):
            self._children = [
                _Node(inner, partial(_outer_line, line, inner), False) for inner in self._split()
            ]

    def leaves(self) -> list["_Node"]:
        if self._children is None:
            return [self]
        return [leaf for child in self._children for leaf in child.leaves()]

    def take(self, new: Sequence[Any]) -> None:
        self.changed = list(compress(enumerate(new), map(ne, self.gathered.cells, new)))

    def changes(self) -> list[tuple[int, Any]]:
        if self._children is None:
            return self.changed
        by_cell = defaultdict(list)
        for child in self._children:
            for at, new in child.changes():
                position, piece = child.gathered.places[at]
                by_cell[position].append((piece, new))
        return [(at, layouts.join(self.gathered.cells[at], pieces)) for at, pieces in by_cell.items()]

    def _split(self) -> Iterator[FieldCells]:
        outer = self.gathered
        found: dict[tuple[str, SqlType], list[tuple[int, layouts.Piece]]] = defaultdict(list)
        distinct = set(outer.cells) - {None}
        cell_type = layouts.judged(outer.field.type, distinct)
        pieces = {cell: layouts.split(cell, cell_type) for cell in distinct}
        for position, cell in enumerate(outer.cells):
            for piece in pieces.get(cell, ()):
                found[piece.name, piece.type].append((position, piece))
        for (name, piece_type), places in found.items():
            field = outer.field.part(name, piece_type)
            if outer.field.type.layout is Layout.ARRAY:
                field = field._replace(column=field.column._replace(unique=False))
            gathered = FieldCells.of(field, [piece.value for _, piece in places], places)
            gathered.rows = [outer.row(position) for position, _ in places]
            yield gathered


def _outer_line(line: Callable[[int], int], inner: FieldCells, position: int) -> int:
    return line(inner.places[position][0])


def _search_whole_cells(leaf: _Node, leaves: Sequence[_Node], editor: Editor) -> None:
    """Search enum labels and search vectors as loose text, because no pseudonym would load there.

    A label then changes just as it does in the enum's definition. A search vector repeats the words of
    its row, so it is emptied if any cell of that row changed.
    """
    cells = leaf.gathered.cells
    places = dict(zip(cells, count()))
    places.pop(None, None)
    # SQLite's own tables list the names of the others, which stay unless they are e-mail addresses.
    is_list_of_tables = leaf.gathered.field.column.table in ("sqlite_sequence", "sqlite_stat1")
    distinct = [cell for cell in places if "@" in cell] if is_list_of_tables else list(places)
    is_vector = leaf.gathered.field.type.layout is Layout.LEXEMES
    texts = list(map(layouts.in_word_order, distinct)) if is_vector else distinct
    masked = editor.edit_text(texts, lambda at: leaf.line(places[distinct[at]]), names=False)
    found = {cell: new for cell, old, new in zip(distinct, texts, masked, strict=True) if old != new}
    if is_vector:
        rows = {other.gathered.row(at) for other in leaves for at, _ in other.changed}
        if rows or found:
            leaf.take(
                [
                    c and ("" if c in found or leaf.gathered.row(at) in rows else c)
                    for at, c in enumerate(cells)
                ]
            )
    elif found:
        found = {old: leaf.gathered.field.type.distinct_label(old, new) for old, new in found.items()}
        leaf.take([found.get(cell, cell) for cell in cells])
