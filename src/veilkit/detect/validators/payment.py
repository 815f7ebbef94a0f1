"""Cards and bank accounts."""

from veilkit.core import checksums
from veilkit.core.checksums import compact


def luhn(value: str) -> bool:
    number = compact(value)
    return number.isdigit() and checksums.luhn_digit(number[:-1]) == number[-1]


def iban(value: str) -> bool:
    number = compact(value)
    return 15 <= len(number) <= 34 and checksums.iban_digits(number[:2], number[4:]) == number[2:4]
