"""Cut a table in two, again and again, where that saves the most."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from veilkit.anonymity.attributes import Attribute
from veilkit.anonymity.columns import Flags
from veilkit.anonymity.model import Guarantee
from veilkit.core.codes import Codes, combine

_SAMPLE = 1000
_SMALLEST_SHARE = 0.03
_STRATA = 32


def parts(
    attributes: Sequence[Attribute], guarantee: Guarantee, rows: Codes, fits: Callable[[Codes], bool]
) -> Iterator[Codes]:
    """Parts that each meet the guarantee, and that fit unless no cut would keep to it."""

    def cut(rows: Codes) -> Flags | None:
        if fits(rows):
            return None
        sides = _cuts(attributes, rows, guarantee)
        return next((side for side in sides if guarantee.holds(side.view(np.int8), rows, 1e-12).all()), None)

    return _leaves(rows, cut)


def in_order(attributes: Sequence[Attribute], rows: Codes, leaf: int) -> Codes:
    """The rows, with like ones near each other."""
    leaves = _leaves(rows, lambda rows: next(_cuts(attributes, rows)) if len(rows) > leaf else None)
    return np.concatenate(list(leaves))


def _leaves(rows: Codes, cut: Callable[[Codes], Flags | None]) -> Iterator[Codes]:
    pending = [rows]
    while pending:
        rows = pending.pop()
        if (upper := cut(rows)) is None:
            yield rows
        else:
            pending += rows[upper], rows[~upper]


def _cuts(
    attributes: Sequence[Attribute], rows: Codes, guarantee: Guarantee | None = None
) -> Iterator[Flags]:
    """Ways to cut, best first. The rows are in random order, so the first ones are a sample."""
    offers = [(*_best_cut(attribute, rows[:_SAMPLE]), attribute) for attribute in attributes]
    offers.sort(key=lambda offer: -offer[0])
    for saving, threshold, attribute in offers[:3]:
        if saving > 0:
            yield attribute.codes[rows] > threshold
    codes = offers[0][2].codes[rows]
    columns = guarantee.protected if guarantee else ()
    if columns:
        # Halving the rows of each sensitive value leaves both sides with the distribution of the whole.
        yield _halves(codes, combine([_strata(column.codes[rows]) for column in columns]))
        yield _halves(codes, combine([column.codes[rows] for column in columns]))
    yield _halves(codes, np.zeros(len(rows), np.int8))


def _best_cut(attribute: Attribute, rows: Codes) -> tuple[float, int]:
    codes, counts = np.unique(attribute.codes[rows], return_counts=True)
    lower = np.cumsum(counts)[:-1] / len(rows)
    rising, falling = attribute.running_loss(codes), attribute.running_loss(codes[::-1])[::-1]
    savings = rising[-1] - lower * rising[:-1] - (1 - lower) * falling[1:]
    savings = np.append(savings * (np.minimum(lower, 1 - lower) >= _SMALLEST_SHARE), 0)
    return attribute.weight * savings.max(), codes[savings.argmax()]


def _strata(codes: Codes) -> Codes:
    """Common values on their own, and rare ones with those next to them."""
    return np.searchsorted(np.sort(codes), codes) * _STRATA // len(codes)


def _halves(codes: Codes, strata: Codes) -> Flags:
    order = np.lexsort((codes, strata))
    stops = np.cumsum(np.bincount(strata))
    # Counting from the very first row sends the odd row of each stratum to either side in turn.
    middles = np.append(0, stops[:-1]) + np.diff(stops // 2, prepend=0)
    upper = np.empty(len(codes), bool)
    upper[order] = np.arange(len(codes)) >= middles[strata[order]]
    return upper
