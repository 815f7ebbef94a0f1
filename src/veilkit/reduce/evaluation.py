"""Cross-evaluation: which reducer leaves a label easiest to predict."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import BayesianRidge, LogisticRegression, Ridge
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold, StratifiedKFold, train_test_split
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.utils import check_array, get_tags

from veilkit.core.checks import between, one_of, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes.selector import check_classes, holds_classes, target_of
from veilkit.reduce.dimensions.isomap import Isomap
from veilkit.reduce.dimensions.lle import LLE
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, Matrix
from veilkit.reduce.rows.sampling import RandomSample, StratifiedSample
from veilkit.reduce.scaled import Scaled

CLASSIFIERS: dict[str, Callable[[Matrix, int], Any]] = {
    "knn": lambda X, seed: KNeighborsClassifier(min(5, X.shape[0])),
    "svm": lambda X, seed: SVC(),
    "forest": lambda X, seed: RandomForestClassifier(random_state=seed),
    "bayes": lambda X, seed: BernoulliNB() if sparse.issparse(X) else GaussianNB(),
    "logistic": lambda X, seed: LogisticRegression(max_iter=1000),
}
_BY_NUMBER: dict[str, Callable[[Matrix, int], Any]] = {
    "knn": lambda X, seed: KNeighborsRegressor(min(5, X.shape[0])),
    "svm": lambda X, seed: TransformedTargetRegressor(SVR(), transformer=StandardScaler()),
    "forest": lambda X, seed: RandomForestRegressor(random_state=seed),
    "bayes": lambda X, seed: Ridge() if sparse.issparse(X) else BayesianRidge(),
    "linear": lambda X, seed: Ridge(1e-6),
}
"""The regressors that take the place of those classifiers where the label holds numbers."""
_SURE = 2
"""A lead counts if it is this many standard errors."""


@dataclass(frozen=True, eq=False)
class Comparison:
    scores: pd.DataFrame
    """For each reducer, classifier and split: `accuracy` and `f1`, or for numbers `r2` and `error`."""
    baselines: Sequence[str]
    """Entries that reduce nothing: they are shown, but get no votes."""
    rows: int
    guess: float = 0.0
    """The accuracy of always guessing the commonest class, or the R² of guessing the mean."""
    chance: float = 0.0
    """How far above `guess` a reducer could score by luck."""

    @property
    def metrics(self) -> tuple[str, str]:
        """The first is the one that decides."""
        return ("r2", "error") if "r2" in self.scores else ("accuracy", "f1")

    def table(self, metric: str | None = None) -> pd.DataFrame:
        """Mean scores, reducers by classifiers, with their mean in a last column."""
        metric = one_of("metric", metric or self.metrics[0], self.metrics)
        means = self.scores.pivot_table(metric, "reducer", "classifier", sort=False)
        return means.assign(mean=means.mean(axis=1))

    def spread(self, metric: str | None = None) -> "pd.Series[float]":
        """For each reducer, the standard deviation of its mean score from split to split."""
        metric = one_of("metric", metric or self.metrics[0], self.metrics)
        return self.scores.pivot_table(metric, "reducer", "split", sort=False).std(axis=1)

    @property
    def votes(self) -> dict[str, float]:
        """Each classifier votes for the reducer with which it scores best. A tie splits its vote."""
        table = self._candidates().drop(columns="mean")
        best = table == table.max()
        return {str(name): float(votes) for name, votes in (best / best.sum()).sum(axis=1).items()}

    @property
    def recommendation(self) -> str | None:
        """The reducer with the best mean score, or None if it does not clearly beat guessing."""
        means = self._candidates()["mean"]
        return str(means.idxmax()) if means.max() > self.guess + self.chance else None

    def _candidates(self) -> pd.DataFrame:
        return self.table().drop(index=list(self.baselines)).round(12)


def compare(
    X: Any,
    y: Any,
    reducers: Mapping[str, Any] | None = None,
    classifiers: Sequence[str] | Mapping[str, Any] = tuple(CLASSIFIERS),
    *,
    scale: str | None = None,
    folds: int = 10,
    repeats: int = 3,
    holdout: float | None = None,
    reduce_first: bool = False,
    max_rows: int = 5000,
    seed: int = 0,
    progress: Callable[[list[Any]], Iterable[Any]] = iter,
) -> Comparison:
    """Score every reducer with every classifier, by repeated stratified cross-validation.

    For a label of numbers, each classifier's name stands for the regressor of the same kind.

    Scaling, reducer and classifier are all fitted on the training part alone, unless `reduce_first` asks for
    all rows to be reduced once. A reducer of None passes the attributes on whole. `scale` is "minmax" for
    dense and "none" for sparse rows by default. `holdout` tests on one random share a repeat in place of the
    folds. Above `max_rows`, a stratified sample is used. `progress` wraps the list of jobs, as tqdm does.
    """
    reducers = {"pca": PCA(2), "isomap": Isomap(), "lle": LLE()} if reducers is None else reducers
    baselines = [name for name, reducer in reducers.items() if reducer is None]
    if len(baselines) == len(reducers) or not classifiers:
        raise MethodError("a comparison needs at least one reducer and one classifier")
    if not isinstance(classifiers, Mapping):
        classifiers = dict.fromkeys(one_of("a classifier", name, CLASSIFIERS) for name in classifiers)
    if reduce_first and any(
        get_tags(one).target_tags.required for one in reducers.values() if one is not None
    ):
        raise MethodError("a reducer that learns from the labels cannot be fitted on the test rows too")
    X, y = check_array(X, accept_sparse="csr"), target_of(X, y)
    has_classes = _has_classes(y, whole("folds", folds, 2))
    if len(y) > whole("max_rows", max_rows):
        sampler = StratifiedSample if has_classes else RandomSample
        X, y = sampler(max_rows, random_state=seed).fit_resample(X, y)
    splits = _splits(y, has_classes, folds, holdout, range(seed, seed + whole("repeats", repeats)))
    scale = scale or ("none" if sparse.issparse(X) else "minmax")
    whole_table: dict[str, Matrix] = {}
    records = []
    for name, number in progress([(name, number) for name in reducers for number in range(len(splits))]):
        split_seed, train, test = splits[number]
        reducer = Scaled(FunctionTransformer() if name in baselines else reducers[name], scale)
        if reduce_first:
            if name not in whole_table:
                whole_table = {name: reducer.fit_transform(X)}
            known, unseen = whole_table[name][train], whole_table[name][test]
        else:
            known, unseen = reducer.fit_transform(X[train], y[train]), reducer.transform(X[test])
        if not known.shape[1]:
            raise MethodError(f"{name} kept no attribute, so there is nothing to classify by")
        for kind, given in classifiers.items():
            kind = "linear" if kind == "logistic" and given is None and not has_classes else kind
            models = CLASSIFIERS if has_classes else _BY_NUMBER
            model = models[kind](known, split_seed) if given is None else clone(given)
            said = model.fit(known, y[train]).predict(unseen)
            place = {"reducer": name, "classifier": kind, "split": number}
            records.append(place | _scores(y, test, said, has_classes))
    scores, tested = pd.DataFrame(records), len(y) if holdout is None else len(splits[0][2])
    return Comparison(scores, baselines, len(y), *_guess_and_chance(y, has_classes, tested))


def _has_classes(y: Array, folds: int) -> bool:
    """True if the label holds classes. Many different whole numbers, some rare, are amounts such as ages."""
    sizes = np.unique(y, return_counts=True)[1]
    if len(sizes) < 2:
        raise MethodError("the label must hold two or more classes, or different numbers")
    return holds_classes(y) or (holds_classes(y, len(y)) and bool(sizes.min() >= folds))


def _scores(y: Array, test: Array, said: Array, has_classes: bool) -> dict[str, float]:
    if has_classes:
        return {"accuracy": np.mean(said == y[test]), "f1": f1_score(y[test], said, average="macro")}
    # Against the variance of all rows, since that of a small fold is mostly chance.
    return {"r2": 1 - np.mean((said - y[test]) ** 2) / y.var(), "error": np.mean(abs(said - y[test]))}


def _guess_and_chance(y: Array, has_classes: bool, tested: int) -> tuple[float, float]:
    if not has_classes:  # a correlation's standard error is 1 / √n, and a small test set varies by itself
        return 0.0, _SURE**2 / tested + _SURE * float(np.sqrt(2 / tested - 2 / len(y)))
    guess = float(np.unique(y, return_counts=True)[1].max() / len(y))
    return guess, _SURE * float(np.sqrt(guess * (1 - guess) / tested))


def _splits(
    y: Array, has_classes: bool, folds: int, holdout: float | None, seeds: range
) -> list[tuple[Any, ...]]:
    """For each, the seed of its repeat, the training rows and the test rows."""
    rows = np.arange(len(y))
    if holdout is not None:
        share = between("holdout", holdout, 0.01, 0.9)
        splits = [(seed, *train_test_split(rows, test_size=share, random_state=seed)) for seed in seeds]
        if any(len(np.unique(y[train])) < 2 for _, train, _ in splits):
            raise MethodError("that holdout leaves only one class to learn from")
        return splits
    if has_classes:
        check_classes(y, folds)
    elif len(y) < 2 * folds:
        raise MethodError(f"{folds} folds need {2 * folds} rows or more")
    splitter = StratifiedKFold if has_classes else KFold
    return [
        (seed, *split)
        for seed in seeds
        for split in splitter(folds, shuffle=True, random_state=seed).split(rows, y)
    ]
