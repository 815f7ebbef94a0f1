"""Group the rows of a reduced table, and say what sets each group apart."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from veilkit.core.errors import InputError
from veilkit.reduce import ClusterRepresentatives
from veilkit.reduce.matrices import Array, dense, moments
from veilkit.reduce.rows.summary import free_name
from veilkit.reduce.table.inputs import Attributes
from veilkit.reduce.table.reducing import Reduction

_TRAITS = 3
_LEAST_LEAD = 0.25
"""A trait stands out at least this much, as a share of the first."""


class Clusters(NamedTuple):
    numbers: Array
    """Each row's cluster. The largest is 1."""
    traits: list[list[str]]
    """For each cluster, the original attributes in which it differs most from the whole."""

    def added_to(self, table: pd.DataFrame) -> pd.DataFrame:
        traits = np.array(["; ".join(names) for names in self.traits], object)[self.numbers - 1]
        return table.assign(**{free_name("cluster", table): self.numbers, free_name("traits", table): traits})

    def legend(self) -> "pd.Series[str]":
        names = [": ".join([str(number), *traits[:1]]) for number, traits in enumerate(self.traits, 1)]
        return pd.Series(np.array(names, object)[self.numbers - 1], name="cluster")

    def describe(self) -> str:
        """Sizes only: a trait may be a word of somebody's text."""
        sizes = np.bincount(self.numbers)[1:]
        return f"rows in each cluster: {', '.join(f'{size:,}' for size in sizes)}"


def cluster(reducer: Any, result: Reduction, data: Attributes, count: int, seed: int) -> Clusters:
    """By k-means on the new attributes."""
    if result.outputs is None or result.outputs.empty:
        raise InputError("no attribute was kept, so there is nothing to cluster by", data.table.name)
    points = result.outputs.to_numpy(float)
    if count > len(points):
        raise InputError(f"has too few rows for {count:,} clusters", data.table.name)
    model = ClusterRepresentatives(count, random_state=seed).fit(points)
    ranks = np.argsort(np.argsort(-model.counts_, kind="stable"))[model.labels_]
    # Under --apply, a matrix's columns have been put in the saved reducer's order.
    names = getattr(reducer, "feature_names_in_", data.matrix.columns) if data.matrix else None
    return Clusters(ranks + 1, _traits(result.inputs, names, ranks))


def _traits(inputs: Any, names: Any, ranks: Array) -> list[list[str]]:
    is_sparse = sparse.issparse(inputs)
    values = inputs.astype(float) if is_sparse else inputs.to_numpy(float)
    shares = sparse.csr_array((1 / np.bincount(ranks)[ranks], (ranks, np.arange(len(ranks)))))
    mean, spread = moments(values)
    leads = dense(shares @ values) - mean
    # Pages and terms share a unit, and a cluster is known by those that it has. Columns each have their own.
    if not is_sparse:
        leads /= np.where(spread > 0, spread, np.inf)
    traits = []
    for lead in leads:
        sizes = lead if is_sparse else abs(lead)
        top = [at for at in np.argsort(-sizes)[:_TRAITS] if sizes[at] > max(_LEAST_LEAD * sizes.max(), 1e-9)]
        if is_sparse:
            traits.append([str(names[at]) for at in top])
        else:
            traits.append([f"{'high' if lead[at] > 0 else 'low'} {inputs.columns[at]}" for at in top])
    return traits
