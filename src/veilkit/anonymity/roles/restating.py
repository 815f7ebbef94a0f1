"""Find the columns that say again what a quasi-identifier says, and so would undo its generalisation."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import permutations

import numpy as np
import pandas as pd

from veilkit.anonymity.columns import Coded, Floats
from veilkit.anonymity.roles import names
from veilkit.core.codes import Codes

_TOLERATED = 0.1
"""The share of a guess's mistakes that may remain, since real tables have slips."""
_ENOUGH_EVIDENCE = 6
"""A pattern counts only if chance would have broken it this many times."""
_ENOUGH_SURPRISE = 12
"""The same as a logarithm: chance would give the pattern once in 160,000 tries."""
_SAME_RANKS, _SAME_LINE = 0.95, 0.98
_FEWEST_ROWS = 10
_MOST_CATEGORIES = 20
_MOST_PAIRED = 10


def restated(column: Coded, qi: Sequence[Coded]) -> list[Hashable]:
    """The quasi-identifiers that `column` restates, if any. All are given with one row a person."""
    if len(column.values) < 2:
        return []
    for source in qi:
        if _has_same_ranks(column, source) or _follows(column, [source]) or _reveals(column, source):
            return [source.name]
    numeric = [source for source in qi if source.kind == "number"]
    if _is_formula(column, numeric):
        return [source.name for source in numeric]
    if not _is_measured(column) and len(qi) <= _MOST_PAIRED:
        for pair in permutations(qi, 2):
            if _is_amount(pair[1]) >= _is_amount(pair[0]) and _follows(column, pair):
                return [source.name for source in pair]
    return []


def _is_amount(column: Coded) -> bool:
    """True if the order of the column's values means something, as for an age but not for a code."""
    if column.kind != "number":
        return column.is_ordered
    return names.is_amount(column.name) or names.is_birth(column.name) or _has_fractions(column)


def _is_measured(column: Coded) -> bool:
    return len(column.values) > _MOST_CATEGORIES and _is_amount(column)


def _has_fractions(column: Coded) -> bool:
    return bool((np.nan_to_num(column.numbers(), posinf=0, neginf=0) % 1).any())


def _has_same_ranks(column: Coded, source: Coded) -> bool:
    """True if the two columns put the rows in much the same order, as a year of birth and an age do."""
    if not (column.is_ordered and source.is_ordered) or min(len(column.values), len(source.values)) < 4:
        return False
    is_known = (column.codes >= column.has_gaps) & (source.codes >= source.has_gaps)
    if is_known.sum() < _FEWEST_ROWS:
        return False
    ranks = [_ranks(one.codes[is_known]) for one in (column, source)]
    return all(map(np.ptp, ranks)) and abs(pd.Series(ranks[0]).corr(pd.Series(ranks[1]))) >= _SAME_RANKS


def _ranks(codes: Codes) -> Floats:
    counts = np.bincount(codes)
    return np.asarray((np.cumsum(counts) - counts / 2)[codes])


def _follows(column: Coded, sources: Sequence[Coded]) -> bool:
    """Whether the sources' values settle the column's, as sex settles `female` and a postcode its town."""
    keys = np.zeros(len(column.codes), np.int64)
    for source in sources:
        keys = keys * len(source.values) + source.codes
    distinct_keys, groups = np.unique(keys, return_inverse=True)
    usual, mistakes = _usual_values(groups, column.codes)
    chance = 1 - np.bincount(column.codes).max() / len(groups)
    if mistakes > _TOLERATED * chance * len(groups):
        return False
    if not mistakes and len(set(usual.tolist())) == len(usual):  # each value merely has another name
        return len(usual) > 1 and len(groups) - len(usual) >= _ENOUGH_EVIDENCE
    if not _is_amount(sources[-1]):
        # The first row of each group fits whatever it holds, so it is no evidence.
        surprises = -np.log(np.maximum(np.bincount(column.codes), 1) / len(groups))
        evidence = surprises[column.codes].sum() - surprises[usual].sum()
        tolerated = _TOLERATED * chance * (len(groups) - len(usual))
        return bool(evidence >= _ENOUGH_SURPRISE and mistakes <= tolerated)
    # If the column restates an amount, as an age group does, each of its values covers one unbroken range of
    # that amount. So count how often its value changes as the amount rises.
    shares = np.bincount(usual) / len(usual)
    stretches = distinct_keys // len(sources[-1].values)  # one for each value of the other source, if any
    needed = len(np.unique(stretches * len(column.values) + usual)) - 1
    expected = (1 - shares @ shares) * (len(usual) - 1) - needed
    changes = np.count_nonzero(np.diff(usual)) - needed
    is_telling = expected >= max(_ENOUGH_EVIDENCE, needed * (len(sources) - 1))
    return bool(is_telling and changes <= 2 * _TOLERATED * expected)


def _reveals(column: Coded, source: Coded) -> bool:
    """Whether the column's labels settle the source's, as a town settles its country."""
    if _is_measured(column):
        return False
    known = np.flatnonzero(column.codes >= column.has_gaps)
    labels = column._replace(kind="text", codes=column.codes[known])
    return len(known) > 0 and _follows(source._replace(codes=source.codes[known]), [labels])


def _usual_values(groups: Codes, codes: Codes) -> tuple[Codes, int]:
    """The commonest value of each group, and how many rows have another."""
    size = int(codes.max()) + 1
    pairs, counts = np.unique(groups.astype(np.int64) * size + codes, return_counts=True)
    order = np.lexsort((counts, pairs // size))
    commonest = order[np.diff(pairs[order] // size, append=-1) != 0]
    return pairs[commonest] % size, len(codes) - int(counts[commonest].sum())


def _is_formula(column: Coded, sources: Sequence[Coded]) -> bool:
    """True if the column is a sum or a product of the sources, as a body mass index is."""
    if column.kind != "number" or len(sources) < 2:
        return False
    rows = np.column_stack([one.numbers()[one.codes] for one in (column, *sources)])
    rows = rows[np.isfinite(rows).all(axis=1)]
    if len(rows) < _FEWEST_ROWS * len(sources):
        return False
    for scaled in _scalings(rows):
        centred = scaled - scaled.mean(axis=0)
        target, others = centred[:, 0], centred[:, 1:]
        residuals = target - others @ np.linalg.lstsq(others, target)[0]
        if residuals @ residuals < (1 - _SAME_LINE) * (target @ target):
            return True
    return False


def _scalings(rows: Floats) -> Iterator[Floats]:
    yield rows / np.maximum(abs(rows).max(axis=0), 1e-300)
    is_positive = rows.min(axis=0) > 0
    if is_positive[0]:
        yield np.log(rows[:, is_positive])


def one_row_each(rows: int, person: Coded | None, most: int) -> Codes:
    """Up to `most` random rows, one for each person, whose other rows would look like a pattern."""
    firsts = np.arange(rows)
    if person:
        is_new = ~pd.Series(person.codes).duplicated().to_numpy()
        firsts = firsts[is_new | (person.codes < person.has_gaps)]
    return np.sort(np.random.default_rng(0).permutation(firsts)[:most])
