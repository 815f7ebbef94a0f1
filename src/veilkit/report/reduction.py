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
from veilkit.reduce.base import Projection
from veilkit.reduce.matrices import moments
from veilkit.reduce.rows.sampling import Sampler
from veilkit.reduce.rows.summary import Summary
from veilkit.reduce.table.reducing import Reduction, unwrapped

HEADINGS = {
    "accuracy": ("accuracy, %", 100),
    "f1": ("macro F1, %", 100),
    "r2": ("R², %", 100),
    "error": ("mean error", 1),
}
"""For each metric, its heading and what its scores are multiplied by."""

_SCREE_COMPONENTS = 20
_HEAT_ROWS, _HEAT_COLUMNS = 25, 12


def plot_kinds(reducer: Any) -> tuple[str, ...]:
    """The kinds of plot that suit this reducer, with the default first."""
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
        plots.scatter(path, _with_shares(reducer, result.inputs, outputs), labels, title)


def rules_text(reducer: Any) -> str:
    if isinstance(reducer, NeuralPruning):
        return "\n".join(f"# {route}\n{reducer.explain(route)}\n" for route in ROUTES)
    return "".join(f"{rule}\n" for rule in reducer.rules())


def comparison_text(comparison: Comparison) -> str:
    parts = []
    for metric in comparison.metrics:
        heading, factor = HEADINGS[metric]
        table = comparison.table(metric).assign(spread=comparison.spread(metric)).dropna(axis=1, how="all")
        table = (table * factor).rename_axis(index=None, columns=heading)
        parts.append(table.to_string(float_format=("{:.2f}" if factor > 1 else "{:.4g}").format, col_space=8))
    guessed, score = ("the mean", "R²") if "r2" in comparison.metrics else ("the commonest class", "accuracy")
    lines = [f"always guessing {guessed}: {comparison.guess:.2%}"]
    if best := comparison.recommendation:
        votes = sorted(comparison.votes.items(), key=lambda item: -item[1])
        lines.append(f"votes: {', '.join(f'{name} {count:.3g}' for name, count in votes)}")
        lines.append(f"recommended: {best}, with a mean {score} of {comparison.table()['mean'][best]:.2%}")
    else:
        bar = comparison.guess + comparison.chance
        lines.append(f"no reducer is recommended: luck alone could give a mean {score} of {bar:.2%}")
    return "\n\n".join([*parts, "\n".join(lines)])


def _with_shares(reducer: Any, inputs: Any, outputs: pd.DataFrame) -> pd.DataFrame:
    """The first two new attributes, each named with the share of the variance that it explains by itself."""
    method, outputs = unwrapped(reducer), outputs.iloc[:, :2]
    if getattr(method, "metric", None) == "precomputed" or not isinstance(method, Projection):
        return outputs
    old = inputs.astype(float) if sparse.issparse(inputs) else inputs.to_numpy(float)
    new, spreads = outputs.to_numpy(float), moments(old)[1]
    variances = (spreads / getattr(reducer, "scale_", 1)) ** 2
    if getattr(method, "standardize", False) or isinstance(method, MDPA):
        variances = np.sign(variances)
    shares = variances @ _correlation_matrix(old, new) ** 2 / (variances.sum() or 1)
    names = [f"{name} ({share:.0%} of the variance)" for name, share in zip(outputs, shares, strict=True)]
    return outputs.set_axis(names, axis=1)


def _correlation_matrix(old: Any, new: Any) -> Any:
    (new_mean, new_spread), old_spread = moments(new), moments(old)[1]
    spreads = np.outer(old_spread, new_spread) * (len(new) - 1)
    return old.T @ (new - new_mean) / np.where(spreads > 0, spreads, np.inf)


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
    """How the new attributes correlate with the old ones that they follow most closely."""
    is_sparse = sparse.issparse(inputs)
    names = getattr(reducer, "feature_names_in_", None) if is_sparse else inputs.columns
    old = inputs.astype(float) if is_sparse else inputs.to_numpy(float)
    new = outputs.to_numpy(float)[:, :_HEAT_COLUMNS]
    table = pd.DataFrame(_correlation_matrix(old, new), names, outputs.columns[:_HEAT_COLUMNS])
    # The new attributes choose old ones in turn, or those of the first would fill the picture.
    ranks = table.abs().rank(ascending=False).min(axis=1).to_numpy()
    shown = table.iloc[np.argsort(ranks, kind="stable")[:_HEAT_ROWS]]
    return shown.sort_values(shown.columns[0], ascending=False)
