"""What a detector reports."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

TAG = re.compile(r"<[A-Z][A-Z_0-9]*>")
"""A type's name in angle brackets, as it stands in place of a masked value."""


class Finding(NamedTuple):
    """Where a value is and why we think so. It never holds the value, so it is safe to log."""

    start: int
    end: int
    type: str
    score: float
    rule: str

    def moved_to(self, span: tuple[int, int]) -> "Finding":
        return Finding(*span, self.type, self.score, self.rule)


class Detector(Protocol):
    """Anything that finds values. It must be picklable and safe to call from several threads."""

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        """Return one list for each text, in any order, overlaps allowed.

        A text's findings must not depend on the other texts of the batch.
        """
