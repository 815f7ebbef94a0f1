"""Numbers that states give to people and companies. Tables of districts go stale, so none is consulted."""

import re
from datetime import date

from veilkit.core import checksums
from veilkit.core.checksums import compact

_CN_ID = re.compile(r"(?:1[1-5]|2[1-3]|3[1-7]|4[1-6]|5[0-4]|6[1-5]|71|8[1-3])\d{13}(?:\d\d[\dX])?")


def cn_id(value: str) -> bool:
    """The province, the date and, in the 18-digit form, the check digit."""
    number = compact(value)
    if not _CN_ID.fullmatch(number):
        return False
    old = len(number) == 15
    try:
        date.fromisoformat(f"19{number[6:12]}" if old else number[6:14])
    except ValueError:
        return False
    return old or checksums.cn_id_digit(number[:17]) == number[17]


def cn_uscc(value: str) -> bool:
    code = compact(value)
    in_alphabet = len(code) == 18 and not code.strip(checksums.USCC_ALPHABET)
    return in_alphabet and checksums.uscc_digit(code[:17]) == code[17]


def hk_id(value: str) -> bool:
    number = compact(value)
    return len(number) in (8, 9) and checksums.hk_id_digit(number[:-1]) == number[-1]


def tw_id(value: str) -> bool:
    number = compact(value)
    return bool(re.fullmatch(r"[A-Z]\d{9}", number)) and checksums.tw_id_digit(number[:9]) == number[9]


def uk_nhs(value: str) -> bool:
    number = compact(value)
    return len(number) == 10 and number.isdigit() and checksums.nhs_digit(number[:9]) == number[9]
