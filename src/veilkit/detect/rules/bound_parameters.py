"""Pair the parameters that a database library logs with the columns in the statement before them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from veilkit.detect.rules.spans import Pair, Span, lines_before

TRIGGER = (
    r"[Pp]arameters: |PARAMETERS: |binding parameter |parameter value: |s(?: ago)?\] \(|\?\)?;? \[\""
    r"|Parameters=\[@|;@p0 = "
)
"""What a line of parameters has. The syntax is common to `re` and RE2."""

_LINES_BACK = 60
_LONGEST_LINE = 10_000
# They are compiled on first use, which most runs never reach.
_STATEMENT = r"(?i)\b(?:(?:insert|replace|merge)(?: \w+)? into|update \S+|select|delete from)\b"
_NEW_RECORD = r"\W?\d\d[\d:/.-]{4}|\W?(?:DEBUG|TRACE|INFO|==>)"
_PLACEHOLDER = r"\?|\$\d+|%s|(?<![\w:]):\d+|@(?:p|__\w+_)\d+"
_TEXT = r"'(?:[^'\\]|''|\\.)*+'"
_INSERT = r"(?is)\(([^()]*)\)\s*values\s*(?=\()"
_COMPARED = r"""(?i)\b(\w++)[`"\])]*\s*(?:[=<>!]+|i?like|in\s*\([^()]{0,100})\s*(?:\w+\(\s*(?:'%',\s*)?)?$"""
# Hibernate and Spring log one parameter a line, with its number.
_ONE_A_LINE = (
    r"(?:binding parameter [\[(]|column index )(\d{1,4}).{0,40}?(?:-|value) "
    r"\[(.*?)(?:\], value class|\]\r?$|(?![^\n]))"
)
_NUMBERED = rf"\$(\d+) = (?:{_TEXT}|NULL)"  # PostgreSQL
_NAMED = rf"@(?:p|__\w+_)(\d+) ?= ?({_TEXT})"  # Entity Framework and NHibernate
_TYPED = r"(?:null|(.*?)\([A-Za-z\[\]]+\))(?:, |\s*$)"  # MyBatis
_LISTED = rf"""\s*(?:[bu]?{_TEXT}|"(?:[^"\\]|\\.)*+"|[\w.]+\([^()]*\)|[^,()\[\]]+)"""  # Python and JSON


def pairs_at(text: str, start: int, end: int) -> Iterator[Pair]:
    """The parameters on the line `text[start:end]`, each with its column."""
    values, is_complete, values_start = _parameters(text, start, min(end, start + _LONGEST_LINE))
    if not values:
        return
    # Other threads log in between, so the nearest statement may not be the one.
    statements = _statements_before(text, start, values_start)
    if "Parameters=[@" in text[start:end]:
        statements = _statement_after(text, end)
    for columns in statements:
        if len(columns) == max(values) + 1 or (len(columns) > max(values) and not is_complete):
            yield from (
                (columns[at], span) for at, span in values.items() if columns[at] and span[0] < span[1]
            )
            return


def _parameters(text: str, start: int, end: int) -> tuple[dict[int, Span], bool, int]:
    """The values by their position, whether they are all of them, and where they start."""
    if one := re.compile(_ONE_A_LINE).search(text, start, end):
        return {int(one[1]) - 1: one.span(2)}, False, one.start()
    if numbered := list(re.compile(_NUMBERED).finditer(text, start, end)):
        spans = {int(each[1]) - 1: _unquoted(text, (each.end(1) + 3, each.end())) for each in numbered}
        return spans, False, numbered[0].start()
    if named := list(re.compile(_NAMED).finditer(text, start, end)):
        return {int(each[1]): _unquoted(text, each.span(2)) for each in named}, False, named[0].start()
    if opening := re.compile(r'(?:parameters: |s(?: ago)?\] )\[?\(|\[(?=")').search(text, start, end):
        items = _items(text, _LISTED, opening.end(), end, after=",")
        return dict(enumerate(_unquoted(text, item.span()) for item in items)), True, opening.start()
    if opening := re.compile("Parameters: ").search(text, start, end):
        items = _items(text, _TYPED, opening.end(), end, after="")
        return dict(enumerate(item.span(1) for item in items)), True, opening.start()
    return {}, False, start


def _items(text: str, item: str, position: int, end: int, after: str) -> Iterator[re.Match[str]]:
    while found := re.compile(item).match(text, position, end):
        yield found
        if not text.startswith(after, found.end()):
            break
        position = found.end() + len(after)


def _unquoted(text: str, span: Span) -> Span:
    start, end = span
    return (text.index(quote, start) + 1, end - 1) if (quote := text[end - 1]) in "'\"" else span


def _statements_before(text: str, line_start: int, position: int) -> Iterator[list[str]]:
    """The columns of each statement before `position`, the nearest first. A statement may span lines."""
    end = position
    for start, line_end in chain([(line_start, position)], lines_before(text, line_start, _LINES_BACK)):
        if statement := re.compile(_STATEMENT).search(text, start, line_end):
            yield _columns(text[statement.start() : min(end, start + _LONGEST_LINE)])
            end = start
        elif re.compile(_NEW_RECORD).match(text, start) or start == line_start:
            end = start


def _statement_after(text: str, line_end: int) -> Iterator[list[str]]:
    """Entity Framework logs the parameters first, and the statement on the lines below."""
    below = re.split(
        r"\n(?:\w{4}: |\W?\d\d[\d:/.-]{4})", text[line_end : line_end + _LONGEST_LINE], maxsplit=1
    )
    yield _columns(below[0])


@lru_cache(maxsize=256)
def _columns(statement: str) -> list[str]:
    """For each placeholder in turn, the column that it is stored in or compared with, or ""."""
    statement = re.sub(_TEXT, lambda text: text[0] if text[0] == "'%'" else "''", statement)
    inserted = _inserted(statement)
    columns: dict[int, str] = {}
    for mark in re.finditer(_PLACEHOLDER, statement):
        compared = re.compile(_COMPARED).search(statement, max(mark.start() - 100, 0), mark.start())
        number = re.search(r"\d{1,4}$", mark[0])
        position = int(number[0]) - (mark[0][0] != "@") if number else len(columns)
        columns.setdefault(position, inserted.get(mark.start()) or (compared[1] if compared else ""))
    return [columns.get(position, "") for position in range(len(columns))]


def _inserted(statement: str) -> dict[int, str]:
    """The column of each placeholder in the rows of an INSERT, by its offset."""
    if not (insert := re.search(_INSERT, statement)):
        return {}
    names = [name.strip('`"[] \t\r\n') for name in insert[1].split(",")]
    columns, depth, cell = {}, 0, 0
    for mark in re.compile(rf"[(),]|{_PLACEHOLDER}|\w+").finditer(statement, insert.end()):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if not depth and mark[0] not in "),":
            break
        cell = cell + (mark[0] == "," and depth == 1) if depth else 0
        if cell < len(names):
            columns[mark.start()] = names[cell]
    return columns
