"""If-then rules that a person can read and a program can apply."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from veilkit.core.wording import counted
from veilkit.reduce.matrices import Array

_LEAF = -1
_TESTS = {"=": operator.eq, "<=": operator.le, ">": operator.gt}


class Condition(NamedTuple):
    attribute: str
    test: str
    value: Any

    def __str__(self) -> str:
        if pd.isna(self.value):
            return f"{self.attribute} is missing"
        value = f"{self.value:.7g}" if self.test != "=" else self.value
        return f"{self.attribute} {self.test} {value}"

    def holds(self, table: pd.DataFrame) -> Array:
        column = table[self.attribute]
        truth = column.isna() if pd.isna(self.value) else _TESTS[self.test](column, self.value)
        return np.asarray(truth.fillna(False), dtype=bool)


class Rule(NamedTuple):
    """
    >>> print(Rule((Condition("wind", "=", "weak"), Condition("heat", ">", 20.5)), "play", 3))
    if wind = weak and heat > 20.5 then play (3 rows)
    """

    conditions: tuple[Condition, ...]
    outcome: Any
    support: int
    """How many training rows it covers."""

    def __str__(self) -> str:
        opening = f"if {' and '.join(map(str, self.conditions))} then" if self.conditions else "always"
        return f"{opening} {self.outcome} ({counted(self.support, 'row')})"

    def matches(self, table: pd.DataFrame) -> Array:
        matched = np.ones(len(table), dtype=bool)
        for condition in self.conditions:
            matched &= condition.holds(table)
        return matched


def outcomes(rules: Sequence[Rule], table: pd.DataFrame) -> Array:
    """By the first rule that matches each row; None where none does."""
    found = np.full(len(table), None, dtype=object)
    for rule in reversed(rules):
        found[rule.matches(table)] = rule.outcome
    return found


def tree_rules(model: Any, names: Sequence[str]) -> list[Rule]:
    """One rule for each leaf of a fitted scikit-learn tree, with only the tightest bounds on its path."""
    tree = model.tree_

    def walk(node: int, bounds: dict[tuple[str, str], float]) -> Iterator[Rule]:
        if tree.children_left[node] == _LEAF:
            value = tree.value[node, 0]
            outcome = model.classes_.tolist()[value.argmax()] if hasattr(model, "classes_") else value.item()
            ordered = sorted(bounds, key=lambda key: (names.index(key[0]), key[1] == "<="))
            conditions = tuple(Condition(*key, bounds[key]) for key in ordered)
            yield Rule(conditions, outcome, int(tree.n_node_samples[node]))
            return
        for test, child in ("<=", tree.children_left[node]), (">", tree.children_right[node]):
            yield from walk(child, bounds | {(names[tree.feature[node]], test): float(tree.threshold[node])})

    return list(walk(0, {}))
