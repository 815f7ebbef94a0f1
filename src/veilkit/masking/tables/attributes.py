"""Tables of attributes, in which one column names the field that another holds: `first_name`, `Ann`."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from veilkit.detect.columns.heading import once_per_column
from veilkit.detect.columns.names import column_meaning, is_nameless
from veilkit.detect.columns.plain_names import TYPE_WRAPPER
from veilkit.detect.columns.vocabulary import ends_in, mentions, words_of
from veilkit.formats.table import Batch, Column, Kind

_MAX_NAME_CHARS, _MAX_URL_CHARS = 64, 200
_MAX_NUMBERED_FIELDS = 200
_ADDRESS = re.compile(r"\w@|://|^www\.")
_NUMBER = re.compile(r"\d{1,12}(?:[._]\d{1,3})?")
_PEOPLE = (("names", ""), ("names", "person"), ("people", "person"))


def attribute_cells(batch: Batch, position: int) -> dict[str, list[int]]:
    """For each field that may be personal, the positions of the cells of this column that hold it.

    A field that has only a number is among them, since its values and the other fields may tell what it is.
    """
    value_column = batch.columns[position]
    if not _may_hold_fields(value_column):
        return {}
    for column, names in _names_beside(batch, position):
        fields = {name: field for name in set(names) if name and (field := _field(name, column))}
        if sum(map(is_nameless, fields.values())) > _MAX_NUMBERED_FIELDS:
            # So many numbers are the keys of rows, and not of a form's fields.
            fields = {name: field for name, field in fields.items() if not is_nameless(field)}
        if fields:
            found: dict[str, list[int]] = {}
            for at, name in enumerate(names):
                if name in fields:
                    found.setdefault(fields[name], []).append(at)
            return found
    return {}


@once_per_column
def _may_hold_fields(column: Column) -> bool:
    leaf = _parent_and_leaf(column)[1]
    # FHIR calls its values `valueString`, `valueDecimal` and so on.
    is_typed_value = words_of(leaf)[:1] == ("value",) and not ends_in(leaf, "keys")
    return is_typed_value or ends_in(leaf, "attribute_values") or _is_form(column)


@once_per_column
def _parent_and_leaf(column: Column) -> tuple[str, str]:
    parent, _, leaf = TYPE_WRAPPER.sub("", column.name).rpartition(".")
    return parent, leaf


def _is_form(column: Column) -> bool:
    """A sheet without a header may have labels in its first column, and answers in its second."""
    return not column.name and column.position == 2


def _field(name: str, name_column: Column) -> str | None:
    """What a column of this field would be called, or None where the field is not personal."""
    if _NUMBER.fullmatch(name):
        # A product's numbered fields are its size and colour, and a row's own key numbers no field.
        is_of_rows = name_column.unique or mentions(name_column.table, "merchandise")
        is_numbering = mentions(name_column.name, "numbered_fields") and not is_of_rows
        return f"field {name.replace('.', '_')}" if is_numbering else None
    if name_column.name.endswith("url") and len(name) <= _MAX_URL_CHARS:
        name = name.rpartition("/")[2]  # an extension in FHIR is named by the end of its URL
    if len(name) > _MAX_NAME_CHARS or _ADDRESS.search(name):
        return None  # ann@qq.com names no QQ number
    meaning = column_meaning(name)
    is_made_up = is_nameless(name) and mentions(name_column.name, "numbered_fields")
    return name if meaning.type or (meaning.role, meaning.owner) in _PEOPLE or is_made_up else None


def _names_beside(batch: Batch, position: int) -> Iterator[tuple[Column, Sequence[str | None]]]:
    """Each column that may name the fields of this one, with the name for each of this one's cells."""
    column, rows = batch.columns[position], batch.rows_of(position)
    for at, other in enumerate(batch.columns):
        if at == position or not batch.cells[at] or not _names_fields_of(other, column):
            continue
        names, name_rows = batch.cells[at], batch.rows_of(at)
        if len(rows) == len(name_rows) and list(rows) == list(name_rows):
            yield other, names
        elif len(by_row := dict(zip(name_rows, names, strict=True))) == len(names):
            yield other, [by_row.get(row) for row in rows]
        elif batch.offsets:
            yield other, _nearest_names(batch, position, at)


def _nearest_names(batch: Batch, position: int, names_at: int) -> list[str | None]:
    """For a list whose objects keep their values under different keys: the name next to each value."""
    assert batch.offsets
    starts, names = batch.offsets[names_at], [None, *batch.cells[names_at], None]
    values = (
        at
        for at, column in enumerate(batch.columns)
        if _may_hold_fields(column) and _names_fields_of(batch.columns[names_at], column)
    )
    names_follow = any(batch.offsets[at][0] < starts[0] for at in values)
    return [names[bisect(starts, start) + names_follow] for start in batch.offsets[position]]


def _names_fields_of(other: Column, column: Column) -> bool:
    if _is_form(column):
        return other.position == 1 and other.kind in (Kind.TEXT, Kind.UNTYPED)
    parent, (other_parent, other_leaf) = _parent_and_leaf(column)[0], _parent_and_leaf(other)
    if parent != other_parent or other.kind not in (Kind.TEXT, Kind.UNTYPED, Kind.INTEGER):
        return False
    return other_leaf == "url" or ends_in(other_leaf, "attribute_names") or ends_in(other_leaf, "field_keys")
