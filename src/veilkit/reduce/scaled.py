"""A reducer together with the scaling of its input, so that the two are fitted and saved as one."""

from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import TransformerMixin, clone

from veilkit.core.checks import one_of
from veilkit.reduce.base import Reducer
from veilkit.reduce.matrices import Array, Matrix, dense, divided, moments

SCALES = ("none", "minmax", "zscore")


class Scaled(TransformerMixin, Reducer):  # type: ignore[misc]
    """Scales each attribute by "minmax" or "zscore", then applies `reducer`.

    Sparse rows are divided but not shifted, which would fill them. No distance changes by that.
    """

    stored = ("offset_", "scale_", "reducer_")

    def __init__(self, reducer: Any, scale: str = "zscore"):
        self.reducer = reducer
        self.scale = scale

    def fit(self, X: Any, y: Any = None) -> Self:
        self.reducer_ = clone(self.reducer).fit(self._fit_scaling(X), y)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        self.reducer_ = clone(self.reducer)
        return self.reducer_.fit_transform(self._fit_scaling(X), y)

    def transform(self, X: Any) -> Matrix:
        scaled = self._scaled(self._new_rows(X))
        return self.reducer_.transform(scaled)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        names = self._input_names(input_features)
        return np.asarray(self.reducer_.get_feature_names_out(names))

    def describe(self) -> str:
        return str(self.reducer_.describe())

    def _fit_scaling(self, X: Any) -> Any:
        X = self._training_rows(X)
        offset, spread = np.zeros(X.shape[1]), np.ones(X.shape[1])
        if one_of("scale", self.scale, SCALES) == "zscore":
            offset, spread = moments(X)
        elif self.scale == "minmax":
            offset = dense(X.min(axis=0)).ravel()
            spread = dense(X.max(axis=0)).ravel() - offset
        self.offset_, self.scale_ = offset * (not sparse.issparse(X)), np.where(spread > 0, spread, 1)
        return self._scaled(X)

    def _scaled(self, X: Matrix) -> Any:
        names = getattr(self, "feature_names_in_", None)
        if sparse.issparse(X) and not self.offset_.any():
            return divided(X, self.scale_)
        scaled = (dense(X) - self.offset_) / self.scale_
        return scaled if names is None else pd.DataFrame(scaled, columns=names, copy=False)
