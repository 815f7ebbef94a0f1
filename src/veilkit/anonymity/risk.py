"""How exposed the rows of a table are, measured from its cells alone."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from veilkit.anonymity import measures
from veilkit.anonymity.columns import Coded, Flags, Floats
from veilkit.anonymity.population import PopulationRisk, estimate_population_risk
from veilkit.core.codes import Codes, group_codes
from veilkit.formats.tabular import as_text


@dataclass(frozen=True)
class Risk:
    """The attacker knows that a person is in the table, and knows all their quasi-identifiers."""

    qi: tuple[Hashable, ...]
    rows: int
    classes: int
    k: int
    """The size of the smallest class: in people if there is a `person` column, or else in rows."""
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
    looks_sensitive: dict[Hashable, str] = field(default_factory=dict)
    """Columns of health, religion, pay and the like, each with its category."""
    person: Hashable = None
    """The column by which people were counted, or None if rows were."""
    suppressed: int = 0
    """Rows with `*` in every quasi-identifier. They could be anybody's, so they form no class."""
    unique_on_all_columns: int | None = None
    """Rows that are one person's alone, for someone who knows every column but the keys."""
    population: PopulationRisk | None = None
    """For an attacker who does not know who is in the table. It needs a sampling fraction or weights."""


def measure_risk(
    qi: Sequence[Hashable],
    classes: Codes,
    person: Coded | None,
    sensitive: Sequence[Coded] = (),
    is_suppressed: Flags | None = None,
    sampling_weights: Floats | None = None,
) -> Risk:
    """`is_suppressed` and `sampling_weights` have a value for each row."""
    rows, sizes = np.bincount(classes), class_sizes(classes, person)
    shown = np.ones(len(rows), bool)
    if is_suppressed is not None and not is_suppressed.all():
        shown[classes[is_suppressed]] = False
    answers = [measures.known_tally(classes, column) for column in sensitive]
    distances = [
        measures.closeness(
            measures.tally(classes, column.codes), measures.shares_of(column), column.is_ordered
        )[shown]
        for column in sensitive
    ]
    population = None
    if sampling_weights is not None:
        mean_weights = np.bincount(classes, sampling_weights) / rows
        population = estimate_population_risk(sizes[shown], mean_weights[shown])
    rows, sizes = rows[shown], sizes[shown]
    by_size = np.bincount(sizes, rows)
    entropies = [measures.entropy_l(pairs)[shown] for pairs in answers]
    return Risk(
        qi=tuple(qi),
        rows=len(classes),
        classes=len(rows),
        k=int(sizes.min()),
        unique_rows=int(by_size[1]),
        highest=float(1 / sizes.min()),
        mean=float((rows / sizes).sum() / len(classes)),
        l=min((int(measures.distinct(pairs)[shown].min()) for pairs in answers), default=None),
        entropy_l=min((round(float(entropy.min()), 12) for entropy in entropies), default=None),
        t=max((round(float(distance.max()), 12) for distance in distances), default=None),
        class_sizes={int(size): int(by_size[size]) for size in np.flatnonzero(by_size)},
        person=person.name if person else None,
        suppressed=len(classes) - int(rows.sum()),
        population=population,
    )


def class_sizes(classes: Codes, person: Coded | None) -> Codes:
    if person is None:
        return np.bincount(classes)
    return np.maximum(measures.distinct(measures.known_tally(classes, person)), 1)


def suppressed_rows(qi: Sequence[Coded]) -> Flags:
    """Those with a `*` in every quasi-identifier, or in each one that is not empty."""
    has_star, has_value = (np.zeros(len(qi[0].codes), bool) for _ in range(2))
    for column in qi:
        is_star = np.zeros(len(column.values), bool)
        if column.kind == "text":
            is_star = np.asarray(column.values.str.fullmatch(r"\s*\*+\s*"))
        has_star |= is_star[column.codes]
        has_value |= ~is_star[column.codes] & (column.codes >= column.has_gaps)
    return has_star & ~has_value


def unique_on(columns: Iterable[pd.Series], classes: Codes, person: Coded | None) -> int:
    """How many rows are one person's alone once these columns are known as well as the classes."""
    rows = np.arange(len(classes))
    total = len(rows)
    for column in columns:
        # A row that is unique stays so, whatever else is known.
        is_shared = class_sizes(classes, person)[classes] > 1
        rows, classes = rows[is_shared], classes[is_shared]
        if not len(rows):
            return total
        person = person and person._replace(codes=person.codes[is_shared])
        classes = group_codes([classes, _comparable(column.iloc[rows])], len(rows))
    return total - int(np.count_nonzero(class_sizes(classes, person)[classes] > 1))


def _comparable(column: pd.Series) -> pd.Series:
    return column if column.dtype.kind in "biufM" else as_text(column)
