"""Read the rows of an INSERT.

The first rows are walked token by token, which takes any SQL and shows the form of each column's
values. The rest are matched by one pattern made for those forms, so that no Python runs for a cell.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import attrgetter
from typing import Any

from veilkit.formats.sql.dialect import Dialect
from veilkit.formats.sql.tokens import ESCAPED_BODY, PLAIN_BODY, UNSIGNED_NUMBER, Sort, read_tokens
from veilkit.formats.sql.window import Window
from veilkit.formats.table import MAX_DEPTH

STRING, NUMBER, BYTES, OTHER, NO_CELL = "s", "n", "b", "x", "-"
"""The forms of a value. A row's shape has one for each of its values."""

_NO_CELL = r"NULL|''(?!')|(?i:null|true|false|default|current_timestamp|b'[01]*+'|now\(\))"
_HAS_MATCHED = attrgetter("lastindex")


class Row:
    """A row that was walked. Like a match, it has a group for each value, counted from 1."""

    __slots__ = ("_spans", "_text", "shape")

    def __init__(self, text: str, spans: list[tuple[int, int]], shape: str) -> None:
        self._text, self._spans, self.shape = text, spans, shape

    def __getitem__(self, group: int) -> str | None:
        start, end = self._spans[group]
        return None if start < 0 else self._text[start:end]

    def span(self, group: int = 0) -> tuple[int, int]:
        return self._spans[group]


def walk_row(window: Window, start: int, dialect: Dialect) -> Row | None:
    """The row whose parenthesis is at `start`; None if the text ends before it does."""
    text, simple = window.text, _simple_value(dialect)
    spans, forms, at = [(start, start)], [], start + 1
    while len(spans) == 1 or text[at - 1] == ",":
        if value := simple(text, at):
            forms.append({1: STRING, 2: NUMBER, 3: BYTES, None: NO_CELL}[value.lastindex])
            spans.append(value.span(value.lastindex) if value.lastindex else (-1, -1))
            at = value.end()
        elif (end := _end_of_value(window, at, dialect)) is not None:
            forms.append(OTHER)
            spans.append((at, end))
            at = end + 1
        else:
            return None
    spans[0] = (start, at)
    return Row(text, spans, "".join(forms))


def _end_of_value(window: Window, start: int, dialect: Dialect) -> int | None:
    depth, string_end = 0, -1
    for token in read_tokens(window.text, start, len(window.text), dialect):
        if token.sort is Sort.UNCLOSED:
            break
        if token.sort in (Sort.END, Sort.COMMAND) or (
            token.start == string_end and token.sort is not Sort.MARK
        ):
            cause = "has a malformed row: a quote or a parenthesis is missing, or a quote is not escaped"
            raise window.error(cause, start)
        if depth == 0 and token.word in (",", ")"):
            return token.start
        depth += (token.word in ("(", "[")) - (token.word in (")", "]"))
        if depth > MAX_DEPTH:
            raise window.error(f"has a value that is nested more than {MAX_DEPTH} levels deep", start)
        string_end = token.end if token.sort is Sort.STRING else -1
    return None


def opening_of(row: Any, text: str, header: str) -> int:
    """Where a row's parenthesis is. A match starts earlier, at the comma or the semicolon before it."""
    start = row.span()[0]
    return text.index("(", text.index(header, start) + len(header) if text[start] == ";" else start)


def value_spans(window: Window, start: int, dialect: Dialect) -> list[tuple[int, int]]:
    """Each whole value of the row at `start`, with its quotes, and whether or not it is a cell."""
    text, simple, spans, at = window.text, _simple_value(dialect), list[tuple[int, int]](), start + 1
    while not spans or text[at - 1] == ",":
        value = simple(text, at)
        end = value.end() - 1 if value else _end_of_value(window, at, dialect) or at
        spans.append((at, end))
        at = end + 1
    return spans


def match_rows(window: Window, shape: str, header: str, dialect: Dialect) -> Sequence[re.Match[str]]:
    """All the rows of this shape that come next, also in further statements with the same header."""
    matches = _row_pattern(shape, header, dialect).finditer(window.text, window.at)
    return list(takewhile(_HAS_MATCHED, matches))


def skip_rows(window: Window, shape: str, header: str, dialect: Dialect) -> int:
    """Where the rows that `match_rows` would give end. This is several times as fast."""
    found = _row_pattern(shape, header, dialect, captures=False).match(window.text, window.at)
    return found.end() if found else window.at


def widen(shape: str, other: str) -> str:
    """The shape that takes the rows of both.

    >>> widen("s-ns", "snn" + OTHER)
    'snnx'
    """
    return "".join(
        old if new in (old, NO_CELL) else new if old == NO_CELL else OTHER
        for old, new in zip(shape, other, strict=True)
    )


def _body(dialect: Dialect) -> str:
    """Most strings hold no quote, and a search for one character is several times as fast as one for two."""
    return rf"[^']*+(?<!\\)(?!'')|{ESCAPED_BODY if dialect.backslashes else PLAIN_BODY}"


def _binary(dialect: Dialect) -> str:
    return rf"0x[0-9A-Fa-f]++|[Xx]'[0-9A-Fa-f]*+'|_binary '(?>{_body(dialect)})'"


@lru_cache
def _simple_value(dialect: Dialect) -> Callable[[str, int], Any]:
    value = rf"{_NO_CELL}|N?'({_body(dialect)})'|(-?{UNSIGNED_NUMBER})|({_binary(dialect)})"
    return re.compile(rf"\s*+(?:{value})\s*+[,)]", re.DOTALL).match


@lru_cache(maxsize=256)
def _row_pattern(shape: str, header: str, dialect: Dialect, captures: bool = True) -> re.Pattern[str]:
    cell = "(" if captures else "(?:"
    # What could open a comment, or hide a comma, is left to the walk.
    atom = rf"""[Ee]'{ESCAPED_BODY}'(?!\w)|'(?>{_body(dialect)})'(?!\w)|\w++|[ .:+|]|-(?!-)"""
    group = rf"[(\[](?:{atom}|,)*+[)\]]"
    patterns = {
        STRING: rf"N?+'{cell}{_body(dialect)})'|{_NO_CELL}",
        NUMBER: rf"{cell}-?+[0-9.]++)|{_NO_CELL}",
        BYTES: rf"{cell}{_binary(dialect)})|{_NO_CELL}",
        OTHER: rf"{cell}(?:{atom}|[(\[](?:{atom}|,|{group})*+[)\]])++)",
        NO_CELL: rf"{_NO_CELL}|{cell}(?!))",
    }
    # A value can match in two ways, so without atomic groups a row that fails would take exponential time.
    values = r",\s*+".join(f"(?>{patterns[form]})" for form in shape)
    row = rf"(?:,|;\s*+{re.escape(header)}|(?<!\)))\s*+\(\s*+{values}\)"
    return re.compile(f"{row}()|" if captures else f"(?:{row})*+", re.DOTALL)
