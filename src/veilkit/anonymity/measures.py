"""What each class of a table achieves. `classes` gives every row's class, counted from 0 with none empty."""

from typing import NamedTuple

import numpy as np

from veilkit.anonymity.columns import Coded, Floats
from veilkit.core.codes import Codes


class Tally(NamedTuple):
    """Each pair of a class and a value that occurs, in order, with its number of rows."""

    classes: Codes
    values: Codes
    counts: Codes
    total: int
    """The number of classes."""

    def sum(self, terms: Floats | Codes) -> Floats:
        return np.bincount(self.classes, terms, self.total).astype(np.float64)


def tally(classes: Codes, codes: Codes) -> Tally:
    size = int(codes.max(initial=0)) + 1
    pairs, counts = np.unique(classes.astype(np.int64) * size + codes, return_counts=True)
    return Tally(pairs // size, pairs % size, counts, int(classes.max(initial=-1)) + 1)


def known_tally(classes: Codes, column: Coded, rows: Codes | slice = slice(None)) -> Tally:
    """Without the missing value, which is nobody and no answer."""
    pairs = tally(classes, column.codes[rows])
    known = pairs.values >= column.has_gaps
    return Tally(pairs.classes[known], pairs.values[known], pairs.counts[known], pairs.total)


def distinct(pairs: Tally) -> Codes:
    return np.bincount(pairs.classes, minlength=pairs.total)


def entropy_l(pairs: Tally) -> Floats:
    """The number of equally common values that would have the same entropy."""
    sizes = pairs.sum(pairs.counts)
    shares = pairs.counts / sizes[pairs.classes]
    return np.where(sizes > 0, np.exp(-pairs.sum(shares * np.log(shares))), 0)


def top_and_tail(pairs: Tally, l: int) -> tuple[Floats, Floats]:  # noqa: E741
    """The count of the commonest value, and that of all from the l-th commonest on."""
    counts = pairs.counts[np.lexsort((-pairs.counts, pairs.classes))]
    places = np.arange(len(counts)) - np.searchsorted(pairs.classes, pairs.classes)
    return pairs.sum(counts * (places == 0)), pairs.sum(counts * (places >= l - 1))


def closeness(pairs: Tally, shares: Floats, ordered: bool) -> Floats:
    """The earth mover's distance from each class's values to `shares`."""
    sizes = pairs.sum(pairs.counts)
    if not ordered or len(shares) < 2:
        return pairs.sum(np.maximum(pairs.counts / sizes[pairs.classes] - shares[pairs.values], 0))
    cumulative = np.cumsum(shares)
    area = np.concatenate([[0], np.cumsum(cumulative)])
    is_last = np.diff(pairs.classes, append=-1) != 0
    # From one of its values to the next, a class's cumulative share is flat.
    start, stop = pairs.values, np.where(is_last, len(shares), np.roll(pairs.values, -1))
    flat = (np.cumsum(pairs.counts) - (np.cumsum(sizes) - sizes)[pairs.classes]) / sizes[pairs.classes]
    crossing = np.clip(np.searchsorted(cumulative, flat), start, stop)
    gaps = flat * (2 * crossing - start - stop) + area[start] + area[stop] - 2 * area[crossing]
    distances: Floats = (pairs.sum(gaps) + area[start[np.roll(is_last, 1)]]) / (len(shares) - 1)
    return np.maximum(distances, 0)


def shares_of(column: Coded) -> Floats:
    return np.bincount(column.codes, minlength=len(column.values)) / len(column.codes)
