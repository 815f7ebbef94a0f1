"""The tables of a Word or PowerPoint file.

They are judged as tables first, by their headers and labels. But most are too short to judge a column by,
and many only serve the layout, so whatever this leaves unchanged is then read as running text.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from veilkit.core.missing import MISSING_MARKERS
from veilkit.formats.office.grid import Cell, Change, Grid, Row
from veilkit.formats.office.runs import Paragraph, Run, current, original, rewrite_runs, text_of
from veilkit.formats.office.stories import Table, TableCell
from veilkit.formats.table import Column, Editor

# A longer cell holds running text, whatever stands above it.
_LONGEST_FIELD = 200
# A shorter table in which no field is named is running text as a whole.
_FEWEST_ROWS = 5
_LABEL = re.compile(r"^([^:：\n]{1,40})[:：]\s*\S", re.MULTILINE)
_TYPE = re.compile(r"\s*([a-z]+)2?\s*+([(（][\d, ]+[)）])?\s*").fullmatch
_IS_A_VALUE = re.compile(r"\d{2}\W?\d{2}\W?\d|\w@\w").search


class _DocumentGrid(Grid):
    def __init__(self, name: str, editor: Editor) -> None:
        super().__init__(name, editor, line=lambda cell: cell.place[0].place.line)
        self.kept: list[Cell] = []
        """The cells of the columns that the policy keeps."""

    def _find_header(self, rows: Sequence[Row]) -> int | None:
        """Forms are common here, and their first row can have as many labels as a header has."""
        if self._describes_fields(rows):
            return 0
        position = super()._find_header(rows)
        if position is None:
            return None
        labels = [self.is_label(cell.text) for cell in rows[position]]
        has_value = any(_IS_A_VALUE(cell.text) for cell in rows[position])
        return None if has_value and any(labels) and not any(labels[1::2]) else position

    def _describes_fields(self, rows: Sequence[Row]) -> bool:
        """True for a table that describes a database's fields.

        Their types repeat, as a form's values do not.
        """
        beside = [row[1].text for row in rows[1:] if len(row) > 2 and self.is_label(row[0].text)]
        words = [
            word[1] for text in beside if (word := _TYPE(text.lower())) and word[1] not in MISSING_MARKERS
        ]
        return len(set(words)) < len(words)

    def _edit(self, columns: dict[Column, list[Cell]]) -> Iterator[Change]:
        yield from super()._edit(columns)
        self.kept += (
            cell for column, cells in columns.items() if self._editor.keeps(column) for cell in cells
        )


def edit_table(table: Table, name: str, editor: Editor, replaced: dict[str, str]) -> Iterator[Paragraph]:
    """Yields each row as a line of running text, with tabs between its cells."""
    cells = [(cell, _runs_of(cell)) for cell in table.cells]
    is_label = _DocumentGrid(name, editor).is_label
    fields = [
        (cell, runs)
        for cell, runs in cells
        if len(text := text_of(runs)) <= _LONGEST_FIELD and not any(map(is_label, _LABEL.findall(text)))
    ]
    kept: set[Run] = set()
    if table.row >= _FEWEST_ROWS or any(is_label(text_of(current(runs))) for _, runs in fields):
        has_deletions = any(run.is_deleted for _, runs in fields for run in runs)
        for version in (current, original) if has_deletions else (current,):
            shown = [
                Cell(cell.row, cell.column, text_of(part := version(runs)), part) for cell, runs in fields
            ]
            kept.update(_edit_cells(shown, _DocumentGrid(name, editor), replaced))
    for _, row in groupby(cells, lambda entry: entry[0].row):
        line: Paragraph = []
        for _, runs in row:
            line += [run for run in runs if run not in kept]
            line += [Run("\t", None, run.place) for run in runs[:1] or line[-1:]]
        yield line[:-1]


def _edit_cells(cells: Sequence[Cell], grid: _DocumentGrid, replaced: dict[str, str]) -> Iterator[Run]:
    """Yields the runs of the cells that the policy keeps."""
    filled = [cell for cell in cells if cell.text.strip()]
    for cell, new in grid.edit([list(row) for _, row in groupby(filled, lambda cell: cell.row)]):
        replaced[cell.text] = new or ""
        rewrite_runs(cell.place, new or "")
    for cell in grid.kept:
        yield from cell.place


def _runs_of(cell: TableCell) -> Paragraph:
    runs: Paragraph = []
    for paragraph in filter(None, cell.paragraphs):
        if runs:
            runs.append(Run("\n", None, paragraph[0].place))
        runs += paragraph
    return runs
