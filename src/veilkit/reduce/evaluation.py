"""Cross-evaluation: which reducer leaves the classes easiest to tell apart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.naive_bayes import BernoulliNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import SVC
from sklearn.utils import check_array, get_tags

from veilkit.core.checks import between, one_of, whole
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes.selector import check_classes, holds_classes, target_of
from veilkit.reduce.dimensions.isomap import Isomap
from veilkit.reduce.dimensions.lle import LLE
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array, Matrix
from veilkit.reduce.rows.sampling import StratifiedSample
from veilkit.reduce.scaled import Scaled

CLASSIFIERS: dict[str, Callable[[Matrix, int], Any]] = {
    "knn": lambda X, seed: KNeighborsClassifier(min(5, X.shape[0])),
    "svm": lambda X, seed: SVC(),
    "forest": lambda X, seed: RandomForestClassifier(random_state=seed),
    "bayes": lambda X, seed: BernoulliNB() if sparse.issparse(X) else GaussianNB(),
    "logistic": lambda X, seed: LogisticRegression(max_iter=1000),
}


@dataclass(frozen=True, eq=False)
class Comparison:
    scores: pd.DataFrame
    """The accuracy and macro F1 of every reducer and classifier on every split."""
    baselines: Sequence[str]
    """Entries that reduce nothing: they are shown, but get no votes."""
    rows: int

    def table(self, metric: str = "accuracy") -> pd.DataFrame:
        """Mean scores, reducers by classifiers, with their mean in a last column."""
        one_of("metric", metric, ("accuracy", "f1"))
        means = self.scores.pivot_table(metric, "reducer", "classifier", sort=False)
        return means.assign(mean=means.mean(axis=1))

    @property
    def votes(self) -> dict[str, float]:
        """Each classifier votes for the reducer with which it is most accurate. A tie splits its vote."""
        table = self._candidates().drop(columns="mean")
        best = table == table.max()
        return {str(name): float(votes) for name, votes in (best / best.sum()).sum(axis=1).items()}

    @property
    def recommendation(self) -> str:
        """The reducer with the best mean accuracy."""
        return str(self._candidates()["mean"].idxmax())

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
    if not holds_classes(y, len(y)) or len(np.unique(y)) < 2:
        raise MethodError("the label must hold two or more classes, and not continuous numbers")
    if len(y) > whole("max_rows", max_rows):
        X, y = StratifiedSample(max_rows, random_state=seed).fit_resample(X, y)
    splits = _splits(y, folds, holdout, range(seed, seed + whole("repeats", repeats)))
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
            model = CLASSIFIERS[kind](known, split_seed) if given is None else clone(given)
            said = model.fit(known, y[train]).predict(unseen)
            records.append(
                (name, kind, number, np.mean(said == y[test]), f1_score(y[test], said, average="macro"))
            )
    scores = pd.DataFrame(records, columns=["reducer", "classifier", "split", "accuracy", "f1"])
    return Comparison(scores, baselines, len(y))


def _splits(y: Array, folds: int, holdout: float | None, seeds: range) -> list[tuple[Any, ...]]:
    """For each, the seed of its repeat, the training rows and the test rows."""
    rows = np.arange(len(y))
    if holdout is not None:
        share = between("holdout", holdout, 0.01, 0.9)
        splits = [(seed, *train_test_split(rows, test_size=share, random_state=seed)) for seed in seeds]
        if any(len(np.unique(y[train])) < 2 for _, train, _ in splits):
            raise MethodError("that holdout leaves only one class to learn from")
        return splits
    check_classes(y, whole("folds", folds, 2))
    return [
        (seed, *split)
        for seed in seeds
        for split in StratifiedKFold(folds, shuffle=True, random_state=seed).split(rows, y)
    ]
