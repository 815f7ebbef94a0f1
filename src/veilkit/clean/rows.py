"""Steps that drop rows. They are no transformers, since a Pipeline would leave `y` longer than `X`."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.base import TableEstimator
from veilkit.clean.columns import Columns, Mask
from veilkit.core.errors import MethodError
from veilkit.formats.libraries import library_of


class RowFilter(TableEstimator):
    def keeps(self, X: Any) -> Mask:
        """For each row, whether it stays."""
        return self._keeps(self._frame(X))

    def filter(self, X: Any, y: Any = None) -> Any:
        """The rows that stay; given `y`, a pair of both."""
        return _kept(X, y, self.keeps(X))

    def fit_filter(self, X: Any, y: Any = None) -> Any:
        frame = self._start(X)
        self._learn(frame, y)
        return _kept(X, y, self._keeps(frame))

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        return list(frame.columns)

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        """Most filters learn only which columns there are."""

    def _keeps(self, frame: pd.DataFrame) -> Mask:
        raise NotImplementedError


class DropMissing(RowFilter):
    """Drop the rows that have more than `allowed` gaps in `columns`."""

    def __init__(self, columns: Columns = None, *, allowed: int = 0) -> None:
        self.columns, self.allowed = columns, allowed

    def _keeps(self, frame: pd.DataFrame) -> Mask:
        gaps = (frame if self.columns is None else frame[self.columns_]).isna().to_numpy()
        return np.asarray(gaps.sum(axis=1) <= self.allowed if self.allowed else ~gaps.any(axis=1))


def _kept(X: Any, y: Any, keep: Mask) -> Any:
    if y is not None and len(y) != len(keep):
        raise MethodError(f"y has {len(y)} rows where X has {len(keep)}")
    return _rows(X, keep) if y is None else (_rows(X, keep), _rows(y, keep))


def _rows(data: Any, keep: Mask) -> Any:
    if library_of(data) in ("polars", "pyarrow"):
        return data.filter(keep)
    if isinstance(data, list):
        return [row for row, stays in zip(data, keep, strict=True) if stays]
    return data[keep] if library_of(data) else np.asarray(data)[keep]
