"""The self-organising feature map (Kohonen, 1982)."""

from math import ceil
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.utils import check_random_state
from sklearn.utils.extmath import row_norms
from sklearn.utils.validation import check_array, check_is_fitted

from veilkit.core.checks import between, one_of, positive, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, Matrix, blocks, dense, moments

_MOST_NODES = 10_000
_LARGEST_BATCH = 256
_LEAST_STEPS = 200
_FINAL_RATES = 0.1, 0.8
"""The least and the most that the learning rate ends at, as shares of the rate at the start."""


class SOM(Projection):
    """A grid of nodes that comes to lie through the data. `transform` gives each row's place on the grid.

    The node nearest to a row and its grid neighbours move towards it: w += rate · (x - w). Rate and radius
    decay. Rows are taken `batch_size` at a time, each finding its winner before any node moves.

    >>> line = SOM((1, 3), init=[[0, 0], [0.5, 0.5], [1, 1]], epochs=1, radius=1, neighborhood="flat")
    >>> line.fit([[0.2, 0]]).weights_.round(2).tolist()
    [[0.1, 0.0], [0.35, 0.25], [1.0, 1.0]]
    """

    stored = ("n_components_", "weights_", "grid_", "centre_")

    def __init__(
        self,
        shape: tuple[int, int] = (10, 10),
        *,
        epochs: int | None = None,
        learning_rate: float = 0.5,
        radius: float | None = None,
        final_radius: float = 0.2,
        neighborhood: str = "gaussian",
        batch_size: int | None = None,
        init: Any = "pca",
        random_state: Any = 0,
    ):
        self.shape = shape
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.radius = radius
        self.final_radius = final_radius
        self.neighborhood = neighborhood
        self.batch_size = batch_size
        self.init = init
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X, random = self._training_rows(X, least=1), check_random_state(self.random_state)
        if np.shape(self.shape) != (2,):
            raise MethodError("shape must be a pair: the grid's rows and columns")
        shape = [whole("a side of shape", side) for side in self.shape]
        whole("the number of nodes", shape[0] * shape[1], 1, _MOST_NODES)
        self.n_components_, self.grid_ = 2, np.indices(shape, dtype=float).reshape(2, -1).T
        self.centre_ = moments(X)[0]
        self.weights_ = np.asfortranarray(self._start(X, random))  # a sparse product would copy any other
        self._train(X, random)
        self.labels_, distances = self._winners(X)
        self.quantization_error_ = float(distances.mean())
        return self

    def predict(self, X: Any) -> Array:
        """Each row's node, counted along the grid's rows."""
        return self._winners(self._new_rows(X))[0]

    def transform(self, X: Any) -> Array:
        nodes = self.predict(X)
        return np.asarray(self.grid_[nodes])

    def u_matrix(self) -> Array:
        """Each node's mean distance to those beside it. Ridges part the clusters."""
        check_is_fitted(self)
        one, other = np.nonzero(cdist(self.grid_, self.grid_) == 1)
        nodes = len(self.grid_)
        sums = np.bincount(one, row_norms(self.weights_[one] - self.weights_[other]), nodes)
        return np.asarray(sums / np.bincount(one, minlength=nodes).clip(1)).reshape(self.shape)

    def describe(self) -> str:
        return f"{self.shape[0]} by {self.shape[1]} nodes; quantisation error {self.quantization_error_:.4g}"

    def _start(self, X: Matrix, random: np.random.RandomState) -> Array:
        if not isinstance(self.init, str):
            if np.shape(self.init) != (len(self.grid_), X.shape[1]):
                raise MethodError("init must have a row for each node and a column for each attribute")
            return np.asarray(check_array(self.init, dtype=np.float64, copy=True))
        if one_of("init", self.init, ("pca", "random")) == "random" or min(X.shape) < 2:
            return dense(X[random.randint(X.shape[0], size=len(self.grid_))])
        pca, middle = PCA(2, random_state=random).fit(X), self.grid_.mean(axis=0)
        longer_first = np.argsort(-middle, kind="stable")
        spread = ((self.grid_ - middle) / middle.clip(0.5))[:, longer_first]
        return pca.inverse_transform(spread * np.sqrt(pca.explained_variance_))

    def _train(self, X: Matrix, random: np.random.RandomState) -> None:
        rows = X.shape[0]
        size = whole("batch_size", self.batch_size or min(_LARGEST_BATCH, ceil(rows / 8)))
        starts = range(0, rows, size)
        epochs = whole("epochs", self.epochs or max(2, ceil(_LEAST_STEPS / len(starts))))
        radius = max(self.shape) / 3 if self.radius is None else positive("radius", self.radius)
        rate, steps = between("learning_rate", self.learning_rate), epochs * len(starts)
        radii = np.geomspace(radius, min(radius, positive("final_radius", self.final_radius)), steps)
        # A low rate averages a node's rows. Where it has only one or two, it should reach them.
        final = np.clip(len(self.grid_) / rows, *_FINAL_RATES)
        schedule = zip(rate * np.geomspace(1, final, steps), radii, strict=True)
        flat = one_of("neighborhood", self.neighborhood, ("gaussian", "flat")) == "flat"
        for _ in range(epochs):
            order = random.permutation(rows)
            for start in starts:
                self._step(X[order[start : start + size]], *next(schedule), flat)

    def _step(self, batch: Matrix, rate: float, radius: float, flat: bool) -> None:
        """Pulls add up as if made in turn: a node keeps the product of the shares that each leaves it."""
        winners, which, counts = np.unique(self._winners(batch)[0], return_inverse=True, return_counts=True)
        apart = cdist(self.grid_[winners], self.grid_, "sqeuclidean") / radius**2
        pulls = rate * (apart <= 1 if flat else np.exp(-0.5 * apart.clip(max=100)))
        mass = counts @ pulls
        moved = -np.expm1(counts @ np.log1p(-pulls.clip(max=1 - 1e-16)))
        shares = pulls * (moved / np.where(mass > 0, mass, 1))
        self.weights_ *= 1 - moved[:, None]
        self.weights_ += (batch.T @ shares[which]).T

    def _winners(self, X: Matrix) -> tuple[Array, Array]:
        """The nearest nodes, the first of any that tie, and the distances to them."""
        centred = not sparse.issparse(X)  # products of rows far from 0 would lose their differences
        nodes = self.weights_ - self.centre_ if centred else self.weights_
        lengths, winners, squares = np.einsum("ij,ij->i", nodes, nodes), [], []
        for block in blocks(X.shape[0], len(nodes)):
            rows = X[block] - self.centre_ if centred else X[block]
            ranking = lengths - 2 * (rows @ nodes.T)
            winners.append(ranking.argmin(axis=1))
            squares.append(ranking[np.arange(len(ranking)), winners[-1]] + row_norms(rows, squared=True))
        return np.concatenate(winners), np.sqrt(np.concatenate(squares).clip(0))
