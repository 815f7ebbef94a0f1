"""What a format takes out of a file by itself, without showing it to the editor. The user is told of each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum

from veilkit.core.wording import counted


class Loss(Enum):
    STRAY_BYTE = ("byte", "wrote ? for {} that could not be decoded (--encoding names another encoding)")
    FORMULA_RESULT = (
        "formula",
        "removed the stored result of {} that read masked cells; a spreadsheet program works it out again",
    )
    LOCK_PASSWORD = ("lock", "took the password off {} against editing, since its hash can be cracked")

    def message(self, count: int) -> str:
        unit, sentence = self.value
        return sentence.format(counted(count, unit))


class Losses(Counter[Loss]):
    in_place = False
    """The output replaces the only copy of the input."""


_current: ContextVar[Losses | None] = ContextVar("losses", default=None)


@contextmanager
def counting_losses(in_place: bool = False) -> Iterator[Losses]:
    """Counts for one file and those inside it. Where nobody counts, a stray byte is an error."""
    losses = Losses()
    losses.in_place = in_place
    token = _current.set(losses)
    try:
        yield losses
    finally:
        _current.reset(token)


def current_losses() -> Losses | None:
    return _current.get()


def note_loss(loss: Loss, count: int) -> None:
    if count and (losses := _current.get()) is not None:
        losses[loss] += count
