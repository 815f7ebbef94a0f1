"""The United Kingdom."""

from operator import mul

from veilkit.core.checksums import compact
from veilkit.entities.declaration import Code, check_digit_last, document


def nhs_digit(body: str) -> str | None:
    """For the first nine digits; None where no number is issued with them."""
    digit = -sum(map(mul, map(int, body), range(10, 1, -1))) % 11
    return str(digit) if digit < 10 else None


def _is_nhs_number(value: str) -> bool:
    number = compact(value)
    return len(number) == 10 and number.isdigit() and nhs_digit(number[:9]) == number[9]


UK_NINO = document(
    "UK_NINO",
    pseudonym=(Code(r"()((?!BG|GB|KN|NK|NT|TN|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\d{6})[A-D]?"),),
)
UK_NHS = document(
    "UK_NHS", is_valid=_is_nhs_number, pseudonym=(Code(r"(\d)(\d{8})\d", check_digit_last(nhs_digit)),)
)
