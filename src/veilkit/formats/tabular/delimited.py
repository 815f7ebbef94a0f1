"""CSV and its relatives as whole tables. The fields come from the same splitter that masking uses."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.core.errors import InputError, OutputError
from veilkit.core.wording import counted
from veilkit.formats.decoding import TextReader
from veilkit.formats.delimited_fields import Fields, read_fields
from veilkit.formats.header import HEADER_ROWS
from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.formats.streams import Source
from veilkit.formats.tabular.grid import find_heading, without_footer
from veilkit.formats.tabular.options import ReadOptions
from veilkit.formats.tabular.table import Layout, Table
from veilkit.formats.tabular.text_dtype import STR
from veilkit.formats.tabular.texts import TEXT, text_array

# A lone word or number is more likely a row that was cut short.
_FOOTER = r"\S\s+\S|[:：#`合总共]"
_WRITTEN_ROWS = 1 << 16
# A sign starts numbers, ranges and phone numbers too: only a call or a reference can do harm after it.
_FORMULA = r"(?s)^(\s*(?:=.|[-+@].*[\pL'\]][\w.]*[(!]|[-+@].*\|\s*['\"]))"


class _Rows(NamedTuple):
    """Some rows, as one run of cells."""

    cells: pa.Array
    starts: NDArray[np.int64]
    widths: NDArray[np.int64]
    filled: NDArray[np.int64]
    """How many cells of a row there are up to the last that is not blank."""
    lines: NDArray[np.int64]
    unwritten: NDArray[np.bool_]
    """The line holds nothing at all, not even a pair of quotes."""
    has_last_line_end: bool

    def take(self, rows: NDArray[np.bool_] | slice) -> "_Rows":
        parts: list[Any] = [*(part[rows] for part in self[1:-1]), self.has_last_line_end]
        return _Rows(self.cells, *parts)


def read(source: Source, options: ReadOptions) -> Table:
    reader = TextReader(source, options.encoding)
    blocks = read_fields(reader, source.name)
    fields = next(blocks, None)
    head = None if fields is None else _rows(fields, source.name)
    if fields is None or head is None or not head.filled.any():
        raise InputError("is empty", source.name)
    top = head.take(head.filled > 0).take(slice(HEADER_ROWS))
    first = [
        top.cells[start : start + n].to_pylist() for start, n in zip(top.starts, top.widths, strict=True)
    ]
    heading = find_heading(first, top.lines.tolist(), options.header, source.name)
    body = head.take(head.lines > top.lines[heading.start - 1]) if heading.start else head

    width, footers, empty = len(heading.names), [], 0
    columns: list[list[pa.Array]] = [[] for _ in heading.names]
    lines, unwritten = [], []
    for rows in chain([body], (_rows(block, source.name) for block in blocks)):
        empty += int(((rows.filled == 0) & (rows.widths > 1)).sum())
        alone = (rows.filled == 1) & (rows.widths < width)
        if alone.any():
            alone[alone] = pc.match_substring_regex(rows.cells.take(rows.starts[alone]), _FOOTER)
        footers += rows.lines[alone].tolist()
        rows = rows.take(~alone)
        _refuse_ragged(rows, width, source.name)
        # In a table of one column, an empty line is a gap, except at the end.
        rows = rows.take(rows.filled > 0) if width > 1 else rows
        lines.append(rows.lines)
        unwritten.append(rows.unwritten)
        for offset, column in enumerate(columns):
            places = pa.array(rows.starts + offset, mask=rows.widths <= offset)
            column.append(rows.cells.take(places).fill_null(""))
    starts = np.concatenate(lines)
    if footers and len(starts) and footers[0] < starts[-1]:
        raise InputError(f"has 1 field where the table has {width}", source.name, footers[0])
    series = (pd.Series(pa.chunked_array(chunks), dtype=STR) for chunks in columns)
    frame = pd.DataFrame(dict(zip(heading.names, series, strict=True)), copy=False)
    if width == 1:
        count = np.flatnonzero(~np.concatenate(unwritten)).max(initial=-1) + 1
        frame, starts = frame.iloc[:count], starts[:count]
    line_end = _first_line_end(fields)
    layout = Layout("csv", fields.separator, reader.encoding or "utf-8", reader.bom, line_end, heading.found)
    notes = tuple(f"left out what follows the table, from line {line}" for line in footers[:1])
    notes += (f"left out {counted(empty, 'empty row')}",) * (empty > 0)
    return without_footer(Table(frame, source.name, layout, options, starts, heading.notes + notes))


def write(frame: pd.DataFrame, sink: BinaryIO, layout: Layout) -> None:
    write_texts(
        list(map(str, frame.columns)), [text_array(column) for _, column in frame.items()], sink, layout
    )


def write_texts(names: list[str], columns: list[pa.Array], sink: BinaryIO, layout: Layout) -> None:
    """The columns hold text, plain or dictionary-encoded."""
    sink.write(layout.bom)
    for text in _texts(names, columns, layout):
        try:
            sink.write(text.encode(layout.encoding))
        except UnicodeEncodeError:
            raise OutputError(
                f"a cell has a character that {layout.encoding} lacks; write xlsx instead"
            ) from None


def _first_line_end(fields: Fields) -> str:
    """Only where a field is quoted does it take splitting them all."""
    ends = fields.ends if '"' in fields.text else (end[0] for end in re.finditer("\r\n?|\n", fields.text))
    return next((end for end in ends if end not in (fields.separator, "")), "\n")


def _rows(fields: Fields, name: str) -> _Rows:
    try:
        cells, stops = _raw_cells(fields)
    except UnicodeEncodeError:
        place = next(at for at, raw in enumerate(fields.raw) if STRAY_BYTE.search(raw))
        raise InputError("has bytes that are not in the encoding given", name, fields.line(place)) from None
    starts = np.concatenate([[0], stops[:-1]])
    lines = fields.first_line + np.arange(len(starts))
    unwritten = pc.binary_length(cells).to_numpy()[starts] == 0
    if '"' in fields.text:
        quoted = np.flatnonzero(pc.match_substring(cells, '"'))
        mask = np.zeros(len(cells), bool)
        mask[quoted] = True
        cells = pc.replace_with_mask(cells, mask, pa.array(fields.values(quoted.tolist()), TEXT))
        breaks = np.add.reduceat(pc.count_substring(cells, "\n").to_numpy(), starts)
        lines += np.cumsum(breaks) - breaks
    has_text = pc.binary_length(pc.ascii_trim_whitespace(cells)).to_numpy() > 0
    last = np.maximum.reduceat(has_text * np.arange(1, len(cells) + 1), starts)
    has_line_end = fields.text.endswith(("\n", "\r"))
    return _Rows(cells, starts, stops - starts, np.maximum(last - starts, 0), lines, unwritten, has_line_end)


def _raw_cells(fields: Fields) -> tuple[pa.Array, NDArray[np.int64]]:
    """With the place at which each row stops. Where nothing is quoted, no field need pass through Python."""
    if '"' in fields.text:
        stops = np.flatnonzero(np.array(fields.ends, "U1") != fields.separator) + 1
        return pa.array(fields.raw, TEXT), stops
    text = fields.text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    rows = pc.split_pattern(pc.split_pattern(pa.array([text], TEXT), "\n").flatten(), fields.separator)
    return rows.flatten(), rows.offsets.to_numpy()[1:].astype(np.int64)


def _refuse_ragged(rows: _Rows, width: int, name: str) -> None:
    """A row may lack its last fields. After an empty line, such a row more likely starts another table."""
    is_short = (rows.widths < width) & (rows.filled > 0)
    is_wrong = (rows.filled > width) | (is_short & np.append(False, rows.filled[:-1] == 0))
    if not rows.has_last_line_end and is_short.sum() == 1:
        is_wrong[-1] |= is_short[-1]
    for row in np.flatnonzero(is_wrong)[:1]:
        cause = (
            f"has {counted(int(rows.widths[row]), 'field')} where the table has {width}: "
            "the row is cut short, or a field lacks its quotes"
        )
        raise InputError(cause, name, int(rows.lines[row]))


def _texts(names: list[str], columns: list[pa.Array], layout: Layout) -> Iterator[str]:
    if layout.has_header:
        yield _lines([pa.array([name], TEXT) for name in names], layout)
    for start in range(0, len(columns[0]), _WRITTEN_ROWS):
        yield _lines([column[start : start + _WRITTEN_ROWS] for column in columns], layout)


def _lines(columns: list[pa.Array], layout: Layout) -> str:
    fields = [_fields(cells, layout).fill_null("") for cells in columns]
    lines = pc.binary_join_element_wise(*fields, pa.scalar(layout.separator, TEXT))
    if len(columns) == 1:  # a blank line would be no row
        lines = pc.if_else(pc.equal(lines, ""), '""', lines)
    as_one_list = pa.LargeListArray.from_arrays([0, len(lines)], lines)
    return str(pc.binary_join(as_one_list, pa.scalar(layout.line_end, TEXT))[0].as_py()) + layout.line_end


def _fields(cells: pa.Array, layout: Layout) -> pa.Array:
    if isinstance(cells, pa.DictionaryArray):
        return _fields(cells.dictionary, layout).take(cells.indices)
    # What came from such a file means no more in this one than it did there.
    if layout.format != "csv" and _has_any(cells, "=-+@"):
        cells = pc.replace_substring_regex(cells, _FORMULA, r"'\1")
    if _has_any(cells, '"\r\n' + layout.separator):
        special = pc.match_substring_regex(cells, rf'["\r\n\x{{{ord(layout.separator):x}}}]')
        quote, nothing = pa.scalar('"', TEXT), pa.scalar("", TEXT)
        quoted = pc.binary_join_element_wise(quote, pc.replace_substring(cells, '"', '""'), quote, nothing)
        cells = pc.if_else(special, quoted, cells)
    return cells


def _has_any(cells: pa.Array, characters: str) -> bool:
    """Most columns need no pattern, and one look at all their bytes shows it."""
    if not len(cells):
        return False
    _, offsets, data = cells.buffers()
    start, end = np.frombuffer(offsets, np.int64)[[cells.offset, cells.offset + len(cells)]]
    content = bytes(memoryview(data or b"")[start:end])
    return any(character.encode() in content for character in characters)
