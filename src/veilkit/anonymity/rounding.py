"""Widen the ends of ranges that would give away one person's birth date, or an extreme value."""

import numpy as np
import pandas as pd

from veilkit.anonymity.attributes import Attribute, Cells, Ranges
from veilkit.anonymity.columns import Coded, Flags, Floats
from veilkit.anonymity.roles import names
from veilkit.core.codes import Codes
from veilkit.formats.tabular import as_text
from veilkit.formats.tabular.text_dtype import STR

_AGE_STEP = 5
_OLD_AGE = 90
_OLDEST_IN_YEARS = 150
"""A column with larger ages than this must be counting days or months."""
_FEWEST_CLASSES = 5
_TAIL_SHARE = 0.02
_YEAR_DAYS, _MONTH_DAYS = 365, 30


def with_round_ends(
    attribute: Attribute, cells: Cells, ends: tuple[Codes, Codes], people: Codes, k: int
) -> Cells:
    """`ends` are each class's lowest and highest value, and `people` says how many have each value."""
    if type(attribute) is not Ranges:
        return cells
    column, (low, high) = attribute.column, ends
    numbers = column.numbers()
    is_range = (low != high) & np.isfinite(numbers[low]) & np.isfinite(numbers[high])
    if not is_range.any():
        return cells
    known = numbers[np.isfinite(numbers)]
    low, high = low[is_range], high[is_range]
    is_rare = _is_rare_extreme(column, people * np.isfinite(numbers), k)
    widen = _round_dates if column.kind == "date" else _round_numbers
    first, last = widen(column, numbers[low], numbers[high], is_rare[low], is_rare[high])

    values, loss = cells.values.copy(), cells.loss.copy()
    values[is_range] = (_texts(column, first, low) + ".." + _texts(column, last, high)).array
    # As for any range, only the part that the column's values span counts as lost.
    covered = np.minimum(last, known[-1]) / 2 - np.maximum(first, known[0]) / 2
    loss[is_range] = covered / ((known[-1] / 2 - known[0] / 2) or 1)
    return Cells(values, loss)


def _is_rare_extreme(column: Coded, people: Codes, k: int) -> Flags:
    """For each value, whether fewer than k people have it and it is among the highest or lowest."""
    beyond = np.minimum(np.cumsum(people), np.cumsum(people[::-1])[::-1])
    is_extreme: Flags
    if names.is_age(column.name) or names.is_birth(column.name):
        is_extreme = beyond < max(k, _TAIL_SHARE * people.sum())
    else:  # in a table of a few classes, no value stands out from the rest
        is_extreme = (beyond < k) & (people.sum() >= _FEWEST_CLASSES * k)
    if names.is_age(column.name):
        is_extreme |= (column.numbers() >= _OLD_AGE) & (np.nanmax(column.numbers()) <= _OLDEST_IN_YEARS)
    if column.scale is not None:  # a label such as `90+` is round already
        is_extreme &= pd.to_numeric(column.texts(), errors="coerce").notna().to_numpy()
    return is_extreme & (people < k)


def _round_numbers(
    column: Coded, low: Floats, high: Floats, is_low_rare: Flags, is_high_rare: Flags
) -> tuple[Floats, Floats]:
    known = column.numbers()[np.isfinite(column.numbers())]
    is_whole = bool((known % 1 == 0).all())
    # The largest of 1, 5, 10, 50, ... that is at most half of the range.
    half = np.maximum(high / 2 - low / 2, np.finfo(np.float64).tiny * 1e20)
    step = 10 ** np.floor(np.log10(half))
    step = np.where(5 * step <= half, 5 * step, step)
    first, last = low, high
    if names.is_age(column.name) and known[-1] > _OLDEST_IN_YEARS:
        # An age in days, or in years with decimals, is a birth date to whoever knows when it was taken.
        first, last = np.floor(low / step) * step, np.ceil(high / step) * step
    elif (names.is_age(column.name) or names.is_birth(column.name)) and known[-1] - known[0] > _AGE_STEP:
        first, last, step = np.floor(low), np.ceil(high), np.full(len(low), float(_AGE_STEP))
    elif is_whole:
        is_low_rare, is_high_rare = is_low_rare & (step > 1), is_high_rare & (step > 1)
    # An extreme that happens to be round is widened too, so that an end is never that person's value.
    first = np.where(is_low_rare, (np.ceil((low / step).round(9)) - 1) * step, first)
    last = np.where(is_high_rare, (np.floor((high / step).round(9)) + 1) * step, last)
    first = np.maximum(first, 0) if known[0] >= 0 else first
    return np.minimum(_tidy(first, low), low), np.maximum(_tidy(last, high), high)


def _tidy(new: Floats, old: Floats) -> Floats:
    """Without the noise of binary arithmetic, as in 0.30000000000000004."""
    tidy = old.copy()
    tidy[new != old] = [float(f"{number:.15g}") + 0.0 for number in new[new != old].tolist()]
    return tidy


def _round_dates(
    column: Coded, low: Floats, high: Floats, is_low_rare: Flags, is_high_rare: Flags
) -> tuple[Floats, Floats]:
    """To whole months. Dates that all lie within two years would lose too much, so they keep their days."""
    known = column.numbers()[column.has_gaps :]
    span, is_birth = known[-1] - known[0], names.is_birth(column.name)
    # A day stands for all of its times, so a range of times ends where the next day begins.
    last_day = 0 if (known % 1).any() else 1
    if span < 2 * _YEAR_DAYS and not is_birth:
        return (np.floor(low), np.ceil(high)) if span >= _MONTH_DAYS else (low, high)
    extreme_months = 12 * _AGE_STEP if is_birth and span > 2 * _AGE_STEP * _YEAR_DAYS else 1

    def start_of_period(days: Floats, is_rare: Flags, periods_later: int) -> Floats:
        months = np.floor(days).astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)
        step = np.where(is_rare, extreme_months, 1)
        starts = ((months // step + periods_later) * step).astype("datetime64[M]")
        return np.asarray(starts.astype("datetime64[D]").astype(np.int64), np.float64)

    return start_of_period(low, is_low_rare, 0), start_of_period(high, is_high_rare, 1) - last_day


def _texts(column: Coded, ends: Floats, codes: Codes) -> pd.Series:
    """An end that has not moved keeps its own text."""
    if column.kind == "date":
        widened = pd.Series(np.datetime_as_string(ends.astype("datetime64[D]")), dtype=STR)
    else:
        widened = as_text(pd.Series(ends))
    return column.texts(codes).where(ends == column.numbers()[codes], widened)
