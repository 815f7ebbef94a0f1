"""Forward selection and backward elimination."""

from typing import Any, ClassVar, Self

import numpy as np
from sklearn.feature_selection import SequentialFeatureSelector

from veilkit.core.checks import between, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes.selector import Selector, checked_scoring, folds_of, judge


class _Stepwise(Selector):
    _direction: ClassVar[str]

    def __init__(
        self,
        n_features: int | None = None,
        *,
        estimator: Any = None,
        tolerance: float = 0.005,
        cv: Any = 5,
        scoring: Any = None,
        max_subsets: int = 10_000,
    ):
        self.n_features = n_features
        self.estimator = estimator
        self.tolerance = tolerance
        self.cv = cv
        self.scoring = scoring
        self.max_subsets = max_subsets

    def fit(self, X: Any, y: Any = None) -> Self:
        X, y = self._labelled_rows(X, y)
        width, forward = X.shape[1], self._direction == "forward"
        wanted = None if self.n_features is None else whole("n_features", self.n_features, 1, width)
        tolerance = between("tolerance", self.tolerance)
        self.support_ = np.ones(width, dtype=bool)
        if width in (1, wanted):
            return self
        steps = (wanted or 1) if forward else width - (wanted or 1)
        subsets = sum(range(width - steps + 1, width + 1))
        if subsets > whole("max_subsets", self.max_subsets):
            raise MethodError(
                f"this would cross-validate {subsets:,} subsets of {width:,} attributes; "
                "select by a tree or by genetic search, or raise max_subsets"
            )
        model = judge(self.estimator, X, y)
        search = SequentialFeatureSelector(
            model,
            n_features_to_select=wanted or "auto",
            tol=tolerance if forward else -tolerance,
            direction=self._direction,
            scoring=checked_scoring(self.scoring),
            cv=folds_of(self.cv, model, X, y),
        )
        self.support_ = search.fit(X, y).get_support()
        return self


class ForwardSelection(_Stepwise):
    """Adds the best attribute until there are `n_features`, or until it gains less than `tolerance`."""

    _direction = "forward"


class BackwardElimination(_Stepwise):
    """Drops the worst attribute until there are `n_features`, or until it costs more than `tolerance`."""

    _direction = "backward"
