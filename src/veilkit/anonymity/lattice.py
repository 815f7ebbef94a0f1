"""Optimal full-domain generalisation: one level of its hierarchy for each whole column."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from math import inf, prod

import numpy as np
import pandas as pd

from veilkit.anonymity.attributes import Nodes
from veilkit.anonymity.columns import Flags
from veilkit.anonymity.model import Guarantee
from veilkit.core.codes import Codes, combine
from veilkit.core.errors import InputError

MAX_CHOICES = 5_000_000


def best_levels(trees: Sequence[Nodes], guarantee: Guarantee) -> tuple[list[int], Codes, Codes]:
    """The levels of least loss, the rows that are kept, and their classes.

    Suppression only adds to the loss of a choice of levels. So choices are tried in the order of their
    loss without it, until that alone is more than the best so far.
    """
    lattice = _Lattice(trees, guarantee)
    if prod(lattice.shape) > MAX_CHOICES:
        cause = f"full-domain tries up to {MAX_CHOICES:,} choices of levels, not {prod(lattice.shape):,}"
        raise InputError(f"{cause}; use the local method, or fewer columns or levels")
    bounds = reduce(np.add.outer, [(losses * lattice.counts).sum(axis=1) for losses in lattice.losses])
    hopeless = np.zeros(lattice.shape, bool)
    best, least = [size - 1 for size in lattice.shape], inf
    for choice in np.argsort(bounds, axis=None, kind="stable"):
        if bounds.flat[choice] >= least:
            break
        if hopeless.flat[choice]:
            continue
        levels = [int(level) for level in np.unravel_index(choice, lattice.shape)]
        if (kept := lattice.kept(levels, guarantee)) is not None:
            if (loss := lattice.loss(levels, kept)) < least:
                best, least = levels, loss
        elif coarsest := lattice.coarsest_failure(levels):
            hopeless[tuple(slice(level + 1) for level in coarsest)] = True
    kept = lattice.kept(best, guarantee)
    assert kept is not None
    rows = np.flatnonzero(kept[lattice.kinds])
    return best, rows, combine([lattice.classes(best)[lattice.kinds[rows]]])


class _Lattice:
    """Works on kinds of rows, which are those with the same quasi-identifiers."""

    def __init__(self, trees: Sequence[Nodes], guarantee: Guarantee) -> None:
        self.kinds = combine([tree.codes for tree in trees])
        _, examples, self.counts = np.unique(self.kinds, return_index=True, return_counts=True)
        self.shape = [tree.labels.shape[1] for tree in trees]
        labels = [[pd.factorize(level)[0].astype(np.int32) for level in tree.labels.T] for tree in trees]
        leaves = [tree.codes[examples] for tree in trees]
        self._labels = [
            [level[codes] for level in column] for column, codes in zip(labels, leaves, strict=True)
        ]
        self.losses = [tree.weight * tree.losses[codes].T for tree, codes in zip(trees, leaves, strict=True)]
        self._full_loss = sum(tree.weight for tree in trees)
        # A level that fails rules out all finer ones, but only if each coarser level just merges classes.
        self._is_nested = all(
            level.max() == nodes[-1]
            for tree, column in zip(trees, labels, strict=True)
            for level, nodes in zip(column, tree.nodes.T, strict=True)
        )
        # A merged class can fail entropy or t though a part of it, with the rest suppressed, would not.
        model = guarantee.model
        if guarantee.may_suppress:
            model = replace(model, diversity="distinct", c=None, t=None)
        self._necessary = replace(guarantee, model=model)

    def classes(self, levels: Sequence[int]) -> Codes:
        return combine([column[level] for column, level in zip(self._labels, levels, strict=True)])

    def kept(self, levels: Sequence[int], guarantee: Guarantee) -> Flags | None:
        """The kinds in classes that meet the guarantee; None if too many rows are not."""
        classes = self.classes(levels)
        kept: Flags = (np.bincount(classes, self.counts) >= guarantee.model.k)[classes]
        while self.counts @ ~kept <= guarantee.may_suppress:
            if guarantee.counts_only_rows:
                return kept
            # Suppression shifts the distribution that t is measured from, so the rest is judged again.
            rows = np.flatnonzero(kept[self.kinds])
            remaining = combine([classes[self.kinds[rows]]])
            met = guarantee.take(rows).holds(remaining, slack=1e-12)
            if met.all():
                return kept
            kept[self.kinds[rows[~met[remaining]]]] = False
        return None

    def loss(self, levels: Sequence[int], kept: Flags) -> float:
        losses = sum(column[level] for column, level in zip(self.losses, levels, strict=True))
        return float(self.counts @ np.where(kept, losses, self._full_loss))

    def coarsest_failure(self, levels: list[int]) -> list[int] | None:
        """Levels, from these up, that fail in a way that all finer ones must too."""
        if not self._is_nested or self.kept(levels, self._necessary) is not None:
            return None
        levels = levels.copy()
        for column, size in enumerate(self.shape):
            while levels[column] + 1 < size:
                levels[column] += 1
                if self.kept(levels, self._necessary) is not None:
                    levels[column] -= 1
                    break
        return levels
