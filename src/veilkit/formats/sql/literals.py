"""A literal's value, and how to write another value in its place."""

import base64
import binascii
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, cast

from veilkit.formats.sql import escapes
from veilkit.formats.sql.dates import order_in, read_binary_date, read_written_date
from veilkit.formats.sql.dialect import MYSQL, SQLSERVER, Dialect
from veilkit.formats.sql.escapes import Escaping
from veilkit.formats.sql.tokens import PLAIN_BODY, Sort, Token, token_at
from veilkit.formats.stray_bytes import raw_bytes, raw_text

SHORTEST_PERSONAL_NUMBER = 7
DATE_FUNCTIONS = {"TO_DATE", "TO_TIMESTAMP", "TO_TIMESTAMP_TZ", "STR_TO_DATE"}

_IS_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?").fullmatch


class Literal(NamedTuple):
    start: int
    end: int
    value: str | bytes
    spell: Callable[[Any], str]
    """From a new value of the same Python type, the text for `start:end`."""
    is_number: bool = False

    def __repr__(self) -> str:
        return f"Literal({self.start}, {self.end})"

    def as_text(self) -> "Literal | None":
        """Bytes that stand for text, as in `CAST(X'41' AS TEXT)`; None if they are not UTF-8."""
        if isinstance(self.value, str):
            return self
        try:
            return self._replace(value=self.value.decode(), spell=lambda new: self.spell(new.encode()))
        except UnicodeDecodeError:
            return None


def string_escaping(dialect: Dialect) -> Escaping:
    if not dialect.backslashes:
        return escapes.PLAIN_STRING
    return escapes.MYSQL_STRING if dialect.name == MYSQL else escapes.POSTGRESQL_STRING


def spell_number(new: str, dialect: Dialect) -> str:
    return new if _IS_NUMBER(new) else f"'{string_escaping(dialect).encode(new)}'"


def read_literal(tokens: Sequence[Token], position: int, dialect: Dialect) -> Literal | None:
    """The literal at a position in flat tokens, seen through any function that only decodes it."""
    token, before = tokens[position], token_at(tokens, position - 1)
    if token.sort is Sort.NUMBER:
        signed = before.word == "-" and token_at(tokens, position - 2).word in ("", "(", ",", "=", "[")
        signed = signed and token_at(tokens, position - 2).sort in (Sort.END, Sort.MARK)
        start, sign = (before.start, "-") if signed else (token.start, "")
        return Literal(start, token.end, sign + token.text, lambda new: spell_number(new, dialect), True)
    if token.sort is Sort.HEX:
        return _hex_date(_hex(token, dialect), tokens[position + 1 : position + 3])
    if token.sort is Sort.DOLLARS:
        tag = token.text[: token.text.index("$", 1) + 1]
        body = token.text[len(tag) : -len(tag)]
        return Literal(token.start, token.end, body, lambda new: tag + new.replace(tag, "") + tag)
    if token.sort is not Sort.STRING or (before.word == "B" and before.end == token.start):
        return None
    function = token_at(tokens, position - 2).word if before.word == "(" else ""
    literal = _string(token, dialect, function == "UNISTR")
    if isinstance(literal.value, bytes) or not function:
        return literal
    return _as_argument(literal, function, tokens[position + 1 : position + 17])


def _as_argument(literal: Literal, function: str, after: Sequence[Token]) -> Literal:
    """A string that is the first argument of a function."""
    following = [token.text.lower() for token in after]
    if function == "REPLACE":
        return _with_line_ends(literal, after)
    if function in DATE_FUNCTIONS:
        written = read_written_date(str(literal.value), order_in("".join(following[1:2])))
        if written:
            return literal._replace(value=written[0], spell=lambda new: literal.spell(written[1](new)))
    if function in ("UNHEX", "HEXTORAW") or (function == "DECODE" and following[1:2] == ["'hex'"]):
        return _decoded(literal, binascii.a2b_hex, binascii.b2a_hex)
    if function == "FROM_BASE64" or (function == "DECODE" and following[1:2] == ["'base64'"]):
        return _decoded(literal, base64.b64decode, base64.b64encode)
    return literal


