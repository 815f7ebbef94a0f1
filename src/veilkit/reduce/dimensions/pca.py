"""Principal component analysis, by scikit-learn's solvers."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn import config_context, decomposition
from sklearn.utils.validation import check_array, check_is_fitted

from veilkit.core.checks import is_share, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection
from veilkit.reduce.matrices import Array, Matrix, dense, divided, moments, projected

_SMALL_SIDE = 1000
_FIRST_TRY = 32
_ROUNDING = 1e-12
_SAMPLE_ROWS = 256
_NEAR_ORIGIN = 100
"""In standard deviations. Leaving a column this far from 0 uncentred costs four of sixteen digits."""


class PCA(Projection):
    """Keeps `n_components` axes: a count, a share of the variance such as 0.8, "mle", or None for all.

    "mle" estimates the count by Minka's method. `whiten` gives each new column a variance of 1.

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
        self,
        n_components: float | str | None = None,
        *,
        standardize: bool = False,
        whiten: bool = False,
        random_state: Any = 0,
    ):
        self.n_components = n_components
        self.standardize = standardize
        self.whiten = whiten
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        return self._fit(self._training_rows(X))

    def fit_transform(self, X: Any, y: Any = None) -> Array:
        X = self._training_rows(X)
        return self._fit(X)._project(X)

    def transform(self, X: Any) -> Array:
        return self._project(self._new_rows(X))

    def inverse_transform(self, X: Any) -> Array:
        check_is_fitted(self)
        return np.asarray(check_array(X) * self._axis_scales() @ self.components_ * self.scale_ + self.mean_)

    def describe(self) -> str:
        share = self.explained_variance_ratio_.sum()
        kept = f"{self.n_components_:,} of {self.n_features_in_:,} dimensions"
        return f"exact; {kept}, {share:.1%} of the variance"

    def _fit(self, X: Matrix) -> Self:
        count = self._checked_count(*X.shape)
        self.scale_ = np.ones(X.shape[1])
        if self.standardize or not _is_near_origin(X):
            self.mean_, spread = moments(X)
            if not spread.any():
                count = count if isinstance(count, int) else 1
                return self._keep(np.eye(count, X.shape[1]), np.zeros(count), np.zeros(count))
            X = X if sparse.issparse(X) else X - self.mean_
            if self.standardize:
                self.scale_ = np.where(spread > 0, spread, 1.0)
                X = divided(X, self.scale_)
            fitted, count = self._solve(X, count)
        else:
            fitted, count = self._solve(X, count)
            self.mean_ = fitted.mean_
        variances, shares = fitted.explained_variance_, fitted.explained_variance_ratio_
        return self._keep(fitted.components_[:count], variances[:count], shares[:count])

    def _keep(self, axes: Array, variances: Array, shares: Array) -> Self:
        self.n_components_, self.components_ = len(axes), axes
        self.explained_variance_, self.explained_variance_ratio_ = variances, shares
        return self

    def _checked_count(self, rows: int, columns: int) -> Any:
        count: Any = self.n_components
        if count == "mle":
            if rows < columns:
                raise MethodError('n_components="mle" needs at least as many rows as columns')
            return count if columns > 1 else 1
        most = min(rows, columns)
        if is_share(count):
            return float(count)
        return most if count is None else whole("n_components", count, 1, most)

    def _solve(self, X: Matrix, count: Any) -> tuple[Any, int]:
        """A fitted scikit-learn PCA, and how many of its axes to keep."""
        if not isinstance(count, float):
            fitted = self._fitted(X, count)
            return fitted, fitted.n_components_
        # scikit-learn finds a share only among all the axes, which a wide sparse matrix has no room for.
        share, most = count * (1 - _ROUNDING), min(X.shape)
        count = most if _is_narrow(X) else min(most, _FIRST_TRY)
        while True:
            fitted = self._fitted(X, count)
            shares = fitted.explained_variance_ratio_
            enough = int(np.searchsorted(np.cumsum(shares), share)) + 1
            if enough <= count or count == most:
                return fitted, enough
            # Later axes hold no more than the last one, so at least this many are missing.
            missing = (share - shares.sum()) / max(shares[-1], _ROUNDING)
            count = min(most, 2 * (count + int(missing)))

    def _fitted(self, X: Matrix, count: int | str) -> Any:
        """Only exact solvers are used: scikit-learn's own choice may be the randomized one."""
        if _is_narrow(X):
            solver = "covariance_eigh"
        elif isinstance(count, int) and count * (2 if sparse.issparse(X) else 4) < min(X.shape):
            solver = "arpack"
        else:
            solver, X = "full", dense(X)  # the result is about as large as this
        with config_context(assume_finite=True):
            return decomposition.PCA(count, svd_solver=solver, random_state=self.random_state).fit(X)

    def _project(self, X: Matrix) -> Array:
        weights = (self.components_ / self.scale_).T / self._axis_scales()
        if not _is_near_origin(X):
            return projected(X, self.mean_, weights)
        # With the few axes as rows, the product and the subtraction both run along the long side.
        scores: Array = weights.T @ X.T
        scores -= (self.mean_ @ weights)[:, None]
        return scores.T

    def _axis_scales(self) -> Array:
        """Whitening leaves out axes without variance, as it would only magnify their rounding errors."""
        variances = self.explained_variance_
        rounding = variances[0] * len(self.mean_) * np.finfo(float).eps
        return np.sqrt(np.where(self.whiten & (variances > rounding), variances, 1.0))


def _is_near_origin(X: Matrix) -> bool:
    """True if a dense matrix needs no centred copy.

    scikit-learn centres after multiplying, which is fast, but loses columns far from 0, such as timestamps.
    """
    if sparse.issparse(X):
        return False
    sample = X[:: max(1, len(X) // _SAMPLE_ROWS)]
    spread = sample.std(axis=0)
    return bool(spread.any() and (abs(sample.mean(axis=0)) <= _NEAR_ORIGIN * spread).all())


def _is_narrow(X: Matrix) -> bool:
    return bool(X.shape[1] <= min(_SMALL_SIDE, 4 * X.shape[0]))
