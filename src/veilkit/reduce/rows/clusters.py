"""Clusters whose representatives replace the rows."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans, MiniBatchKMeans
from sklearn.metrics import pairwise_distances_argmin

from veilkit.core.checks import count_or_share, one_of
from veilkit.reduce.matrices import Array, moments
from veilkit.reduce.rows.summary import Summary, free_name

_FULL_BATCH_ROWS = 20_000


class ClusterRepresentatives(Summary):
    """Keeps each k-means cluster's "mean", or the "row" nearest to that, and how many rows it stands for."""

    def __init__(
        self,
        n_clusters: float = 8,
        *,
        representative: str = "mean",
        standardize: bool = False,
        random_state: Any = 0,
    ):
        self.n_clusters = n_clusters
        self.representative = representative
        self.standardize = standardize
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X, least=1)
        count = count_or_share("n_clusters", self.n_clusters, len(X), len(X))
        method = KMeans if len(X) <= _FULL_BATCH_ROWS else MiniBatchKMeans
        self._centre, spread = moments(X)
        self._unit = np.where(spread > 0, spread, 1) if self.standardize else 1
        centred = self._centred(X)
        means = method(count, random_state=self.random_state).fit(centred).cluster_centers_
        if one_of("representative", self.representative, ("mean", "row")) == "row":
            self.representatives_ = X[pairwise_distances_argmin(means, centred)]
        else:
            self.representatives_ = means * self._unit + self._centre
        used, self.labels_, self.counts_ = np.unique(
            self._nearest(X), return_inverse=True, return_counts=True
        )
        self.representatives_ = self.representatives_[used]
        self._measure(X, self.representatives_[self.labels_], self.representatives_.size + len(used))
        return self

    def reconstruct(self, X: Any) -> Array:
        nearest = self._nearest(self._new_rows(X))
        return np.asarray(self.representatives_[nearest])

    def table(self) -> pd.DataFrame:
        table = pd.DataFrame(self.representatives_, columns=self._input_names())
        table.insert(table.shape[1], free_name("count", table), self.counts_)
        return table

    def _nearest(self, X: Array) -> Array:
        return np.asarray(pairwise_distances_argmin(self._centred(X), self._centred(self.representatives_)))

    def _centred(self, X: Array) -> Array:
        return np.asarray((X - self._centre) / self._unit)
