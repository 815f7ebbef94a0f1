"""Principal component analysis."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn import decomposition
from sklearn.utils.validation import check_array, check_is_fitted

from veilkit.core.checks import is_share, whole
from veilkit.reduce.base import Projection
from veilkit.reduce.matrices import Array, Matrix, dense, divided, moments, projected

_SMALL_SIDE = 1000
_FIRST_TRY = 32
_ROUNDING = 1e-12


class PCA(Projection):
    """Keeps `n_components` axes: a count, a share of the variance such as 0.8, or None for all.

    >>> pca = PCA(0.8).fit([[1, 2], [2, 4], [3, 6.5]])
    >>> pca.describe()
    'exact; 1 of 2 dimensions, 99.9% of the variance'
    """

    stored = (
        "n_components_",
        "mean_",
        "scale_",
        "components_",
        "explained_variance_",
        "explained_variance_ratio_",
    )

    def __init__(
        self, n_components: float | None = None, *, standardize: bool = False, random_state: Any = 0
    ):
        self.n_components = n_components
        self.standardize = standardize
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        return self._fit(self._training_rows(X))

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        X = self._training_rows(X)
        return self._fit(X)._project(X)

    def _fit(self, X: Matrix) -> Self:
        self.mean_, spread = moments(X)
        self.scale_ = np.where(spread > 0, spread, 1.0) if self.standardize else np.ones(X.shape[1])
        total = float(np.sum((spread / self.scale_) ** 2))
        # scikit-learn centres after multiplying, which loses columns far from 0, such as timestamps.
        X = X if sparse.issparse(X) else X - self.mean_
        X = divided(X, self.scale_) if self.standardize else X
        most = min(X.shape)
        count = most if self.n_components is None else self.n_components
        if is_share(count):
            axes, variances = self._axes_holding(X, count * total * (1 - _ROUNDING))
        else:
            count = whole("n_components", count, 1, most)
            axes, variances = self._axes(X, count) if total else (np.eye(count, X.shape[1]), np.zeros(count))
        self.n_components_, self.components_, self.explained_variance_ = len(axes), axes, variances
        self.explained_variance_ratio_ = variances / (total or 1)
        return self

    def transform(self, X: Any) -> Array:
        return self._project(self._new_rows(X))

    def _project(self, X: Matrix) -> Array:
        return projected(X, self.mean_, (self.components_ / self.scale_).T)

    def inverse_transform(self, X: Any) -> Array:
        check_is_fitted(self)
        return np.asarray(check_array(X) @ self.components_ * self.scale_ + self.mean_)

    def describe(self) -> str:
        share = self.explained_variance_ratio_.sum()
        kept = f"{self.n_components_:,} of {self.n_features_in_:,} dimensions"
        return f"exact; {kept}, {share:.1%} of the variance"

    def _axes_holding(self, X: Matrix, variance: float) -> tuple[Array, Array]:
        if not variance:
            return np.eye(1, X.shape[1]), np.zeros(1)
        most = min(X.shape)
        count = most if _is_narrow(X) else min(most, _FIRST_TRY)
        while True:
            axes, variances = self._axes(X, count)
            enough = int(np.searchsorted(np.cumsum(variances), variance)) + 1
            if enough <= count or count == most:
                return axes[:enough], variances[:enough]
            # Later axes hold no more than the last one, so at least this many are missing.
            missing = (variance - variances.sum()) / max(variances[-1], variance * _ROUNDING)
            count = min(most, 2 * (count + int(missing)))

    def _axes(self, X: Matrix, count: int) -> tuple[Array, Array]:
        if _is_narrow(X):
            solver = "covariance_eigh"
        elif 4 * count < min(X.shape) or (sparse.issparse(X) and 2 * count < min(X.shape)):
            solver = "arpack"
        else:
            solver, X = "full", dense(X)  # the result is about as large as this
        fitted = decomposition.PCA(count, svd_solver=solver, random_state=self.random_state).fit(X)
        return fitted.components_, fitted.explained_variance_


def _is_narrow(X: Matrix) -> bool:
    return bool(X.shape[1] <= min(_SMALL_SIDE, 4 * X.shape[0]))
