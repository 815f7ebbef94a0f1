"""Fill a row's gaps from a row like it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from sklearn.utils import check_random_state

from veilkit.clean.base import Outputs
from veilkit.clean.columns import Columns, Floats, Mask, Positions, floats, is_number, put
from veilkit.clean.design import Design
from veilkit.clean.imputing import BaseImputer
from veilkit.clean.typical import nothing_to_learn
from veilkit.core.checks import whole
from veilkit.core.codes import group_codes

_UNFIT = 1e9
"""Added to the squared distance of a donor for each wanted cell that it lacks."""
_TREE_ROWS, _TREE_WIDTH = 100, 12
"""A tree repays its building from this many searches on, and up to this many dimensions."""
_PAIRS_AT_ONCE = 1 << 20
_SPARE_DONORS = 100


class HotDeckImputer(BaseImputer):
    """Copy the missing cells from a similar complete row, so that only values that occur are written.

    Of the values that the `neighbours` nearest donors offer, the most typical is taken: one donor alone
    carries all of its noise over. The default is 1 below 100 donors, and grows to 10. Beyond `max_donors`,
    donors are a random sample. Where complete rows are rare, any row may give what it has.
    """

    def __init__(
        self,
        columns: Columns = None,
        *,
        neighbours: int | None = None,
        max_donors: int = 20_000,
        random_state: Any = 0,
    ) -> None:
        self.columns, self.neighbours = columns, neighbours
        self.max_donors, self.random_state = max_donors, random_state

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        whole("max_donors", self.max_donors)
        whole("neighbours", 1 if self.neighbours is None else self.neighbours)
        has = np.empty((len(frame), len(self.columns_)), bool)
        for at, name in enumerate(self.columns_):
            has[:, at] = np.isfinite(floats(frame[name])) if is_number(frame[name]) else frame[name].notna()
            if not has[:, at].any():
                raise nothing_to_learn(name)
        rows = self._choose_donors(has)
        self.donors_, self._has = frame.iloc[rows], has[rows]
        usual = 1 if len(rows) < 100 else min(10, int(np.sqrt(len(rows)) / 2))
        self.neighbours_ = min(self.neighbours or usual, len(rows))
        self._design = Design(frame)
        points = self._design.matrix(self.donors_)
        self._points = np.nan_to_num(points)
        # A donor's unknown cell is as far from the mean as a z-score is on average.
        self._terms = np.hstack([np.nan_to_num(points**2, nan=1), -2 * self._points, _UNFIT * ~self._has]).T
        self._are_words = np.array([name not in self._design.scales for name in self.columns_], bool)
        self._unknown = np.isnan(points)
        self._owns = np.zeros((len(self.columns_), self._design.width), bool)
        for at, name in enumerate(self.columns_):
            self._owns[at, self._design.spans[name]] = True

    def _choose_donors(self, has: Mask) -> Positions:
        shuffled = check_random_state(self.random_state).permutation(len(has))
        complete = shuffled[has[shuffled].all(axis=1)]
        if len(complete) >= min(self.max_donors, len(has) / 10):
            return np.sort(complete[: self.max_donors])
        fullest = shuffled[np.argsort(-has.sum(axis=1)[shuffled], kind="stable")]
        spare = [fullest[column[fullest]][:_SPARE_DONORS] for column in has.T]
        return np.unique(np.concatenate([fullest[: self.max_donors], *spare]))

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        gaps = frame[self.columns_].isna().to_numpy(bool)
        rows = np.flatnonzero(gaps.any(axis=1))
        points, wanted = self._design.matrix(frame.iloc[rows]), gaps[rows]
        sources = np.full(wanted.shape, -1)
        while len(left := np.flatnonzero((wanted & (sources < 0)).any(axis=1))):
            lacking = wanted[left] & (sources[left] < 0)
            for some, candidates in self._nearest(points[left], lacking):
                donors = self._most_typical(candidates, lacking[some])
                gives = lacking[some] & self._has[donors, np.arange(donors.shape[1])]
                sources[left[some]] = np.where(gives, donors, sources[left[some]])
        return {
            name: [put(frame[name], gaps[:, at], self.donors_[name].array[sources[wanted[:, at], at]])]
            for at, name in enumerate(self.columns_)
        }

    def _nearest(self, points: Floats, wanted: Mask) -> Iterator[tuple[Positions, Positions]]:
        """Some rows at a time, with the nearest donors of each, by the cells that it has."""
        known, count = ~np.isnan(points), self.neighbours_
        patterns = group_codes(np.packbits(np.hstack([known, wanted]), axis=1).T, len(points))
        searched = np.zeros(len(points), bool)
        order, sizes = np.argsort(patterns, kind="stable"), np.bincount(patterns)
        for stop, size in zip(np.cumsum(sizes)[sizes >= _TREE_ROWS], sizes[sizes >= _TREE_ROWS], strict=True):
            rows = order[stop - size : stop]
            used = known[rows[0]]
            if 0 < used.sum() <= _TREE_WIDTH and self._has.all() and not self._unknown[:, used].any():
                tree = KDTree(self._points[:, used], leafsize=24, balanced_tree=False)
                yield rows, tree.query(points[rows][:, used], count)[1].reshape(size, count)
                searched[rows] = True
        others, step = np.flatnonzero(~searched), max(1, _PAIRS_AT_ONCE // len(self._points))
        for start in range(0, len(others), step):
            rows = others[start : start + step]
            scores = np.nan_to_num(points[rows]).clip(-1e4, 1e4)
            distances = np.hstack([known[rows], scores, wanted[rows]]) @ self._terms
            yield rows, np.argpartition(distances, count - 1, axis=1)[:, :count]

    def _most_typical(self, candidates: Positions, wanted: Mask) -> Positions:
        """For each row and column, the candidate to copy from."""
        columns = np.flatnonzero(wanted.any(axis=0))
        used = np.flatnonzero(self._owns[columns].any(axis=0))
        offered = self._points[candidates[..., None], used]
        costs = (offered - offered.mean(axis=1, keepdims=True)) ** 2 @ self._owns[np.ix_(columns, used)].T
        costs = (costs + _UNFIT * ~self._has[candidates[..., None], columns]) * wanted[:, None, columns]
        # Words come from one donor, or a city might be given another's province.
        words = self._are_words[columns]
        costs[..., words] = costs[..., words].sum(axis=2, keepdims=True)
        donors = np.zeros(wanted.shape, np.intp)
        donors[:, columns] = np.take_along_axis(candidates, costs.argmin(axis=1), axis=1)
        return donors
