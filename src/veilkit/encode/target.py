"""Target encoding with nested cross-validation."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import Tags, check_random_state

from veilkit.clean.base import Outputs
from veilkit.clean.columns import Columns, Floats, Positions, floats, is_number
from veilkit.core.checks import whole
from veilkit.core.errors import MethodError
from veilkit.encode.levels import MISSING, UNSEEN, Codes, Encoder

_CELLS_AT_ONCE = 1 << 18
_MAX_CLASSES = 100


class TargetEncoder(Encoder):
    """Replace a value by the mean of `y` where it occurs; a value that is new gets the overall mean.

    `fit_transform` holds each row out: the rows of the other `folds` are split into `inner_folds`, a mean
    is taken without each of those, and the row gets their average. So its own target never enters its
    code. `smoothing` counts the overall mean as that many more rows. Gaps are a value of their own.
    A `y` that is not numbers is classes: two give the share of the later, more give a column each.
    """

    def __init__(
        self,
        columns: Columns = None,
        *,
        folds: int = 20,
        inner_folds: int = 10,
        smoothing: float = 0.0,
        random_state: Any = 0,
    ) -> None:
        self.columns, self.folds, self.inner_folds = columns, folds, inner_folds
        self.smoothing, self.random_state = smoothing, random_state

    def _learn_codes(self, frame: pd.DataFrame, y: Any) -> Codes:
        whole("folds", self.folds, 2)
        whole("inner_folds", self.inner_folds, 2)
        if not self.smoothing >= 0:
            raise MethodError("smoothing must be 0 or more")
        self._outputs, targets = _targets(y, len(frame))
        self.prior_ = targets.mean(axis=1)
        codes = super()._learn_codes(frame, y)
        self._means = {}
        for name, cells in codes.items():
            # As indices, MISSING and UNSEEN are the last two places.
            size = len(self.levels_[name]) - min(MISSING, UNSEEN)
            places = np.where(cells < 0, cells + size, cells)
            sums = np.array([np.bincount(places, target, size) for target in targets])
            self._means[name] = self._mean(sums, np.bincount(places, minlength=size), self.prior_[:, None])
        return codes

    def _levels(self, column: pd.Series, seen: pd.Index) -> pd.Index:
        return seen

    def _suffixes(self, column: Hashable) -> list[str]:
        return self._outputs

    def _encode(self, codes: Codes) -> Outputs:
        return {name: list(self._means[name][:, cells]) for name, cells in codes.items()}

    def _learn_and_apply(self, frame: pd.DataFrame, y: Any) -> Outputs:
        codes, targets = self._learn_codes(frame, y), _targets(y, len(frame))[1]
        if len(frame) < 2:
            raise MethodError("holding a row out needs at least 2 rows, not n_samples=1")
        ranks = check_random_state(self.random_state).permutation(len(frame))
        self.folds_ = ranks % self.folds
        self.inner_folds_ = (ranks // self.folds + self.folds_) % self.inner_folds
        return {
            name: [self._held_out(cells - MISSING, target) for target in targets]
            for name, cells in codes.items()
        }

    def _held_out(self, codes: Positions, target: Floats) -> Floats:
        pairs, count = self.folds_ * self.inner_folds + self.inner_folds_, self.folds * self.inner_folds
        rows, sums = (self._training(pairs, weights, 1) for weights in (None, target))
        priors = sums / np.maximum(rows, 1)
        shares = (rows > 0) / (rows > 0).sum(axis=1, keepdims=True)
        # Many values are worked through in lots, so that memory does not grow with folds times values.
        lot = min(max(1, _CELLS_AT_ONCE // count), codes.max() + 1)
        lots = codes // lot
        order = np.argsort(lots.astype(np.min_scalar_type(lots.max())), kind="stable")
        encoded = np.empty(len(codes))
        for some in np.split(order, np.cumsum(np.bincount(lots))[:-1]):
            levels = codes[some] % lot
            cells = pairs[some] * lot + levels
            means = self._mean(
                self._training(cells, target[some], lot), self._training(cells, None, lot), priors
            )
            encoded[some] = (shares.transpose(0, 2, 1) @ means)[self.folds_[some], 0, levels]
        return encoded

    def _training(self, cells: Positions, weights: Floats | None, levels: int) -> Floats:
        """By outer fold, inner fold and value: the total over the rows that are in neither fold.

        The other folds are added up. Subtracting a fold from the whole would leave a trace of it in the
        rounding errors.
        """
        outer, inner = self.folds, self.inner_folds
        totals = np.bincount(cells, weights, outer * inner * levels).reshape(outer, -1)
        return (1 - np.eye(inner)) @ ((1 - np.eye(outer)) @ totals).reshape(outer, inner, levels)

    def _mean(self, sums: Any, counts: Any, prior: Floats) -> Floats:
        weights = np.where(counts, self.smoothing, 1)
        means: Floats = (sums + weights * prior) / (counts + weights)
        return means

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


def _targets(y: Any, rows: int) -> tuple[list[str], Floats]:
    """The suffix of each output, and the numbers whose mean it is."""
    if y is None:
        raise MethodError("target encoding requires y to be passed, but the target y is None")
    target = y if isinstance(y, pd.Series) else pd.Series(np.asarray(y).ravel()).infer_objects()
    if len(target) != rows or target.isna().any() or (is_number(target) and np.isinf(floats(target)).any()):
        raise MethodError("y must have one value for each row, and none missing or infinite")
    if is_number(target) or target.dtype.kind == "b":
        return [""], floats(target)[None]
    codes, classes = target.factorize(sort=True)
    if len(classes) > _MAX_CLASSES:
        raise MethodError(
            f"y has more than {_MAX_CLASSES} classes; if they are numbers, pass them as numbers"
        )
    shares = (np.arange(len(classes))[:, None] == codes).astype(float)
    return (list(map(str, classes)), shares) if len(classes) > 2 else ([""], shares[-1:])
