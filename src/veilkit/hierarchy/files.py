"""ARX's hierarchy files: no header, and one row a value, followed by its ancestors."""

import csv
import io
import os

from veilkit.core.errors import InputError
from veilkit.formats.decoding import read_text
from veilkit.formats.delimited_fields import Fields, find_separator
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike
from veilkit.hierarchy.tree import ROOT, Hierarchy


def read_hierarchy(path: PathLike, encoding: str | None = None) -> Hierarchy:
    text = read_text(path, encoding)
    fields = Fields(text, find_separator(text, preferred=";", common_field=ROOT), 1)
    rows, name = _rows(fields), os.fspath(path)
    if fields.rest:
        raise InputError("has a quote that is not closed", name, fields.open_quote_line)
    if not any(len(row) > 1 for row in rows):
        raise InputError(
            "is no hierarchy: each line should hold a value and its ancestors, as in a;b;*", name
        )
    if 2 * sum(ROOT in row[1:] for row in rows) > len(rows):
        # A line without the root is then a title or a header, and a cell after it a remark.
        rows = [row[: row.index(ROOT, 1) + 1] for row in rows if ROOT in row[1:]]
    try:
        return Hierarchy(rows)
    except InputError as error:
        raise InputError(error.cause, name) from None


def write_hierarchy(hierarchy: Hierarchy, path: PathLike) -> None:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(hierarchy.values())
    with open_sink(path) as sink:
        sink.write(text.getvalue().encode())


def _rows(fields: Fields) -> list[list[str]]:
    stripped = ([cell.strip() for cell in fields.values(row)] for row in fields.rows())
    # An empty first cell is the missing value; other empty cells are a spreadsheet's padding.
    return [[row[0], *filter(None, row[1:])] for row in stripped if any(row)]
