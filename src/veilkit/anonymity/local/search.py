"""Put rows into classes that meet a guarantee, at as little loss as the effort allows."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from veilkit.anonymity.attributes import Attribute
from veilkit.anonymity.columns import Flags
from veilkit.anonymity.local import kernels, splitting
from veilkit.anonymity.local.annealing import anneal, can_found_groups
from veilkit.anonymity.local.records import State
from veilkit.anonymity.local.state import lay_out, tallied_columns, value_count
from veilkit.anonymity.model import Guarantee
from veilkit.core.codes import Codes, combine

# How often all rows together are offered a move. Work is counted, not timed, so that a seed repeats.
_VISITS = {"low": 0, "medium": 5_500_000, "high": 50_000_000}
_VISITS_WITH_RULES = 1_500_000
_FEWEST_SWEEPS = 10
_SMALL_ROWS = 2000
_PART_ROWS = 40_000
"""The kernels keep rows and counts in 16 bits."""
_MAX_COUNTS = 1 << 24
_MAX_SCANNED_VALUES = 400


class _Plan(NamedTuple):
    sweeps: int
    seed_window: int
    """Among how many rows a new group looks for its members."""
    choices: int
    neighbour_window: int


def find_classes(
    attributes: Sequence[Attribute], guarantee: Guarantee, effort: str, random: np.random.Generator
) -> Codes:
    """Each row's class."""
    rows = random.permutation(guarantee.rows)
    kinds = combine([attribute.codes for attribute in attributes])
    classes = kinds.copy()
    if guarantee.counts_only_rows:
        rows = rows[~_are_spare(kinds[rows], guarantee.model.k)]
    leaders = _leaders(kinds, guarantee)
    rows = rows[leaders[rows] == rows]
    plan = _plan(effort, len(rows), len(attributes), guarantee)
    copies = np.minimum(np.bincount(kinds)[kinds], guarantee.model.k)
    used = int(kinds.max()) + 1
    fits = partial(_fits, attributes, guarantee)
    for part in splitting.parts(attributes, guarantee, rows, fits):
        if not fits(part):  # and no cut keeps to the guarantee
            classes[part] = used
        else:
            part = splitting.in_order(
                attributes, part, max(plan.neighbour_window // 48, 256 if plan.sweeps else 2048)
            )
            found = _cluster(attributes, guarantee, part, copies[part], plan, random)
            classes[part] = used + found.astype(np.int64)
        used += len(part) + 4
    return combine([classes[leaders]])


def _plan(effort: str, rows: int, columns: int, guarantee: Guarantee) -> _Plan:
    # Under further rules, the greedy start alone leaves too many rows in one class.
    visits = max(_VISITS[effort], 0 if guarantee.counts_only_rows else _VISITS_WITH_RULES)
    if not guarantee.counts_only_rows:
        # A visit takes longer under l or t, and longer still with many sensitive values, so make fewer.
        values = sum(len(column.values) for column in guarantee.protected) * guarantee.model.weighs_values
        visits //= 2 + min(values, _MAX_SCANNED_VALUES) // 20
    sweeps = min(visits * 8 // max(columns, 8) // rows, visits // 5000, visits * max(rows, 40) // 1_000_000)
    if sweeps < _FEWEST_SWEEPS:
        sweeps = 0 if guarantee.counts_only_rows and (rows > 1000 or not visits) else _FEWEST_SWEEPS
    seed_window = min(max(300_000_000 * guarantee.model.k // rows, 1024), 16384 if sweeps else 8192)
    return _Plan(sweeps, seed_window, max(150_000_000 // rows, 64), max(visits * 60 // rows, 512))


def _are_spare(kinds: Codes, k: int) -> Flags:
    """Mark the rows that need no search. Of many equal rows, all but 2k form a class at no loss."""
    counts = np.bincount(kinds)
    places = np.empty_like(kinds)
    starts = np.repeat(np.cumsum(counts) - counts, counts)
    places[np.argsort(kinds, kind="stable")] = np.arange(len(kinds)) - starts
    spare: Flags = (counts[kinds] >= 3 * k) & (places >= 2 * k)
    return spare


def _leaders(kinds: Codes, guarantee: Guarantee) -> Codes:
    """A person's row that adds nothing to a class goes wherever the first like it does."""
    if guarantee.person is None or guarantee.model.weighs_values:
        return np.arange(len(kinds))
    alike = combine([kinds, *(column.codes for column in tallied_columns(guarantee))])
    leaders: Codes = np.unique(alike, return_index=True)[1][alike]
    return leaders


def _fits(attributes: Sequence[Attribute], guarantee: Guarantee, rows: Codes) -> bool:
    """Every group counts every value of its part, and some rules go through the counts at each step."""
    if len(rows) > _PART_ROWS:
        return False
    model = guarantee.model
    scanned = guarantee.protected if model.weighs_values else ()
    if sum(len(np.unique(column.codes[rows])) for column in scanned) > _MAX_SCANNED_VALUES:
        return False
    return value_count(attributes, tallied_columns(guarantee), rows) * len(rows) <= _MAX_COUNTS * model.k


def _cluster(
    attributes: Sequence[Attribute],
    guarantee: Guarantee,
    rows: Codes,
    copies: Codes,
    plan: _Plan,
    random: np.random.Generator,
) -> Codes:
    state, rules, scan = lay_out(attributes, guarantee, rows)
    if plan.sweeps and guarantee.rows <= _SMALL_ROWS and can_found_groups(state.k):
        # A short run does here what the greedy search would, and a first use is spared compiling that.
        cut = _cut_to_the_end(attributes, guarantee, random.permutation(rows))[rows]
        start = anneal(state, rules, scan, cut, plan.sweeps // 8, plan.neighbour_window, random)
    else:
        shortlist = np.empty(max(state.k + 54, 2 * state.k), np.uint16)
        kernels.cluster(state, rules, scan, _seeds(state, copies), plan.seed_window, shortlist, plan.choices)
        start = state.owner.copy()
    return (
        anneal(state, rules, scan, start, plan.sweeps, plan.neighbour_window, random)
        if plan.sweeps
        else start
    )


def _cut_to_the_end(attributes: Sequence[Attribute], guarantee: Guarantee, rows: Codes) -> Codes:
    """A group for each of these rows of the table, counted from 1."""
    groups = np.zeros(guarantee.rows, np.int64)
    leaves = splitting.parts(attributes, guarantee, rows, lambda leaf: len(leaf) < 2 * guarantee.model.k)
    for number, leaf in enumerate(leaves, 1):
        groups[leaf] = number
    return groups


def _seeds(state: State, copies: Codes) -> Codes:
    """Common rows go first, so that outliers end up with each other and do not widen tight groups."""
    shares = state.counts[0] / len(copies)
    rarity = (state.worth * (1 - shares))[state.features].sum(axis=1) + abs(state.numbers).sum(axis=1)
    return np.lexsort((rarity, -copies)).astype(np.uint16)
