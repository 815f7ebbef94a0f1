"""Concept hierarchies found in a table, of the type that `anonymize` takes."""

import warnings
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from veilkit.clean.columns import Columns, listed
from veilkit.clean.discretizing import bin_numbers, interval_labels
from veilkit.clean.natural import natural_edges
from veilkit.core.checks import one_of
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import as_table, as_text
from veilkit.hierarchy import ROOT, Hierarchy


def find_hierarchy(table: Any, columns: Columns = None, *, ordered: bool = False) -> Hierarchy:
    """Stack columns into levels: the more distinct values, the lower. If `ordered`, as given, lowest first.

    Counts can mislead, as with weekday, month and year, so a value with several parents draws a
    warning. A leaf then goes under those that it most often has.
    """
    frame = as_table(table).frame
    names = list(frame.columns) if columns is None else listed(columns, frame)
    cells = pd.DataFrame({name: as_text(frame[name]).replace("", None) for name in names})
    paths = cells.value_counts(dropna=False).index.to_frame(index=False) if names else cells
    if not ordered:
        names.sort(key=lambda name: -paths[name].nunique())
    if paths.empty or paths[names[0]].isna().all():
        raise MethodError("a hierarchy needs at least one value")
    for child, parent in pairwise(names):
        if crossed := paths[[child, parent]].dropna().drop_duplicates()[child].duplicated().sum():
            advice = "" if ordered else "; if the order is wrong, give it with ordered=True"
            message = f"{child} does not nest in {parent}: {crossed} more parents than values{advice}"
            warnings.warn(message, stacklevel=2)
    paths = paths[names].dropna(subset=names[:1])
    fullest = paths.iloc[np.argsort(paths.isna().sum(axis=1).to_numpy(), kind="stable")]
    rows = fullest.drop_duplicates(names[:1]).fillna(ROOT).itertuples(index=False)
    return Hierarchy(sorted(rows), list(map(str, names)))


def interval_hierarchy(table: Any, column: Any, levels: int = 2) -> Hierarchy:
    """A column's numbers under `levels` of ever wider 3-4-5 intervals."""
    one_of("levels", levels, range(1, 7))
    table = as_table(table)
    name = table.column(column)
    numbers = table.numbers(name).to_numpy()
    usable = np.isfinite(numbers)
    if not usable.any():
        raise MethodError(f"column {name} has no finite number to make intervals from")
    leaves = pd.Series(numbers[usable], as_text(table.frame[name][usable]))
    leaves = leaves[~leaves.index.duplicated()].sort_values()
    labels = [
        np.array(interval_labels(edges, closed_above=True))[bin_numbers(leaves.to_numpy(), edges, True)]
        for edges in reversed(natural_edges(numbers[usable], levels))
    ]
    return Hierarchy(zip(leaves.index, *labels, strict=True))
