"""Find the tables of a PDF by how their cells line up, so that each column is judged by its header.

A table goes on wherever its columns do: past a footer and a page's end, with or without its header again.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from veilkit.core.finding import TAG
from veilkit.formats.header import is_row_of_names
from veilkit.formats.pdf.lines import Line, rows_of
from veilkit.formats.table import Batch, Column, Editor

Row = Sequence[Line]

_MOST_ROWS_BETWEEN = 8
"""A table may go on after this many rows that are not its own, such as footers and page headers."""
_FEWEST_ROWS = 3
"""A shorter table needs a header that no form could have for its first row."""
_WRAPPED_EMS = 1.6
_HEADING = re.compile(r"[^\d@:：]{1,30}").fullmatch
_TAG_AMONG_TEXT = re.compile(f".{TAG.pattern}|{TAG.pattern}.").search


class _Table:
    def __init__(self, header: Row) -> None:
        self.header, self.name = header, ""
        self.rows: list[dict[int, Line]] = []
        """Those that are not edited yet, each with its cells by column."""
        self.rows_between = 0
        self._last_cells: dict[int, Line] = {}

    def take(self, row: Row, is_wrapped: bool) -> bool:
        """Add a row if it lines up. Only the further lines of wrapped cells may fill just one column."""
        cells = {self._column_of(cell): cell for cell in row}
        fits = (
            len(cells) == len(row)
            and (len(row) > 1 or (is_wrapped and not self.rows_between))
            and all(at >= 0 and _line_up(cell, self._last_cells.get(at, cell)) for at, cell in cells.items())
        )
        if fits:
            self.rows.append(cells)
            self._last_cells |= cells
        # A table that has no row yet does not wait for one.
        self.rows_between = 0 if fits else self.rows_between + (1 if self._last_cells else _MOST_ROWS_BETWEEN)
        return fits

    def _column_of(self, cell: Line) -> int:
        """The nearest heading's, or -1 for a cell that reaches under two."""
        overlaps = [min(cell.right, one.right) - max(cell.left, one.left) for one in self.header]
        is_under_one = cell.angle == self.header[0].angle and sum(overlap > 0 for overlap in overlaps) < 2
        return overlaps.index(max(overlaps)) if is_under_one else -1


class Tables:
    """Remembers the last table from one batch of pages to the next."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._open: _Table | None = None
        self._count = 0

    def edit(self, lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
        """The cells that are replaced whole. All other lines are left to be read as running text."""
        for table in self._tables_in(lines):
            if not table.name and self._is_no_form(table):
                self._count += 1
                table.name = f"table{self._count}"
            if table.name and table.rows:
                yield from self._edit(table)
            table.rows = []

    def _tables_in(self, lines: Sequence[Line]) -> Iterator[_Table]:
        for _, on_page in groupby(lines, attrgetter("place")):
            rows = [sorted(row, key=attrgetter("left")) for row in rows_of(list(on_page))][::-1]
            for at, row in enumerate(rows):
                table = self._open
                if table and _texts(row) == _texts(table.header):
                    table.header, table.rows_between = row, 0
                elif self._is_header(row, has_begun=bool(table and not table.rows_between)):
                    yield from filter(None, [table])
                    self._open = _Table(row)
                elif table:
                    is_wrapped = any(_is_close(row, other) for other in rows[max(at - 1, 0) : at + 2])
                    if not table.take(row, is_wrapped) and table.rows_between >= _MOST_ROWS_BETWEEN:
                        yield table
                        self._open = None
        yield from filter(None, [self._open])

    def _is_header(self, row: Row, has_begun: bool) -> bool:
        """Inside a table, a row with one field name is one of its rows, and shows that it is a form."""
        if len(row) < 2 or not all(map(_HEADING, _texts(row))):
            return False
        labels = self._labels(row)
        return is_row_of_names(labels) if has_begun else any(labels)

    def _is_no_form(self, table: _Table) -> bool:
        """A form, or a list of a database's fields, has field names in its other rows too."""
        if any(any(self._labels(list(row.values()))) for row in table.rows[: 2 * _FEWEST_ROWS]):
            return False
        full_rows = sum(2 * len(row) > len(table.header) for row in table.rows)
        return full_rows >= (1 if is_row_of_names(self._labels(table.header)) else _FEWEST_ROWS)

    def _labels(self, row: Row) -> list[bool]:
        return [self._editor.is_field_name(text.rstrip(":：")) for text in _texts(row)]

    def _edit(self, table: _Table) -> Iterator[tuple[Line, str]]:
        names = enumerate(_texts(table.header), 1)
        columns = [Column(table.name, name, position=at, flexible=True) for at, name in names]
        numbers = [[n for n, row in enumerate(table.rows) if at in row] for at in range(len(columns))]
        cells = [[table.rows[n][at] for n in in_column] for at, in_column in enumerate(numbers)]
        texts = list(map(_texts, cells))
        self._editor.declare(columns)
        batch = Batch(columns, texts, lambda column, at: cells[column][at].place.line, numbers)
        for column, edited in self._editor.edit(batch).items():
            for cell, old, new in zip(cells[column], texts[column], edited, strict=True):
                # A value inside a cell's text may go on in the next line, which running text sees to.
                if new != old and not _TAG_AMONG_TEXT(new or ""):
                    yield cell, new or ""


def _texts(row: Row) -> list[str]:
    return [cell.text.strip() for cell in row]


def _line_up(cell: Line, above: Line) -> bool:
    """True if they are flush left, flush right or centred."""
    left, right = cell.left - above.left, cell.right - above.right
    return min(abs(left), abs(right), abs(left + right) / 2) < cell.size / 2


def _is_close(row: Row, other: Row) -> bool:
    return 0 < abs(row[0].height - other[0].height) < _WRAPPED_EMS * row[0].size
