"""Identifiers made of a prefix that stays, a body that is permuted, and often a check digit."""

import re

from veilkit.core.checksums import compact
from veilkit.entities import Code
from veilkit.maskers.pseudonym.layout import permute_characters
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.spelling import relayout


class CodeScheme:
    """Permutes the valid codes of one layout among themselves, and returns None for any other text."""

    def __init__(self, code: Code) -> None:
        self._match, self._with_check = re.compile(code.pattern).fullmatch, code.with_check
        self._is_written = re.compile(code.written).fullmatch

    def __call__(self, text: str, permutation: Permutation) -> str | None:
        code = compact(text)
        found = self._match(code)
        if not (found and self._is_written(text) and self._with_check(code) == code):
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
            if self._match(new) and (new[0] == "0") == (code[0] == "0") and (new := self._with_check(new)):
                return new if code == text else relayout(new, text)
