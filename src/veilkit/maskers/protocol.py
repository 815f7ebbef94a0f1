"""What a masker is, and what it is told about a value."""

from typing import NamedTuple, Protocol

Numbers = dict[str, dict[str, int]]
"""By type, the number that each value of one document has been given. It starts as `{}`."""


class Context(NamedTuple):
    """One context serves every value of its type in a document, or of a column."""

    type: str
    numbers: Numbers | None = None
    kind: str = "text"
    """What the column holds: `integer`, `decimal`, `date` and so on."""
    width: int | None = None
    """The most characters that the column takes; for a decimal, the most digits before the point."""
    maximum: int | None = None
    """The largest value of an integer column."""
    distinct: bool = False
    """Different values must stay different, even if they then look less real."""
    attempt: int = 0
    """Raised to ask for another one-way pseudonym, where the first belongs to a different value."""
    person: str = ""
    """Whose row this is."""

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("integer", "decimal")


class Masker(Protocol):
    """A picklable value that several threads may call. Its constructor's parameters are its options."""

    def __call__(self, value: str, context: Context) -> str:
        """The replacement for `value`, which arrives as it was written, escapes and all."""


def hides_all(masker: Masker) -> bool:
    """True if the masker declares that its output keeps no part of a value."""
    return bool(getattr(masker, "hides_all", False))
