"""Attribute selection by a genetic algorithm."""

from typing import Any, Self

import numpy as np
from scipy.stats import rankdata
from sklearn.model_selection import cross_val_score
from sklearn.utils import check_random_state

from veilkit.core.checks import between, whole
from veilkit.reduce.attributes.selector import Selector, checked_scoring, folds_of, judge
from veilkit.reduce.matrices import Array


class GeneticSelection(Selector):
    """Fitness is the cross-validated score, less `penalty` for each attribute.

    The search ends after `generations`, or after `patience` of them without a better subset.
    """

    def __init__(
        self,
        *,
        estimator: Any = None,
        population: int = 30,
        generations: int = 40,
        patience: int = 10,
        crossover: float = 0.8,
        crossover_points: int = 2,
        mutation: float = 0.3,
        penalty: float = 0.01,
        cv: Any = 5,
        scoring: Any = None,
        random_state: Any = 0,
    ):
        self.estimator = estimator
        self.population = population
        self.generations = generations
        self.patience = patience
        self.crossover = crossover
        self.crossover_points = crossover_points
        self.mutation = mutation
        self.penalty = penalty
        self.cv = cv
        self.scoring = scoring
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        X, y = self._labelled_rows(X, y)
        random, model = check_random_state(self.random_state), judge(self.estimator, X, y)
        folds = folds_of(self.cv, model, X, y)
        penalty, patience = between("penalty", self.penalty, 0, np.inf), whole("patience", self.patience)
        known: dict[bytes, float] = {}

        def fitness(subset: Array) -> float:
            key = subset.tobytes()
            if key not in known:
                scores = cross_val_score(
                    model, X[:, subset], y, cv=folds, scoring=checked_scoring(self.scoring)
                )
                known[key] = np.nan_to_num(scores.mean(), nan=-np.inf) - penalty * subset.sum()
            return known[key]

        # Subsets start at all sizes: a fair coin for each bit would give only half-full ones.
        size = whole("population", self.population, 2)
        subsets = _not_empty(random.rand(size, X.shape[1]) < random.rand(size, 1) ** 2, random)
        scores = np.array([fitness(subset) for subset in subsets])
        self.history_ = [float(scores.max())]
        for _ in range(whole("generations", self.generations)):
            subsets = self._children(subsets, scores, random)
            scores = np.array([fitness(subset) for subset in subsets])
            self.history_.append(float(scores.max()))
            if len(self.history_) > patience and self.history_[-1] == self.history_[-1 - patience]:
                break
        self.population_, self.support_, self.fitness_ = subsets, subsets[scores.argmax()], self.history_[-1]
        return self

    def describe(self) -> str:
        return f"{super().describe()}; fitness {self.fitness_:.4f} after {len(self.history_) - 1} generations"

    def _children(self, subsets: Array, scores: Array, random: np.random.RandomState) -> Array:
        size, width = subsets.shape
        ranks = rankdata(scores)  # scores can be negative, and differ by little
        children: Array = subsets[random.choice(size, size, p=ranks / ranks.sum())]
        points = min(whole("crossover_points", self.crossover_points), width)
        for one, other in zip(children[::2], children[1::2], strict=False):
            if random.rand() < between("crossover", self.crossover):
                cuts = np.sort(random.choice(width, points, replace=False))
                swapped = np.searchsorted(cuts, np.arange(width), side="right") % 2 == 1
                one[swapped], other[swapped] = other[swapped], one[swapped]
        mutants = np.flatnonzero(random.rand(size) < between("mutation", self.mutation))
        children[mutants, random.randint(width, size=len(mutants))] ^= True
        children[0] = subsets[scores.argmax()]
        return _not_empty(children, random)


def _not_empty(subsets: Array, random: np.random.RandomState) -> Array:
    empty = np.flatnonzero(~subsets.any(axis=1))
    subsets[empty, random.randint(subsets.shape[1], size=len(empty))] = True
    return subsets
