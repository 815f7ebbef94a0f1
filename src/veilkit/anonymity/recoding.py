"""Decide, by one of the methods, which rows are released and in which classes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from veilkit.anonymity.attributes import Attribute, Cells, Nodes
from veilkit.anonymity.columns import Floats
from veilkit.anonymity.lattice import best_levels
from veilkit.anonymity.model import TOLERANCE, Guarantee
from veilkit.core.codes import Codes
from veilkit.core.errors import InputError

METHODS = ("local", "full-domain", "microaggregation")
EFFORTS = ("low", "medium", "high")
_MAX_TRIAL_ROWS = 1_000_000


class Recoding(NamedTuple):
    attributes: Sequence[Attribute]
    rows: Codes
    """The rows that are not suppressed."""
    classes: Codes
    cells: list[Cells]
    """For each attribute, the cell that each class gets."""

    @classmethod
    def of(cls, attributes: Sequence[Attribute], rows: Codes, classes: Codes) -> "Recoding":
        return cls(
            attributes, rows, classes, [attribute.generalize(classes, rows) for attribute in attributes]
        )

    def column_losses(self) -> Floats:
        """A suppressed row loses all of each cell."""
        total, sizes = len(self.attributes[0].codes), np.bincount(self.classes)
        return np.array(
            [((cells.loss * sizes).sum() + total - len(self.rows)) / total for cells in self.cells]
        )

    def class_losses(self) -> Floats:
        """The weighted loss of a row of each class."""
        weights = [attribute.weight for attribute in self.attributes]
        losses: Floats = np.average([cells.loss for cells in self.cells], axis=0, weights=weights)
        return losses


def recode(
    attributes: Sequence[Attribute],
    guarantee: Guarantee,
    method: str,
    effort: str,
    random: np.random.Generator,
) -> Recoding:
    if obstacles := list(guarantee.obstacles()):
        raise InputError("; and ".join(obstacles))
    if method == "full-domain":
        trees = [attribute for attribute in attributes if isinstance(attribute, Nodes)]
        levels, rows, classes = best_levels(trees, guarantee)
        return Recoding.of(list(map(Nodes.at_level, trees, levels)), rows, classes)

    from veilkit.anonymity.local.search import find_classes  # numba is slow to import

    whole = Recoding.of(
        attributes, np.arange(guarantee.rows), find_classes(attributes, guarantee, effort, random)
    )
    rows = np.setdiff1d(whole.rows, _outliers(whole, guarantee.may_suppress), assume_unique=True)
    if len(rows) == guarantee.rows or any((rest := guarantee.take(rows)).obstacles()):
        return whole
    classes = find_classes([attribute.take(rows) for attribute in attributes], rest, effort, random)
    weights = [attribute.weight for attribute in attributes]
    return min(whole, Recoding.of(attributes, rows, classes), key=lambda one: one.column_losses() @ weights)


def _outliers(recoding: Recoding, limit: int) -> Codes:
    """The rows that cost their class more than all of their own cells are worth, worst first."""
    if not limit:
        return recoding.rows[:0]
    sizes = np.bincount(recoding.classes)
    totals = recoding.class_losses() * sizes
    suspects = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals > 1)]
    suspects = suspects[np.cumsum(sizes[suspects] ** 2) <= _MAX_TRIAL_ROWS]
    if not len(suspects):
        return recoding.rows[:0]
    members = np.split(np.argsort(recoding.classes, kind="stable"), np.cumsum(sizes))
    rows = np.concatenate([members[suspect] for suspect in suspects])
    homes = recoding.classes[rows]
    others = [members[home][members[home] != row] for row, home in zip(rows, homes, strict=True)]
    trials = np.repeat(np.arange(len(rows)), sizes[homes] - 1)
    without = Recoding.of(recoding.attributes, np.concatenate(others), trials).class_losses()
    savings = totals[homes] - without * (sizes[homes] - 1)
    worst = np.argsort(-savings, kind="stable")[: np.count_nonzero(savings > 1 + TOLERANCE)]
    # Take only one row from each class, since an outlier makes the other rows of its class look costly too.
    firsts = np.sort(np.unique(homes[worst], return_index=True)[1])
    return rows[worst[firsts[:limit]]]
