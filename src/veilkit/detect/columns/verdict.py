"""What the classifier says of one column."""

from enum import IntEnum
from typing import NamedTuple


class Tagging(IntEnum):
    """How much the name tagger is trusted in a column whose cells are searched. The rules always search."""

    NEVER = 0
    SENTENCES_ONLY = 1
    """It reads only a sentence that has strayed among labels or codes."""
    SURE_NAMES = 2
    """The cells are labels, such as "Terry Fox Run", so a name counts only if the tagger is sure."""
    FULL_NAMES = 3
    """Any name counts, except a cell of one Latin word, which may as well be a town or a colour."""
    EVERY_NAME = 4


class ColumnVerdict(NamedTuple):
    """Either every cell is of one `type` and is replaced whole, or each cell is searched."""

    type: str | None
    reason: str
    """The evidence that weighed most, in words that show no value."""
    confidence: float = 1.0
    """The scorer's estimate that it is right to mask the column whole, or not to: from 0.5 to 1."""
    may_hold_other_types: bool = False
    """With a `type`: some cells may be of another, as a phone number among user names is."""
    tagging: Tagging = Tagging.NEVER
    impersonal_type: str | None = None
    """A search ignores this type, which is not personal here. A shop's postcode is an example."""
    holds_choices: bool = False
    """The cells are a lookup table's labels or templates, so a search ignores logins and addresses."""
    names_things: bool = False
    """The cells name products, menus, towns or the like, which may equal a login by chance."""
    serial_lengths: frozenset[int] = frozenset()
    """Numbers and codes of these lengths belong to a series, and pass a check digit only by chance."""

    @property
    def looks_for_names(self) -> bool:
        """Whether every cell is read by the tagger, and searched for the names that its row holds."""
        return self.tagging >= Tagging.SURE_NAMES
