"""Log-linear models: a table of counts, rebuilt from its margins."""

import warnings
from collections.abc import Sequence
from itertools import combinations
from math import prod
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from veilkit.core.checks import whole
from veilkit.core.errors import MethodError
from veilkit.reduce.matrices import Array
from veilkit.reduce.rows.summary import Summary, free_name

_MOST_CELLS = 5_000_000
_MOST_AXES = 32
_TOLERANCE = 1e-7
"""Of a margin's cells, as a share of all the counts."""


class LogLinearModel(Summary):
    """Keeps every margin of `order` attributes, or the `margins` named. Order 1 is independence.

    `fit` takes rows of categories, and `fit_counts` a ready contingency table with one axis an attribute.

    >>> LogLinearModel().fit_counts([[10, 20], [30, 40]]).reconstruct().round(6).tolist()
    [[12.0, 18.0], [28.0, 42.0]]
    """

    def __init__(
        self, order: int = 1, *, margins: Sequence[Sequence[Any]] | None = None, max_iter: int = 200
    ):
        self.order = order
        self.margins = margins
        self.max_iter = max_iter

    def fit(self, X: Any, y: Any = None) -> Self:
        frame = X.to_pandas() if hasattr(X, "to_pandas") else pd.DataFrame(X)
        if frame.empty:
            raise MethodError("the table has no rows or no attributes")
        coded = [pd.factorize(cells, sort=True, use_na_sentinel=False) for _, cells in frame.items()]
        shape = [len(levels) for _, levels in coded]
        if prod(shape) > _MOST_CELLS or len(shape) > _MOST_AXES:
            raise MethodError(
                f"a table of counts may have {_MOST_AXES} attributes and {_MOST_CELLS:,} cells; "
                "choose fewer attributes, or discretise them"
            )
        cells = np.ravel_multi_index([codes for codes, _ in coded], shape)
        levels = {name: list(values) for name, (_, values) in zip(frame, coded, strict=True)}
        return self._fit(np.bincount(cells, minlength=prod(shape)).reshape(shape), levels)

    def fit_counts(self, counts: Any) -> Self:
        """Attributes and their levels are then known by their positions."""
        table = np.asarray(counts, dtype=float)
        if not (table.ndim and np.isfinite(table).all() and (table >= 0).all() and table.any()):
            raise MethodError("counts must be finite, not negative, and not all 0")
        return self._fit(table, {axis: list(range(size)) for axis, size in enumerate(table.shape)})

    def reconstruct(self) -> Array:
        """The table of counts, by iterative proportional fitting. Its axes follow `levels_`."""
        check_is_fitted(self)
        table = np.ones([len(levels) for levels in self.levels_.values()])
        for _ in range(whole("max_iter", self.max_iter)):
            worst = 0.0
            for axes, wanted in self.margins_.items():
                current = _margin(table, axes)
                worst = max(worst, np.abs(current - wanted).max() / wanted.sum())
                table *= np.divide(wanted, current, out=np.zeros_like(current), where=current > 0)
            if worst < _TOLERANCE:
                return table
        warnings.warn(
            f"the margins are still off by {worst:.1e}; raise max_iter", ConvergenceWarning, stacklevel=2
        )
        return table

    def table(self) -> pd.DataFrame:
        """The margins' cells. An attribute that a margin sums over is shown as `*`."""
        names, parts = list(self.levels_), []
        for axes, counts in self.margins_.items():
            levels = [self.levels_[name] if axis in axes else ["*"] for axis, name in enumerate(names)]
            part = pd.MultiIndex.from_product(levels, names=names).to_frame(index=False).astype(object)
            parts.append(part.assign(**{free_name("count", names): counts.ravel()}))
        return pd.concat(parts, ignore_index=True)

    def _fit(self, counts: Array, levels: dict[Any, list[Any]]) -> Self:
        names = list(levels)
        margins = self.margins or list(combinations(names, whole("order", self.order, 1, len(names))))
        if unknown := [str(name) for margin in margins for name in margin if name not in names]:
            raise MethodError(f"margins names attributes that are not there: {', '.join(unknown)}")
        kept = [tuple(sorted(map(names.index, margin))) for margin in margins]
        self.levels_, self.margins_ = levels, {axes: _margin(counts, axes) for axes in kept}
        self._measure(counts, self.reconstruct(), sum(margin.size for margin in self.margins_.values()))
        return self


def _margin(table: Array, axes: tuple[int, ...]) -> Array:
    return np.asarray(table.sum(tuple(axis for axis in range(table.ndim) if axis not in axes), keepdims=True))
