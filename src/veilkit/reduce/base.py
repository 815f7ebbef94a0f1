"""What the reducers share as scikit-learn estimators."""

from typing import Any, ClassVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import assert_all_finite
from sklearn.utils.validation import check_is_fitted, validate_data

from veilkit.core.errors import MethodError
from veilkit.reduce.matrices import Array, Matrix

_LARGEST = 1e60
"""Classical scaling takes fourth powers, which must not overflow."""


class Reducer(BaseEstimator):  # type: ignore[misc]
    takes_sparse: ClassVar[bool] = True
    needs_target: ClassVar[bool] = False
    stored: ClassVar[tuple[str, ...]] = ()
    """The fitted attributes that `transform` needs. They are part of the saved format: never rename one."""

    def describe(self) -> str:
        """What `fit` chose and found, in one line."""
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.takes_sparse
        tags.target_tags.required = self.needs_target
        return tags

    def _training_rows(self, X: Any, least: int = 2) -> Matrix:
        return self._numbers(X, reset=True, ensure_min_samples=least, ensure_all_finite=False)

    def _new_rows(self, X: Any) -> Matrix:
        check_is_fitted(self)
        return self._numbers(X, reset=False)

    def _numbers(self, X: Any, **checks: Any) -> Matrix:
        X = validate_data(self, X, accept_sparse=self.takes_sparse and "csr", dtype=np.float64, **checks)
        values = X.data if sparse.issparse(X) else X.ravel("K")
        # The sum of squares shows gaps, infinities and huge numbers in one pass.
        if not np.vdot(values, values) <= _LARGEST**2:
            assert_all_finite(X, estimator_name=type(self).__name__, input_name="X")
            if abs(values).max() > _LARGEST:
                raise MethodError(f"a number is beyond ±{_LARGEST:g}; rescale its attribute")
        return sparse.csr_array(X) if sparse.issparse(X) else X

    def _input_names(self, input_features: Any = None) -> Array:
        return np.asarray(OneToOneFeatureMixin.get_feature_names_out(self, input_features))


class Projection(TransformerMixin, Reducer):  # type: ignore[misc]
    """Makes new columns, which are named after the method: pca1, pca2, ..."""

    n_components_: int

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        self._input_names(input_features)
        method = type(self).__name__.lower()
        return np.array([f"{method}{number + 1}" for number in range(self.n_components_)], dtype=object)
