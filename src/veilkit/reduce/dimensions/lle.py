"""Locally linear embedding (Roweis and Saul, 2000)."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from veilkit.core.checks import positive
from veilkit.reduce.dimensions.embedding import GraphEmbedding
from veilkit.reduce.dimensions.neighbours import graph_of, nearest, nearest_others, offsets, pieces_of
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, Matrix, blocks, signs, widened

_EXACT_ROWS = 5000
_DENSE_SOLVER_ROWS = 200
_SHIFT = 1e-13
"""Makes the singular cost matrix invertible. The eigenvalues sought are seldom below it."""


class LLE(GraphEmbedding):
    """Keeps the weights that rebuild each row from its neighbours.

    Above 5,000 distinct rows, that many landmarks are embedded and the other rows placed by their weights.
    """

    stored = ("n_components_", "n_neighbors_", "nodes_", "node_embedding_")

    def __init__(
        self,
        n_components: int = 2,
        *,
        n_neighbors: int = 10,
        reg: float = 1e-3,
        n_landmarks: int | str = "auto",
        random_state: Any = 0,
    ):
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.reg = reg
        self.n_landmarks = n_landmarks
        self.random_state = random_state

    def _graph_size(self, rows: int) -> int:
        return self._landmark_count(rows, _EXACT_ROWS, _EXACT_ROWS)

    def _embed_nodes(self, random: np.random.RandomState) -> Array:
        positions = nearest_others(self.nodes_, self.n_neighbors_)[1]
        graph = graph_of(self._weights(self.nodes_, positions), positions)
        pieces = pieces_of(graph)
        self.n_graph_pieces_ = len(pieces)
        if len(pieces) == 1:
            embedding = _lowest_vectors(graph, self.n_components_, random)
        else:
            embedding = self._arranged(graph, pieces, random)
        self.node_embedding_: Array = embedding * signs(embedding)
        return self.node_embedding_

    def _arranged(self, graph: Matrix, pieces: list[Array], random: np.random.RandomState) -> Array:
        """Solved together, pieces would shrink to points. Each is solved alone and laid over PCA's map."""
        count = self.n_components_
        layout = widened(PCA(min(count, *self.nodes_.shape)).fit_transform(self.nodes_), count)
        for piece in pieces:
            vectors = _lowest_vectors(graph[piece][:, piece], count, random)
            middle = layout[piece].mean(axis=0)
            room = layout[piece] - middle
            turned = vectors @ linalg.orthogonal_procrustes(vectors, room)[0]
            layout[piece] = middle + turned * np.linalg.norm(room) / np.linalg.norm(turned)
        lengths = np.linalg.norm(layout, axis=0)
        return np.asarray(layout / np.where(lengths > 0, lengths, 1))

    def _place_near(self, X: Matrix) -> Array:
        distances, positions = nearest(X, self.nodes_, self.n_neighbors_)
        placed = np.einsum("rn,rnc->rc", self._weights(X, positions), self.node_embedding_[positions])
        # The regulariser would move a training row off its own place.
        return np.where(distances[:, :1] == 0, self.node_embedding_[positions[:, 0]], placed)

    def _weights(self, X: Matrix, positions: Array) -> Array:
        count = positions.shape[1]
        grams = _local_grams(X, self.nodes_, positions)
        traces = np.trace(grams, axis1=1, axis2=2)
        grams /= np.where(traces > 0, traces, 1)[:, None, None]
        grams += positive("reg", self.reg) * np.eye(count)
        weights = np.linalg.solve(grams, np.ones((1, count, 1)))[:, :, 0]
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _local_grams(X: Matrix, nodes: Matrix, positions: Array) -> Array:
    """For each row, the products of the offsets to its neighbours."""
    rows, count = positions.shape
    grams = np.empty((rows, count, count))
    if sparse.issparse(X):
        arms = [offsets(X, nodes, column) for column in positions.T]
        for one, other in combinations_with_replacement(range(count), 2):
            grams[:, one, other] = grams[:, other, one] = arms[one].multiply(arms[other]).sum(axis=1)
    else:
        for block in blocks(rows, count * X.shape[1]):
            stacked = offsets(X[block, None], nodes, positions[block])
            grams[block] = stacked @ stacked.transpose(0, 2, 1)
    return grams


def _lowest_vectors(weights: Matrix, count: int, random: np.random.RandomState) -> Array:
    """Of (I - W)'(I - W). The constant vector is kept out of the search, as others may tie with it."""
    size = weights.shape[0]
    identity = sparse.eye_array(size)
    cost = (identity - weights).T @ (identity - weights)
    if size <= max(_DENSE_SOLVER_ROWS, 4 * count):
        basis = linalg.null_space(np.ones((1, size)))
        return widened(basis @ linalg.eigh(basis.T @ (cost @ basis))[1][:, :count], count)
    # The matrix is positive definite: without pivoting, a symmetric ordering keeps its factors sparse.
    factors = splu(
        sparse.csc_array(cost + _SHIFT * identity),
        permc_spec="MMD_AT_PLUS_A",
        diag_pivot_thresh=0,
        options={"SymmetricMode": True},
    )

    def solve(vector: Array) -> Array:
        solution = factors.solve(vector - vector.mean())
        return np.asarray(solution - solution.mean())

    inverse = LinearOperator((size, size), solve, dtype=np.float64)
    vectors = eigsh(inverse, count, tol=1e-8, v0=random.normal(size=size))[1]
    return np.asarray(vectors[:, ::-1])
