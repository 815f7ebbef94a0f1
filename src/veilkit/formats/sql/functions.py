"""The operators and functions that CHECK constraints commonly use, on Python values.

Numbers are `Decimal`s and dates are `datetime`s. Whatever a server would reject, or servers disagree
on, raises one of `FAILURES`.
"""

import json
import math
import operator
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from decimal import Decimal
from functools import lru_cache, partial
from ipaddress import ip_network
from typing import Any

import regex

from veilkit.formats.sql.dates import read_written_date

FAILURES = (ValueError, TypeError, ArithmeticError, LookupError, AttributeError, TimeoutError, regex.error)

_DAYS = {"year": 365.25, "mon": 30.4375, "week": 7, "day": 1}
_WHOLE_TYPES = {"INT", "INTEGER", "BIGINT", "SMALLINT", "INT2", "INT4", "INT8", "SIGNED", "UNSIGNED"}
_NUMBER_TYPES = {*_WHOLE_TYPES, "NUMERIC", "DECIMAL", "REAL", "DOUBLE", "FLOAT", "NUMBER"}
_JSON_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
_WORD_EDGES = {"\\y": "\\b", "\\Y": "\\B", "[[:<:]]": "\\m", "[[:>:]]": "\\M"}


class Caseless(str):
    """Text from a column whose collation ignores case."""


class Exact(str):
    """Text that is compared byte for byte, whatever it is compared with."""


class Raw(Exact):
    """The cell of a binary column, with one character for each byte."""


def as_datetime(value: Any) -> datetime:
    if isinstance(value, datetime):
        return value
    if value in ("infinity", "-infinity", "now"):
        return {"i": datetime.max, "-": datetime.min, "n": datetime.now()}[value[0]]
    written = read_written_date(value)
    numbers = re.findall(r"\d{4}|\d\d?", written[0] if written else value[:19])
    return datetime(*map(int, numbers))  # type: ignore[arg-type]


def _as_interval(text: str) -> timedelta:
    parts = re.findall(r"(-?(?<!\d)\d++) ?(year|mon|week|day)", text.lower())
    if not parts:
        raise ValueError
    return timedelta(sum(int(count) * _DAYS[unit] for count, unit in parts))


def _as_text(value: Any) -> str:
    if isinstance(value, str | Decimal):
        return value if isinstance(value, str) else str(value)
    raise TypeError


def _ignores_case(*values: Any) -> bool:
    kinds = set(map(type, values))
    return Caseless in kinds and kinds.isdisjoint((Exact, Raw))


def _alike(left: Any, right: Any) -> tuple[Any, Any]:
    """Make two values comparable. As in SQL, text is converted to the type of the other side."""
    if isinstance(left, str) and isinstance(right, str):
        return (left.lower(), right.lower()) if _ignores_case(left, right) else (left, right)
    for kind, convert in ((datetime, as_datetime), (timedelta, _as_interval), (Decimal | int, Decimal)):
        if isinstance(left, kind) or isinstance(right, kind):
            left, right = (convert(one) if isinstance(one, str) else one for one in (left, right))
            break
    return left, right


def equal(left: Any, right: Any) -> bool:
    if isinstance(left, tuple):
        return all(map(equal, left, right))
    return bool(operator.eq(*_alike(left, right)))


def _ordered(test: Callable[[Any, Any], bool], left: Any, right: Any) -> bool:
    if isinstance(left, tuple):
        pairs = list(zip(left, right, strict=True))
        return _ordered(test, *next((pair for pair in pairs if not equal(*pair)), pairs[-1]))
    left, right = _alike(left, right)
    if isinstance(left, str) and not isinstance(left, Exact):
        # The server's collation is not known. Most ignore case, and some punctuation too.
        spellings = (str, str.lower, lambda text: re.sub(r"[\W_]", "", text.lower()))
        (answer,) = {test(spell(left), spell(right)) for spell in spellings}
        return answer
    return test(left, right)


def _add(sign: int, left: Any, right: Any) -> Any:
    if isinstance(left, datetime) and not isinstance(right, timedelta):
        is_days = isinstance(right, Decimal | int)
        return left + sign * timedelta(float(right)) if is_days else Decimal((left - as_datetime(right)).days)
    if isinstance(left, str) and isinstance(right, str):
        return left + right if sign > 0 else Decimal(left) - Decimal(right)
    left, right = (left, right) if isinstance(left, datetime) else _alike(left, right)
    return left + sign * right


def _divide(left: Any, right: Any) -> Decimal:
    """Servers differ in whether they round the quotient of whole numbers."""
    if Decimal(left) % Decimal(right):
        raise ValueError
    return Decimal(left) / Decimal(right)


