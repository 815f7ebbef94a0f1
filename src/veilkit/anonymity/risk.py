"""How exposed the rows of a table are, measured from its cells alone."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from veilkit.anonymity import measures
from veilkit.anonymity.columns import Coded
from veilkit.core.codes import Codes


@dataclass(frozen=True)
class Risk:
    """The attacker knows that a person is in the table, and knows all their quasi-identifiers."""

    qi: tuple[Hashable, ...]
    rows: int
    classes: int
    k: int
    """The size of the smallest class: in people if a person column was given, or else in rows."""
    unique_rows: int
    """Rows in a class of size one."""
    highest: float
    """The chance of picking out the most exposed person."""
    mean: float
    """That chance, averaged over the rows."""
    l: int | None = None  # noqa: E741
    """This and the next two are the worst over the sensitive columns, and None without one."""
    entropy_l: float | None = None
    t: float | None = None
    class_sizes: dict[int, int] = field(default_factory=dict, repr=False)
    """How many rows are in classes of each size."""
    suggested: tuple[Hashable, ...] = ()
    """Columns that look like quasi-identifiers."""
    identifiers: dict[Hashable, str] = field(default_factory=dict)
    """Columns that identify people directly, whatever the figures say, each with its type."""


def measure_risk(
    qi: Sequence[Hashable], classes: Codes, person: Coded | None, sensitive: Sequence[Coded]
) -> Risk:
    rows = np.bincount(classes)
    sizes = np.maximum(measures.distinct(measures.known_tally(classes, person)), 1) if person else rows
    answers = [measures.known_tally(classes, column) for column in sensitive]
    distances = [
        measures.closeness(
            measures.tally(classes, column.codes), measures.shares_of(column), column.is_ordered
        )
        for column in sensitive
    ]
    by_size = np.bincount(sizes, rows)
    return Risk(
        qi=tuple(qi),
        rows=len(classes),
        classes=len(rows),
        k=int(sizes.min()),
        unique_rows=int(by_size[1]),
        highest=float(1 / sizes.min()),
        mean=float((rows / sizes).sum() / len(classes)),
        l=min((int(measures.distinct(pairs).min()) for pairs in answers), default=None),
        entropy_l=min((round(float(measures.entropy_l(pairs).min()), 12) for pairs in answers), default=None),
        t=max((round(float(distance.max()), 12) for distance in distances), default=None),
        class_sizes={int(size): int(by_size[size]) for size in np.flatnonzero(by_size)},
    )
