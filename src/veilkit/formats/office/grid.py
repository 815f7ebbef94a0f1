"""Make columns of a sheet as people fill them: titles, headers over two rows, several tables, or a form."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, pairwise, takewhile
from operator import attrgetter
from typing import Any

from veilkit.formats.header import HEADER_ROWS, find_header
from veilkit.formats.table import Batch, Column, Editor, Kind

_LOOKS_LIKE_DATA = re.compile(r"\d{3}|@|^\W*\d")
_MAX_HEADER_COLUMNS = 2000


class Cell:
    __slots__ = ("column", "place", "row", "text")

    def __init__(self, row: int, column: int, text: str, place: Any) -> None:
        self.row, self.column, self.text, self.place = row, column, text, place


Row = Sequence[Cell]
"""The cells that hold something, from left to right."""
Change = tuple[Cell, str | None]


class Grid:
    def __init__(self, table: str, editor: Editor, line: Callable[[Cell], int] = attrgetter("row")) -> None:
        """`line` is what a report gives as a cell's place."""
        self._table, self._editor, self._line = table, editor, line
        self._names: dict[int, str] | None = None
        """The header that the next rows are under, by column; None before the first rows."""
        self._last: Row = ()

    def edit(self, rows: Sequence[Row]) -> Iterator[Change]:
        """The first call must have the sheet's first `HEADER_ROWS`."""
        start, header = 0, list[Row]()
        if self._names is None and rows:
            self._names = {}
            position = self._find_header(rows[:HEADER_ROWS])
            if position is not None:
                header = self._take_header(rows, position)
                start = position + len(header)
                yield from self._edit_titles(rows[:position])
        for at in range(start, len(rows)):
            follows_gap = len(self._last) == 1 or (self._last and rows[at][0].row > self._last[0].row + 1)
            self._last = rows[at]
            if follows_gap and self._names and at >= start and self._known_names(rows[at]) > 1:
                yield from self._edit_table(rows[start:at], header)
                header = self._take_header(rows, at, above=False)
                start = at + len(header)
        yield from self._edit_table(rows[start:], header)

    def _find_header(self, rows: Sequence[Row]) -> int | None:
        used = sorted({cell.column for row in rows for cell in row})[:_MAX_HEADER_COLUMNS]
        texts = [{cell.column: cell.text for cell in row} for row in rows]
        position = find_header([[row.get(column, "") for column in used] for row in texts], self._is_label)
        if position is None:
            return None
        # In a form, a label has its value beside it and another label below it.
        first = next((cell for cell in rows[position] if self._is_label(cell.text)), None)
        below = [
            cell for row in rows[position + 1 :] for cell in row if first and cell.column == first.column
        ]
        run = takewhile(lambda pair: pair[0].row == pair[1], zip(below, count(rows[position][0].row + 1)))
        is_form = any(self._is_label(cell.text) and first and cell.text != first.text for cell, _ in run)
        return (
            None
            if is_form and not self._is_label_row(rows[position]) and not self._lower_header(rows, position)
            else position
        )

    def _lower_header(self, rows: Sequence[Row], position: int) -> Row:
        """The next row, if it names columns that merged cells left without a name in this one."""
        below = rows[position + 1] if position + 1 < len(rows) else ()
        fills_gap = {cell.column for cell in below} - {cell.column for cell in rows[position]}
        return below if fills_gap and self._known_names(below) and self._is_label_row(below) else ()

    def _take_header(self, rows: Sequence[Row], position: int, above: bool = True) -> list[Row]:
        """Merged cells leave gaps in a header, which the row above or below it fills."""
        header = [rows[position]]
        names = {cell.column: cell.text for cell in rows[position]}
        if below := self._lower_header(rows, position):
            header.append(below)
            names |= {cell.column: cell.text for cell in below}
        elif above and position and self._known_names(rows[position - 1]):
            names = {cell.column: cell.text for cell in rows[position - 1]} | names
        self._names = {column: " ".join(name.split()) for column, name in names.items()}
        self._editor.declare([self._column(number) for number in sorted(self._names)])
        return header

    def _column(self, number: int) -> Column:
        return Column(self._table, (self._names or {}).get(number, ""), position=number, flexible=True)

    def _is_label(self, text: str) -> bool:
        return len(text) < 50 and self._editor.is_field_name(text.strip(" :：\n"))

    def _is_label_row(self, row: Row) -> bool:
        """Unlike a form's row, in which values stand between the labels."""
        labels = [self._is_label(cell.text) for cell in row]
        return all(labels) or (True, True) in pairwise(labels)

    def _known_names(self, row: Row) -> int:
        if any(_LOOKS_LIKE_DATA.search(cell.text) for cell in row):
            return 0
        return sum(self._is_label(cell.text) for cell in row)

    def _edit_table(self, rows: Sequence[Row], header: Sequence[Row]) -> Iterator[Change]:
        by_number: dict[int, list[Cell]] = defaultdict(list)
        labelled: dict[Column, list[Cell]] = {}
        labels: list[Cell] = []
        if not self._names:
            labelled, labels, rows = self._labelled(rows)
        for row in rows:
            for cell in row:
                by_number[cell.column].append(cell)
        yield from self._edit(
            {self._column(number): by_number[number] for number in sorted(by_number)} | labelled
        )
        yield from self._edit(
            {Column(self._table, "", Kind.NAMES): [*labels, *(cell for row in header for cell in row)]}
        )

    def _edit_titles(self, rows: Sequence[Row]) -> Iterator[Change]:
        position = self._find_header(rows) if len(rows) > 1 else None
        if (
            position is not None
            and position < len(rows) - 1
            and self._known_names(rows[position])
            and not any(re.search("[:：]", cell.text) for cell in rows[position])
        ):
            yield from Grid(self._table, self._editor, self._line).edit(
                rows
            )  # a smaller table above this one
            return
        labelled, _, rows = self._labelled(rows)
        yield from self._edit(labelled)
        cells = [cell for row in rows for cell in row]
        edited = self._editor.edit_text([cell.text for cell in cells], lambda at: self._line(cells[at]))
        yield from ((cell, new) for cell, new in zip(cells, edited, strict=True) if new != cell.text)

    def _labelled(self, rows: Sequence[Row]) -> tuple[dict[Column, list[Cell]], list[Cell], list[Row]]:
        """The cells to the right of a field's name, those names, and what remains of the rows."""
        labelled: dict[Column, list[Cell]] = defaultdict(list)
        labels: list[Cell] = []
        remaining: list[Row] = []
        for row in rows:
            label, rest = None, list[Cell]()
            for cell in row:
                if self._is_label(cell.text):
                    label = cell.text.strip(" :：\n")
                    labels.append(cell)
                else:
                    (labelled[Column(self._table, label, flexible=True)] if label else rest).append(cell)
                    label = None
            remaining.append(rest)
        return labelled, labels, remaining

    def _edit(self, columns: dict[Column, list[Cell]]) -> Iterator[Change]:
        found = [cells for cells in columns.values() if cells]
        if not found:
            return
        first = min(cells[0].row for cells in found)
        batch = Batch(
            [column for column, cells in columns.items() if cells],
            [[cell.text for cell in cells] for cells in found],
            lambda column, at: self._line(found[column][at]),
            [[cell.row - first for cell in cells] for cells in found],
        )
        for position, edited in self._editor.edit(batch).items():
            yield from (
                (cell, new) for cell, new in zip(found[position], edited, strict=True) if new != cell.text
            )
