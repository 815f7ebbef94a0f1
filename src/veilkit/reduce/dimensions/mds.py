"""Multidimensional scaling, classical and by SMACOF."""

from typing import Any

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.manifold import smacof
from sklearn.metrics import pairwise_distances

from veilkit.core.checks import one_of, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.dimensions.classical import classical_scaling
from veilkit.reduce.dimensions.embedding import Embedding, some_of
from veilkit.reduce.dimensions.neighbours import alike
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, Matrix, blocks, dense, projected, widened

_METRICS = ("euclidean", "manhattan", "cosine", "precomputed")
_EXACT_ROWS = 2000
_LANDMARKS = 1000
_PLACING_STEPS = 30
_SAME_ROW = 1e-6
"""Distances are computed from products, so equal rows are this far apart, relative to the farthest."""


class MDS(Embedding):
    """Coordinates whose distances match those between the rows.

    With `metric="precomputed"`, `fit` takes a square matrix of distances, and `transform` the distances
    from new rows to the training rows. Classical scaling of Euclidean distances is PCA, and is exact at any
    size. Otherwise, above 2,000 rows, distances are measured to landmarks only.

    >>> MDS(1, metric="precomputed").fit_transform([[0, 1, 3], [1, 0, 2], [3, 2, 0]]).round(2).ravel()
    array([-1.33, -0.33,  1.67])
    """

    stored = ("n_components_", "centre_", "weights_", "landmarks_", "origin_", "landmark_embedding_")

    def __init__(
        self,
        n_components: int = 2,
        *,
        method: str = "classical",
        metric: str = "euclidean",
        max_iter: int = 300,
        n_landmarks: int | str = "auto",
        random_state: Any = 0,
    ):
        self.n_components = n_components
        self.method = method
        self.metric = metric
        self.max_iter = max_iter
        self.n_landmarks = n_landmarks
        self.random_state = random_state

    def describe(self) -> str:
        stress = f"; stress {self.stress_:.4f}" if self.method == "smacof" else ""
        return f"{super().describe()}; {self.method}{stress}"

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags

    def _embed(self, X: Matrix, random: np.random.RandomState) -> Array:
        classical = one_of("method", self.method, ("classical", "smacof")) == "classical"
        metric, rows = one_of("metric", self.metric, _METRICS), X.shape[0]
        self.landmarks_: Matrix = None
        self.origin_: Array | None = None
        self.landmark_embedding_: Array | None = None
        self.n_iter_ = 1
        if classical and metric == "euclidean":
            return self._principal_components(X)
        if metric == "precomputed":
            _check_distances(X)
        # Given all the distances, the exact classical solution costs little more than reading them.
        exact_rows = rows if classical and metric == "precomputed" else _EXACT_ROWS
        chosen = some_of(rows, self._landmark_count(rows, exact_rows, _LANDMARKS), random)
        self.landmarks_ = chosen if metric == "precomputed" else X[chosen]
        if metric == "euclidean" and isinstance(X, np.ndarray):
            self.origin_ = X.mean(axis=0)
        distances = self._distances(X[chosen])
        distances = (distances + distances.T) / 2
        self.centre_, self.weights_, self.eigenvalues_ = classical_scaling(
            distances**2, np.arange(len(chosen)), self.n_components_
        )
        if not classical:
            self.landmark_embedding_ = self._smacof(distances)
        return self._place(X)

    def _principal_components(self, X: Matrix) -> Array:
        count = self.n_components_
        pca = PCA(min(count, *X.shape), random_state=self.random_state).fit(X)
        self.n_landmarks_, self.centre_, self.weights_ = None, pca.mean_, widened(pca.components_.T, count)
        self.eigenvalues_ = np.pad(pca.explained_variance_ * (X.shape[0] - 1), (0, count - pca.n_components_))
        return self._place(X)

    def _smacof(self, distances: Array) -> Array:
        start = (distances**2 - self.centre_) @ self.weights_
        unit, self.stress_ = distances.max(), 0.0
        if not unit:
            return np.asarray(start)
        # scikit-learn puts a fixed 1e-5 in place of a zero distance, so the unit matters.
        embedding, self.stress_, self.n_iter_ = smacof(
            distances / unit,
            init=start / unit,
            n_init=1,
            max_iter=whole("max_iter", self.max_iter),
            eps=1e-6,
            normalized_stress=True,
            return_n_iter=True,
        )
        return np.asarray(embedding * unit)

    def _place(self, X: Matrix) -> Array:
        if self.landmarks_ is None:
            return projected(X, self.centre_, self.weights_)
        placed = []
        for block in blocks(X.shape[0], 8 * len(self.centre_)):
            distances = self._distances(X[block])
            if self.landmark_embedding_ is None:
                placed.append((distances**2 - self.centre_) @ self.weights_)
            else:
                placed.append(_least_stress(distances, self.landmark_embedding_))
        return np.concatenate(placed)

    def _distances(self, X: Matrix) -> Array:
        if self.metric == "precomputed":
            return dense(X[:, self.landmarks_])
        X, landmarks = alike(X, self.landmarks_), self.landmarks_
        if self.origin_ is not None:  # products of rows far from 0 would lose their differences
            X, landmarks = X - self.origin_, landmarks - self.origin_
        return np.asarray(pairwise_distances(X, landmarks, metric=self.metric))


def _least_stress(distances: Array, fixed: Array) -> Array:
    """SMACOF's update for each new row, from its nearest landmark, with the landmarks held still."""
    placed: Array = fixed[distances.argmin(axis=1)]
    new = distances.min(axis=1) > _SAME_ROW * distances.max(axis=1)
    moving, wanted = placed[new], distances[new]
    for _ in range(_PLACING_STEPS):
        ratios = cdist(moving, fixed)
        np.divide(wanted, ratios, out=ratios, where=ratios > 0)
        pull = ratios.sum(axis=1, keepdims=True) * moving - ratios @ fixed
        moving = fixed.mean(axis=0) + pull / len(fixed)
    placed[new] = moving
    return placed


def _check_distances(X: Matrix) -> None:
    if X.min() < 0:
        raise MethodError("Negative values in data cannot be distances")
    if X.shape[0] != X.shape[1]:
        raise MethodError(f"a matrix of distances must be square, not {X.shape[0]} by {X.shape[1]}")
    slack = _SAME_ROW * X.max()
    if abs(X - X.T).max() > slack or X.diagonal().max() > slack:
        raise MethodError("a matrix of distances must be symmetric, with zeros on its diagonal")
