"""The keys under which a hidden value is remembered.

A key is a value in lower case and UTF-8, without ASCII punctuation and spaces. So `Ann Lee`, `ann.lee` and
`ANNLEE` have one key.
"""

import re
from collections.abc import Iterator, Sequence
from string import ascii_lowercase, ascii_uppercase
from unicodedata import normalize

from veilkit.entities import entity
from veilkit.text.folding import fold, same_length_lower

WALL = "\0"
"""No match crosses it. It stands between the texts of a batch, and over the values that are masked."""
NAME_WALL = "\1"
"""The wall over a masked name or street address."""

SEPARATORS = bytes(code for code in range(2, 128) if not chr(code).isalnum())
TO_LOWER = bytes.maketrans(ascii_uppercase.encode(), ascii_lowercase.encode())
_HAS_NO_CASE = bytes(code for code in range(256) if not 0xC2 <= code <= 0xD6 and code != 0xE1)

# pandas and spreadsheets give a phone number in a column with gaps the ending of a float.
_FLOATS_ENDING = re.compile(r"\.0(?<=\d{7}\.0)(?![^\0])")
_IPV4 = re.compile(r"(?<![\d.])(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})(?![\d.])", re.ASCII)
_BEFORE_AT = re.compile(r"\0\s*([^\0@\s]{5,64})@")
_NAME_WORD = re.compile(r"(?<![^\W\d_])[A-ZÀ-ÞА-Я][^\W\d_\u3400-\u9fff]{4,}")
_WITH_ACCENT = re.compile(r"\0([^\0À-ɏḀ-ỿ]*+[À-ɏḀ-ỿ][^\0]*+)")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_TWO_WORDS = re.compile(r"\0([^\W\d_]{2,}),? ([^\W\d_]{2,})(?=\0)")
_AFTER_COUNTRY_CODE = re.compile(r"\0\(?(?:\+|00)(?:86|44|1)\)?[ -]?([\d ()-]{10,16})(?=\0)")
_NATIONAL_NUMBERS = {
    "86": re.compile(r"\0(1[3-9]\d{9})(?=\0)"),
    "44": re.compile(r"\x000(7\d{9})(?=\0)"),
    "1": re.compile(r"\0([2-9]\d{9})(?=\0)"),
}


def encoded(text: str) -> bytes:
    """The text in UTF-8, with its letters beyond ASCII in lower case. It has as many characters as before."""
    data = text.encode("utf-8", "surrogatepass")
    if text.isascii() or not data.translate(None, _HAS_NO_CASE):
        return data
    return same_length_lower(text).encode("utf-8", "surrogatepass")


def key_of(text: str) -> bytes:
    """
    >>> key_of("Ann O'Hara-Lee"), key_of("(415) 555-0182")
    (b'annoharalee', b'4155550182')
    """
    return encoded(text).translate(TO_LOWER, SEPARATORS)


def joined(values: Sequence[str]) -> str:
    """The values without their escapes, with a wall between each two."""
    text = WALL.join(values)
    if text.count(WALL) >= len(values) or "&#0" in text or "u0000" in text:
        return WALL.join(fold(value).text.replace(WALL, "") for value in values)
    text = _FLOATS_ENDING.sub("", text) if ".0" in text else text
    return fold(text).text


def ip_key(octets: Sequence[str]) -> str:
    """Each part is padded, or 1.23.4.56 and 12.3.45.6 would have one key."""
    return "{:0>3}{:0>3}{:0>3}{:0>3}".format(*octets)


def other_forms(values: str, type_: str) -> Iterator[tuple[list[str], str]]:
    """What else would give away some `joined` values of one type: parts and variants, with their types.

    >>> list(other_forms("tokoye939@fernway.org", "EMAIL"))
    [(['tokoye939'], 'ACCOUNT')]
    >>> list(other_forms("Tunde Okoye", "PERSON"))
    [(['Tunde', 'Okoye', 'Okoye Tunde'], 'PERSON')]
    """
    values = f"{WALL}{values}{WALL}"
    if "@" in values and not entity(type_).is_secret:
        yield _BEFORE_AT.findall(values), "ACCOUNT"
    if not values.isascii() and (accented := _WITH_ACCENT.findall(values)):
        yield [_ACCENTS.sub("", normalize("NFD", value)) for value in accented], type_
    if type_ == "PERSON" and " " in values:
        reversed_names = [f"{last} {first}" for first, last in _TWO_WORDS.findall(values)]
        yield [*dict.fromkeys(_NAME_WORD.findall(values)), *reversed_names], type_
    elif type_ == "PHONE":
        if "+" in values or f"{WALL}00" in values:
            yield _AFTER_COUNTRY_CODE.findall(values), type_
        # With nothing between a country code and the number, the two are one word of the text.
        digits = key_of(values).decode("utf-8", "surrogatepass")
        for code, national in _NATIONAL_NUMBERS.items():
            yield [code + number for number in national.findall(digits)], type_
    elif type_ == "IP":
        yield list(map(ip_key, _IPV4.findall(values))), type_
