"""HSDPA: a sample that is stratified by a hash of all the attributes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaincc, log_ndtr

from veilkit.core.checks import count_or_share, one_of
from veilkit.core.errors import MethodError
from veilkit.reduce.attributes.mdpa import MDPA
from veilkit.reduce.matrices import Array, moments
from veilkit.reduce.rows.sampling import Sampler, draw_from_each, size_for_means

_FIRST_PILOT = 1000


class HSDPA(Sampler):
    """Hashes each row to the product H of its attributes' distribution functions; draws one row a bucket.

    Those functions are estimated from a pilot sample, large enough for means within the share `pilot_error`.
    `buckets` is one of:

    - "ranked": equally many rows in each, in the order of H. Always gives `size` rows.
    - "uniform": equal intervals of K(H), which is uniform only for independent normal attributes.
    - "literal": equal intervals of H itself. A product of uniforms is not uniform, so some buckets are empty
      and the sample is badly biased unless it is weighted.
    """

    takes_sparse = False

    def __init__(
        self,
        size: float = 0.1,
        *,
        buckets: str = "ranked",
        pilot_error: float = 0.05,
        confidence: float = 0.95,
        random_state: Any = None,
    ):
        self.size = size
        self.buckets = buckets
        self.pilot_error = pilot_error
        self.confidence = confidence
        self.random_state = random_state

    def describe(self) -> str:
        return f"{super().describe()}; {self.buckets} buckets; a pilot of {self.pilot_size_:,} rows"

    def _draw(self, X: Any, y: Any, random: np.random.RandomState) -> tuple[Array, Array]:
        count = count_or_share("size", self.size, self.n_rows_, self.n_rows_)
        frame = X.to_pandas() if hasattr(X, "to_pandas") else pd.DataFrame(X).infer_objects()
        log_hashes, attributes = np.zeros(len(frame)), 0
        for logs in self._log_distributions(frame, random):
            log_hashes += logs
            attributes += 1
        buckets = hash_buckets(log_hashes, attributes, count, self.buckets, random)
        rows = draw_from_each(buckets, np.ones(count, dtype=int), random)
        return rows, np.bincount(buckets)[buckets[rows]]

    def _log_distributions(self, frame: pd.DataFrame, random: np.random.RandomState) -> Iterator[Array]:
        shuffled = random.permutation(len(frame))
        columns = [cells for _, cells in frame.items()]
        measured = [_measurements(cells, shuffled[:_FIRST_PILOT]) for cells in columns]
        continuous = np.column_stack(
            [np.empty((len(frame), 0)), *(one for one in measured if one is not None)]
        )
        first = continuous[shuffled[:_FIRST_PILOT]]
        needed = size_for_means(first, self.pilot_error, self.confidence, len(frame))
        pilot = shuffled[: max(needed, _FIRST_PILOT)]
        self.pilot_size_ = len(pilot)
        if continuous.size:
            scores = MDPA().fit(continuous[pilot]).transform(continuous)
            for values, mean, spread in zip(scores.T, *moments(scores[pilot]), strict=True):
                yield log_ndtr((values - mean) / spread)
        for cells, numbers in zip(columns, measured, strict=True):
            if numbers is None:
                codes, levels = pd.factorize(cells, use_na_sentinel=False)
                counts = np.bincount(codes[pilot], minlength=len(levels)).clip(0.5)  # the pilot may miss some
                yield np.log(np.cumsum(counts) / counts.sum())[codes]


def hash_buckets(
    log_hashes: Array, attributes: int, count: int, rule: str, random: np.random.RandomState
) -> Array:
    """Each row's bucket, from log H: the product itself would underflow in a wide table."""
    if one_of("buckets", rule, ("ranked", "uniform", "literal")) == "ranked":
        shuffled = random.permutation(len(log_hashes))
        buckets = np.empty(len(shuffled), dtype=np.int64)
        ranked = shuffled[np.argsort(log_hashes[shuffled], kind="stable")]
        buckets[ranked] = np.arange(len(ranked)) * count // len(ranked)
        return buckets
    log_hashes = log_hashes.clip(max=0)
    hashes = np.exp(log_hashes) if rule == "literal" else gammaincc(attributes, -log_hashes)
    return np.asarray(np.minimum((hashes * count).astype(np.int64), count - 1))


def _measurements(cells: "pd.Series[Any]", pilot: Array) -> Array | None:
    """None for a nominal or binary column. A missing measurement is taken to be average."""
    if cells.dtype.kind not in "iufMm" or cells.iloc[pilot].nunique() <= 2:
        return None
    if cells.dtype.kind in "Mm":
        cells = (cells - cells.min()).dt.total_seconds()
    values: Array = cells.to_numpy(dtype=float, na_value=np.nan)
    if np.isinf(values).any():
        raise MethodError(f"attribute {cells.name} holds an infinite value")
    return np.where(np.isnan(values), np.nanmean(values), values)
