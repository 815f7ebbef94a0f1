"""Tables of attributes, in which one column names the field that another holds: `first_name`, `Ann`."""

import re
from collections.abc import Iterator, Sequence

from veilkit.detect.columns.names import column_meaning, ends_in
from veilkit.formats.table import Batch, Kind

_MAX_NAME_CHARS = 64
_ADDRESS = re.compile(r"\w@|://|^www\.")
_PEOPLE = (("names", ""), ("names", "person"), ("people", "person"))


def attribute_cells(batch: Batch, position: int) -> dict[str, list[int]]:
    """For each personal field that a neighbour names, which cells of this column hold it."""
    found: dict[str, list[int]] = {}
    for names in _names_beside(batch, position):
        fields = {name for name in set(names) if name and len(name) <= _MAX_NAME_CHARS and _is_personal(name)}
        for at, name in enumerate(names) if fields else ():
            if name in fields:
                found.setdefault(name, []).append(at)
        if found:
            break
    return found


def _is_personal(name: str) -> bool:
    if _ADDRESS.search(name):
        return False  # ann@qq.com names no QQ number
    meaning = column_meaning(name)
    return bool(meaning.type) or (meaning.role, meaning.owner) in _PEOPLE


def _names_beside(batch: Batch, position: int) -> Iterator[Sequence[str | None]]:
    column, cells = batch.columns[position], batch.cells[position]
    parent, _, leaf = column.name.rpartition(".")
    is_form = not column.name and column.position == 2
    if not is_form and not ends_in(leaf, "attribute_values"):
        return
    for at, other in enumerate(batch.columns):
        other_parent, _, other_leaf = other.name.rpartition(".")
        names_it = (
            other.position == 1
            if is_form
            else other_parent == parent and ends_in(other_leaf, "attribute_names")
        )
        if not names_it or other.kind not in (Kind.TEXT, Kind.UNTYPED):
            continue
        rows, other_rows = (batch.rows[position], batch.rows[at]) if batch.rows else (None, None)
        if rows == other_rows and len(batch.cells[at]) == len(cells):
            yield batch.cells[at]
        else:
            by_row = dict(zip(other_rows or range(len(batch.cells[at])), batch.cells[at], strict=True))
            if len(by_row) == len(batch.cells[at]):
                yield [by_row.get(row) for row in rows or range(len(cells))]
