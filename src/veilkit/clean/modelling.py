"""Fill gaps with predictions from the other columns, once or several times over."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.experimental import enable_iterative_imputer  # noqa: F401
from sklearn.impute import IterativeImputer
from sklearn.utils import check_random_state

from veilkit.clean.base import Outputs
from veilkit.clean.columns import Columns, Floats, is_date, level_codes, put
from veilkit.clean.design import Design
from veilkit.clean.imputing import BaseImputer, Imputer
from veilkit.core.checks import whole


class ModelImputer(BaseImputer):
    """Predict numbers by scikit-learn's chained equations, and then categories by a classifier.

    The defaults are Bayesian ridge regression and linear discriminant analysis, fitted on at most
    `max_rows` rows. With `draw`, values are drawn from the predicted distribution. What no model
    can predict, such as dates and names, gets the median or mode; with `draw`, a random donor's value.
    """

    def __init__(
        self,
        columns: Columns = None,
        *,
        regressor: Any = None,
        classifier: Any = None,
        draw: bool = False,
        rounds: int = 10,
        max_rows: int = 50_000,
        random_state: Any = 0,
    ) -> None:
        self.columns, self.regressor, self.classifier, self.draw = columns, regressor, classifier, draw
        self.rounds, self.max_rows, self.random_state = rounds, max_rows, random_state

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        whole("rounds", self.rounds)
        whole("max_rows", self.max_rows)
        random = check_random_state(self.random_state)
        self._seed = random.randint(2**31)
        sample = frame.sample(self.max_rows, random_state=random) if len(frame) > self.max_rows else frame
        design = self._design = Design(sample)
        self._chain: Any = None
        self._classifiers: dict[Hashable, Any] = {}
        self._numbers = [name for name in self.columns_ if name in design.scales and not is_date(frame[name])]
        points = self._points(sample)
        if design.scales:
            self._chain = IterativeImputer(
                self.regressor,
                sample_posterior=self.draw,
                max_iter=self.rounds,
                skip_complete=True,
                random_state=self._seed,
            )
            # A row that lacks every number makes each get a model, while the 0/1 columns need none.
            blank = points[:1].copy()
            blank[:, [design.spans[name].start for name in design.scales]] = np.nan
            points = self._chain.fit_transform(np.vstack([points, blank]))[:-1]
        # Drawn values must also vary by what is uncertain about the classifier itself.
        rows = random.randint(len(sample), size=len(sample)) if self.draw else slice(None)
        for name in self.columns_:
            if name in design.levels:
                self._fit_classifier(name, sample[name].iloc[rows], points[rows])
        rest = [name for name in self.columns_ if name not in self._numbers and name not in self._classifiers]
        strategy = "random" if self.draw else "median"
        self._fallback = Imputer(strategy, rest, random_state=self._seed).fit(frame)

    def _fit_classifier(self, name: Hashable, column: pd.Series, points: Floats) -> None:
        codes = level_codes(column, self._design.levels[name])
        others = np.delete(points, self._design.spans[name], axis=1)[codes >= 0]
        if 1 < len(set(codes) - {-1}) < len(others) and others.size and np.ptp(others, axis=0).any():
            default = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.01)
            classifier = default if self.classifier is None else clone(self.classifier)
            self._classifiers[name] = classifier.fit(others, codes[codes >= 0])

    def _points(self, frame: pd.DataFrame) -> Floats:
        points = self._design.matrix(frame)
        for name in self._design.levels:
            np.nan_to_num(points[:, self._design.spans[name]], copy=False)
        return points

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        outputs = dict(self._fallback._apply(frame))
        gaps = frame[[*self._numbers, *self._classifiers]].isna()
        rows = gaps.to_numpy(bool).any(axis=1)
        if not rows.any():
            return outputs
        points, design = self._points(frame.iloc[np.flatnonzero(rows)]), self._design
        points = self._chain.transform(points) if self._chain else points
        random = np.random.default_rng(self._seed)
        for name, column in gaps.loc[:, gaps.any()].items():
            wanted = points[column.to_numpy()[rows]]
            if name in self._classifiers:
                classifier, others = self._classifiers[name], np.delete(wanted, design.spans[name], axis=1)
                if self.draw:
                    drawn = random.multinomial(1, classifier.predict_proba(others))
                    codes = classifier.classes_[drawn.argmax(axis=1)]
                else:
                    codes = classifier.predict(others)
                values: Any = design.levels[name][codes]
            else:
                mean, deviation = design.scales[name]
                values = mean + deviation * wanted[:, design.spans[name].start]
            outputs[name] = [put(frame[name], column.to_numpy(), values)]
        return outputs


def impute_multiple(table: Any, copies: int = 5, *, random_state: Any = 0, **options: Any) -> list[Any]:
    """Several completed copies, to analyse one by one and then `pool`. The options are `ModelImputer`'s."""
    whole("copies", copies, 2)
    seeds = check_random_state(random_state).randint(2**31, size=copies)
    return [ModelImputer(draw=True, random_state=seed, **options).fit_transform(table) for seed in seeds]
