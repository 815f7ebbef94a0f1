"""Isomap (Tenenbaum, de Silva and Langford, 2000)."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import dijkstra

from veilkit.core.checks import whole
from veilkit.reduce.dimensions.classical import classical_scaling
from veilkit.reduce.dimensions.embedding import GraphEmbedding, some_of
from veilkit.reduce.dimensions.neighbours import bridges, graph_of, nearest, nearest_others, pieces_of
from veilkit.reduce.matrices import Array, Matrix, blocks

_EXACT_ROWS = 2000
_LANDMARKS = 80


class Isomap(GraphEmbedding):
    """Classical scaling of shortest paths through the neighbour graph.

    Above 2,000 distinct rows, paths are measured to landmarks only. Above `max_graph_rows`, the graph is a
    sample and the other rows are placed as new ones. `n_landmarks="all"` turns both off.
    """

    stored = ("n_components_", "n_neighbors_", "nodes_", "paths_", "centre_", "weights_")

    def __init__(
        self,
        n_components: int = 2,
        *,
        n_neighbors: int = 10,
        n_landmarks: int | str = "auto",
        max_graph_rows: int = 15_000,
        random_state: Any = 0,
    ):
        self.n_components = n_components
        self.n_neighbors = n_neighbors
        self.n_landmarks = n_landmarks
        self.max_graph_rows = max_graph_rows
        self.random_state = random_state

    def describe(self) -> str:
        nodes = self.nodes_.shape[0]
        sampled = nodes + self.n_duplicates_ < len(self.embedding_)
        return super().describe() + (f"; a graph of {nodes:,} sampled rows" if sampled else "")

    def _graph_size(self, rows: int) -> int:
        landmarks = self._landmark_count(rows, _EXACT_ROWS, _LANDMARKS)
        return max(landmarks, min(rows, whole("max_graph_rows", self.max_graph_rows, _EXACT_ROWS)))

    def _embed_nodes(self, random: np.random.RandomState) -> Array:
        size = self.nodes_.shape[0]
        landmarks = some_of(size, self.n_landmarks_ or size, random)
        self.paths_ = np.ascontiguousarray(dijkstra(self._connected_graph(), indices=landmarks).T)
        squares = self.paths_**2
        self.centre_, self.weights_, self.eigenvalues_ = classical_scaling(
            squares, landmarks, self.n_components_
        )
        return np.asarray((squares - self.centre_) @ self.weights_)

    def _connected_graph(self) -> Matrix:
        graph = graph_of(*nearest_others(self.nodes_, self.n_neighbors_))
        pieces = pieces_of(graph)
        self.n_graph_pieces_ = len(pieces)
        if len(pieces) > 1:
            graph = graph + bridges(self.nodes_, pieces)
        return graph.maximum(graph.T)

    def _place_near(self, X: Matrix) -> Array:
        distances, positions = nearest(X, self.nodes_, self.n_neighbors_)
        placed = []
        for block in blocks(len(positions), self.n_neighbors_ * self.paths_.shape[1]):
            paths = self.paths_[positions[block]]
            paths += distances[block, :, None]
            placed.append((paths.min(axis=1) ** 2 - self.centre_) @ self.weights_)
        return np.concatenate(placed)
