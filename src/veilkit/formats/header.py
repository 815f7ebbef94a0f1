"""Find the header of a table that people made: it may stand below a title, or be missing."""

import re
from collections.abc import Callable, Sequence

HEADER_ROWS = 50
"""The header is looked for in this many rows."""

_VALUE = re.compile(r"^[-+(¥$€£]?\d[\d\s.,:/()%+-]*$|\d{5}|\d{4}[-/年.]\d|\w@\w|://|^\d+ [A-Z]\w+ [A-Z]")
_SURELY_A_VALUE = re.compile(r"\w@\w|\d{9}")
_CAPTION = re.compile(r"[:：]\s*\S|^#\s")
_PERIOD = re.compile(r"(19|20)\d\d([-/年.]\d\d?([-/月.](\d\d?日?)?)?|年)?")


def find_header(
    rows: Sequence[Sequence[str]], is_field_name: Callable[[str], bool] = lambda _: False
) -> int | None:
    """The position of the header among a table's first rows; None where the data starts without one.

    >>> find_header([["Customers", ""], [], ["name", "phone"], ["Ann", "13800138000"]])
    2
    >>> find_header([["Ann", "13800138000"], ["Bob", "unknown"]]) is None
    True
    >>> find_header([["key", "value"], ["name", "Ann"], ["dob", "1980-03-15"]], ["name", "dob"].__contains__)
    0
    """
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows[:HEADER_ROWS]]
    if _is_form(filled, is_field_name):
        return None
    # pandas writes no name above its index.
    counts = [
        len(cells) + (len(cells) == len(row) - 1 > 0 and not row[0].strip())
        for cells, row in zip(filled, rows, strict=False)
    ]
    width = max(counts, default=0)
    guess = None
    for position, (cells, count) in enumerate(zip(filled, counts, strict=False)):
        values = [cell for cell in cells if _VALUE.search(cell)]
        known = sum(map(is_field_name, cells))
        if known == 1 and guess is not None and _lists_fields(rows[position:HEADER_ROWS], is_field_name):
            break
        names = not values or _are_headings(values)
        if guess is not None and count > width / 2 and (values or position > guess + 2):
            break
        if known > 1 or (known and count > width / 2 and not any(map(_SURELY_A_VALUE.search, values))):
            return position
        if count <= width / 2 or (count < width and any(map(_CAPTION.search, cells))):
            continue
        if names and guess is None:
            guess = position
        elif values and count == width:
            break
    return guess


def _are_headings(values: Sequence[str]) -> bool:
    """Numbers and dates head columns when they count up: 2023, 2024 or 1, 2, 3."""
    if len(values) > 1 and all(map(_PERIOD.fullmatch, values)):
        return len(set(values)) == len(values) and len({len(value) // 3 for value in values}) <= 2
    return len(values) > 1 and any(
        list(values) == [str(first + step) for step in range(len(values))] for first in (0, 1)
    )


def _lists_fields(rows: Sequence[Sequence[str]], is_field_name: Callable[[str], bool]) -> bool:
    """Whether the first row's field name has others below it: it is then a value, as under `key,value`."""
    column = next(at for at, cell in enumerate(rows[0]) if cell.strip() and is_field_name(cell.strip()))
    below = [row[column].strip() for row in rows[1:] if len(row) > column]
    return sum(map(is_field_name, below)) > len(below) / 5


def _is_form(rows: Sequence[Sequence[str]], is_field_name: Callable[[str], bool]) -> bool:
    """Field names down the first column, each with its value beside it."""
    pairs = [row for row in rows if len(row) > 1]
    return (
        all(len(row) == 2 for row in pairs)
        and len({row[0] for row in pairs if is_field_name(row[0])}) > 1
        and is_field_name(pairs[0][0])
        and not is_field_name(pairs[0][1])
    )
