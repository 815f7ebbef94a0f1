"""Blur a number."""

from dataclasses import dataclass
from functools import cached_property

from veilkit.maskers.amounts import exact, read_amount
from veilkit.maskers.keyed import Digest, Keyed, keyed_digest
from veilkit.maskers.protocol import Context
from veilkit.maskers.tag import tag


@dataclass(frozen=True)
class Noise(Keyed):
    """Add uniform noise of up to `amount`, or `percent` of the number, either way.

    The key, the number and the person fix the noise, so that averaging several runs does not remove it.
    """

    amount: float | None = None
    percent: float | None = None

    def __post_init__(self) -> None:
        if (self.amount is None) == (self.percent is None):
            raise ValueError("give either amount or percent")
        if (self.amount or self.percent or 0) <= 0:
            raise ValueError("the noise must be more than zero")

    def __call__(self, value: str, context: Context) -> str:
        written = read_amount(value)
        if written is None:
            return tag(value, context)
        number = written.number
        # The strength goes into the digest. Otherwise two releases of different strengths would share one
        # random number, and the original could be worked out from them.
        draw = self._digest(f"{self.amount}/{self.percent}/{number.normalize()}/{context.person}")
        largest_change = exact(self.amount) if self.amount else number * exact(self.percent or 0) / 100
        new = number + largest_change * (int.from_bytes(draw[:8]) - 2**63) / 2**63
        # The column may be unsigned, so a number that was not negative must not become so.
        return written.rewrite(abs(new) if context.is_numeric and number >= 0 else new, context)

    @cached_property
    def _digest(self) -> Digest:
        return keyed_digest(self.keys, "noise")
