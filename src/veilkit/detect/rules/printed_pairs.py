"""Labels and values that a program prints side by side, in a notation of its own."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from veilkit.detect.rules.spans import Pair, lines_after

_REACH = 400
"""How far a pair may run past the line on which it starts."""
_FORM_FIELD = r"(?:\w{1,40}\[)?(?P<label>[\w.-]{1,40})\]?"
"""`password`, or `user[password]`."""


class _Notation(NamedTuple):
    sign: str
    """What the line has on which a pair starts. The syntax is common to `re` and RE2."""
    pair: str
    """A pattern with the groups `label` and `value`."""


def _attribute(name: str, content: str) -> str:
    return rf"""(?=[^<>]{{0,300}}?\s{name}=["']{content}["'])"""


_NOTATIONS = (
    # A property list
    _Notation(
        "</key>", r"<key>(?P<label>[^<]{1,40})</key>\s*<(?:string|integer|real|date)>(?P<value>[^<\n]{1,200})"
    ),
    # The parameters of a query in Rails
    _Notation(r'\[\["', r'\["(?P<label>\w+)", "?(?P<value>[^"\]\n]+)"?\]'),
    # PHP's var_dump and serialize
    _Notation(
        r'"(?::p[a-z]+)?\]=>',
        r'\["(?P<label>\w{1,40})"(?::[^\]\n]{1,80})?\]=>\s{1,80}'
        r'(?:string\(\d+\) "|int\()(?P<value>[^"\n)]{1,200})',
    ),
    _Notation(r'";s:\d', r's:\d{1,2}:"(?P<label>\w{1,40})";s:\d{1,3}:"(?P<value>[^"\n]{1,200})"'),
    # A posted form
    _Notation(
        "form-data; name=",
        rf'form-data; name="{_FORM_FIELD}"\r?\n(?:Content-.{{1,80}}\n){{0,2}}\r?\n'
        r"(?P<value>[^\r\n]{1,200})",
    ),
    # A form in HTML that is filled in
    _Notation(
        "<input ",
        "<input"
        + _attribute("(?:name|id)", _FORM_FIELD)
        + _attribute("value", r"""(?P<value>[^"'<>\n]{1,200})""")
        + r"""(?![^<>]{0,300}type=["'](?:submit|button|reset|radio|checkbox))""",
    ),
    # PostgreSQL's logical decoding
    _Notation(r"[a-z]\]:'", r"\b(?P<label>\w{1,40})\[[a-z ]{1,40}\]:'(?P<value>(?:[^'\n]|''){1,200})'"),
)
_PSQL_RECORD = r"-\[ RECORD \d"
_PSQL_FIELD = r"(\w{1,40}) *\| (.{1,200}?) *\r?"
_REDIS_COMMAND = r'(?:HM?SET|hm?set)"? '
_REDIS_WORD = r'"((?:[^"\\]|\\.)*+)"|(\S+)'

TRIGGER = "|".join([*(notation.sign for notation in _NOTATIONS), _PSQL_RECORD, _REDIS_COMMAND])


def pairs_at(text: str, start: int, end: int) -> Iterator[Pair]:
    """The pairs that start on the line `text[start:end]`."""
    line = text[start:end]
    for sign, pair in _NOTATIONS:
        if re.search(sign, line):
            found = re.compile(pair).finditer(text, start, end + _REACH)
            yield from ((one["label"], one.span("value")) for one in found if one.start() < end)
    if re.match(_PSQL_RECORD, line):
        yield from _psql_fields(text, end)
    if command := re.compile(_REDIS_COMMAND).search(text, start, end):
        words = list(re.compile(_REDIS_WORD).finditer(text, command.end(), end))
        # The first word is the key of the hash.
        for label, value in zip(words[1::2], words[2::2], strict=False):
            yield label[0].strip('"'), value.span(value.lastindex or 0)


def _psql_fields(text: str, end: int) -> Iterator[Pair]:
    """The expanded display has a line for each field."""
    for first, last in lines_after(text, end):
        if field := re.compile(_PSQL_FIELD).fullmatch(text, first, last):
            yield field[1], field.span(2)
        elif "|" not in text[first:last]:
            break
