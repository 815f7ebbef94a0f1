"""Number the different rows of some columns."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Codes = NDArray[np.integer[Any]]


def combine(columns: Iterable[Codes], rows: int = 1) -> NDArray[np.intp]:
    """One code for each different row of codes, in the order of first appearance.

    `rows` is needed only where there may be no column.
    """
    key: Codes = np.zeros(rows, np.int64)
    room = 1
    for codes in columns:
        size = int(codes.max(initial=0)) + 1
        if room * size >= 2**62:
            key, uniques = pd.factorize(key)
            room = len(uniques)
        key, room = key * size + codes, room * size
    # Left alone, pandas makes room for every row, and so large a table is slow to look things up in.
    combined: NDArray[np.intp] = pd.factorize(key, size_hint=min(room, len(key)))[0]
    return combined


def group_codes(columns: Iterable[Any], rows: int) -> NDArray[np.intp]:
    """Like `combine`, for columns of any values. A missing value counts as one more value.

    >>> group_codes([pd.Series(["a", None, "a", None]), np.array([1, 2, 1, 3])], 4).tolist()
    [0, 1, 0, 2]
    """
    return combine((pd.factorize(column)[0] + 1 for column in columns), rows)