@lru_cache(maxsize=1024)
def _compiled(pattern: str, ignores_case: bool) -> Any:
    for spelling, meaning in _WORD_EDGES.items():
        pattern = pattern.replace(spelling, meaning)
    return regex.compile(pattern, regex.DOTALL | (regex.IGNORECASE if ignores_case else 0))


def _search(text: Any, pattern: str, flags: str = "") -> bool:
    ignores_case = "i" in flags or ("c" not in flags and _ignores_case(text, pattern))
    return bool(_compiled(pattern, ignores_case).search(_as_text(text), timeout=1))


@lru_cache(maxsize=1024)
def _wildcards(pattern: str, any_text: str = "%", any_one: str = "_", keeps: str = "") -> str:
    """A LIKE, GLOB or SIMILAR TO pattern as a regular expression. What `keeps` matches stays as it is."""

    def translate(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        return {any_text: ".*", any_one: "."}.get(found[0]) or re.escape(found[0][-1])

    return rf"\A(?:{re.sub(f'(?s)({keeps or chr(0)})|' + _ESCAPED_OR_ANY, translate, pattern)})\Z"


_ESCAPED_OR_ANY = r"\\.|."
_SETS = r"\[[^\]]+\]"
_similar = partial(_wildcards, keeps=rf"{_SETS}|[|*+?()]|\{{[\d,]+\}}|\\[dswDSW]")


def _like(text: Any, pattern: str, flags: str = "", **syntax: str) -> bool:
    flags = flags or ("i" if _ignores_case(text, pattern) else "c")
    return _search(text, _wildcards(str(pattern), **syntax), flags)


def _cast(value: Any, name: str) -> Any:
    if name in _NUMBER_TYPES:
        return Decimal(int(value) if name in _WHOLE_TYPES else value)
    if name.startswith(("DATE", "TIMESTAMP")):
        moment = as_datetime(value)
        return datetime(moment.year, moment.month, moment.day) if name == "DATE" else moment
    if name == "INTERVAL":
        return _as_interval(value)
    if name.startswith("BOOL"):
        return value if isinstance(value, bool) else str(value)[:1].lower() in "ty1"
    if name.startswith("JSON"):
        json.loads(value)
    return {"BINARY": Exact, "CITEXT": Caseless}.get(name, str)(_as_text(value))


def _substring(text: Any, start: Any, count: Any = None) -> Any:
    text = _as_text(text)
    if isinstance(start, str):
        found = _compiled(start, False).search(text, timeout=1)
        return found and found[1 if found.re.groups else 0]
    if start < 1:
        raise ValueError
    return text[int(start) - 1 :][: None if count is None else int(count)]


def _date_part(unit: str, value: Any) -> Decimal:
    if isinstance(value, timedelta):
        return Decimal(int(value.days / _DAYS[unit.lower()]))
    return Decimal(getattr(as_datetime(value), unit.lower()))


def _is_json(text: Any) -> bool:
    try:
        json.loads(text)
    except ValueError:
        return False
    return True


def _member(text: str, key: Any, as_text: bool = False) -> Any:
    """Of a JSON document, by a key or by a path such as `$.a.b`."""
    value = json.loads(text)
    for step in key.split(".")[1:] if str(key).startswith("$") else [key]:
        value = value.get(step) if isinstance(value, dict) else value[int(step)]
    return value if value is None or (as_text and isinstance(value, str)) else json.dumps(value)


def _elements(array: str, *_: Any) -> int:
    return len(re.findall(r'"(?:[^"\\]|\\.)*"|[^{},"]+', array))


def _size(value: Any) -> int:
    return len(value if isinstance(value, Raw) else _as_text(value).encode("utf-8", "surrogateescape"))


def _position(text: Any, part: str) -> int:
    text, part = _alike(_as_text(text), part)
    return int(text.find(part)) + 1


def _first_match(text: str, translated: str, pattern: str) -> int:
    starts = range(len(text) if pattern.startswith("%") else 1)
    return next((at + 1 for at in starts if _search(type(text)(text[at:]), translated)), 0)


def _within(address: str, network: str) -> bool:
    return ip_network(address, strict=False).subnet_of(ip_network(network))  # type: ignore[arg-type]


_BY_NAMES: dict[str, Callable[..., Any]] = {
    "=": equal,
    "<>": lambda left, right: not equal(left, right),
    "<": partial(_ordered, operator.lt),
    "<=": partial(_ordered, operator.le),
    ">": partial(_ordered, operator.gt),
    ">=": partial(_ordered, operator.ge),
    "+": partial(_add, 1),
    "-": partial(_add, -1),
    "*": lambda left, right: Decimal(left) * Decimal(right),
    "/": _divide,
    "% MOD": lambda left, right: Decimal(left) % Decimal(right),
    "NOT": operator.not_,
    "XOR": lambda left, right: bool(left) != bool(right),
    "ROW": lambda *values: values,
    "CAST": _cast,
    "COLLATE": lambda text, name: (Caseless if re.search("(?i)_ci|nocase", name) else Exact)(text),
    "LIKE": _like,
    "ILIKE": partial(_like, flags="i"),
    "TSQL_LIKE": partial(_like, keeps=_SETS),
    "GLOB": partial(_like, flags="c", any_text="*", any_one="?", keeps=_SETS),
    "LIKE_ESCAPE": lambda pattern, mark: pattern.replace(mark, "\\") if mark else pattern,
    "SIMILAR": lambda text, pattern: _search(text, _similar(pattern)),
    "SIMILAR_TO_ESCAPE": lambda pattern: _similar(pattern),
    "REGEXP REGEXP_LIKE": _search,
    "~*": partial(_search, flags="i"),
    "^@ STARTS_WITH": str.startswith,
    "|| CONCAT": lambda *parts: "".join(map(_as_text, parts)),
    "LENGTH CHAR_LENGTH CHARACTER_LENGTH": lambda text: len(_as_text(text)),
    "LEN": lambda text: len(_as_text(text).rstrip(" ")),
    "OCTET_LENGTH LENGTHB": _size,
    "LOWER LCASE": str.lower,
    "UPPER UCASE": str.upper,
    "TRIM BTRIM": lambda text, marks=" ": text.strip(marks),
    "LTRIM": lambda text, marks=" ": text.lstrip(marks),
    "RTRIM": lambda text, marks=" ": text.rstrip(marks),
    "LEFT": lambda text, count: _as_text(text)[: int(count)],
    "RIGHT": lambda text, count: _as_text(text)[-int(count) :],
    "SUBSTR SUBSTRING": _substring,
    "REPLACE": lambda text, old, new: text.replace(old, new),
    "REGEXP_REPLACE": lambda text, old, new, flags: _compiled(old, "i" in flags).sub(
        new, text, count=int("g" not in flags), timeout=1
    ),
    "SPLIT_PART": lambda text, mark, number: "".join(text.split(mark)[int(number) - 1 :][:1]),
    "STRPOS INSTR": _position,
    "POSITION LOCATE CHARINDEX": lambda part, text: _position(text, part),
    "INITCAP": lambda text: re.sub(r"[^\W_]+", lambda word: word[0].capitalize(), text),
    "TRANSLATE": lambda text, old, new: text.translate(
        str.maketrans(old[: len(new)], new[: len(old)], old[len(new) :])
    ),
    "REVERSE": lambda text: text[::-1],
    "ASCII": lambda text: ord(text[0]),
    "SUBSTRING_INDEX": lambda text, mark, count: mark.join(
        text.split(mark)[: int(count)] if count > 0 else text.split(mark)[int(count) :]
    ),
    "PATINDEX": lambda pattern, text: _first_match(
        text, _wildcards(pattern.removeprefix("%"), keeps=_SETS), pattern
    ),
    "ISNUMERIC": lambda text: bool(re.fullmatch(r"[-+]?(?:\d*\.)?\d+", _as_text(text))),
    "NLEVEL": lambda path: len(path.split(".")),
    "ABS": abs,
    "FLOOR": math.floor,
    "GREATEST": lambda *values: max(map(Decimal, values)),
    "LEAST": lambda *values: min(map(Decimal, values)),
    "NOW GETDATE SYSDATETIME GETUTCDATE CURDATE": datetime.now,
    "DATE": partial(_cast, name="DATE"),
    "EXTRACT DATE_PART DATEPART": _date_part,
    "YEAR": partial(_date_part, "year"),
    "MONTH": partial(_date_part, "month"),
    "DAY DAYOFMONTH": partial(_date_part, "day"),
    "TO_DAYS": lambda day: as_datetime(day).toordinal() + 365,
    "AGE": lambda *days: operator.sub(*map(as_datetime, ("now", *days)[-2:])),
    "DATEADD": lambda unit, count, day: as_datetime(day) + _as_interval(f"{count} {unit}"),
    "JSON_VALID ISJSON": _is_json,
    "JSON_TYPEOF JSONB_TYPEOF": lambda text: _JSON_TYPES.get(type(json.loads(text)), "number"),
    "-> JSON_EXTRACT": _member,
    "->> JSON_VALUE": partial(_member, as_text=True),
    "?": lambda text, key: key in json.loads(text),
    "CARDINALITY ARRAY_LENGTH": _elements,
    "<< <<=": _within,
    "MASKLEN": lambda address: ip_network(address, strict=False).prefixlen,
    "FAMILY": lambda address: ip_network(address, strict=False).version,
    "IS_NETWORK": lambda text: bool(ip_network(text)),
}
FUNCTIONS = {name: function for names, function in _BY_NAMES.items() for name in names.split()}
"""Each gives null if an argument is null."""
