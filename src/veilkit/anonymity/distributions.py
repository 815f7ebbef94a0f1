"""Gather a column's values into a few bins, none of which gives a person away."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from veilkit.anonymity import measures
from veilkit.anonymity.columns import Coded, Floats
from veilkit.core.codes import Codes

FEWEST_PEOPLE = 10
_MOST_BINS = 10


class Bins(NamedTuple):
    labels: list[str]
    of_value: Codes

    def shares(self, counts: Floats | Codes) -> list[float]:
        """From the number of rows of each value."""
        return [float(total) for total in np.bincount(self.of_value, counts, len(self.labels)) / counts.sum()]


def bins_of(column: Coded, person: Coded | None, fewest: int = FEWEST_PEOPLE) -> Bins:
    """A value is named only if `fewest` people share it, and a range only by round ends that as many pass."""
    people: Codes = np.bincount(column.codes)
    if person:
        people = measures.distinct(measures.known_tally(column.codes, person))
    common = np.argsort(-people, kind="stable")[: min(np.count_nonzero(people >= fewest), _MOST_BINS)]
    if column.kind in ("number", "date") and len(common) < len(people):
        return _ranges(column, people, fewest)
    common = np.sort(common) if column.is_ordered else common
    of_value = np.full(len(people), len(common))
    of_value[common] = np.arange(len(common))
    labels = [text or "(missing)" for text in column.texts(common)]
    return Bins(labels + ["(other values)"] * (len(common) < len(people)), of_value)


def _ranges(column: Coded, people: Codes, fewest: int) -> Bins:
    amounts = column.numbers()
    if column.kind == "date":
        amounts = pd.DatetimeIndex(column.values).year.to_numpy(np.float64, na_value=np.nan)
    everyone = np.repeat(amounts, people * np.isfinite(amounts))
    tail = max(fewest, len(everyone) // 100)
    edges = []
    if len(everyone) > 2 * tail and (span := everyone[-tail] - everyone[tail - 1]) > 0:
        unit = 10 ** np.floor(np.log10(span / _MOST_BINS))
        step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor * _MOST_BINS >= span)
        step = max(step, 1) if (everyone % 1 == 0).all() else step
        edges = (np.arange(everyone[tail - 1] // step + 1, everyone[-tail] // step + 1) * step).tolist()
    texts = [f"{edge:.12g}" for edge in edges]
    middle = [f"{low} to under {high}" for low, high in pairwise(texts)]
    labels = [f"under {texts[0]}", *middle, f"{texts[-1]} and over"] if edges else ["(all values)"]
    of_value = np.where(np.isnan(amounts), len(labels), np.searchsorted(edges, amounts, "right"))
    return Bins(labels + ["(missing)"] * bool(np.isnan(amounts).any()), of_value)
