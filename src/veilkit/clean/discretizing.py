"""Turn numbers into intervals."""

from collections.abc import Hashable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags

from veilkit.clean import cuts
from veilkit.clean.base import Outputs, TableTransformer
from veilkit.clean.columns import Columns, Floats, Positions, finite, floats
from veilkit.clean.natural import natural_edges
from veilkit.core.checks import one_of, whole
from veilkit.core.errors import MethodError

_CUTTERS = {"width": cuts.equal_width, "depth": cuts.equal_depth, "cluster": cuts.by_clusters}
METHODS = (*_CUTTERS, "entropy", "3-4-5")
_MAX_CLASSES = 200
_SAMPLE_ROWS = 200_000
_FEW_EDGES = 24


class Discretizer(TableTransformer):
    """Replace each number by that of its bin, from 0, or with `labels` by its interval.

    `entropy` needs classes in `y`, and like `3-4-5` finds the number of bins itself; `levels` says how
    often 3-4-5 is applied. Gaps stay gaps, and a value beyond the `edges_` goes to the nearest bin.

    >>> Discretizer("width", bins=3).fit_transform([[0], [4], [9]]).tolist()
    [[0.0], [1.0], [2.0]]
    """

    def __init__(
        self,
        method: str = "width",
        columns: Columns = None,
        *,
        bins: int = 5,
        levels: int = 1,
        labels: bool = False,
    ) -> None:
        self.method, self.columns, self.bins, self.levels, self.labels = method, columns, bins, levels, labels

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        one_of("method", self.method, METHODS)
        whole("bins", self.bins)
        one_of("levels", self.levels, range(1, 7))
        classes = _classes(y, len(frame)) if self.method == "entropy" else None
        self.edges_: dict[Hashable, Floats] = {}
        for name in self.columns_:
            column = floats(frame[name])
            values = finite(column)
            if not len(values):
                raise MethodError(f"column {name} has no finite number to make bins from; leave it out")
            if self.method == "3-4-5":
                self.edges_[name] = natural_edges(values, self.levels)[-1]
                continue
            if classes is None:
                ranked = values if self.method == "width" else np.sort(_sample(values))
                inner = _CUTTERS[self.method](ranked, self.bins)
            else:
                inner = cuts.by_entropy(values, classes[np.isfinite(column)])
            self.edges_[name] = np.array([values.min(), *inner, values.max()])

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        outputs: dict[Hashable, list[Any]] = {}
        closed_above = self.method == "3-4-5"
        for name, edges in self.edges_.items():
            values = floats(frame[name])
            bins, gaps = bin_numbers(values, edges, closed_above), np.isnan(values)
            if self.labels:
                labels = pd.Index(interval_labels(edges, closed_above))
                outputs[name] = [pd.Categorical.from_codes(np.where(gaps, -1, bins), labels, ordered=True)]
            else:
                outputs[name] = [np.where(gaps, np.nan, bins)]
        return outputs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self.method == "entropy"
        return tags


def bin_numbers(values: Floats, edges: Floats, closed_above: bool = False) -> Positions:
    inner = edges[1:-1]
    if len(inner) > _FEW_EDGES:
        return np.searchsorted(inner, values, "left" if closed_above else "right")
    # A few comparisons of the whole column beat a binary search for each cell.
    passed = values > inner[:, None] if closed_above else values >= inner[:, None]
    return np.asarray(passed.sum(axis=0, dtype=np.uint8), np.intp)


def interval_labels(edges: Floats, closed_above: bool = False) -> list[str]:
    """
    >>> interval_labels(np.array([0, 2.5, 1e6]))
    ['[0, 2.5)', '[2.5, 1000000]']
    """
    for digits in (6, 12, 17):
        texts = [np.format_float_positional(edge + 0.0, digits, fractional=False, trim="-") for edge in edges]
        if np.allclose(np.array(texts, float), edges, rtol=0, atol=1e-3 * np.diff(edges).min()):
            break
    last = len(edges) - 2
    return [
        f"{'(' if closed_above and at else '['}{low}, {high}{']' if closed_above or at == last else ')'}"
        for at, (low, high) in enumerate(pairwise(texts))
    ]


def _sample(values: Floats) -> Floats:
    """As in scikit-learn's own discretiser, a very long column is cut by a sample of it."""
    if len(values) <= _SAMPLE_ROWS:
        return values
    return values[np.random.default_rng(0).integers(len(values), size=_SAMPLE_ROWS)]


def _classes(y: Any, rows: int) -> Positions:
    if y is None:
        raise MethodError("the method entropy requires y to be passed, but the target y is None")
    codes, classes = pd.factorize(np.asarray(y).ravel())
    if len(codes) != rows or (codes < 0).any() or len(classes) > _MAX_CLASSES:
        raise MethodError(f"y must give every row one of at most {_MAX_CLASSES} classes")
    return codes
