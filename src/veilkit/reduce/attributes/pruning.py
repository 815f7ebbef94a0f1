"""Attribute selection by pruning a neural network."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from veilkit.core.checks import between, one_of, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes.extraction import Explanation, by_black_box, by_decomposition
from veilkit.reduce.attributes.network import Network
from veilkit.reduce.attributes.selector import Selector, holds_classes
from veilkit.reduce.matrices import Array, moments

ROUTES = ("decomposition", "black-box")
_FIRST_CUT = 0.25
_SINGLE_TRIES = 5
_HELD_OUT = 0.25


class NeuralPruning(Selector):
    """Cuts the weakest links and retrains, while held-out accuracy stays within `tolerance` of its best.

    Attributes that are left without a link are dropped. At most `max_rows` rows are used.
    """

    takes_sparse = False

    def __init__(
        self,
        hidden: int = 8,
        *,
        tolerance: float = 0.02,
        decay: float = 1e-3,
        max_rows: int = 10_000,
        random_state: Any = 0,
    ):
        self.hidden = hidden
        self.tolerance = tolerance
        self.decay = decay
        self.max_rows = max_rows
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X, y = self._labelled_rows(X, y)
        if not holds_classes(y, len(y)):
            raise MethodError("the target must hold classes, not continuous numbers")
        random = check_random_state(self.random_state)
        self.classes_, codes = np.unique(y, return_inverse=True)
        used = random.permutation(len(X))[: whole("max_rows", self.max_rows, 10)]
        counts = np.unique(codes[used], return_counts=True)[1]
        strata = codes[used] if counts.min() * _HELD_OUT >= 1 else None
        train, test = train_test_split(used, test_size=_HELD_OUT, stratify=strata, random_state=random)
        mean, spread = moments(X[train])
        spread[spread == 0] = np.inf
        start = Network.random(X.shape[1], whole("hidden", self.hidden), len(self.classes_), random)
        known, unseen = (X[train] - mean) / spread, (X[test] - mean) / spread
        scaled = self._pruned(start, known, unseen, codes[train], codes[test])
        inner = scaled.inner / spread[:, None]
        self.network_ = scaled._replace(inner=inner, inner_bias=scaled.inner_bias - mean @ inner)
        self.support_ = np.asarray(inner.any(axis=1))
        self.links_before_, self.links_ = start.links(), self.network_.links()
        self.accuracy_ = float(np.mean(self.network_.predict(X[test]) == codes[test]))
        self._train, self._test, self._truth = X[train], X[test], y[test]
        return self

    def predict(self, X: Any) -> Array:
        X = self._new_rows(X)
        return np.asarray(self.classes_[self.network_.predict(X)])

    def explain(self, route: str = "decomposition") -> Explanation:
        """Rules from the network's units or, by the route "black-box", from its answers alone."""
        check_is_fitted(self)
        train, test = (pd.DataFrame(rows, columns=self._input_names()) for rows in (self._train, self._test))
        if one_of("route", route, ROUTES) == "black-box" and self.support_.any():
            found = by_black_box(
                train.loc[:, self.support_], self.classes_[self.network_.predict(self._train)]
            )
        else:
            found = by_decomposition(train, self.network_, self.classes_)
        said, answers = found.predict(test), self.classes_[self.network_.predict(self._test)]
        return found._replace(
            fidelity=float(np.mean(said == answers)), accuracy=float(np.mean(said == self._truth))
        )

    def describe(self) -> str:
        links = f"{self.links_:,} of {self.links_before_:,} links"
        return f"{super().describe()}; {links}; held-out accuracy {self.accuracy_:.1%}"

    def _pruned(self, network: Network, train: Array, test: Array, taught: Array, truth: Array) -> Network:
        decay, tolerance = between("decay", self.decay), between("tolerance", self.tolerance)
        network = network.trained(train, taught, decay)
        best, share, spared = np.mean(network.predict(test) == truth), _FIRST_CUT, 0
        while spared < min(_SINGLE_TRIES, network.links()):
            count = max(1, int(network.links() * share))
            pruned = network.without(network.weakest_links()[spared : spared + count])
            trial = pruned.trained(train, taught, decay)
            accuracy = np.mean(trial.predict(test) == truth)
            if accuracy >= best - tolerance:
                network, best, spared = trial, max(best, accuracy), 0
            elif count > 1:
                share /= 2
            else:
                spared += 1
        return network
