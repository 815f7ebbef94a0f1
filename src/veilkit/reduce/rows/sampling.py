"""Samples of rows, each with weights that make its estimates unbiased."""

from math import ceil
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import ndtri
from sklearn.utils import _safe_indexing, check_random_state
from sklearn.utils.validation import check_consistent_length

from veilkit.core.checks import between, count_or_share, positive
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Reducer
from veilkit.reduce.matrices import Array


def sample_size(sd: float, margin: float, confidence: float = 0.95, population: int | None = None) -> int:
    """The rows needed for a mean to be within `margin`, by the central limit theorem.

    Give `population` if they are drawn from that many without replacement.

    >>> sample_size(15, 1), sample_size(15, 1, population=2000)
    (865, 604)
    """
    quantile = ndtri((1 + between("confidence", confidence, 0.5, 0.999999)) / 2)
    rows = (quantile * between("sd", sd, 0, np.inf) / positive("margin", margin)) ** 2
    if population and rows:
        rows = population / (1 + (population - 1) / rows)
    return max(1, ceil(rows))


def size_for_means(X: Array, error: float, confidence: float = 0.95, population: int | None = None) -> int:
    """The rows needed for every column's mean to be within the share `error` of itself.

    That takes all the rows where a mean is 0.
    """
    means, spreads = np.abs(np.nanmean(X, axis=0)), np.nanstd(X, axis=0, ddof=1)
    with np.errstate(divide="ignore"):
        variation = np.max(spreads[spreads > 0] / means[spreads > 0], initial=0)
    return sample_size(min(variation, 1e9), error, confidence, population or len(X))


class Sampler(Reducer):
    """`size` is a count or a share. The rows may be of any kind, and come back in their order."""

    size: float
    random_state: Any
    indices_: Array
    weights_: Array
    """How many rows each sampled row stands for."""

    def fit(self, X: Any, y: Any = None) -> Self:
        check_consistent_length(X, y)
        self.n_rows_ = X.shape[0] if hasattr(X, "shape") else len(X)
        if not self.n_rows_:
            raise MethodError("there are no rows to sample")
        indices, weights = self._draw(X, y, check_random_state(self.random_state))
        order = np.argsort(indices)
        self.indices_, self.weights_ = indices[order], np.broadcast_to(weights, order.shape)[order] * 1.0
        return self

    def fit_resample(self, X: Any, y: Any = None) -> Any:
        """The sampled rows of X or, given y, of both."""
        rows = self.fit(X, y).indices_
        sample = _safe_indexing(X.tocsr() if sparse.issparse(X) else X, rows)
        return sample if y is None else (sample, _safe_indexing(y, rows))

    def describe(self) -> str:
        return f"{len(self.indices_):,} of {self.n_rows_:,} rows"

    def _draw(self, X: Any, y: Any, random: np.random.RandomState) -> tuple[Array, Array | float]:
        raise NotImplementedError


class RandomSample(Sampler):
    def __init__(self, size: float = 0.1, *, replace: bool = False, random_state: Any = None):
        self.size = size
        self.replace = replace
        self.random_state = random_state

    def _draw(self, X: Any, y: Any, random: np.random.RandomState) -> tuple[Array, float]:
        count = count_or_share("size", self.size, self.n_rows_, None if self.replace else self.n_rows_)
        return random.choice(self.n_rows_, count, replace=self.replace), self.n_rows_ / count


class _GroupSampler(Sampler):
    needs_target = True

    def __init__(self, size: float = 0.1, *, random_state: Any = None):
        self.size = size
        self.random_state = random_state

    @staticmethod
    def _groups(y: Any) -> Array:
        if y is None:
            raise MethodError("this sample needs each row's group, as y")
        return np.asarray(pd.factorize(pd.Series(y), use_na_sentinel=False)[0])


class ClusterSample(_GroupSampler):
    """Whole groups of y, such as every row of some customers. `size` counts groups."""

    def _draw(self, X: Any, y: Any, random: np.random.RandomState) -> tuple[Array, float]:
        groups = self._groups(y)
        total = int(groups.max()) + 1
        count = count_or_share("size", self.size, total, total)
        return np.flatnonzero(np.isin(groups, random.choice(total, count, replace=False))), total / count


class StratifiedSample(_GroupSampler):
    """From each group of y in proportion to its size, and at least one row from each."""

    def _draw(self, X: Any, y: Any, random: np.random.RandomState) -> tuple[Array, Array]:
        groups = self._groups(y)
        sizes, count = np.bincount(groups), count_or_share("size", self.size, len(groups), len(groups))
        if count < len(sizes):
            raise MethodError(f"{count:,} rows cannot hold one from each of {len(sizes):,} strata")
        quotas = _apportioned(sizes, count)
        rows = draw_from_each(groups, quotas, random)
        return rows, (sizes / quotas)[groups[rows]]


def draw_from_each(groups: Array, quotas: Array, random: np.random.RandomState) -> Array:
    shuffled = random.permutation(len(groups))
    order = shuffled[np.argsort(groups[shuffled], kind="stable")]
    sizes = np.bincount(groups, minlength=len(quotas))
    places = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return np.asarray(order[places < np.repeat(quotas, sizes)])


def _apportioned(sizes: Array, count: int) -> Array:
    """By largest remainder, after strata too small for a row of their own have been given one."""
    small = np.zeros(len(sizes), dtype=bool)
    while True:
        shares = np.where(small, 1, sizes * (count - small.sum()) / max(1, sizes[~small].sum()))
        if (shares >= 1).all():
            break
        small |= shares < 1
    quotas = shares.astype(int)
    quotas[np.argsort(quotas - shares, kind="stable")[: count - quotas.sum()]] += 1
    return quotas
