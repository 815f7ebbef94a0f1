"""What the methods that choose among the columns share."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import is_classifier
from sklearn.feature_selection import SelectorMixin
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import get_scorer_names
from sklearn.model_selection import check_cv
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from veilkit.core.checks import one_of, whole
from veilkit.core.errors import MethodError
from veilkit.core.wording import first_few
from veilkit.reduce.base import Reducer
from veilkit.reduce.matrices import Array, Matrix

MOST_CLASSES = 20
_NAMES_SHOWN = 12


class Selector(SelectorMixin, Reducer):  # type: ignore[misc]
    needs_target = True
    stored = ("support_",)
    support_: Array

    def describe(self) -> str:
        kept = self.get_feature_names_out()
        names = first_few(kept, _NAMES_SHOWN)
        return f"kept {len(kept):,} of {self.n_features_in_:,} attributes: {names or 'none'}"

    def _get_support_mask(self) -> Array:
        check_is_fitted(self)
        return self.support_

    def _labelled_rows(self, X: Any, y: Any) -> tuple[Matrix, Array]:
        return self._training_rows(X), target_of(X, y)


def target_of(X: Any, y: Any) -> Array:
    if y is None:
        raise MethodError("this method requires y to be passed, but the target y is None")
    target = pd.Series(column_or_1d(np.asarray(y), warn=True)).infer_objects()
    check_consistent_length(X, target)
    if target.isna().any() or target.isin([np.inf, -np.inf]).any():
        raise MethodError("the target holds a missing or infinite value")
    return np.asarray(target)


def holds_classes(target: Array, most: int = MOST_CLASSES) -> bool:
    """Anything but numbers does, and so do whole numbers that repeat, if there are few enough."""
    if target.dtype.kind not in "iuf":
        return True
    values = np.unique(target)
    return len(values) <= min(most, max(2, len(target) / 2)) and bool((values % 1 == 0).all())


def judge(estimator: Any, X: Matrix, target: Array) -> Any:
    """The model whose cross-validated score says how good a subset is."""
    if estimator is not None:
        return estimator
    model = LogisticRegression(max_iter=1000) if holds_classes(target) else Ridge()
    return make_pipeline(StandardScaler(with_mean=not sparse.issparse(X)), model)


def folds_of(cv: Any, model: Any, X: Matrix, target: Array) -> list[tuple[Array, Array]]:
    """Every subset is judged on the same folds."""
    if isinstance(cv, int | float | str):
        if is_classifier(model):
            check_classes(target, whole("cv", cv, 2))
        elif len(target) < 2 * whole("cv", cv, 2):
            raise MethodError(f"{cv} folds need {2 * cv} rows or more")
    return list(check_cv(cv, target, classifier=is_classifier(model)).split(X, target))


def checked_scoring(scoring: Any) -> Any:
    return scoring if scoring is None or callable(scoring) else one_of("scoring", scoring, get_scorer_names())


def check_classes(target: Array, folds: int) -> None:
    sizes = np.sort(np.unique(target, return_counts=True)[1])
    if len(sizes) < 2:
        raise MethodError("the label has only one class")
    if sizes[-2] < folds:
        raise MethodError(
            f"{folds} folds need two classes of {folds} rows; the second largest has {sizes[-2]}"
        )
