"""The ways in which dumps escape characters, undone and done again."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from veilkit.formats.stray_bytes import raw_text

_CONTROLS = {"b": "\b", "n": "\n", "r": "\r", "t": "\t"}
_MYSQL_LETTERS = {**_CONTROLS, "0": "\0", "Z": "\x1a", "%": "\\%", "_": "\\_"}
_POSTGRESQL_LETTERS = {**_CONTROLS, "f": "\f", "v": "\v"}
_BYTE = r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]{1,2})"
_CODE_POINT = r"\\u[0-9A-Fa-f]{4}|\\U[0-9A-Fa-f]{8}"


class Escaping:
    """One spelling of strings. What a changed string had escaped stays escaped in the same way.

    >>> MYSQL_STRING.decode(r"it\\'s 1"), MYSQL_STRING.encode("it's 2", r"it\\'s 1")
    ("it's 1", "it\\\\'s 2")
    """

    def __init__(self, escape: str, meaning: Callable[[str], str], needed: Mapping[str, str]) -> None:
        self._escape, self._needed = re.compile(f"({escape})", re.DOTALL), dict(needed)
        self._meaning = lru_cache(maxsize=1024)(meaning)
        # Every escape starts with a character that needs one.
        self._has_special = re.compile(f"[{re.escape(''.join(needed))}]").search

    def decode(self, raw: str) -> str:
        pieces = self._escape.split(raw)
        pieces[1::2] = map(self._meaning, pieces[1::2])
        return "".join(pieces)

    def encode(self, value: str, old_raw: str = "") -> str:
        if not self._has_special(value + old_raw):
            return value
        escapes = dict.fromkeys(self._escape.findall(old_raw))
        spelling = {char: escape for escape in escapes if len(char := self._meaning(escape)) == 1}
        kept_raw = {char: char for char in "\n\r\t" if char in old_raw}
        return value.translate(str.maketrans(self._needed | kept_raw | spelling))


def _mysql_meaning(escape: str) -> str:
    return _MYSQL_LETTERS.get(escape[1], escape[1])


def _postgresql_meaning(escape: str) -> str:
    if codes := re.fullmatch(f"(?:{_BYTE})+", escape) and escape.split("\\")[1:]:
        data = bytes((int(code[1:], 16) if code[0] == "x" else int(code, 8)) & 0xFF for code in codes)
        return raw_text(data)
    return _unicode_meaning(escape) if len(escape) > 2 else _POSTGRESQL_LETTERS.get(escape[1], escape[1])


def _unicode_meaning(escape: str) -> str:
    if len(escape) == 2:
        return escape[1]
    return chr(min(int(escape.lstrip("\\uU+"), 16), 0x10FFFF))


_BACKSLASH = {"\\": "\\\\"}
_LINE_ENDS = {"\n": "\\n", "\r": "\\r"}
_MYSQL_NEEDED = {**_BACKSLASH, **_LINE_ENDS, "\0": "\\0", "\x1a": "\\Z"}

PLAIN_STRING = Escaping("''", _unicode_meaning, {"'": "''"})
PLAIN_DOUBLE_QUOTED = Escaping('""', _unicode_meaning, {'"': '""'})
MYSQL_STRING = Escaping(r"\\.|''", _mysql_meaning, {**_MYSQL_NEEDED, "'": "\\'"})
MYSQL_DOUBLE_QUOTED = Escaping(r'\\.|""', _mysql_meaning, {**_MYSQL_NEEDED, '"': '\\"'})
POSTGRESQL_STRING = Escaping(
    rf"(?:{_BYTE})+|{_CODE_POINT}|\\.|''", _postgresql_meaning, {**_BACKSLASH, "'": "''"}
)
UNICODE_STRING = Escaping(
    rf"{_CODE_POINT}|\\[0-9A-Fa-f]{{4}}|\\\+[0-9A-Fa-f]{{6}}|\\\\|''",
    _unicode_meaning,
    {**_BACKSLASH, "'": "''"},
)
"""PostgreSQL's `U&'...'` and SQLite's `unistr('...')`."""
ELEMENT = Escaping(r'\\.|""', _unicode_meaning, {**_BACKSLASH, '"': '\\"'})
"""What stands in double quotes within an array, a composite value or an hstore."""


def copy_field(delimiter: str) -> Escaping:
    needed = {**_BACKSLASH, **_LINE_ENDS, delimiter: f"\\{ord(delimiter):03o}", "\t": "\\t"}
    return Escaping(rf"(?:{_BYTE})+|\\.", _postgresql_meaning, needed)
