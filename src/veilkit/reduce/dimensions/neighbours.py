"""Nearest neighbours by Euclidean distance, and the graph that they form."""

from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.extmath import row_norms, safe_sparse_dot

from veilkit.reduce.matrices import Array, Matrix, blocks, dense

_TREE_DIMENSIONS = 8
"""Above this, a k-d tree visits so many rows that one matrix product is faster."""
_MAIN_AXES, _OUTSIDE_SHARE = 5, 0.01
"""The tree still wins where the rows have so little of their variance beyond so many principal axes."""
_TURNED_DIMENSIONS, _TURNED_ROWS = 50, 2000
_GROUP = 32


def nearest(rows: Matrix, among: Matrix, count: int) -> tuple[Array, Array]:
    """For each row, the distances and positions of its `count` nearest in `among`, nearest first."""
    positions = _search(rows, among, count)
    # The search's own distances come from products, and are not exactly 0 between equal rows.
    distances = np.column_stack([row_norms(offsets(rows, among, column)) for column in positions.T])
    order = np.argsort(distances, axis=1, kind="stable")
    return np.take_along_axis(distances, order, 1), np.take_along_axis(positions, order, 1)


def offsets(rows: Matrix, among: Matrix, positions: Array) -> Matrix:
    """From each row to its partner in `among`."""
    return among[positions] - rows


def nearest_others(rows: Matrix, count: int) -> tuple[Array, Array]:
    """Like `nearest` among distinct rows themselves, leaving each row out of its own list."""
    distances, positions = nearest(rows, rows, count + 1)
    return distances[:, 1:], positions[:, 1:]


def alike(rows: Matrix, other: Matrix) -> Matrix:
    """New rows may be sparse where the training rows were dense, or the other way round."""
    return sparse.csr_array(rows) if sparse.issparse(other) else dense(rows)


def graph_of(values: Array, positions: Array, columns: int | None = None) -> Matrix:
    rows, count = positions.shape
    starts = np.arange(0, rows * count + 1, count, dtype=np.int32)
    parts = values.flatten(), positions.ravel().astype(np.int32), starts
    return sparse.csr_array(parts, shape=(rows, columns or rows))


def pieces_of(graph: Matrix) -> list[Array]:
    """The rows of each connected component."""
    labels = connected_components(graph, directed=False)[1]
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])


def bridges(rows: Matrix, pieces: list[Array]) -> Matrix:
    """A graph that links every two pieces by their closest rows."""
    order = np.concatenate(pieces).astype(np.int32)
    sizes = np.array([len(piece) for piece in pieces])
    owners = np.repeat(np.arange(len(pieces)), sizes)
    starts = np.cumsum(sizes) - sizes
    ordered, links = rows[order], []
    for number, (start, end) in enumerate(pairwise(starts)):
        distances, positions = (found[:, 0] for found in nearest(ordered[end:], ordered[start:end], 1))
        shortest = np.minimum.reduceat(distances, starts[number + 1 :] - end)
        ties = np.flatnonzero(distances == np.repeat(shortest, sizes[number + 1 :]))
        closest = ties[np.unique(owners[end:][ties], return_index=True)[1]]
        links.append((shortest, order[end + closest], order[start + positions[closest]]))
    lengths, sources, targets = map(np.concatenate, zip(*links, strict=True))
    return sparse.csr_array((lengths, (sources, targets)), shape=(len(order), len(order)))


def _search(rows: Matrix, among: Matrix, count: int) -> Array:
    if sparse.issparse(among):
        return _search_sparse(rows, among, count)
    if among.shape[1] <= _TREE_DIMENSIONS:
        return _search_tree(rows, among, count)
    centre = among.mean(axis=0)  # products of rows far from 0 would lose their differences
    rows, among = rows - centre, among - centre
    if among.shape[1] <= _TURNED_DIMENSIONS and min(len(rows), len(among)) >= _TURNED_ROWS:
        variances, axes = np.linalg.eigh(among.T @ among)
        if variances[:-_MAIN_AXES].sum() <= _OUTSIDE_SHARE * variances.sum():
            # Turning keeps every distance, and lets the tree cut across the directions that matter.
            return _search_tree(rows @ axes[:, ::-1], among @ axes[:, ::-1], count)
    index = NearestNeighbors(n_neighbors=count, algorithm="brute").fit(among)
    return np.asarray(index.kneighbors(rows, return_distance=False))


def _search_tree(rows: Array, among: Array, count: int) -> Array:
    return np.asarray(KDTree(among).query(rows, count)[1]).reshape(-1, count)


def _search_sparse(rows: Matrix, among: Matrix, count: int) -> Array:
    """scikit-learn walks every pair of sparse rows; a product touches only those that share a column."""
    lengths, transposed = row_norms(among, squared=True), sparse.csr_array(among.T * -2)
    found = []
    for block in blocks(rows.shape[0], among.shape[0]):
        ranking = safe_sparse_dot(rows[block], transposed, dense_output=True)
        ranking += lengths
        found.append(_smallest(ranking, count))
    return np.concatenate(found)


def _smallest(values: Array, count: int) -> Array:
    """Where each row's least values are. Selecting among many ties is slow, so minima narrow it down first.

    The `count` least values lie in the `count` groups of columns whose minima are least.
    """
    rows, width = values.shape
    groups = width // _GROUP
    candidates = np.broadcast_to(np.arange(width), values.shape)
    if groups > count:
        minima = values[:, : groups * _GROUP].reshape(rows, _GROUP, groups).min(axis=1)
        best = np.argpartition(minima, count - 1, axis=1)[:, :count]
        members = (best[:, :, None] + groups * np.arange(_GROUP)).reshape(rows, -1)
        candidates = np.hstack([members, candidates[:, groups * _GROUP :]])
    order = np.argpartition(np.take_along_axis(values, candidates, 1), count - 1, axis=1)
    return np.take_along_axis(candidates, order[:, :count], 1)
