"""Histograms."""

from typing import Any, Self

import numpy as np
import pandas as pd

from veilkit.core.checks import one_of, positive, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.matrices import Array
from veilkit.reduce.rows.summary import Summary

_MOST_BUCKETS = 1_000_000


class Histogram(Summary):
    """Buckets for each attribute: `n_bins` of equal "width" or "depth", or `width` wide from the minimum.

    A bucket holds its lower edge, and the last one its upper edge too. Its mean stands for its values.
    """

    def __init__(self, n_bins: int = 10, *, equal: str = "width", width: float | None = None):
        self.n_bins = n_bins
        self.equal = equal
        self.width = width

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X, least=1)
        self.edges_, self.counts_, self.means_ = [], [], []
        for values in X.T:
            edges = self._edges(values)
            buckets, middles = _buckets(values, edges), (edges[:-1] + edges[1:]) / 2
            counts, sums = (np.bincount(buckets, weights, len(middles)) for weights in (None, values))
            self.edges_.append(edges)
            self.counts_.append(counts)
            self.means_.append(np.divide(sums, counts, out=middles, where=counts > 0))
        self._measure(X, self._rebuilt(X), sum(map(len, self.edges_ + self.counts_ + self.means_)))
        return self

    def reconstruct(self, X: Any) -> Array:
        return self._rebuilt(self._new_rows(X))

    def table(self) -> pd.DataFrame:
        parts = zip(self._input_names(), self.edges_, self.counts_, self.means_, strict=True)
        return pd.concat(
            pd.DataFrame(
                {"attribute": name, "from": edges[:-1], "to": edges[1:], "count": counts, "mean": means}
            )
            for name, edges, counts, means in parts
        ).reset_index(drop=True)

    def _rebuilt(self, X: Array) -> Array:
        parts = zip(X.T, self.edges_, self.means_, strict=True)
        return np.column_stack([means[_buckets(values, edges)] for values, edges, means in parts])

    def _edges(self, values: Array) -> Array:
        low, high = values.min(), values.max()
        if self.width is not None:
            count = (high - low) // positive("width", self.width) + 1
            if count > _MOST_BUCKETS:
                raise MethodError(f"that width would make more than {_MOST_BUCKETS:,} buckets")
            return np.asarray(low + self.width * np.arange(count + 1))
        shares = np.linspace(0, 1, whole("n_bins", self.n_bins, 1, _MOST_BUCKETS) + 1)
        by_depth = one_of("equal", self.equal, ("width", "depth")) == "depth"
        edges = np.unique(np.quantile(values, shares) if by_depth else np.linspace(low, high, len(shares)))
        return edges if len(edges) > 1 else np.array([low, high])


def _buckets(values: Array, edges: Array) -> Array:
    return np.asarray(np.searchsorted(edges[1:-1], values, side="right"))
