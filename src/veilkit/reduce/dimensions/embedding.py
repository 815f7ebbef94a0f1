"""What MDS, Isomap and LLE share: solve for some rows, and place the others as new rows."""

from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from veilkit.core.checks import whole
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection
from veilkit.reduce.dimensions.neighbours import alike
from veilkit.reduce.matrices import Array, Matrix, distinct_rows

_PLACED_ROWS = 20_000


class Embedding(Projection):
    n_components: int
    n_landmarks: int | str
    random_state: Any
    embedding_: Array
    n_landmarks_: int | None
    """None where the result is exact."""

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X)
        self.n_components_ = whole("n_components", self.n_components, 1, X.shape[0])
        self.embedding_ = self._embed(X, check_random_state(self.random_state))
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        return self.fit(X).embedding_.copy()

    def transform(self, X: Any) -> Array:
        return self._place(self._new_rows(X))

    def describe(self) -> str:
        return "exact" if self.n_landmarks_ is None else f"{self.n_landmarks_:,} landmarks"

    def _embed(self, X: Matrix, random: np.random.RandomState) -> Array:
        raise NotImplementedError

    def _place(self, X: Matrix) -> Array:
        raise NotImplementedError

    def _landmark_count(self, rows: int, exact_rows: int, otherwise: int) -> int:
        """Sets `n_landmarks_` too."""
        if self.n_landmarks == "all":
            count = rows
        elif self.n_landmarks == "auto":
            count = rows if rows <= exact_rows else max(otherwise, 10 * self.n_components_)
        else:
            count = whole("n_landmarks, unless 'auto' or 'all',", self.n_landmarks, self.n_components_ + 1)
        self.n_landmarks_ = count if count < rows else None
        return min(count, rows)


class GraphEmbedding(Embedding):
    """Equal rows count once: they would fill each other's neighbourhoods and tear the graph apart."""

    n_neighbors: int
    n_graph_pieces_: int

    def describe(self) -> str:
        notes = [super().describe(), f"{self.n_neighbors_} neighbours"]
        if self.n_duplicates_:
            notes.append(f"repeated rows counted once: {self.n_duplicates_:,}")
        if self.n_graph_pieces_ > 1:
            notes.append(f"the graph's {self.n_graph_pieces_:,} pieces were joined")
        return "; ".join(notes)

    def _embed(self, X: Matrix, random: np.random.RandomState) -> Array:
        first, inverse = distinct_rows(X)
        if len(first) == 1:
            raise MethodError("all rows are equal, so none has a neighbour")
        self.n_duplicates_ = len(inverse) - len(first)
        nodes = some_of(len(first), self._graph_size(len(first)), random)
        self.n_neighbors_ = min(whole("n_neighbors", self.n_neighbors), len(nodes) - 1)
        self.nodes_ = X[first[nodes]]
        embedding = np.empty((len(first), self.n_components_))
        embedding[nodes] = self._embed_nodes(random)
        others = np.setdiff1d(np.arange(len(first)), nodes, assume_unique=True)
        if len(others):
            embedding[others] = self._place(X[first[others]])
        return embedding[inverse]

    def _place(self, X: Matrix) -> Array:
        batches = (X[start : start + _PLACED_ROWS] for start in range(0, X.shape[0], _PLACED_ROWS))
        return np.concatenate([self._place_near(alike(batch, self.nodes_)) for batch in batches])

    def _graph_size(self, rows: int) -> int:
        raise NotImplementedError

    def _embed_nodes(self, random: np.random.RandomState) -> Array:
        raise NotImplementedError

    def _place_near(self, X: Matrix) -> Array:
        raise NotImplementedError


def some_of(total: int, count: int, random: np.random.RandomState) -> Array:
    return np.sort(random.choice(total, count, replace=False)) if count < total else np.arange(total)
