"""Which spellings are one value. Stored hashes and pseudonyms depend on this, so it never changes."""

import re

from veilkit.core.checksums import compact
from veilkit.entities import Comparison, entity
from veilkit.maskers.spelling import plain

MAINLAND_MOBILE = r"1(?:[38][0-9]|4[57]|[59][0-35-9]|6[25-7]|7[0-35-8])[0-9]{8}"
# Country codes are a prefix code (ITU-T E.164): these have one or two digits, and all others three.
_COUNTRY = "[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|[2-9][0-9]{2}"
_INTERNATIONAL = re.compile(f"(?:00)?({_COUNTRY})")
_BARE_COUNTRY = re.compile(
    f"86(?=1[3-9][0-9]{{9}}$)|44(?=[0-9]{{10}}$)|(?!{MAINLAND_MOBILE})1(?=[2-9][0-9]{{9}}$)"
)
_NORTH_AMERICAN_LAYOUT = re.compile(r"\W*1\W+[2-9][0-9]{2}\W+[0-9]{3}\W*[0-9]{4}")


def identity(value: str, type: str) -> str:
    """
    >>> identity("+86 138-0013-8000", "PHONE"), identity("Li%40Example.org", "EMAIL")
    ('13800138000', 'li@example.org')
    """
    text = plain(value)
    comparison = entity(type).comparison
    if comparison is Comparison.IGNORING_CASE:
        return caseless(text)
    if comparison is Comparison.PHONE_NUMBER and text.isascii() and (digits := compact(text)).isdigit():
        country, start = split_phone(text, digits)
        # A national number with a leading zero may be British or Chinese, so both country codes are dropped.
        return digits[start:] if country in ("", "44", "86") else f"+{country}{digits[start:]}"
    return compact(text) if comparison is Comparison.LETTERS_AND_DIGITS and text.isascii() else text


def caseless(text: str) -> str:
    return " ".join(text.lower().split())


def split_phone(text: str, digits: str) -> tuple[str, int]:
    """The country code, if written or North American, and where in `digits` the national number starts.

    >>> split_phone("+44 (0)20 7946 0958", "4402079460958"), split_phone("010-12345678", "01012345678")
    (('44', 3), ('', 1))
    """
    if "+" in text or digits[:2] == "00" or (digits[:1] == "1" and _NORTH_AMERICAN_LAYOUT.fullmatch(text)):
        found = _INTERNATIONAL.match(digits)
    else:
        found = _BARE_COUNTRY.match(digits) if len(digits) > 10 else None
    country, end = (found[0].lstrip("0"), found.end()) if found else ("", 0)
    if not found and len(digits) == 10 and digits[0] > "1":
        country = "1"
    return country, len(digits) - len(digits[end:].lstrip("0"))
