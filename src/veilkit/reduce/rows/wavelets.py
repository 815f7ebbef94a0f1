"""Wavelet compression."""

from typing import Any, Self

import numpy as np
import pandas as pd
import pywt
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from veilkit.core.checks import count_or_share, one_of
from veilkit.core.errors import MethodError
from veilkit.reduce.matrices import Array
from veilkit.reduce.rows.summary import Summary

_MODE = "periodization"  # the one that keeps the transform orthonormal


class WaveletCompression(Summary):
    """Keeps the largest orthonormal coefficients of each signal: a count or a share `keep` of them.

    The signals are the "rows", such as spectra, or the "columns", such as series in time.
    `coefficients_` is sparse, with one row a signal and the coarsest coefficient first.
    """

    def __init__(self, keep: float = 0.1, *, wavelet: str = "haar", signals: str = "rows"):
        self.keep = keep
        self.wavelet = wavelet
        self.signals = signals

    def fit(self, X: Any, y: Any = None) -> Self:
        X = self._training_rows(X, least=1)
        if self.wavelet not in pywt.wavelist(kind="discrete") or not pywt.Wavelet(self.wavelet).orthogonal:
            raise MethodError(f"wavelet must be orthogonal, such as haar, db4 or sym8, not {self.wavelet!r}")
        signals = X if one_of("signals", self.signals, ("rows", "columns")) == "rows" else X.T
        self.length_ = signals.shape[1]
        levels = pywt.wavedec(np.array(signals), self.wavelet, mode=_MODE)
        self.level_sizes_ = [level.shape[1] for level in levels]
        coefficients = np.hstack(levels)
        total = coefficients.shape[1]
        dropped = total - min(total, count_or_share("keep", self.keep, total))
        np.put_along_axis(coefficients, np.argpartition(np.abs(coefficients), dropped)[:, :dropped], 0, 1)
        self.coefficients_ = sparse.csr_array(coefficients)
        self._measure(X, self.reconstruct(), 2 * self.coefficients_.nnz)  # each needs its position too
        return self

    def reconstruct(self) -> Array:
        check_is_fitted(self)
        levels = np.split(self.coefficients_.toarray(), np.cumsum(self.level_sizes_)[:-1], axis=1)
        signals: Array = pywt.waverec(levels, self.wavelet, mode=_MODE)[:, : self.length_]
        return signals if self.signals == "rows" else signals.T

    def table(self) -> pd.DataFrame:
        kept = self.coefficients_.tocoo()
        return pd.DataFrame({"signal": kept.row, "position": kept.col, "coefficient": kept.data})
