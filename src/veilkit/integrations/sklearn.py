"""Masking as a step of a scikit-learn `Pipeline`."""

from collections.abc import Sequence
from typing import Any, Self

from veilkit.core.extras import require

require("analysis", needed_by="MaskingTransformer")

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from veilkit.formats.libraries import library_of
from veilkit.masking.defaults import default_veil
from veilkit.masking.veil import Veil


class MaskingTransformer(OneToOneFeatureMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Masks a table, or a column of texts. `fit` classifies the columns, and keeps none of their values.

    >>> MaskingTransformer(Veil(ner=False)).fit_transform(["call 13800138000 today", "no answer"])
    ['call <PHONE> today', 'no answer']
    """

    def __init__(self, veil: Veil | None = None) -> None:
        self.veil = veil

    def fit(self, X: Any, y: object = None) -> Self:
        if _is_rows(X):
            X = pd.DataFrame(X).to_numpy()
        table = self._table(X, reset=True)
        if len(table) == 0:
            raise ValueError("there are no rows to classify the columns by")
        self._takes_arrays = _is_array(X)
        self.table_veil_ = (self.veil or default_veil()).for_table(table)
        self._names_in, self._names_out = _names(table), _names(self.table_veil_.mask(table[:0]))
        return self

    def transform(self, X: Any) -> Any:
        check_is_fitted(self)
        if self._takes_arrays and _is_rows(X):
            X = pd.DataFrame(X).to_numpy()
        elif self._takes_arrays and library_of(X) and len(getattr(X, "shape", ())) == 2:
            X = np.asarray(X)
        masked = self.table_veil_.mask(self._table(X, reset=False))
        return masked.to_numpy() if _is_array(X) else masked

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> NDArray[np.object_]:
        """The names of the input's columns, less those that the policy drops."""
        names: NDArray[np.object_] = super().get_feature_names_out(input_features)
        given = dict(zip(self._names_in, names, strict=True))
        return np.array([given.get(name, name) for name in self._names_out], object)

    def _table(self, X: Any, reset: bool) -> Any:
        if _is_array(X):
            is_table = not reset and hasattr(self, "n_features_in_")
            X = check_array(X, dtype=None, ensure_all_finite=False, ensure_2d=is_table, input_name="X")
        if len(getattr(X, "shape", ())) == 2:
            validate_data(self, X, reset=reset, skip_check_array=True)
        if not isinstance(X, np.ndarray):
            return X
        if X.ndim == 1:
            return pd.Series(X)
        # What `fit` learnt of each column is kept under its name.
        return pd.DataFrame(X).add_prefix("x") if reset else pd.DataFrame(X, columns=self._names_in or None)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.allow_nan = tags.input_tags.one_d_array = True
        return tags


def _is_array(X: Any) -> bool:
    return library_of(X) is None and (hasattr(X, "__array__") or sparse.issparse(X))


def _is_rows(X: Any) -> bool:
    """True for a list of lists of one length, which scikit-learn treats as an array."""
    return isinstance(X, list) and all(isinstance(row, list) for row in X) and len(set(map(len, X))) == 1


def _names(table: Any) -> list[Any]:
    return list(getattr(table, "column_names", getattr(table, "columns", ())))
