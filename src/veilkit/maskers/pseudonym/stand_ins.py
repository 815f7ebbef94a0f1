"""One-way pseudonyms. Each is chosen by a keyed digest of the value, and written in the value's script."""

import re
from collections.abc import Callable
from functools import cache
from struct import Struct

from veilkit.maskers.frozen import frozen_table

_NAMES: dict[str, list[str]] = frozen_table("names")
_SURNAMES, _GIVEN = _NAMES["zh_surnames"], _NAMES["zh_given"]
# Five bits a letter. The first is never a digit, so that no token reads as a number.
_ALPHABET = b"abcdefghijklmnopqrstuvwxyz234567" * 8
_EMAIL_LETTERS, _TOKEN_LETTERS = 14, 13
_FEWEST_LETTERS = 8
# Both are reserved by RFC 2606.
_DOMAINS = ("@example.com", "@x.test")
_STREET_KINDS = ("Street", "Road", "Avenue", "Lane", "Drive", "Court", "Way", "Place")
_TOWN_ENDINGS = ("ton", "ville", "field", "ford", "bury", "port", "wood", "dale")
_COMPANY_KINDS = ("Ltd", "Inc", "LLC", "Group", "Partners", "Holdings")

_DRAWS: Callable[[bytes], tuple[int, ...]] = Struct(">3I").unpack_from

is_chinese = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]").search
_WORD_BREAK = re.compile(r"(?<=[^\s,+_])(?:, ?|[\s+_])+(?=[^\s,+_])")


def token(text: str, digest: bytes, width: int | None) -> str:
    first_letter = chr(ord("a") + digest[-1] % 26)
    return (first_letter + digest[1:_TOKEN_LETTERS].translate(_ALPHABET).decode())[:width]


def email(text: str, digest: bytes, width: int | None) -> str:
    """To fit a narrow column, use the shorter domain, then fewer letters, and at last no domain."""
    letters = digest[:_EMAIL_LETTERS].translate(_ALPHABET).decode()
    if width is None or width >= _EMAIL_LETTERS + len(_DOMAINS[0]):
        return letters + _DOMAINS[0]
    room = width - len(_DOMAINS[1])
    return letters[:room] + _DOMAINS[1] if room >= _FEWEST_LETTERS else letters[:width]


def account(text: str, digest: bytes, width: int | None) -> str:
    return (email if "@" in text[1:] else token)(text, digest, width)


def hostname(text: str, digest: bytes, width: int | None) -> str:
    return f"{token(text, digest, width)}.example"[:width]


def person(text: str, digest: bytes, width: int | None) -> str:
    """A full Chinese name gets three characters, since two-character names would often collide."""
    if is_chinese(text):
        number = int.from_bytes(digest[:8])
        number, first = divmod(number, len(_GIVEN))
        number, second = divmod(number, len(_GIVEN))
        name = _SURNAMES[number % len(_SURNAMES)] + _GIVEN[first] + _GIVEN[second]
        if len(text) == 2 and _is_given_name(text):
            return name[1:][:width]
        return name[: 1 if len(text) == 1 else width]
    given, surname = _pick(_NAMES["en_given"], digest, 0), _pick(_NAMES["en_surnames"], digest, 1)
    if gap := _WORD_BREAK.search(text):
        name = f"{surname}{gap[0][:2]}{given}" if "," in gap[0] else f"{given}{gap[0][0]}{surname}"
    else:
        name = given if text.strip().title() in _name_set("en_given") else surname
    return _in_case_of(text, name)[:width].rstrip()


def address(text: str, digest: bytes, width: int | None) -> str:
    number = int.from_bytes(digest[-4:])
    if is_chinese(text):
        city, street = _pick(_NAMES["zh_cities"], digest, 0), _pick(_NAMES["zh_streets"], digest, 1)
        lane, floor, door = number % 997 + 1, number % 29 + 1, number % 8 + 1
        return f"{city}市{street}路{lane}弄{floor}0{door}室"[:width]
    words = [str(number % 9999 + 1), _pick(_NAMES["en_surnames"], digest, 0), _pick(_STREET_KINDS, digest, 1)]
    return _joined_like(text, words, width)


def location(text: str, digest: bytes, width: int | None) -> str:
    if is_chinese(text):
        return f"{_pick(_GIVEN, digest, 0)}{_pick(_GIVEN, digest, 1)}市"[:width]
    town = _pick(_NAMES["en_surnames"], digest, 0) + _pick(_TOWN_ENDINGS, digest, 1)
    return _joined_like(text, [town], width)


def organisation(text: str, digest: bytes, width: int | None) -> str:
    if is_chinese(text):
        city = _pick(_NAMES["zh_cities"], digest, 0)
        return f"{city}{_pick(_GIVEN, digest, 1)}{_pick(_GIVEN, digest, 2)}有限公司"[:width]
    founders = "-".join(_pick(_NAMES["en_surnames"], digest, draw) for draw in (0, 1))
    return _joined_like(text, [founders, _pick(_COMPANY_KINDS, digest, 2)], width)


def _pick(choices: list[str] | tuple[str, ...], digest: bytes, draw: int) -> str:
    return choices[_DRAWS(digest)[draw] % len(choices)]


@cache
def _name_set(table: str) -> frozenset[str]:
    return frozenset(_NAMES[table])


def _is_given_name(text: str) -> bool:
    return text[0] not in _name_set("zh_known_surnames") and _name_set("zh_given").issuperset(text)


def _joined_like(text: str, words: list[str], width: int | None) -> str:
    """Join the words as `text` joins its own. A value without spaces may stand in a URL."""
    gap = " " if " " in text else "+" if "+" in text else ""
    return _in_case_of(text, gap.join(words))[:width].rstrip()


def _in_case_of(text: str, new: str) -> str:
    return new.upper() if text.isupper() else new.lower() if text.islower() else new
