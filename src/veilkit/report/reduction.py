"""Show what a reduction or a comparison found: the plot that fits the method, rules, and scores."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from veilkit.core.errors import OutputError
from veilkit.formats.streams import PathLike
from veilkit.reduce import (
    MDPA,
    PCA,
    SOM,
    Comparison,
    Histogram,
    LogLinearModel,
    NeuralPruning,
    RoughSet,
    Scaled,
)
from veilkit.reduce.attributes.pruning import ROUTES
from veilkit.reduce.matrices import moments
from veilkit.reduce.rows.sampling import Sampler
from veilkit.reduce.rows.summary import Summary
from veilkit.reduce.table.reducing import Reduction, unwrapped

_SCREE_COMPONENTS = 20
_HEAT_ROWS, _HEAT_COLUMNS = 25, 12


def plot_kinds(reducer: Any) -> tuple[str, ...]:
    """The first is the default."""
    reducer = unwrapped(reducer)
    if isinstance(reducer, Sampler | LogLinearModel | RoughSet):
        return ()
    if isinstance(reducer, Summary):
        return ("histogram", "scatter") if isinstance(reducer, Histogram) else ("scatter",)
    if isinstance(reducer, SOM):
        return ("map", "heatmap")
    return ("scatter", "scree", "heatmap") if isinstance(reducer, PCA | MDPA) else ("scatter", "heatmap")


def plot(path: PathLike, kind: str, reducer: Any, result: Reduction, labels: Any, title: str) -> None:
    from veilkit.report import plots

    method, outputs = unwrapped(reducer), result.outputs
    if outputs is None or outputs.empty:
        raise OutputError("no attribute was kept, so there is nothing to plot", str(path))
    if kind == "histogram":
        plots.histograms(path, method, title)
    elif isinstance(method, Summary):
        pairs = {"original": result.inputs.to_numpy().ravel(), "reconstructed": outputs.to_numpy().ravel()}
        plots.scatter(path, pairs, None, title)
    elif kind == "map":
        plots.node_map(path, method, outputs, labels, title)
    elif kind == "scree":
        plots.scree(path, _variance_shares(reducer, result.inputs), method.n_components_, title)
    elif kind == "heatmap":
        plots.heat_map(path, _correlations(reducer, result.inputs, outputs), f"{title}: correlations", True)
    else:
        plots.scatter(path, outputs, labels, title)


def rules_text(reducer: Any) -> str:
    if isinstance(reducer, NeuralPruning):
        return "\n".join(f"# {route}\n{reducer.explain(route)}\n" for route in ROUTES)
    return "".join(f"{rule}\n" for rule in reducer.rules())


def comparison_text(comparison: Comparison) -> str:
    parts = []
    for metric, heading in ("accuracy", "accuracy, %"), ("f1", "macro F1, %"):
        table = (comparison.table(metric) * 100).rename_axis(index=None, columns=heading)
        parts.append(table.to_string(float_format="{:.2f}".format, col_space=8))
    votes = sorted(comparison.votes.items(), key=lambda item: -item[1])
    best, means = comparison.recommendation, comparison.table()["mean"]
    verdict = f"votes: {', '.join(f'{name} {count:.3g}' for name, count in votes)}"
    return "\n\n".join([*parts, f"{verdict}\nrecommended: {best}, with a mean accuracy of {means[best]:.2%}"])


def _variance_shares(reducer: Any, inputs: Any) -> Any:
    method = unwrapped(reducer)
    if isinstance(method, MDPA):
        return method.eigenvalues_ / method.eigenvalues_.sum()
    count = min(_SCREE_COMPONENTS, *inputs.shape)
    if method.n_components_ >= count:
        return method.explained_variance_ratio_
    # The elbow is usually among the components that were left out.
    longer = Scaled(PCA(count, standardize=method.standardize), getattr(reducer, "scale", "none"))
    return longer.fit(inputs).reducer_.explained_variance_ratio_


def _correlations(reducer: Any, inputs: Any, outputs: pd.DataFrame) -> pd.DataFrame:
    """Of the new attributes with the old ones that they follow most closely."""
    is_sparse = sparse.issparse(inputs)
    names = getattr(reducer, "feature_names_in_", None) if is_sparse else inputs.columns
    old = inputs.astype(float) if is_sparse else inputs.to_numpy(float)
    new = outputs.to_numpy(float)[:, :_HEAT_COLUMNS]
    (new_mean, new_spread), old_spread = moments(new), moments(old)[1]
    covariances = old.T @ (new - new_mean)
    spreads = np.outer(old_spread, new_spread) * (len(new) - 1)
    table = pd.DataFrame(
        covariances / np.where(spreads > 0, spreads, np.inf), names, outputs.columns[:_HEAT_COLUMNS]
    )
    # Each new attribute gets its turn, or the first would fill the picture.
    ranks = table.abs().rank(ascending=False).min(axis=1).to_numpy()
    shown = table.iloc[np.argsort(ranks, kind="stable")[:_HEAT_ROWS]]
    return shown.sort_values(shown.columns[0], ascending=False)
