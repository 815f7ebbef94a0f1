"""Find the columns of a sheet, which may have titles, a header of two rows, several tables, or a form."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import count, takewhile
from operator import attrgetter
from typing import Any

from veilkit.formats.header import HEADER_ROWS, find_header, is_row_of_names, whole_header
from veilkit.formats.table import Batch, Column, Editor, Kind

_LOOKS_LIKE_DATA = re.compile(r"\d{3}|@|^\W*\d")
_MAX_HEADER_COLUMNS = 2000
_LABELS_OF_A_FORM = 4
_ITEM_NUMBER = re.compile(r"^\d\d?[.)、．]\s*")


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
                tiers = self._take_header(rows, position)
                header, start = list(rows[tiers.start : tiers.stop]), tiers.stop
                yield from self._edit_titles(rows[: tiers.start])
        for at in range(start, len(rows)):
            follows_gap = len(self._last) == 1 or (self._last and rows[at][0].row > self._last[0].row + 1)
            self._last = rows[at]
            if follows_gap and self._names and at >= start and self._known_names(rows[at]) > 1:
                yield from self._edit_table(rows[start:at], header)
                start = self._take_header(rows, at, above=False).stop
                header = list(rows[at:start])
        yield from self._edit_table(rows[start:], header)

    def _find_header(self, rows: Sequence[Row]) -> int | None:
        position = find_header(_dense(rows)[1], self.is_label)
        if position is None:
            return None
        # In a form, a label has its value beside it and another label below it.
        first = next((cell for cell in rows[position] if self.is_label(cell.text)), None)
        below = [
            cell for row in rows[position + 1 :] for cell in row if first and cell.column == first.column
        ]
        run = takewhile(lambda pair: pair[0].row == pair[1], zip(below, count(rows[position][0].row + 1)))
        is_form = any(self.is_label(cell.text) and first and cell.text != first.text for cell, _ in run)
        # Merged cells leave gaps between the labels.
        labels = {cell.text for cell in below if first and self.is_label(cell.text)}
        has_value = any(_LOOKS_LIKE_DATA.search(cell.text) for cell in rows[position])
        is_form |= len(labels) >= (2 if has_value else _LABELS_OF_A_FORM)
        if is_form and not is_row_of_names([self.is_label(cell.text) for cell in rows[position]]):
            return position if len(self._header_at(rows, position)[0]) > 1 else None
        return position

    def _header_at(
        self, rows: Sequence[Row], position: int, above: bool = True
    ) -> tuple[range, dict[int, str]]:
        """The rows of the header that has this one among them, and its names by column."""
        first = max(position - above, 0)
        columns, texts = _dense(rows[first : position + HEADER_ROWS])
        tiers, names = whole_header(texts, position - first, self.is_label)
        by_column = {cell.column: cell.text for cell in rows[position]}
        by_column.update(zip(columns, names, strict=True))
        tidied = {column: " ".join(name.split()) for column, name in by_column.items() if name}
        return range(first + tiers.start, first + tiers.stop), tidied

    def _take_header(self, rows: Sequence[Row], position: int, above: bool = True) -> range:
        tiers, self._names = self._header_at(rows, position, above)
        self._editor.declare([self._column(number) for number in sorted(self._names)])
        return tiers

    def _column(self, number: int) -> Column:
        return Column(self._table, (self._names or {}).get(number, ""), position=number, flexible=True)

    def is_label(self, text: str) -> bool:
        return len(text) < 50 and self._editor.is_field_name(_label_in(text))

    def _known_names(self, row: Row) -> int:
        if any(_LOOKS_LIKE_DATA.search(cell.text) for cell in row):
            return 0
        return sum(self.is_label(cell.text) for cell in row)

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
            # These rows are a smaller table above this one.
            yield from Grid(self._table, self._editor, self._line).edit(rows)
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
                if self.is_label(cell.text):
                    label = _label_in(cell.text)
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


def _label_in(text: str) -> str:
    """
    >>> _label_in("17. Home address:")
    'Home address'
    """
    return _ITEM_NUMBER.sub("", text.strip(" :：\n"))


def _dense(rows: Sequence[Row]) -> tuple[list[int], list[list[str]]]:
    """The columns that these rows use, and the text of each row in each of them."""
    used = sorted({cell.column for row in rows for cell in row})[:_MAX_HEADER_COLUMNS]
    texts = ({cell.column: cell.text for cell in row} for row in rows)
    return used, [[row.get(column, "") for column in used] for row in texts]
