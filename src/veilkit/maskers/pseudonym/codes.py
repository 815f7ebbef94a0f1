"""Identifiers made of a prefix that stays, a body that is permuted, and often a check digit."""

import re
from collections.abc import Callable

from veilkit.core import checksums
from veilkit.core.checksums import compact
from veilkit.maskers.pseudonym.layout import permute_characters
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.spelling import relayout


class Code:
    """`pattern` matches the letters and digits of a valid code. Its groups are the prefix and the body."""

    def __init__(
        self, pattern: str, seal: Callable[[str], str] = str, written: str = "[0-9A-Za-z ().-]+"
    ) -> None:
        self._match, self._seal = re.compile(pattern).fullmatch, seal
        self._is_written = re.compile(written).fullmatch

    def __call__(self, text: str, permutation: Permutation) -> str | None:
        code = compact(text)
        found = self._match(code)
        if not (found and self._is_written(text) and self._seal(code) == code):
            return None
        start, end = found.span(2)
        tweak = f"code{found[1]}"
        body = found[2]
        is_number = len(body) > 6 and body.isdigit()
        while True:
            body = (
                permutation.digits(body, tweak) if is_number else permute_characters(body, permutation, tweak)
            )
            new = code[:start] + body + code[end:]
            # An integer column would lose a new leading zero.
            if self._match(new) and (new[0] == "0") == (code[0] == "0") and (new := self._seal(new)):
                return new if code == text else relayout(new, text)


def _last(digit: Callable[[str], str | None]) -> Callable[[str], str]:
    """Put the check digit right, or give nothing where no digit is right."""
    return lambda code: code[:-1] + check if (check := digit(code[:-1])) else ""


def _seal_iban(code: str) -> str:
    return code[:2] + checksums.iban_digits(code[:2], code[4:]) + code[4:]


bank_card = Code(r"(\d{4})(\d{7,14})\d", _last(checksums.luhn_digit))
imei = Code(r"(\d\d)(\d{12})\d", _last(checksums.luhn_digit))
iban = Code(r"([A-Z]{2})\d\d(\w{11,30})", _seal_iban)
us_ssn = Code(r"()((?!000|666|9)\d{3}(?!00)\d\d(?!0000)\d{4})")
us_itin = Code(r"(9)(\d\d(?:7\d|8[0-8]|9[0-24-9]|5\d|6[0-5])\d{4})")
uk_nino = Code(r"()((?!BG|GB|KN|NK|NT|TN|ZZ)[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z]\d{6})[A-D]?")
uk_nhs = Code(r"(\d)(\d{8})\d", _last(checksums.nhs_digit))
hk_id = Code(r"()([A-Z]{1,2}\d{6})[\dA]", _last(checksums.hk_id_digit), "[0-9A-Za-z ()（）-]+")
tw_id = Code(r"()([A-Z][1289]\d{7})\d", _last(checksums.tw_id_digit))
cn_uscc = Code(r"(?!.*[IOSVZ])(\w\w\d{6})(\w{9})\w", _last(checksums.uscc_digit))
passport = Code(r"([A-Z]{1,2})(\d{6,9})")
cn_plate = Code(
    r"(?!.+[IO])([A-Z])(\w{4,5}|[A-HJK]\w{5}|\d{5}[A-HJK])",
    written="[\u4e00-\u9fa5][0-9A-Za-z ·•.-]+[学警挂港澳领]?",
)
