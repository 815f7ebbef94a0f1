"""What formulas refer to. A stored result that was worked out from masked cells would give them away."""

import re
from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

STRING = r'"(?:[^"]|"")*+"'
SHEET = r"'(?:[^']|''){1,300}+'|[\w.]++"

_CORNER = r"(?:\$?[A-Za-z]{1,3}(?:\$?\d{1,7})?|\$?\d{1,7})"
_TERM = re.compile(
    rf"""{STRING}|\#[\w/]+[!?]?|(?:(?P<sheet>{SHEET})!)?
    (?:(?P<area>{_CORNER}:{_CORNER}|\$?[A-Za-z]{{1,3}}\$?\d{{1,7}})(?![\w(!\[])|[\d.]++(?:[eE][-+]?\d+)?
      |(?P<function>[\w.]++)\(|(?P<name>[\w.\\]++|\[))""",
    re.VERBOSE,
)
_PARTS = re.compile(r"(\$?)([A-Za-z]*)(\$?)(\d*)")
_IS_INDIRECT = re.compile(r"(?i)(INDIRECT|OFFSET)\(").fullmatch
_LAST = 1 << 30
_MAX_ROUNDS = 20


@cache
def column_number(letters: str) -> int:
    """
    >>> column_number("A"), column_number("AB")
    (1, 28)
    """
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


class Formula(NamedTuple):
    sheet: str
    row: int
    column: int
    text: str
    shift: tuple[int, int]
    """Rows and columns from the cell that a shared formula was written for."""
    gives_text: bool
    markup: str
    """As it is written in its cell; empty where another cell has it."""


class Changes:
    """Which cells are no longer what they were."""

    def __init__(self) -> None:
        self._rows: dict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))

    def __bool__(self) -> bool:
        return any(self._rows.values())

    def add(self, sheet: str, row: int, column: int) -> None:
        insort(self._rows[sheet.lower()][column], row)

    def stale(self, formulas: list[Formula], names: Mapping[str, str]) -> set[tuple[str, int, int]]:
        """The formulas that depend on a change, directly or through others. `names` has the defined names."""
        found = set()
        for round_number in range(_MAX_ROUNDS + 1 if self else 0):
            unaffected = []
            for formula in formulas:
                if round_number == _MAX_ROUNDS or self._affects(formula, names):
                    self.add(*formula[:3])
                    found.add(formula[:3])
                else:
                    unaffected.append(formula)
            if len(unaffected) == len(formulas):
                break
            # Formulas may depend on others below them, so each round goes the other way.
            formulas = unaffected[::-1]
        return found

    def are_read_by(self, text: str, names: Mapping[str, str]) -> bool:
        """For a formula outside the sheets, such as the source of a chart."""
        return bool(self) and self._affects(Formula("", 0, 0, text, (0, 0), False, ""), names)

    def _affects(self, formula: Formula, names: Mapping[str, str], depth: int = 0) -> bool:
        for term in _TERM.finditer(formula.text):
            if term["area"]:
                sheet = (term["sheet"] or formula.sheet).strip("'").replace("''", "'").lower()
                sheet = sheet.rpartition("]")[2]  # A sheet in another file follows that file's number.
                if self._has_change(sheet, *_corners(term["area"], formula.shift)):
                    return True
            elif (name := (term["name"] or "").lower()) in names and depth < 8:
                if self._affects(formula._replace(text=names[name], shift=(0, 0)), names, depth + 1):
                    return True
            elif formula.gives_text and (name not in ("", "true", "false") or _IS_INDIRECT(term[0])):
                # We cannot tell which cells it reads. A number gives little away, but a text may.
                return True
        return False

    def _has_change(self, sheet: str, first: tuple[int, int], last: tuple[int, int]) -> bool:
        for column, rows in self._rows[sheet].items():
            if (
                first[1] <= column <= last[1]
                and (at := bisect_left(rows, first[0])) < len(rows)
                and rows[at] <= last[0]
            ):
                return True
        return False


def _corners(area: str, shift: tuple[int, int]) -> Iterator[tuple[int, int]]:
    first, _, last = area.partition(":")
    for corner, open_end in ((first, 0), (last or first, _LAST)):
        fixed_column, letters, fixed_row, digits = _PARTS.findall(corner)[0]
        fixed_row = fixed_row if letters else fixed_column
        yield (
            int(digits) + (0 if fixed_row else shift[0]) if digits else open_end,
            column_number(letters) + (0 if fixed_column else shift[1]) if letters else open_end,
        )
