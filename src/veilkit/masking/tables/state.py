"""What changes while a plan is applied: the counts, and what has been written to each column."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from veilkit.detect.scanner import Scanner
from veilkit.formats.table import Cells, Column
from veilkit.masking.policy import Policy
from veilkit.masking.second_look import SecondLook
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.locating import Located
from veilkit.masking.tables.plan import ColumnPlan, Limits
from veilkit.masking.tables.tally import Tally


class Purpose(Enum):
    SURVEY = auto()
    """Only take samples."""
    SCAN = auto()
    MASK = auto()


@dataclass
class Written:
    """What became of one column. A constraint that is declared after the data is checked against this."""

    forms: set[tuple[str, int, bool]] = field(default_factory=set)
    """Each type that was replaced, with its masker's number and whether its distinct form was used."""
    left_some: bool = False
    longest: int = 0
    has_repeats: bool = False
    has_short_numbers_only: bool = False
    """It is not classified, and its first cells show that it cannot hold a copy either."""
    retried: bool = False
    """Some value got another replacement than its first, which was taken."""
    may_collide: bool = False
    limits: Limits = Limits()  # noqa: RUF009 - it is immutable
    is_adjusted: bool = False
    """Some replacement is not the usual one, because of the collation or the checks in `limits`."""
    owners: dict[int, int] | None = field(default_factory=dict)
    """For a column that may be a key, each replacement's hash with its value's. None if they got too many."""

    def absorb(self, later: "Written") -> None:
        """Take over what another process wrote next. Its claims are settled apart."""
        self.forms |= later.forms
        self.left_some |= later.left_some
        self.longest = max(self.longest, later.longest)
        self.has_repeats |= later.has_repeats
        self.has_short_numbers_only = later.has_short_numbers_only
        self.may_collide |= later.may_collide
        self.limits = later.limits if later.forms else self.limits
        self.is_adjusted |= later.is_adjusted


class Claim(NamedTuple):
    """Replacements that a worker made in what may be a key. Only its parent knows if they were free."""

    olds: Sequence[str]
    news: list[Any]
    has_repeats: bool


class Ledger(defaultdict[Column, Written]):
    def __init__(self) -> None:
        super().__init__(Written)
        self.owners_kept = 0
        """The size of all the columns' `owners` together."""


@dataclass
class State:
    policy: Policy
    scanner: Scanner
    purpose: Purpose
    splicer: Splicer
    tally: Tally = field(default_factory=Tally)
    written: Ledger = field(default_factory=Ledger)
    look: SecondLook | None = None
    watch: Callable[[ColumnPlan, Cells, Located], None] | None = None
    """It is told of all that is located in a column."""
    path: str = ""
    """The file that is being read, which may be a member of an archive."""
    keeps_lengths: bool = False
    """No replacement may be longer than its value."""
    claims: dict[Column, list[Claim]] | None = None
    """Set in a worker."""

    @classmethod
    def new(cls, policy: Policy, scanner: Scanner, purpose: Purpose) -> "State":
        return cls(policy, scanner, purpose, Splicer(policy))

    @classmethod
    def masking(cls, look: SecondLook) -> "State":
        return cls(look.policy, look.scanner, Purpose.MASK, Splicer(look.policy), look=look)

    @property
    def masks(self) -> bool:
        return self.purpose is Purpose.MASK
