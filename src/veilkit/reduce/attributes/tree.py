"""Attribute selection by decision-tree induction."""

from typing import Any, Self

import numpy as np
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from veilkit.core.checks import between, whole
from veilkit.reduce.attributes.rules import Rule, tree_rules
from veilkit.reduce.attributes.selector import Selector, holds_classes

# Any attribute at all can split off one odd row, so leaves hold several where the table can afford it.
_LEAF_ROWS, _ROWS_PER_LEAF_ROW = 10, 30
_DEFAULT_GAINS = 0.002, 0.03


class TreeSelection(Selector):
    """Keeps the attributes that a pruned tree asks about, or the `n_features` most important to it.

    A split stays if it removes at least the share `min_gain` of the target's entropy or variance. By default
    it must earn the bits that name it among all possible splits, so larger tables get finer trees.
    """

    def __init__(
        self, n_features: int | None = None, *, min_gain: float | None = None, random_state: Any = 0
    ):
        self.n_features = n_features
        self.min_gain = min_gain
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X, y = self._labelled_rows(X, y)
        if holds_classes(y):
            tree = DecisionTreeClassifier(criterion="entropy")
            impurity = entropy(np.unique(y, return_counts=True)[1], base=2)
        else:
            tree, impurity = DecisionTreeRegressor(), y.var()
        # Pruning afterwards keeps attributes that matter only together, which stopping early would lose.
        cost = float(np.clip(np.log2(len(y) * X.shape[1]) / len(y), *_DEFAULT_GAINS))
        alpha = impurity * (cost if self.min_gain is None else between("min_gain", self.min_gain))
        leaf = int(np.clip(len(y) // _ROWS_PER_LEAF_ROW, 1, _LEAF_ROWS))
        tree.set_params(ccp_alpha=alpha, min_samples_leaf=leaf, random_state=self.random_state)
        self.tree_ = tree.fit(X, y)
        self.importances_ = self.tree_.feature_importances_
        self.support_ = self.importances_ > 0
        if self.n_features is not None:
            ranks = np.argsort(np.argsort(-self.importances_, kind="stable"))
            self.support_ = ranks < whole("n_features", self.n_features, 1, X.shape[1])
        return self

    def rules(self) -> list[Rule]:
        return tree_rules(self.tree_, self._input_names().tolist())
