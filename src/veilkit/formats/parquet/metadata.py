"""What a Parquet file says about itself: comments, the schemas of pandas and Spark, and a frame's attrs."""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pyarrow as pa

from veilkit.formats.loose import LooseText
from veilkit.formats.memory.arrow import edit_names
from veilkit.formats.stray_bytes import raw_bytes, raw_text
from veilkit.formats.table import SAMPLE_ROWS, Batch, Column, Editor, Kind

# Readers depend on the values of these keys, which come from a fixed set.
_STRUCTURE = {
    *("type", "_type", "dtype", "elementType", "keyType", "valueType", "element", "logicalType", "kind"),
    *("pandas_type", "numpy_type", "library", "version", "pandas_version", "encoding", "timezone", "crs"),
    *("geometry_types", "PARQUET:field_id", "ARROW:extension:name", "org.apache.spark.timeZone"),
    "original.created.by",
}
# Under these keys a schema names its own parts, so the key is no sign of a person.
_NAMES_OF_PARTS = {"name", "field_name", "namespace"}
_SHORTEST_NUMBER = 7


def edit_schema(schema: pa.Schema, editor: Editor, table: str) -> pa.Schema:
    """The same types, with the names and metadata of the file and of its fields masked at every depth."""
    inner = list(dict.fromkeys(name for field in schema for name in _inner_names(field.type)))
    names = edit_names(schema.names, editor, table)
    renamed = dict(zip(inner, edit_names(inner, editor, table) if inner else (), strict=True))
    metadata = _Metadata(editor, table, renamed | dict(zip(schema.names, names, strict=True)))
    fields = [metadata.field(field).with_name(name) for field, name in zip(schema, names, strict=True)]
    return pa.schema(fields, metadata.edit(schema.metadata))


def _inner_names(kind: pa.DataType) -> Iterator[str]:
    for field in map(kind.field, range(kind.num_fields)):
        if pa.types.is_struct(kind):
            yield field.name
        yield from _inner_names(field.type)


class _Metadata:
    def __init__(self, editor: Editor, table: str, renamed: Mapping[str, str]) -> None:
        self._editor, self._table, self._renamed = editor, table, renamed
        self._loose = LooseText(editor, {old: new for old, new in renamed.items() if new != old}, table)

    def field(self, field: pa.Field) -> pa.Field:
        kind = field.type
        if pa.types.is_struct(kind):
            kind = pa.struct([self.field(one).with_name(self._renamed[one.name]) for one in kind])
        elif pa.types.is_map(kind):
            kind = pa.map_(self.field(kind.key_field), self.field(kind.item_field), kind.keys_sorted)
        elif pa.types.is_large_list(kind):
            kind = pa.large_list(self.field(kind.value_field))
        elif pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
            kind = pa.list_(self.field(kind.value_field), getattr(kind, "list_size", -1))
        return pa.field(field.name, kind, field.nullable, self.edit(field.metadata))

    def edit(self, metadata: Mapping[bytes, bytes] | None) -> dict[bytes, bytes] | None:
        """A value in which nothing is found keeps its bytes."""
        if not metadata:
            return None
        old = {raw_text(key): _parsed(raw_text(value)) for key, value in metadata.items()}
        new = json.loads(json.dumps(old))
        if isinstance(new.get("pandas"), dict):
            self._edit_pandas_axes(new["pandas"])
        keys: dict[str, str] = {}
        self._gather(new, "", keys)
        self._loose.edit()
        return {
            raw_bytes(keys.get(key, key)): raw
            if (value := _with_keys(new[key], keys)) == old[key]
            else _spelled(value)
            for key, raw in zip(old, metadata.values(), strict=True)
        }

    def _gather(self, holder: Any, label: str, keys: dict[str, str]) -> None:
        """Hand over each text and long number inside a dict or list, which is then changed in place."""
        for at, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            if isinstance(at, str):
                label = at
                self._add(at, "", partial(keys.__setitem__, at), is_prose=" " in at or not at.isascii())
            put = partial(holder.__setitem__, at)
            if (label in _STRUCTURE and not isinstance(value, dict | list)) or label == "crs":
                continue
            if isinstance(value, dict | list):
                self._gather(value, label, keys)
            elif isinstance(value, str):
                is_prose = label not in _NAMES_OF_PARTS
                self._add(value, label * is_prose, put, is_prose)
            elif isinstance(value, int) and len(str(value)) >= _SHORTEST_NUMBER and label != "stop":
                self._add(str(value), label, put, is_prose=False)

    def _add(self, text: str, label: str, put: Any, is_prose: bool) -> None:
        """A value is searched behind its key, which may announce it."""
        if text in self._renamed:
            put(self._renamed[text])
            return
        prefix = f"{label.replace(': ', ' ')}: " if label else ""
        self._loose.add_text(
            prefix + text, lambda new: put(new.partition(": ")[2] if label else new), is_prose
        )

    def _edit_pandas_axes(self, pandas: dict[str, Any]) -> None:
        """pandas keeps an evenly spaced index here, and not in a column. One that is personal starts at 0."""
        for index in pandas.get("index_columns") or ():
            if not isinstance(index, dict) or index.get("start", 0) == 0:
                continue
            numbers = range(index["start"], index["stop"], index["step"])
            column = Column(self._table, str(index.get("name") or "index"), Kind.INTEGER)
            if self._editor.edit(
                Batch([column], [list(map(str, numbers[:SAMPLE_ROWS]))], lambda _, at: at + 1)
            ):
                index.update(start=0, stop=len(numbers), step=1, name=None)
        if any(new != old and not new.isdecimal() for old, new in self._renamed.items()):
            for level in (
                pandas.get("column_indexes") or ()
            ):  # Labels that were numbers or dates no longer are.
                level.update(pandas_type="unicode", numpy_type="object", metadata={"encoding": "UTF-8"})


def _parsed(text: str) -> Any:
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else text
    except (ValueError, RecursionError):
        return text


def _spelled(value: Any) -> bytes:
    return raw_bytes(value if isinstance(value, str) else json.dumps(value))


def _with_keys(value: Any, keys: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {keys.get(key, key): _with_keys(item, keys) for key, item in value.items()}
    return [_with_keys(item, keys) for item in value] if isinstance(value, list) else value