def _string(token: Token, dialect: Dialect, has_code_points: bool) -> Literal:
    if token.text[0] != "'" and (special := _q_string(token) or _with_own_escape(token)):
        return special
    quote = token.text[-1]
    prefix, _, raw = token.text[:-1].partition(quote)
    if quote == '"':
        in_mysql = dialect.name == MYSQL and dialect.backslashes
        escaping = escapes.MYSQL_DOUBLE_QUOTED if in_mysql else escapes.PLAIN_DOUBLE_QUOTED
    elif has_code_points or prefix.endswith("&"):
        escaping = escapes.UNICODE_STRING
    else:
        escaping = escapes.POSTGRESQL_STRING if prefix in ("E", "e") else string_escaping(dialect)

    def spell(new: str) -> str:
        return prefix + quote + escaping.encode(new, raw) + quote

    value = escaping.decode(raw)
    if prefix.lower().startswith("_binary"):
        return Literal(token.start, token.end, raw_bytes(value), lambda new: spell(raw_text(new)))
    return Literal(token.start, token.end, value, spell)


def _q_string(token: Token) -> Literal | None:
    """Oracle's `q'[it's]'`. A new value that holds the closing mark gets ordinary quotes."""
    found = re.fullmatch(r"(?is)((n?)q'.)(.*)(.')", token.text)
    if not found:
        return None

    def spell(new: str) -> str:
        if found[4] in new:
            return f"{found[2]}'{escapes.PLAIN_STRING.encode(new)}'"
        return found[1] + new + found[4]

    return Literal(token.start, token.end, found[3], spell)


def _with_own_escape(token: Token) -> Literal | None:
    """PostgreSQL's `U&'!0041' UESCAPE '!'`. It is read by swapping that character and the backslash."""
    found = re.fullmatch(rf"(?is)(u&')({PLAIN_BODY})('\s*UESCAPE\s*'(.)')", token.text)
    if not found:
        return None
    swap, escaping = str.maketrans(found[4] + "\\", "\\" + found[4]), escapes.UNICODE_STRING

    def spell(new: str) -> str:
        return found[1] + escaping.encode(new.translate(swap)).translate(swap) + found[3]

    value = escaping.decode(found[2].translate(swap)).translate(swap)
    return Literal(token.start, token.end, value, spell)


def binary_value(text: str, dialect: Dialect) -> bytes:
    """Of `0x1F`, `X'1F'` or `_binary '...'`."""
    if text[0] == "_":
        return raw_bytes(string_escaping(dialect).decode(text[text.index("'") + 1 : -1]))
    digits = text[2:].rstrip("'")
    return bytes.fromhex("0" * (len(digits) % 2) + digits)


def _hex(token: Token, dialect: Dialect) -> Literal:
    digits = token.text[2:].rstrip("'")

    def spell(new: bytes) -> str:
        new_digits = new.hex().upper() if digits.isupper() else new.hex()
        if token.text[0] == "0":
            return "0x" + new_digits if new or dialect.name == SQLSERVER else "X''"
        return f"{token.text[0]}'{new_digits}'"

    return Literal(token.start, token.end, binary_value(token.text, Dialect()), spell)


def _hex_date(literal: Literal, after: Sequence[Token]) -> Literal:
    type_name = after[1].name.upper() if len(after) == 2 and after[0].word == "AS" else ""
    if "DATE" in type_name and (stored := read_binary_date(cast(bytes, literal.value), type_name)):
        return literal._replace(value=stored[0], spell=lambda new: literal.spell(stored[1](new)))
    return literal


def _decoded(literal: Literal, decode: Callable[[Any], bytes], encode: Callable[[bytes], bytes]) -> Literal:
    try:
        value = decode(literal.value)
    except ValueError:
        return literal
    return literal._replace(value=value, spell=lambda new: literal.spell(encode(new).decode()))


def _with_line_ends(literal: Literal, following: Sequence[Token]) -> Literal:
    """The sqlite3 shell writes a string with line ends as `replace('a\\nb','\\n',char(10))`."""
    marks = re.findall(r",'([^']+)',char\((1[03])\)\)", "".join(token.text for token in following))
    value = str(literal.value)
    for mark, code in marks:
        value = value.replace(mark, chr(int(code)))
    marked = {int(code): mark for mark, code in marks}
    return literal._replace(value=value, spell=lambda new: literal.spell(new.translate(marked)))
