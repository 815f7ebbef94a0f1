"""Taiwan."""

import re
from operator import mul

from veilkit.core.checksums import compact
from veilkit.entities.declaration import Code, check_digit_last, document

_LETTERS = "ABCDEFGHJKLMNPQRSTUVXYWZIO"


def tw_id_digit(body: str) -> str:
    """For the letter and the first eight digits."""
    digits = f"{_LETTERS.index(body[0]) + 10}{body[1:]}"
    return str(-sum(map(mul, map(int, digits), (1, 9, 8, 7, 6, 5, 4, 3, 2, 1))) % 10)


def _is_valid(value: str) -> bool:
    number = compact(value)
    return bool(re.fullmatch(r"[A-Z]\d{9}", number)) and tw_id_digit(number[:9]) == number[9]


TW_ID = document(
    "TW_ID", is_valid=_is_valid, pseudonym=(Code(r"()([A-Z][1289]\d{7})\d", check_digit_last(tw_id_digit)),)
)
