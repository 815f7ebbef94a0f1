"""One rule, as its pack states it."""

from typing import NamedTuple

from veilkit.core.errors import PolicyError

CONTEXT_BONUS = 0.3


class Example(NamedTuple):
    text: str
    found: tuple[str, ...]
    line: int | None


class Rule(NamedTuple):
    id: str
    type: str
    description: str
    pattern: str
    """With the pack's flags, its definitions and the rule's labels written out."""
    trigger: str | None
    """A simple pattern that every matching line has. It is searched for in place of a broad pattern."""
    score: float
    validator: str | None
    context: tuple[str, ...]
    against: tuple[str, ...]
    certain: str | None
    """Where it matches at the start of a value, no word in `against` counts."""
    labels: tuple[str, ...]
    spoken: bool
    """Its value may follow a label with no colon or the like."""
    vague: bool
    """Its labels (`name`, `user`) count only as a whole key, and do not settle a column's type."""
    multiline: bool
    verbatim: bool
    """It also sees a line as it is written, where the `\\t` of a Windows path is no tab."""
    examples: tuple[Example, ...]
    source: str
    line: int | None
    builtin: bool

    def error(self, cause: str) -> PolicyError:
        return PolicyError(cause, self.source, self.line)

    def __repr__(self) -> str:
        return f"Rule({self.id!r})"
