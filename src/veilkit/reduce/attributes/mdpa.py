"""ε-MDPA: remove multicollinearity, but only where there is some."""

from typing import Any, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from veilkit.core.checks import between, positive
from veilkit.core.errors import MethodError
from veilkit.reduce.base import Projection
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, moments, projected

_ROUNDING = 1e-12


class MDPA(Projection):
    """Leaves the data as it is unless its correlation matrix has λ1 / λq above 1 / `epsilon`.

    Then it gives the fewest standardised principal components that hold the share `threshold`.
    """

    takes_sparse = False
    stored = ("n_components_", "collinear_", "centre_", "weights_", "eigenvalues_")

    def __init__(self, epsilon: float = 0.01, *, threshold: float = 0.9):
        self.epsilon = epsilon
        self.threshold = threshold

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X)
        width = X.shape[1]
        epsilon = between("epsilon", positive("epsilon", self.epsilon), 0, 0.1)
        threshold = between("threshold", self.threshold)
        if len(constant := self._input_names()[moments(X)[1] == 0]):
            raise MethodError(f"constant attributes have no correlation; drop {', '.join(constant)}")
        pca = PCA(standardize=True).fit(X)
        self.eigenvalues_ = np.pad(pca.explained_variance_, (0, width - pca.n_components_))
        largest, smallest = self.eigenvalues_[[0, -1]]
        self.condition_ = float(largest / smallest) if smallest > largest * _ROUNDING else np.inf
        self.collinear_ = self.condition_ > 1 / epsilon
        if self.collinear_:
            count = np.searchsorted(np.cumsum(pca.explained_variance_ratio_), threshold - _ROUNDING) + 1
            self.centre_, self.weights_ = pca.mean_, (pca.components_[:count] / pca.scale_).T
        else:
            self.centre_, self.weights_ = np.zeros(width), np.eye(width)
        self.n_components_ = self.weights_.shape[1]
        return self

    def transform(self, X: Any) -> Array:
        return projected(self._new_rows(X), self.centre_, self.weights_)

    def restate(self, model: Any) -> tuple[Array, Any]:
        """A linear model of the scores, as coefficients and intercept in the original variables."""
        check_is_fitted(self)
        coefficients = np.asarray(model.coef_) @ self.weights_.T
        return coefficients, model.intercept_ - coefficients @ self.centre_

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        names = self._input_names(input_features)
        return super().get_feature_names_out() if self.collinear_ else names

    def describe(self) -> str:
        finding = f"eigenvalue ratio {self.condition_:,.1f} against a limit of {1 / self.epsilon:,g}"
        if not self.collinear_:
            return f"{finding}; not collinear, so left unchanged"
        share = self.eigenvalues_[: self.n_components_].sum() / self.n_features_in_
        kept = f"{self.n_components_:,} of {self.n_features_in_:,} dimensions"
        return f"{finding}; {kept}, {share:.1%} of the variance"
