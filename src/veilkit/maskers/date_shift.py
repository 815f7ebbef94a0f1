"""Move dates, and keep the intervals between those of one person."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from veilkit.maskers.dates import Order, is_no_date, read_date
from veilkit.maskers.keyed import Digest, Keyed, keyed_digest
from veilkit.maskers.protocol import Context
from veilkit.maskers.spelling import plain, respell
from veilkit.maskers.tag import tag


@dataclass(frozen=True)
class DateShift(Keyed):
    """Move a date by 1 to `days` days either way. The distance depends on the key and the person."""

    days: int = 365
    order: Order | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.days <= 36500:
            raise ValueError("days must be from 1 to 36500")

    def __call__(self, value: str, context: Context) -> str:
        text = plain(value)
        written = read_date(text, self.order)
        if written is None or written.precision != "day":
            return value if is_no_date(text) else tag(value, context)
        written.check_unambiguous()
        # Dates such as 9999-12-31 mean "no limit". Everybody knows them, so moving one would show the offset.
        if not 101 < written.day.year < 9899:
            return value
        offset = int.from_bytes(self._digest(context.person)) % (2 * self.days) - self.days
        return respell(written.rewrite(written.day + timedelta(offset or self.days)), text, value)

    @cached_property
    def _digest(self) -> Digest:
        return keyed_digest(self.keys, "date_shift")
