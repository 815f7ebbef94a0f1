"""The privacy model that a release must meet, and whether the classes of a table meet it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import floor
from numbers import Integral, Real

import numpy as np

from veilkit.anonymity import measures
from veilkit.anonymity.columns import Coded, Flags, Floats
from veilkit.core.codes import Codes
from veilkit.core.errors import InputError

DIVERSITIES = ("distinct", "entropy", "recursive")
TOLERANCE = 1e-9


@dataclass(frozen=True)
class Model:
    k: int = 5
    l: int | None = None  # noqa: E741
    diversity: str = "distinct"
    c: float | None = None
    t: float | None = None
    suppression: float = 0.0

    def __post_init__(self) -> None:
        for name, count in (("k", self.k), ("l", 2 if self.l is None else self.l)):
            if not isinstance(count, Integral) or count < 2:
                raise InputError(f"{name} must be a whole number, 2 or more")
        for name, share in (("t", self.t or 0), ("suppression", self.suppression)):
            if not isinstance(share, Real) or not 0 <= share < 1:
                raise InputError(f"{name} must be at least 0 and less than 1, such as 0.05")
        check_choice("diversity", self.diversity, DIVERSITIES)
        if self.diversity != "distinct" and self.l is None:
            raise InputError(f"{self.diversity} diversity needs l")
        if (self.diversity == "recursive") != (self.c is not None):
            raise InputError("recursive diversity needs c, and no other kind takes it")
        if self.c is not None and not (isinstance(self.c, Real) and 0 < self.c < np.inf):
            raise InputError("c must be a number above 0, such as 3")

    @property
    def weighs_values(self) -> bool:
        """It matters how often each sensitive value occurs in a class, and not only whether."""
        return self.diversity != "distinct" or self.t is not None

    def __str__(self) -> str:
        """
        >>> print(Model(10, l=2, diversity="recursive", c=3, t=0.2))
        k=10, recursive l=2, c=3, t=0.2
        """
        limits = {"k": self.k, f"{self.diversity} l": self.l, "c": self.c, "t": self.t}
        return ", ".join(f"{name}={limit:g}" for name, limit in limits.items() if limit is not None)


@dataclass(frozen=True, eq=False)
class Guarantee:
    """A model, with the columns that it speaks of."""

    model: Model
    rows: int
    person: Coded | None = None
    sensitive: tuple[Coded, ...] = ()

    @property
    def protected(self) -> tuple[Coded, ...]:
        """The sensitive columns, if the model asks anything of them."""
        return self.sensitive if self.model.l or self.model.t is not None else ()

    @property
    def counts_only_rows(self) -> bool:
        return self.person is None and not self.protected

    @property
    def may_suppress(self) -> int:
        return min(floor(self.model.suppression * self.rows + TOLERANCE), self.rows - self.model.k)

    @cached_property
    def shares(self) -> list[Floats]:
        return [measures.shares_of(column) for column in self.sensitive]

    def take(self, rows: Codes) -> "Guarantee":
        """For a release of these rows alone, which then sets the distribution that t is measured from."""
        sensitive = tuple(column.take(rows) for column in self.sensitive)
        return replace(
            self, rows=len(rows), person=self.person and self.person.take(rows), sensitive=sensitive
        )

    def sizes(self, classes: Codes, rows: Codes | slice = slice(None)) -> Codes:
        if self.person is None:
            return np.bincount(classes)
        return measures.distinct(measures.known_tally(classes, self.person, rows))

    def holds(self, classes: Codes, rows: Codes | slice = slice(None), slack: float = TOLERANCE) -> Flags:
        """For each class of these rows."""
        model = self.model
        met = self.sizes(classes, rows) >= model.k
        for column, shares in zip(self.protected, self.shares, strict=False):
            if model.l:
                pairs = measures.known_tally(classes, column, rows)
                met &= measures.distinct(pairs) >= model.l
                if model.diversity == "entropy":
                    met &= measures.entropy_l(pairs) >= model.l * (1 - slack)
                if model.c:
                    top, tail = measures.top_and_tail(pairs, model.l)
                    met &= top < model.c * tail
            if model.t is not None:
                pairs = measures.tally(classes, column.codes[rows])
                met &= measures.closeness(pairs, shares, column.is_ordered) <= model.t + slack
        return met

    def obstacles(self) -> Iterator[str]:
        """Why even one class of all the rows fails the model, as then every release does."""
        k, everyone = self.model.k, np.zeros(self.rows, np.int32)
        if (size := self.sizes(everyone).sum()) < k:
            advice = f"k={size} or less would work" if size > 1 else "nobody can hide among so few"
            yield f"k={k} is more than the number of {'people' if self.person else 'rows'}, {size}; {advice}"
        for column in self.sensitive:
            if obstacle := _too_alike(self.model, measures.known_tally(everyone, column)):
                yield f"column {column.name} {obstacle}"


def _too_alike(model: Model, pairs: measures.Tally) -> str | None:
    if model.l is None:
        return None
    if (most := len(pairs.counts)) < model.l:
        advice = f"l={most} or less would work" if most > 1 else "leave out l"
        return f"has fewer than l={model.l} different values; {advice}"
    even = measures.entropy_l(pairs)[0] * (1 + 1e-12)
    if model.diversity == "entropy" and even < model.l:
        advice = f"entropy l={floor(even)}, or " * bool(even >= 2) + f"distinct l={model.l} would work"
        return f"as a whole has entropy l={floor(even * 100) / 100:g}, less than {model.l}; {advice}"
    (top,), (tail,) = measures.top_and_tail(pairs, model.l)
    if model.c and top >= model.c * tail:
        advice = f"c={floor(top / tail * 100 + 1.001) / 100:g} or more would work"
        return f"is too uneven for c={model.c:g} and l={model.l}; {advice}"
    return None


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}, not {value}")
