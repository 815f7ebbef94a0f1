"""Rubin's rules: one result from the analyses of several imputed copies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from veilkit.clean.columns import Floats
from veilkit.core.errors import MethodError


class Pooled(NamedTuple):
    estimate: Floats
    standard_error: Floats
    degrees_of_freedom: Floats
    missing_share: Floats
    """The share of the variance that is due to the gaps."""

    def interval(self, confidence: float = 0.95) -> tuple[Floats, Floats]:
        margin = stdtrit(self.degrees_of_freedom, (1 + confidence) / 2) * self.standard_error
        return self.estimate - margin, self.estimate + margin


def pool(estimates: ArrayLike, variances: ArrayLike, complete_df: float | None = None) -> Pooled:
    """Pool an estimate (or a vector of them) and its squared standard error from each copy.

    `complete_df`, the degrees of freedom without gaps, turns on Barnard and Rubin's small-sample rule.

    >>> pooled = pool([1, 2, 3], [2 / 3] * 3)
    >>> float(pooled.estimate), f"{pooled.standard_error:.3f}", f"{pooled.degrees_of_freedom:.1f}"
    (2.0, '1.414', '4.5')
    """
    estimates, variances = np.asarray(estimates, float), np.asarray(variances, float)
    if estimates.shape != variances.shape or not estimates.ndim or len(estimates) < 2:
        raise MethodError("pooling needs an estimate and its variance from each of two or more copies")
    if not np.isfinite([estimates, variances]).all() or (variances < 0).any():
        raise MethodError("estimates must be finite, and variances finite and not negative")
    copies = len(estimates)
    between = (1 + 1 / copies) * estimates.var(axis=0, ddof=1)
    total = variances.mean(axis=0) + between
    share = between / np.where(total > 0, total, 1)
    with np.errstate(divide="ignore"):
        inverse = share**2 / (copies - 1)
        if complete_df is not None:
            inverse = inverse + (complete_df + 3) / ((complete_df + 1) * complete_df * (1 - share))
        return Pooled(estimates.mean(axis=0), np.sqrt(total), 1 / inverse, share)
