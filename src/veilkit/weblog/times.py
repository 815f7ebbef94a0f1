"""Read times, however a log writes them, as microseconds since 1970 in UTC."""

from datetime import datetime, tzinfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.formats.tabular.dates import read_dates
from veilkit.weblog import kernels
from veilkit.weblog.kernels import NO_TIME, Integers
from veilkit.weblog.spans import Mask, Spans, matches

_HAS_ZONE = r"\d:\d\d(:\d\d(\.\d+)?)? ?(Z|[-+]\d\d(:?\d\d)?)$"
_RESPELLINGS = (
    (r"^\[(.*)\]$", r"\1"),
    (r"^(\d\d?/[A-Za-z]{3}/\d{4}):", r"\1 "),
    (r"^[A-Z][a-z]{2}, ", ""),
    (r"(:\d\d),(\d+)", r"\1.\2"),
    (r"(\d) ?(UTC|GMT)$", r"\1Z"),
    (r"([-+]\d{4}) [A-Z]{3,5}$", r"\1"),
)
_COMPACT_DATES = {8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S", 17: "%Y%m%d%H%M%S%f"}
"""The layouts of dates that are written as digits, by their number of digits."""
_YEAR_3000 = 32_503_680_000


def read_times(spans: Spans, zone: tzinfo | None = None, pattern: str | None = None) -> Integers:
    """NO_TIME for what is no time. `zone` is for times that name none; `pattern` is for `strptime`."""
    times = np.empty_like(spans.starts)
    kernels.read_apache_times(spans.data, spans.starts, spans.ends, times)
    others = np.flatnonzero((times == NO_TIME) & spans.found)
    if len(others):
        texts = spans.take(others).distinct()
        values = (
            _by_pattern(texts.dictionary, pattern, zone) if pattern else _recognised(texts.dictionary, zone)
        )
        times[others] = values[texts.indices.to_numpy()]
    return times


def from_numbers(numbers: NDArray[np.float64], zone: tzinfo | None = None) -> Integers:
    """Dates written as digits, or else seconds since 1970, or thousandths, millionths or billionths of them.

    The size of the middle number tells which.
    """
    known = np.isfinite(numbers)
    middle = np.median(np.abs(numbers[known])) if known.any() else 0
    digits = len(str(int(middle)))
    if digits in _COMPACT_DATES and 1970 <= middle / 10 ** (digits - 4) < 2100:
        times = from_digits(numbers, _COMPACT_DATES[digits], zone)
        if (times[known] != NO_TIME).mean() >= 0.8:
            return times
    per_second = next((unit for unit in (1, 1e3, 1e6) if middle < _YEAR_3000 * unit), 1e9)
    known &= np.abs(numbers) < _YEAR_3000 * per_second
    return np.where(
        known, np.rint(np.where(known, numbers, 0) * (1e6 / per_second)).astype(np.int64), NO_TIME
    )


def from_digits(numbers: NDArray[np.float64], pattern: str, zone: tzinfo | None = None) -> Integers:
    """NO_TIME for a number whose digits are no date by this `strptime` pattern."""
    whole = np.where(np.abs(numbers) < 1e18, numbers, 0).astype(np.int64)
    width = len(datetime(2000, 1, 1).strftime(pattern.removesuffix("%f")))
    digits = pc.utf8_lpad(pa.array(whole).cast(pa.string()), width, "0").dictionary_encode()
    times = _by_pattern(digits.dictionary, pattern, zone)[digits.indices.to_numpy()]
    return np.where(numbers % 1 == 0, times, NO_TIME)


def in_utc(times: pd.DatetimeIndex, zone: tzinfo | None, naive: Mask | bool = True) -> Integers:
    """In the hour that the clocks repeat, a time is taken for the earlier of the two."""
    values: Integers = times.as_unit("us").asi8
    if zone is None or times.tz is not None:
        return values
    local = times.tz_localize(zone, ambiguous=np.ones(len(times), bool), nonexistent="shift_forward")
    return np.where(naive, local.as_unit("us").asi8, values)


def _by_pattern(texts: pa.Array, pattern: str, zone: tzinfo | None) -> Integers:
    times = pd.to_datetime(texts.to_pandas(), format=pattern, errors="coerce", utc="%z" in pattern)
    return in_utc(pd.DatetimeIndex(times), zone)


def _recognised(texts: pa.Array, zone: tzinfo | None) -> Integers:
    times = np.full(len(texts), NO_TIME)
    numeric = matches(texts, r"^\d{9,19}(\.\d+)?$")
    times[numeric] = from_numbers(texts.filter(numeric).cast(pa.float64()).to_numpy(), zone)
    # A day without an hour cannot be split into sessions, and 01/02/2024 is not to be guessed.
    written = matches(texts, r"\d:\d\d") & ~matches(texts, r"^\[?\d\d?[-/]\d\d?[-/]")
    if written.any():
        texts = texts.filter(written)
        if not matches(texts, r"^\d{4}-[-\d:.T +Z]+$").all():
            for pattern, replacement in _RESPELLINGS:
                texts = pc.replace_substring_regex(texts, pattern, replacement)
        times[written] = in_utc(
            read_dates(texts, "dmy"), zone, zone is not None and ~matches(texts, _HAS_ZONE)
        )
    return times
