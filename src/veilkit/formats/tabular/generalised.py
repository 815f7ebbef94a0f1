"""Read cells that stand for several values: `31..36`, `18-29`, `90+`, `cook|pilot` and `*`."""

import re
from collections.abc import Hashable
from dataclasses import replace
from math import inf, nan
from unicodedata import normalize

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from veilkit.formats.tabular.numbers import is_code, read_numbers
from veilkit.formats.tabular.table import Table

ANYTHING = "*"

_MOST_LABELS = 1000
_NUMBER = r"\d+(?:\.\d+)?"
_INTERVAL = re.compile(rf"[\[(] ?(-?{_NUMBER}|-inf) ?[,;] ?(-?{_NUMBER}|inf) ?[\])]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_AMOUNT = re.compile(rf"({_NUMBER}) ?(k\b|万|千|mo(?:nth)?s?\b|个?月|w(?:ee)?ks?\b|days?\b|天)?")
_UNITS = {"k": 1e3, "万": 1e4, "千": 1e3, "m": 1 / 12, "个": 1 / 12, "月": 1 / 12, "w": 1 / 52}
_UNITS |= {"d": 1 / 365, "天": 1 / 365}
_JOINT = re.compile(r"[-–—~至到]|\.\.|\b(to|and|through|bis)\b")
_AND_OVER = re.compile(r"[+>≥]|\b(over|above|older|more|plus|greater|higher|up$|least)|以上|大于|超过")
_AND_UNDER = re.compile(r"[<≤]|\b(under|below|younger|less|fewer|lower|up to)|以下|以内|小于|不满|未满")
_SET_MEMBER = re.compile(r"(?:^|(?<=\|))((?:\\.|[^\\|])*)(?=\||$)", re.DOTALL)

Floats = NDArray[np.float64]


def bounds(texts: pa.Array) -> tuple[Floats, Floats]:
    """The least and greatest number that each text stands for. An open end is infinite, and a word is NaN.

    >>> texts = pa.array(["7", "-7..-5", "18 to 29 years", "90+", "<18..22", "(0, 10]", "unknown"])
    >>> [ends.tolist() for ends in bounds(texts)]
    [[7.0, -7.0, 18.0, 90.0, -inf, 0.0, nan], [7.0, -5.0, 29.0, inf, 22.0, 10.0, nan]]
    """
    low = read_numbers(pc.replace_substring_regex(texts, r"\.\..*", ""), ".")
    high = read_numbers(pc.replace_substring_regex(texts, r".*\.\.", ""), ".")
    labels = np.flatnonzero(np.isnan(low) | np.isnan(high))
    low[labels] = high[labels] = nan
    if len(labels) <= _MOST_LABELS:
        for at, label in zip(labels, texts.take(labels).to_pylist(), strict=True):
            low[at], high[at] = _label_bounds(normalize("NFKC", label).lower())
    return low, high


def centres(low: Floats, high: Floats) -> Floats:
    """The middle of each range. One that is open at an end counts as its other end."""
    return np.where(np.isinf(low), high, low) / 2 + np.where(np.isinf(high), low, high) / 2


def holds_sets(table: Table, name: Hashable) -> bool:
    """True for codes that a release has made sets or prefixes, such as `1|2` or `100**`."""
    return bool(pc.any(pc.match_substring_regex(table.distinct(name).texts, r"\d\|\d|\d\*+$")).as_py())


def midpoints(table: Table, name: Hashable) -> pd.Series | None:
    """A column of ranges as numbers, or None for any other column. `*` counts as the mean of the rest."""
    if table.kind(name) != "text":
        return None
    texts, codes, _, is_gap = table.distinct(name)
    is_anything = pc.equal(texts, ANYTHING).to_numpy(False)
    values = texts.filter(~(is_gap | is_anything))
    if not len(values) or np.isnan(bounds(values[:20])[0]).any() or is_code(values):
        return None
    low, high = bounds(texts)
    # A column of nothing but bands such as `18-29` was collected that way, and is one of categories.
    is_released = (low == high).any() or pc.any(pc.match_substring(values, "..")).as_py()
    if not is_released or np.isnan(low[~(is_gap | is_anything)]).any():
        return None
    numbers = np.where(is_gap, nan, centres(low, high))[codes]
    numbers[is_anything[codes]] = np.nanmean(numbers)
    return pd.Series(numbers, table.frame.index, name=name)


def with_midpoints(table: Table) -> tuple[Table, list[Hashable]]:
    """The table with each column of ranges as numbers, and the names of those columns."""
    found = {name: numbers for name in table.frame if (numbers := midpoints(table, name)) is not None}
    if not found:
        return table, []
    frame = table.frame.copy(deep=False)
    for name, numbers in found.items():
        frame[name] = numbers
    return replace(table, frame=frame), list(found)


def memberships(cells: pd.Series, most: int) -> pd.DataFrame | None:
    """A column for each category, or None if there are more than `most`.

    A cell is 1 in its own category. A set is shared equally among its members, and `*` among all.

    >>> memberships(pd.Series(["b", "a|b", "*", "c"]), 9).round(2).values.tolist()
    [[0.0, 1.0, 0.0], [0.5, 0.5, 0.0], [0.33, 0.33, 0.33], [0.0, 0.0, 1.0]]
    """
    codes, texts = pd.factorize(cells)
    sets = {at: _members(text) for at, text in enumerate(texts) if text != ANYTHING}
    categories = pd.Index(sorted({member for members in sets.values() for member in members}))
    if not 0 < len(categories) <= most:
        return None
    shares = np.ones((len(texts), len(categories)))
    for at, members in sets.items():
        shares[at] = categories.isin(members)
    return pd.DataFrame((shares / shares.sum(axis=1, keepdims=True))[codes], cells.index, categories)


def _members(cell: str) -> list[str]:
    if "|" not in cell:
        return [cell]
    return [re.sub(r"\\([\\|*])", r"\1", member) for member in _SET_MEMBER.findall(cell)]


def _label_bounds(label: str) -> tuple[float, float]:
    if interval := _INTERVAL.fullmatch(label):
        return float(interval[1]), float(interval[2])
    label = _THOUSANDS.sub("", label)
    match list(_AMOUNT.finditer(label)):
        case [only] if _AND_UNDER.search(label):
            return -inf, _amount(only[1], only[2])
        case [only] if _AND_OVER.search(label):
            return _amount(only[1], only[2]), inf
        case [only] if re.fullmatch(r"\d+0'?s", label):
            return float(only[1]), float(only[1]) + 9
        case [first, last] if _JOINT.search(label[first.end() : last.start()]):
            # In `10-20k`, the unit holds for both ends.
            low, high = _amount(first[1], first[2] or last[2]), _amount(last[1], last[2])
            is_open_below, is_open_above = label.startswith(("<", "≤")), re.search(r"\.\.[>≥]|\+$", label)
            if low <= high:
                return -inf if is_open_below else low, inf if is_open_above else high
    return nan, nan


def _amount(digits: str, unit: str | None) -> float:
    """Spans of time are in years, so that `6-11 months` comes before `1-4 years`."""
    return float(digits) * (_UNITS[unit[0]] if unit else 1)
