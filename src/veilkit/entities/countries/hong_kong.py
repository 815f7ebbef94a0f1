"""Hong Kong."""

from operator import mul

from veilkit.core.checksums import compact
from veilkit.entities.declaration import Code, check_digit_last, document


def hk_id_digit(body: str) -> str:
    """For one or two letters and six digits. A missing first letter counts as 36."""
    values = [36] * (8 - len(body)) + [int(char, 36) for char in body]
    return "0123456789A"[-sum(map(mul, values, range(9, 1, -1))) % 11]


def _is_valid(value: str) -> bool:
    number = compact(value)
    return len(number) in (8, 9) and hk_id_digit(number[:-1]) == number[-1]


HK_ID = document(
    "HK_ID",
    is_valid=_is_valid,
    pseudonym=(Code(r"()([A-Z]{1,2}\d{6})[\dA]", check_digit_last(hk_id_digit), "[0-9A-Za-z ()（）-]+"),),
)
