"""The few operations that differ between dense and sparse matrices."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.sparsefuncs import mean_variance_axis

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any
"""A two-dimensional NumPy array or a SciPy CSR array."""

_BLOCK_CELLS = 1 << 20


def blocks(rows: int, cells_per_row: int) -> Iterator[slice]:
    """Runs of rows whose work fits in the processor's cache."""
    step = max(1, _BLOCK_CELLS // max(1, cells_per_row))
    return (slice(start, start + step) for start in range(0, rows, step))


def dense(matrix: Matrix) -> Array:
    return np.asarray(matrix.toarray() if sparse.issparse(matrix) else matrix)


def moments(matrix: Matrix) -> tuple[Array, Array]:
    """Each column's mean and sample standard deviation, which is exactly 0 for a constant column."""
    rows = matrix.shape[0]
    if sparse.issparse(matrix):
        mean, variance = mean_variance_axis(matrix, axis=0)
    else:
        mean = matrix.mean(axis=0)
        variance = sum(np.einsum("ij,ij->j", part, part) for part in _centred(matrix, mean)) / rows
    varies = dense(matrix.max(axis=0)).ravel() > dense(matrix.min(axis=0)).ravel()
    return mean, np.sqrt(variance * rows / max(1, rows - 1)) * varies


def divided(matrix: Matrix, divisors: Array) -> Matrix:
    if sparse.issparse(matrix):
        return matrix @ sparse.diags_array(1 / divisors)
    return matrix / divisors


def projected(matrix: Matrix, centre: Array, weights: Matrix) -> Array:
    """(matrix - centre) @ weights. Centring first is more exact, but would fill a sparse matrix."""
    if sparse.issparse(matrix):
        return np.asarray(dense(matrix @ weights) - centre @ weights)
    return np.concatenate([part @ weights for part in _centred(matrix, centre)])


def _centred(matrix: Array, centre: Array) -> Iterator[Array]:
    return (matrix[block] - centre for block in blocks(*matrix.shape))


def distinct_rows(matrix: Matrix) -> tuple[Array, Array]:
    """Where each distinct row first stands, and which of those each row equals.

    >>> distinct_rows(np.array([[5.0], [1.0], [5.0]]))
    (array([0, 1]), array([0, 1, 0]))
    """
    if sparse.issparse(matrix):
        tidy = matrix.copy()
        tidy.sum_duplicates()
        tidy.eliminate_zeros()
        spans = map(slice, tidy.indptr[:-1], tidy.indptr[1:])
        keys = (tidy.indices[span].tobytes() + tidy.data[span].tobytes() for span in spans)
    else:
        keys = (row.tobytes() for row in matrix + 0.0)  # the sum turns -0.0 into 0.0
    numbers: dict[bytes, int] = {}
    inverse = np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.intp)
    return np.unique(inverse, return_index=True)[1], inverse


def signs(columns: Array) -> Array:
    """An eigenvector's sign is arbitrary: these make each column's largest entry positive."""
    largest = columns[np.abs(columns).argmax(axis=0), np.arange(columns.shape[1])]
    return np.where(largest < 0, -1.0, 1.0)


def widened(columns: Array, width: int) -> Array:
    """Data with fewer dimensions than were asked for is 0 along the rest."""
    return np.pad(columns, ((0, 0), (0, width - columns.shape[1])))
