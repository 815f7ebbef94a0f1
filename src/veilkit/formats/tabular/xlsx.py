"""One sheet of a workbook as a whole table. Formulas are read as their results, and none is written."""

import datetime as dt
import io
import math
from collections.abc import Hashable, Iterable
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.core.errors import InputError, OutputError
from veilkit.formats.archives.zip_container import open_zip
from veilkit.formats.header import HEADER_ROWS
from veilkit.formats.streams import Source
from veilkit.formats.tabular.grid import find_heading, without_footer
from veilkit.formats.tabular.literals import Literal, literal_cells, text_column, without_blanks
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Layout, Table
from veilkit.formats.tabular.texts import text_array

_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARS = 1_048_575, 16_384, 32_767
_MAX_CELLS = 100_000_000
_TOO_FAR = f"has a sheet that spans more than {_MAX_CELLS:,} cells; is there a stray value far out?"


def read(source: Source, options: ReadOptions) -> Table:
    sheet, grid, notes = _sheet(source, options.sheet)
    lines = [line for line, row in enumerate(grid, 1) if any(cell != "" for cell in row)]
    if not lines:
        raise InputError(f"sheet {sheet} is empty", source.name)
    used = [at for at in range(len(grid[0])) if any(row[at] != "" for row in grid)]
    top = lines[:HEADER_ROWS]
    first = [[_text(grid[line - 1][at]) or "" for at in used] for line in top]
    heading = find_heading(first, top, options.header, source.name)
    lines = lines[heading.start :]
    names = heading.names + [f"column{at + 1}" for at in range(len(heading.names), len(used))]
    columns = {}
    literals: dict[Hashable, frozenset[str]] = {}
    for name, at in zip(names, used, strict=True):
        cells = [grid[line - 1][at] for line in lines]
        if cells and all(cell == "" or isinstance(cell, dt.date) for cell in cells) and any(cells):
            columns[name] = pd.to_datetime(pd.Series([cell or None for cell in cells]))
            continue
        columns[name], strings = text_column(list(map(_text, cells)))
        if strings is not None:
            literals[name] = strings
    layout = Layout("xlsx", has_header=heading.found, sheet=sheet, literals=literals)
    table = Table(pd.DataFrame(columns), source.name, layout, options, np.array(lines), heading.notes + notes)
    return without_footer(table)


def write(frame: pd.DataFrame, sink: BinaryIO, layout: Layout) -> None:
    from xlsxwriter import Workbook

    if len(frame) > _MAX_ROWS or frame.shape[1] > _MAX_COLUMNS:
        raise OutputError(
            f"a sheet holds {_MAX_ROWS:,} rows of {_MAX_COLUMNS:,} columns; write CSV or Parquet"
        )
    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True, "remove_timezone": True}) as book:
        sheet = book.add_worksheet(layout.sheet)
        for at, (name, column) in enumerate(frame.items()):
            if layout.has_header:
                sheet.write_string(0, at, str(name))
            cells = _cells(column, layout)
            style = None
            if column.dtype.kind == "M":
                timed = any(isinstance(cell, dt.datetime) and cell.time() != dt.time() for cell in cells)
                style = book.add_format({"num_format": "yyyy-mm-dd" + " hh:mm:ss" * timed})
                sheet.set_column(at, at, 19 if timed else 11)
            for row, cell in enumerate(cells, layout.has_header):
                if isinstance(cell, str):
                    if len(cell) > _MAX_CHARS:
                        raise OutputError(
                            f"column {name} has a cell too long for a sheet; write CSV or Parquet"
                        )
                    sheet.write_string(row, at, cell)
                elif cell is not None:
                    sheet.write(row, at, cell, style)
    sink.write(buffer.getvalue())


def _sheet(source: Source, asked: str | None) -> tuple[str, list[list[Any]], tuple[str, ...]]:
    from python_calamine import CalamineError, CalamineWorkbook

    content = source.stream.read()
    if content.startswith(b"PK"):
        with open_zip(source._replace(stream=io.BytesIO(content))):
            pass  # for its limits on unpacking
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            names = book.sheet_names
            if asked is not None and asked not in names:
                raise InputError(f"has no sheet {asked}, only {', '.join(names)}", source.name)
            sheets = (
                book.get_sheet_by_name(name, load_merged_cells=False)
                for name in ([asked] if asked else names)
            )
            sheet = _first_table(sheets)
            if math.prod(last + 1 for last in sheet.end or ()) > _MAX_CELLS:
                raise InputError(_TOO_FAR, source.name)
            name, grid = sheet.name, sheet.to_python(skip_empty_area=False)
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise InputError(_TOO_FAR, source.name) from None
        raise InputError("is not a whole workbook: cut short, damaged or encrypted", source.name) from None
    return name, grid, (f"read only the sheet {name} (see --sheet)",) * (len(names) > 1 and asked is None)


def _first_table(sheets: Iterable[Any]) -> Any:
    """A cover or an empty sheet may come before the data."""
    narrow = []
    for sheet in sheets:
        if min(sheet.height, sheet.width) > 1:
            return sheet
        narrow.append(sheet)
    return max(narrow, key=lambda sheet: sheet.height)


def _text(cell: object) -> str | None:
    if isinstance(cell, bool):
        return Literal((cell and "true") or "false")
    if isinstance(cell, int | float):
        return Literal(repr(cell).removesuffix(".0"))
    return str(cell) or None


def _cells(column: pd.Series, layout: Layout) -> list[Any]:
    """Text wherever a sheet has no number or date for the value."""
    texts = without_blanks(text_array(column), layout)
    cells: list[Any] = texts.to_pylist()
    if column.dtype.kind == "M":
        values = pa.array(column).to_pylist()
        return [
            value if value and value.year >= 1900 else text for value, text in zip(values, cells, strict=True)
        ]
    if pd.api.types.is_numeric_dtype(column):
        return [cell and _value(cell) for cell in cells]
    literals = literal_cells(column.name, texts, layout)
    if literals is None:
        return cells
    return [_value(cell) if bare else cell for cell, bare in zip(cells, literals.to_pylist(), strict=True)]


def _value(literal: str) -> float | bool | str:
    if literal in ("true", "false"):
        return literal == "true"
    digits = literal.lstrip("-")
    if not digits[0].isdigit() or (digits.isdigit() and len(digits) > 15) or np.isinf(float(literal)):
        return literal
    return float(literal)
