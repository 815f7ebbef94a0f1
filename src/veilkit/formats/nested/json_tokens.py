"""JSON's strings and numbers, and how a new value is written in place of one."""

import json
import re
from json.encoder import encode_basestring, encode_basestring_ascii

from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.formats.table import Kind

STRING = r'"(?:[^"\\\n]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
NUMBER = r"-?(?:0|[1-9][0-9]*+)(?:\.[0-9]++)?(?:[eE][-+]?[0-9]++)?"

_IS_NUMBER = re.compile(NUMBER).fullmatch
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.")
_LONE_SURROGATE = re.compile("[\ud800-\udc7f\udd00-\udfff]")


def decode(literal: str) -> str:
    return json.loads(literal, strict=False) if "\\" in literal else literal[1:-1]


def kind_of_number(number: str) -> Kind:
    return Kind.INTEGER if number.lstrip("-").isdigit() else Kind.DECIMAL


def rewritten(old_literal: str, value: str | None) -> str:
    """A number stays one if it can. Each character of a string is escaped as the old literal did it."""
    if value is None:
        return "null"
    if old_literal[0] != '"' and _IS_NUMBER(value):
        return value
    escapes_all = old_literal.isascii() or (
        _LONE_SURROGATE.search(value) and not STRAY_BYTE.search(old_literal)
    )
    quote = encode_basestring_ascii if escapes_all else encode_basestring
    if "\\" not in old_literal:
        return quote(value)
    spelling = {decode(f'"{escape}"'): escape for escape in _ESCAPE.findall(old_literal)}
    plain = {char: quote(char)[1:-1] for char in set(value)}
    return '"' + value.translate(str.maketrans(plain | spelling)) + '"'
