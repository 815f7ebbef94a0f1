"""Generalise a number to a range."""

from bisect import bisect_right
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise
from math import floor

from veilkit.maskers.amounts import exact, read_amount
from veilkit.maskers.protocol import Context
from veilkit.maskers.tag import tag


@dataclass(frozen=True)
class Band:
    """Bands of one `size`, or between `edges`. A numeric column gets the band's lower end.

    >>> Band(size=10)("37", Context("AGE")), Band(edges=(18, 65))("70", Context("AGE"))
    ('30-39', '65+')
    """

    size: float | None = None
    edges: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if (self.size is None) == (not self.edges):
            raise ValueError("give either size or edges")
        if self.size is not None and self.size <= 0:
            raise ValueError("size must be more than zero")
        if any(low >= high for low, high in pairwise(self.edges)):
            raise ValueError("edges must rise")

    def __call__(self, value: str, context: Context) -> str:
        amount = read_amount(value)
        if amount is None:
            return tag(value, context)
        low, high = self._ends(amount.number)
        if context.is_numeric:
            return amount.rewrite(exact(self.edges[0]) - 1 if low is None else low, context)
        if low is None or high is None:
            return f"<{high:f}" if low is None else f"{low:f}+"
        # Spreadsheets read a leading minus as a formula, and "-20--11" is hard to read, so use brackets.
        if low < 0 or not all(isinstance(step, int) for step in self.edges or (self.size,)):
            return f"[{low:f}..{high:f})"
        return f"{low:f}-{high - 1:f}"

    def _ends(self, number: Decimal) -> tuple[Decimal | None, Decimal | None]:
        if self.size is not None:
            size = exact(self.size)
            low = floor(number / size) * size
            return low, low + size
        edges = [exact(edge) for edge in self.edges]
        ends = [None, *edges, None]
        place = bisect_right(edges, number)
        return ends[place], ends[place + 1]
