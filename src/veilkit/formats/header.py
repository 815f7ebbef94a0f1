"""Find the header of a table that people made: it may stand below a title, or be missing."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

HEADER_ROWS = 50
"""The header is looked for in this many rows."""

_VALUE = re.compile(r"^[-+(¥$€£]?\d[\d\s.,:/()%+-]*$|\d{5}|\d{4}[-/年.]\d|\w@\w|://|^\d+ [A-Z]\w+ [A-Z]")
_SURELY_A_VALUE = re.compile(r"\w@\w|\d{9}")
_CAPTION = re.compile(r"[:：]\s*\S|^#\s")
_UNIT_MARKS = ("(", "（", "[")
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


def whole_header(
    rows: Sequence[Sequence[str]], header: int, is_field_name: Callable[[str], bool] = lambda _: False
) -> tuple[range, list[str]]:
    """The rows of the header, and the names of the columns. With merged cells, a header has two rows.

    >>> whole_header([["name", "pressure", ""], ["", "high", "low"], ["Ann", "120", "80"]], 0)
    (range(0, 2), ['name', 'high', 'low'])
    """
    for top in (header, header - 1):
        if top < 0 or len(rows) < top + 2 or len(rows[top]) != len(rows[top + 1]):
            continue
        upper, lower = ([cell.strip() for cell in row] for row in rows[top : top + 2])
        # If the lower row names every column, the row above it is a title.
        adds_a_name = top == header or any(
            over and not under for over, under in zip(upper, lower, strict=True)
        )
        if adds_a_name and _is_two_row_header(upper, lower, rows[top + 2 :], is_field_name):
            return range(top, top + 2), _joined(upper, lower)
    return range(header, header + 1), list(rows[header])


def is_row_of_names(are_field_names: Sequence[bool]) -> bool:
    """True if field names stand side by side, as in a header. In a form, values stand between them."""
    return all(are_field_names) or (True, True) in pairwise(are_field_names)


def _is_two_row_header(
    upper: list[str], lower: list[str], body: Sequence[Sequence[str]], is_field_name: Callable[[str], bool]
) -> bool:
    """True if the lower row is part of the header: it names columns that the upper row leaves blank."""
    named = [at for at, cell in enumerate(lower) if cell]
    has_values = any(_VALUE.search(cell) or _CAPTION.search(cell) for cell in upper + lower)
    if has_values or not any(at and not upper[at] for at in named):
        return False
    is_a_record = any(is_field_name(upper[at]) and not is_field_name(lower[at]) for at in named)
    if is_row_of_names([is_field_name(lower[at]) for at in named]) and not is_a_record:
        return True
    if sum(map(bool, upper)) < 2:
        return False
    # A name over just one column fills both rows. Text below it is therefore data, unless it is a unit.
    over_one_column = (at for at in named if upper[at] and upper[at + 1 : at + 2] != [""])
    if any(lower[at] != upper[at] and not lower[at].startswith(_UNIT_MARKS) for at in over_one_column):
        return False
    columns = ([row[at].strip() for row in body if at < len(row) and row[at].strip()] for at in named)
    above_values = [bool(cells) and all(map(_VALUE.search, cells)) for cells in columns]
    return (
        sum(is_above or is_field_name(lower[at]) for at, is_above in zip(named, above_values, strict=True))
        > 1
    )


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    names = []
    groups: Iterator[str] = accumulate(upper, lambda group, cell: cell or group)
    for group, under in zip(groups, lower, strict=True):
        needs_group = under != group and (
            not under or lower.count(under) > 1 or under.startswith(_UNIT_MARKS)
        )
        names.append(f"{group} {under}".strip() if needs_group else under)
    return [name if over or under else "" for name, over, under in zip(names, upper, lower, strict=True)]


def _are_headings(values: Sequence[str]) -> bool:
    """Numbers and dates head columns when they count up: 2023, 2024 or 1, 2, 3."""
    if len(values) > 1 and all(map(_PERIOD.fullmatch, values)):
        return len(set(values)) == len(values) and len({len(value) // 3 for value in values}) <= 2
    return len(values) > 1 and any(
        list(values) == [str(first + step) for step in range(len(values))] for first in (0, 1)
    )


def _lists_fields(rows: Sequence[Sequence[str]], is_field_name: Callable[[str], bool]) -> bool:
    """True if the field name in the first row has more below it, as in a table of `key,value` pairs."""
    column = next(at for at, cell in enumerate(rows[0]) if cell.strip() and is_field_name(cell.strip()))
    below = [row[column].strip() for row in rows[1:] if len(row) > column]
    return sum(map(is_field_name, below)) > len(below) / 5


def _is_form(rows: Sequence[Sequence[str]], is_field_name: Callable[[str], bool]) -> bool:
    """True for a form: field names down the first column, each with its value beside it."""
    pairs = [row for row in rows if len(row) > 1]
    return (
        all(len(row) == 2 for row in pairs)
        and len({row[0] for row in pairs if is_field_name(row[0])}) > 1
        and is_field_name(pairs[0][0])
        and not is_field_name(pairs[0][1])
    )
