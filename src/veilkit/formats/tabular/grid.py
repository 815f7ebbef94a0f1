"""From the rows of a sheet or a delimited file to named columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import pandas as pd

from veilkit.core.errors import InputError
from veilkit.core.missing import MISSING_MARKERS
from veilkit.core.wording import counted
from veilkit.formats.header import find_header, whole_header
from veilkit.formats.tabular.table import Table

_NUMBER = re.compile(r" *-?[0-9]+([.,][0-9]+)? *")
_NO_GAP = f"(?!(?i:inf|{'|'.join(map(re.escape, sorted(MISSING_MARKERS)))}) *$)"
_NAME = re.compile(rf"{_NO_GAP}[^\W\d]")
_UNIT = re.compile(rf"[(\[（]?{_NO_GAP}([^\W\d]|[$€£¥￥%°])\D{{0,15}}[23]?[)\]）]?")
_TOTAL = re.compile(r"(?i)((grand )?totals?|sum|[合总總]\s*[计計])\s*[:：]?")
_NOTE = re.compile(r"[^\W\d][^\d:：]{0,20}(：|: )|[*※]\s*\w")
_MOST_NOTES = 10
_ORANGE_TYPES = {"c", "d", "s", "t", "continuous", "discrete", "string", "time", ""}
_ORANGE_ROLES = {"class", "meta", "ignore", "weight", ""}


class Heading(NamedTuple):
    names: list[str]
    start: int
    """The position of the first row of data."""
    found: bool
    notes: tuple[str, ...]


def find_heading(
    rows: Sequence[Sequence[str]], lines: Sequence[int], asked: int | None, name: str
) -> Heading:
    """`rows` are the first that are not blank, and `asked` is the header's line, or 0 for none."""
    if asked and asked not in lines:
        raise InputError(f"--header {asked} is not among the first lines that hold anything", name)
    if _is_orange(rows) and asked in (None, lines[0]):
        return Heading(_distinct(rows[0]), 3, True, ("left out Orange's two lines of types and roles",))
    header = _guess(rows) if asked is None else list(lines).index(asked) if asked else None
    if header is None:
        width = Counter(map(len, rows)).most_common(1)[0][0]
        start = next(at for at, row in enumerate(rows) if len(row) == width)
        note = ("found no header, so the columns are column1, column2, ... (see --header)",) * (asked is None)
        return Heading(_distinct([""] * width), start, False, note + _titles(start))
    tiers, names = whole_header(rows, header)
    # A separator at the end of the header starts no column.
    while len(names) > 1 and not names[-1].strip():
        if any("".join(row[len(names) - 1 : len(names)]).strip() for row in rows[header:]):
            break
        names.pop()
    units = _is_units(rows[tiers.stop :])
    notes = _titles(tiers.start) + ("left out a line of units below the header",) * units
    return Heading(_distinct(names), tiers.stop + units, True, notes)


def without_footer(table: Table) -> Table:
    """A sheet often ends in a row of totals and some notes, which would pass for more records."""
    return _without_total(_without_notes(table))


def _without_notes(table: Table) -> Table:
    frame, end = table.frame, len(table.frame)
    while end > max(1, len(frame) - _MOST_NOTES) and _is_note(frame.iloc[end - 1]):
        end -= 1
    if end == len(frame) or table.lines is None or _is_note(frame.iloc[end - 1]):
        return table
    notes = (*table.notes, f"left out what follows the table, from line {table.lines[end]}")
    return replace(table, frame=frame.iloc[:end], lines=table.lines[:end], notes=notes)


def _is_note(row: "pd.Series[Any]") -> bool:
    cells = [str(cell).strip() for cell in row.dropna() if str(cell).strip()]
    return 0 < len(cells) < len(row) / 2 and all(map(_NOTE.match, cells))


def _without_total(table: Table) -> Table:
    if len(table.frame) < 2 or table.lines is None:
        return table
    label = next((cell for cell in table.frame.iloc[-1] if isinstance(cell, str) and cell.strip()), "")
    if not _TOTAL.fullmatch(label.strip()) or (table.frame.iloc[-50:-1] == label).any(axis=None):
        return table
    notes = (*table.notes, f"left out the totals in line {table.lines[-1]}")
    return replace(table, frame=table.frame.iloc[:-1], lines=table.lines[:-1], notes=notes)


def _is_units(rows: Sequence[Sequence[str]]) -> bool:
    """The first row has nothing but dashes and words, and those only where the others have numbers."""
    if len(rows) < 3 or len(rows[0]) < 2:
        return False
    units = {at: cell.strip() for at, cell in enumerate(rows[0]) if cell.strip(" -")}
    for at, unit in units.items():
        below = [row[at] for row in rows[1:] if at < len(row) and row[at].strip()]
        if not (_UNIT.fullmatch(unit) and below and all(map(_NUMBER.fullmatch, below))):
            return False
    return bool("".join(rows[0]).strip())


def _guess(rows: Sequence[Sequence[str]]) -> int | None:
    """Names may look like values: wavelengths, for one. Then they run in order, or some are words."""
    header = find_header(rows)
    if header is not None or len(rows) < 2:
        return header
    for at, cell in enumerate(rows[0]):
        below = [row[at] for row in rows[1:] if at < len(row) and row[at].strip()]
        if _NAME.match(cell) and below and all(map(_NUMBER.fullmatch, below)):
            return 0
    return 0 if _runs_in_order(rows[0]) and not _runs_in_order(rows[1]) else None


def _runs_in_order(row: Sequence[str]) -> bool:
    numbers = [float(cell.replace(",", ".")) for cell in row if _NUMBER.fullmatch(cell)]
    return len(set(numbers)) == len(numbers) > 7 and sorted(numbers) in (numbers, numbers[::-1])


def _is_orange(rows: Sequence[Sequence[str]]) -> bool:
    """The data mining tool Orange writes two more lines below the names."""
    return (
        len(rows) > 3
        and {cell.strip() for cell in rows[1]} <= _ORANGE_TYPES
        and {cell.strip() for cell in rows[2]} <= _ORANGE_ROLES
    )


def _titles(count: int) -> tuple[str, ...]:
    return (f"left out {counted(count, 'line')} above the table",) * (count > 0)


def _distinct(names: Sequence[str]) -> list[str]:
    """
    >>> _distinct([" a", "", "a"])
    ['a', 'column2', 'a_2']
    """
    distinct: dict[str, None] = {}
    for position, name in enumerate(names, 1):
        stem = name = name.strip() or f"column{position}"
        copy = 1
        while name in distinct:
            copy += 1
            name = f"{stem}_{copy}"
        distinct[name] = None
    return list(distinct)
