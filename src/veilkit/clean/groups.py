"""Statistics by group: learnt for later rows, or rolled up into a summary."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.base import ADDED, Outputs, TableTransformer
from veilkit.clean.columns import Columns, Positions, floats, level_codes, listed, sortable
from veilkit.core.checks import one_of
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import as_text, like, to_pandas
from veilkit.hierarchy import ROOT

_STATISTICS = ("mean", "median", "sum", "min", "max", "std", "count", "nunique")


class Groups:
    """The groups that some columns formed in the table that was learnt from. A gap is a value too."""

    def __init__(self) -> None:
        self._steps: list[tuple[Hashable, pd.Index, pd.Index]] = []

    def learn(self, frame: pd.DataFrame, by: list[Hashable]) -> Positions:
        """Each row's group, counted from 0."""
        groups = np.zeros(len(frame), np.intp)
        for name in by:
            codes, levels = frame[name].factorize()
            if self._steps or codes.min(initial=0) < 0:
                groups, pairs = pd.factorize(groups * (len(levels) + 1) + codes + 1)
            else:
                groups, pairs = codes, np.arange(len(levels)) + 1
            self._steps.append((name, sortable(pd.Index(levels)), pd.Index(pairs)))
        return groups

    def find(self, frame: pd.DataFrame) -> Positions:
        """Each row's group; -1 for one that was not learnt."""
        groups = np.zeros(len(frame), np.intp)
        for name, levels, pairs in self._steps:
            codes = level_codes(frame[name], levels, unseen=-2)
            found = pairs.get_indexer(pd.Index(groups * (len(levels) + 1) + codes + 1))
            groups = np.where((groups < 0) | (codes == -2), -1, found)
        return groups


class GroupAggregates(TableTransformer):
    """Add to each row the `statistics` of its group, as they were in `fit`; NaN for a new group."""

    def __init__(self, by: Columns = None, columns: Columns = None, *, statistics: Sequence[str] = ("mean",)):
        self.by, self.columns, self.statistics = by, columns, statistics

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        self._aggregate(frame)

    def _learn_and_apply(self, frame: pd.DataFrame, y: Any) -> Outputs:
        return self._spread(self._aggregate(frame))

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        return self._spread(self._groups.find(frame))

    def _aggregate(self, frame: pd.DataFrame) -> Positions:
        by = listed(self.by, frame)
        self.columns_ = [name for name in self.columns_ if name not in by]
        self._statistics = [self.statistics] if isinstance(self.statistics, str) else list(self.statistics)
        for statistic in self._statistics:
            one_of("a statistic", statistic, _STATISTICS)
        self._groups = Groups()
        groups = self._groups.learn(frame, by)
        self._of = "_".join(map(str, by)) or "all"
        values = pd.DataFrame(
            {name: floats(frame[name]) for name in self.columns_}, range(len(frame)), copy=False
        )
        grouped = values.groupby(as_groups(groups), observed=False)
        self._aggregates = {statistic: grouped.agg(statistic) for statistic in self._statistics}
        return groups

    def _added(self) -> list[str]:
        return [f"{name}_{how}_by_{self._of}" for name in self.columns_ for how in self._statistics]

    def _spread(self, groups: Positions) -> Outputs:
        columns = (self._aggregates[how][name] for name in self.columns_ for how in self._statistics)
        return {ADDED: [np.append(column, np.nan)[groups] for column in columns]}


def roll_up(table: Any, dimensions: Columns, measures: Mapping[Hashable, str], *, cube: bool = False) -> Any:
    """Aggregate as SQL's ROLLUP does, or CUBE. A dimension that is summed over shows `*`.

    >>> sales = pd.DataFrame({"year": [2023, 2023, 2024], "amount": [1, 2, 4]})
    >>> roll_up(sales, "year", {"amount": "sum"}).values.tolist()
    [['2023', 3], ['2024', 4], ['*', 7]]
    """
    frame = to_pandas(table)
    names, measured = listed(dimensions, frame), listed(list(measures), frame)
    for how in measures.values():
        one_of("a statistic", how, _STATISTICS)
    if not measured or set(names) & set(measured):
        raise MethodError("give at least one measure, and none that is also a dimension")
    # Numbering the values once spares every subtotal from hashing them again.
    levels = {name: frame[name].factorize(sort=True, use_na_sentinel=False) for name in names}
    labels = {name: as_text(pd.Series(found)).array for name, (_, found) in levels.items()}
    if any((texts == ROOT).any() for texts in labels.values()):
        raise MethodError(f"a dimension has the value {ROOT}, which stands for a total")
    columns = {name: frame[name] for name in measured}
    keys: dict[Hashable, list[Positions]] = {name: [] for name in names}
    values: dict[Hashable, list[pd.Series]] = {name: [] for name in measured}
    for size in range(len(names), -1, -1):
        for kept in combinations(names, size) if cube else [tuple(names[:size])]:
            groups, rows = _sorted_groups([levels[name][0] for name in kept], len(frame))
            for name, how in measures.items():
                values[name].append(columns[name].groupby(groups, observed=False).agg(how))
            for name in names:
                keys[name].append(levels[name][0][rows] if name in kept else np.full(len(rows), -1))
    result = {
        name: labels[name].take(np.concatenate(keys[name]), allow_fill=True, fill_value=ROOT)
        for name in names
    }
    result |= {name: pd.concat(parts, ignore_index=True).array for name, parts in values.items()}
    return like(pd.DataFrame(result, copy=False), table)


def _sorted_groups(columns: list[Positions], count: int) -> tuple[Any, Positions]:
    """The groups that some coded columns form, in their order, and a row of each."""
    groups = np.zeros(count, np.intp)
    for at, codes in enumerate(columns):
        groups = pd.factorize(groups * (codes.max(initial=0) + 1) + codes, sort=True)[0] if at else codes
    rows = np.empty(groups.max(initial=-1) + 1, np.intp)
    rows[groups] = np.arange(count)
    return as_groups(groups), rows


def as_groups(groups: Positions) -> Any:
    """The groups as a categorical, which pandas can group by without numbering them again."""
    return pd.Categorical.from_codes(groups, pd.RangeIndex(groups.max(initial=-1) + 1), validate=False)
