"""What `veilkit clean` prints. Of a table's contents, only figures about its numbers are shown."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from veilkit.clean.columns import Positions
from veilkit.clean.table.advice import Advice
from veilkit.clean.table.cleaning import Change
from veilkit.core.wording import counted, first_few, printable
from veilkit.formats.tabular import Table
from veilkit.formats.tabular.text_dtype import STR

_SHOWN_PLACES = 8


def profile_lines(table: Table, advice: Advice) -> Iterator[str]:
    size = f"{counted(advice.rows, 'row')}, {counted(len(advice.columns), 'column')}"
    yield f"{table.name}: {size}, {counted(advice.duplicates, 'duplicate row')}"
    rows = [["column", "kind", "missing", "distinct", "min", "median", "max", "outliers"]]
    for column in advice.columns:
        figures = (
            [*(f"{value:.8g}" for value in column.spread), f"{column.outliers:,}"] if column.spread else []
        )
        rows.append(
            [printable(column.name), column.role, f"{column.missing:,}", f"{column.distinct:,}", *figures]
        )
    yield from _aligned(rows, left=2)
    for column in advice.columns:
        if len(column.strays):
            places = _places(table, column.strays)
            yield printable(f"{column.name}: not a number in {places} (see --missing)")
        if column.misspelt is not None:
            yield printable(
                f"{column.name}: another spelling of a category in {_places(table, column.misspelt)}"
            )
        for code, count in column.sentinels.items():
            yield printable(
                f"{column.name}: {code:.10g} seems to stand for a gap, in {counted(count, 'cell')}"
            )
        if column.doubt:
            yield printable(column.doubt)
    yield "suggested:" if advice.suggestions else "nothing to suggest"
    yield from _aligned([["", flag, printable(reason)] for flag, reason in advice.suggestions], left=3)


def change_line(table: Table, change: Change) -> str:
    subject = "" if change.column is None else f"{change.column}: "
    count = counted(len(change.rows), "cell" if subject else "row")
    return printable(f"{subject}{count} {change.what}: {_places(table, change.rows)}")


def change_table(table: Table, changes: Sequence[Change]) -> pd.DataFrame:
    """A row for each cell that changed, and for each row that was dropped."""
    word, numbers = _numbering(
        table, np.concatenate([np.empty(0, int), *(change.rows for change in changes)])
    )
    counts = [len(change.rows) for change in changes]
    columns = pd.Series(["" if change.column is None else change.column for change in changes], dtype=STR)
    whats = pd.Series([change.what for change in changes], dtype=STR)
    listing = {word: numbers, "column": columns.repeat(counts).array, "change": whats.repeat(counts).array}
    return pd.DataFrame(listing).sort_values(word, kind="stable")


def _numbering(table: Table, rows: Positions) -> tuple[str, Positions]:
    return ("row", rows + 1) if table.lines is None else ("line", table.lines[rows])


def _places(table: Table, rows: Positions) -> str:
    word, numbers = _numbering(table, rows)
    return f"{word}{'s' * (len(rows) > 1)} {first_few(numbers.tolist(), _SHOWN_PLACES)}"


def _aligned(rows: list[list[str]], left: int) -> Iterator[str]:
    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)

    widths = [
        max(width(row[at]) for row in rows if at < len(row)) for at in range(max(map(len, rows), default=0))
    ]
    for row in rows:
        gaps = [" " * (widths[at] - width(cell)) for at, cell in enumerate(row)]
        cells = (cell + gaps[at] if at < left else gaps[at] + cell for at, cell in enumerate(row))
        yield "  ".join(cells).rstrip()
