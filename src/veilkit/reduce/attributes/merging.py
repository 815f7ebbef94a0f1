"""Merge attributes that say the same thing."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.cluster import AgglomerativeClustering

from veilkit.core.checks import between, one_of, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection
from veilkit.reduce.matrices import Array, moments

_NAMES_JOINED = 3


class AttributeMerger(Projection):
    """Replaces each group of attributes by one. The other attributes pass unchanged.

    `groups` names them: {"spend": ["food", "rent"]}, merged by `how`, their "sum" or "mean". Without it, a
    group is attributes that all correlate by at least `threshold`, or there are `n_features` groups. Their
    units and directions may differ, so these become the mean of their z-scores, signed like the first.
    """

    takes_sparse = False
    stored = ("n_components_", "groups_", "weights_", "offsets_")

    def __init__(
        self,
        groups: Mapping[str, Sequence[str]] | None = None,
        *,
        how: str = "sum",
        threshold: float = 0.9,
        n_features: int | None = None,
    ):
        self.groups = groups
        self.how = how
        self.threshold = threshold
        self.n_features = n_features

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X)
        names = self._input_names().tolist()
        self.groups_ = self._correlated(X, names) if self.groups is None else self._given(self.groups, names)
        self.n_components_ = len(self.groups_)
        self.weights_, self.offsets_ = (
            np.zeros((len(names), self.n_components_)),
            np.zeros(self.n_components_),
        )
        mean, spread = moments(X)
        for number, group in enumerate(self.groups_.values()):
            members = [names.index(name) for name in group]
            if self.groups is None and len(members) > 1:
                covariances = (X[:, members[0]] - mean[members[0]]) @ (X[:, members] - mean[members])
                units = np.where(spread[members] > 0, spread[members], np.inf)
                self.weights_[members, number] = np.where(covariances < 0, -1, 1) / units / len(members)
                self.offsets_[number] = -mean @ self.weights_[:, number]
            else:
                summed = one_of("how", self.how, ("sum", "mean")) == "sum"
                self.weights_[members, number] = 1 if summed else 1 / len(members)
        return self

    def transform(self, X: Any) -> Array:
        return np.asarray(self._new_rows(X) @ self.weights_ + self.offsets_)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        self._input_names(input_features)
        return np.array(list(self.groups_), dtype=object)

    def describe(self) -> str:
        return f"{self.n_features_in_:,} attributes merged into {self.n_components_:,}"

    def _correlated(self, X: Array, names: list[str]) -> dict[str, list[str]]:
        if len(names) == 1:
            return {names[0]: names}
        with np.errstate(invalid="ignore", divide="ignore"):  # a constant column correlates with nothing
            distances = 1 - np.abs(np.nan_to_num(np.corrcoef(X, rowvar=False)))
        count = None if self.n_features is None else whole("n_features", self.n_features, 1, len(names))
        limit = None if count else 1 - between("threshold", self.threshold) + 1e-12
        clusters = AgglomerativeClustering(
            count, metric="precomputed", linkage="complete", distance_threshold=limit
        )
        groups: dict[int, list[str]] = {}
        for name, label in zip(names, clusters.fit_predict(distances), strict=True):
            groups.setdefault(label, []).append(name)
        return {_joined(group): group for group in groups.values()}

    @staticmethod
    def _given(groups: Mapping[str, Sequence[str]], names: list[str]) -> dict[str, list[str]]:
        if not isinstance(groups, Mapping) or any(isinstance(g, str) or not g for g in groups.values()):
            raise MethodError("groups must map each new name to a list of attributes")
        merged = [name for group in groups.values() for name in group]
        if unknown := [str(name) for name in merged if name not in names]:
            raise MethodError(f"groups names attributes that are not there: {', '.join(unknown)}")
        others = {name: [name] for name in names if name not in merged}
        if taken := [name for name in groups if name in others]:
            raise MethodError(f"groups would replace attributes that are kept: {', '.join(taken)}")
        return others | {name: list(group) for name, group in groups.items()}


def _joined(group: Sequence[str]) -> str:
    return "+".join(group) if len(group) <= _NAMES_JOINED else f"{group[0]}+{len(group) - 1} more"
