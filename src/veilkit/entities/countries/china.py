"""Mainland China. Tables of districts go stale, so none is consulted."""

import re
from datetime import date

from veilkit.core.checksums import compact
from veilkit.entities.declaration import Code, Comparison, Entity, InSourceCode, check_digit_last, document

USCC_ALPHABET = "0123456789ABCDEFGHJKLMNPQRTUWXY"

_PROVINCE = "(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])"
# A foreigner's number has a 9 before the province, and then three digits for the nationality.
_RESIDENT_ID = re.compile(rf"{_PROVINCE}\d{{13}}(?:\d\d[\dX])?|9{_PROVINCE}\d{{14}}[\dX]")


def cn_id_digit(body: str) -> str:
    """GB 11643-1999, for the first 17 digits."""
    # The weights are powers of 2 modulo 11, and so are the place values of base 13.
    return "10X98765432"[2 * int(body, 13) % 11]


def uscc_digit(body: str) -> str:
    """GB 32100-2015, for the first 17 characters."""
    return USCC_ALPHABET[-sum(USCC_ALPHABET.index(char) * 3**place for place, char in enumerate(body)) % 31]


def _is_resident_id(value: str) -> bool:
    """Check the province, the date and, in the 18-digit form, the check digit."""
    number = compact(value)
    if not _RESIDENT_ID.fullmatch(number):
        return False
    is_old = len(number) == 15
    try:
        date.fromisoformat(f"19{number[6:12]}" if is_old else number[6:14])
    except ValueError:
        return False
    return is_old or cn_id_digit(number[:17]) == number[17]


def _is_uscc(value: str) -> bool:
    code = compact(value)
    return len(code) == 18 and not code.strip(USCC_ALPHABET) and uscc_digit(code[:17]) == code[17]


CN_ID = document("CN_ID", is_valid=_is_resident_id, is_never_chance=True, pseudonym=("resident_id",))
CN_USCC = Entity(
    "CN_USCC",
    is_valid=_is_uscc,
    comparison=Comparison.LETTERS_AND_DIGITS,
    pseudonym=(Code(r"(?!.*[IOSVZ])(\w\w\d{6})(\w{9})\w", check_digit_last(uscc_digit)),),
    in_source_code=InSourceCode.HARMLESS,
)
"""The unified social credit code of a firm."""
PLATE = Code(
    r"(?!.+[IO])([A-Z])(\w{4,5}|[A-HJK]\w{5}|\d{5}[A-HJK])",
    written="[\u4e00-\u9fa5][0-9A-Za-z ·•.-]+[学警挂港澳领]?",
)
