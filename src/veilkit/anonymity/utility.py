"""What an analyst would find in a release, beside what they would have found in the table."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from veilkit.core.codes import Codes
from veilkit.core.errors import InputError
from veilkit.formats.tabular import Table, as_text
from veilkit.formats.tabular.generalised import memberships, midpoints

MOST_ROWS = 20_000

_MOST_COLUMNS = 40
_MODEL_ROWS = 3000
_MOST_CATEGORIES = 60
_MOST_CLASSES = 20
_FOLDS = 5


class Change(NamedTuple):
    before: float
    after: float


class ModelScore(NamedTuple):
    """Of a random forest that predicts the label from the other released columns, cross-validated."""

    label: Hashable
    metric: str
    """`accuracy`, or `R²` for a label of numbers."""
    before: float
    after: float
    guess: float
    """The score of always guessing the commonest class, or the mean."""


@dataclass(frozen=True)
class Utility:
    """A range counts as its midpoint. A long table is measured on a sample of its rows."""

    means: dict[Hashable, Change] = field(default_factory=dict)
    """Of each generalised column of numbers."""
    correlations: dict[tuple[Hashable, Hashable], Change] = field(default_factory=dict)
    """Of each of those with every other column of numbers."""
    model: ModelScore | None = None


def measure_utility(
    before: Table, after: Table, generalised: Sequence[Hashable], label: Hashable, people: Codes
) -> Utility:
    """`after` holds rows of `before`, with the same index. `people` says whose each row of `before` is."""
    in_order = [*generalised, *(name for name in after.frame if name not in generalised)]
    names = [name for name in in_order if before.kind(name) == "number"][:_MOST_COLUMNS]
    new = pd.DataFrame({name: cells for name in names if (cells := _numbers(after, name)) is not None})
    old = pd.DataFrame({name: _numbers(before, name) for name in new})
    changed = [name for name in new.columns if name in generalised and new[name].notna().any()]
    old_links, new_links = old.corr(), new.corr()
    pairs = [pair for pair in combinations(new.columns, 2) if pair[0] in changed]
    return Utility(
        {name: Change(float(old[name].mean()), float(new[name].mean())) for name in changed},
        {
            pair: Change(old_link, float(np.nan_to_num(new_links[pair[0]][pair[1]])))
            for pair in pairs
            if np.isfinite(old_link := float(old_links[pair[0]][pair[1]]))
        },
        None if label is None else _model_score(before, after, label, people),
    )


def _numbers(table: Table, name: Hashable) -> pd.Series | None:
    try:
        numbers = table.numbers(name) if table.kind(name) == "number" else midpoints(table, name)
    except InputError:  # its decimal mark is unclear, and the release does not depend on it
        return None
    return None if numbers is None else numbers.where(np.isfinite(numbers))


def _model_score(before: Table, after: Table, label: Hashable, people: Codes) -> ModelScore:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
    from sklearn.model_selection import GroupKFold, cross_val_predict

    target = before.typed([label])[label]
    rows = after.frame.index[target.notna()[after.frame.index]][:_MODEL_ROWS]
    target, groups = target[rows], pd.Series(people, before.frame.index)[rows]
    is_amount = target.dtype.kind == "f" and target.nunique() > _MOST_CLASSES
    if groups.nunique() < _FOLDS or not (is_amount or 2 <= target.nunique() <= _MOST_CATEGORIES):
        cause = f"column {label} cannot be the label: it needs numbers or 2 to {_MOST_CATEGORIES} classes"
        raise InputError(f"{cause}, and at least {_FOLDS} people", before.name)
    truth = target.to_numpy() if is_amount else pd.factorize(target)[0]
    forest_class = RandomForestRegressor if is_amount else RandomForestClassifier
    forest = forest_class(50, min_samples_leaf=3, random_state=0)

    def score(table: Table) -> float:
        features = _features(table, [name for name in after.frame if name != label]).loc[rows]
        # All of a person's rows are on one side of each split.
        predicted = cross_val_predict(
            forest, features.to_numpy(), truth, groups=groups, cv=GroupKFold(_FOLDS)
        )
        if is_amount:
            return float(1 - ((predicted - truth) ** 2).mean() / truth.var())
        return float((predicted == truth).mean())

    guess = 0.0 if is_amount else float(np.bincount(truth).max() / len(truth))
    return ModelScore(label, "R²" if is_amount else "accuracy", score(before), score(after), guess)


def _features(table: Table, names: Sequence[Hashable]) -> pd.DataFrame:
    parts: list[pd.Series | pd.DataFrame | None] = [pd.Series(0.0, table.frame.index)]
    for name in names:
        numbers = _numbers(table, name)
        cells = as_text(table.frame[name]).fillna("")
        parts.append(memberships(cells, _MOST_CATEGORIES) if numbers is None else numbers)
    return pd.concat([part for part in parts if part is not None], axis=1)
