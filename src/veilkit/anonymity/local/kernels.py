"""The compiled inner loops of local recoding.

They are in one file because numba renews its cache only when the file of an entry point changes. They
allocate nothing and keep to scalar loops, which is what lets them compile in a few seconds.

A group's `cost` is the loss of each of its rows. While annealing, a group may break the model for a
`price`: rows can then pass along chains of groups that no single move or swap could shift.
"""

from math import inf, log
from typing import Any, cast

import numpy as np

from veilkit.anonymity.local.records import Array, Limits, Rules, Scan, State
from veilkit.core.compiling import compiler

# numba compiles a function anew for each plain integer that it is called with, but not for these.
NONE, POOL, ONE, JOINING, LEAVING = cast(list[int], list(np.array([-1, 0, 1, 1, -1], np.int64)))
LOW, NEXT_LOW, HIGH, NEXT_HIGH = range(4)
SUM, SQUARES = LOW, HIGH
TRIES = 4
_UNHELPFUL = 1e9
_SAMPLED = 400
_MAX_FAILURES = 20
_TOLERANCE = 1e-11


# Nothing is allocated, so nothing needs numba's reference counts.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_entry = compiler(**_OPTIONS)
_inner = compiler(cache=False, no_cpython_wrapper=True, **_OPTIONS)
_hot = compiler(cache=False, no_cpython_wrapper=True, forceinline=True, **_OPTIONS)


@_hot
def _cost(s: State, g: int, row: int, step: int) -> float:
    """What the group would cost with the row JOINING or LEAVING it. One that would be empty has no cost."""
    features, counts, edges = s.features, s.counts, s.edges
    cost: float = s.groups[g].variety
    size, leaving = s.groups[g].size + step, step < 0
    stayer = max(s.after[row] + 0, s.before[row] + 0) if leaving else row
    for j in range(s.sets):
        feature = features[row, j]
        cost += s.worth[feature] * (counts[g, feature] == leaving) * step
    for j in range(s.sets, s.levels):
        feature = features[stayer, j]
        cost -= s.worth[feature] * (counts[g, feature] + step * (features[row, j] == feature) == size)
    for j in range(len(s.caps)):
        x, low, high = s.numbers[row, j], edges[g, j, LOW], edges[g, j, HIGH]
        if len(s.averaged):
            mean = (low + step * x) / size
            cost += (high + step * x * x) / size - mean * mean
        elif leaving:
            cost += min(s.caps[j], edges[g, j, HIGH + (x == high)] - edges[g, j, LOW + (x == low)])
        else:
            cost += min(s.caps[j], max(high, x) - min(low, x))
    return cost if size else 0.0


@_hot
def _energy(k: int, group: Any, size: int, cost: float, lack: float) -> float:
    """A group that is too small pays for k rows less a rebate, and for its fault at a rate that grows."""
    absent = max(k - size, 0)
    fault = absent + lack
    fine: float = group.price * fault * (1 + (fault - 1) * min(0.5, 10 / k)) - group.rebate * absent
    return ((size + absent) * cost + fine) * (size > 0)


@_hot
def _change(k: int, group: Any, step: int, cost: float, lack: float) -> float:
    now = _energy(k, group, group.size + 0, group.cost, group.lack)
    return _energy(k, group, group.size + step, cost, lack) - now


@_inner
def _lack(s: State, rules: Rules | None, g: int, row: int, step: int) -> float:
    """By about how many rows the group would miss the rules with the row JOINING or LEAVING it."""
    if rules is None:
        return 0.0
    size, lack = s.groups[g].size + step, 0.0
    for column in range(len(rules.least) if size else 0):
        own = s.features[row, s.levels + column]
        gained = (s.counts[g, own] == (step < 0)) * step * rules.known[own]
        lack += max(rules.least[column] - rules.distinct[g, column] - gained, 0)
        if column >= rules.people:
            excess = _excess(rules.limits, s.counts, rules.known, g, column, own, step, size)
            lack += (0.5 + excess * max(size, s.k)) * (excess > _TOLERANCE)
    return lack


@_inner
def _excess(
    limits: Limits | None, counts: Array, is_known: Array, g: int, column: int, own: int, step: int, size: int
) -> float:
    """How far beyond the limits a column of a group would be with `step` more of the feature `own`."""
    if limits is None:
        return 0.0
    largest, below, area, steps = limits.largest, limits.below, limits.area, limits.steps[column]
    for place in range(len(largest)):
        largest[place] = 0
    seen = known = tail = start = 0
    information = distance = 0.0
    feature, end = limits.first[column] - 1, limits.first[column + 1]
    while feature < end:
        feature += 1
        count, rank = 0, steps
        if feature < end:
            count, rank = counts[g, feature] + step * (feature == own), limits.rank[feature]
            if not count:
                continue
        if steps:
            # Up to this rank the group's cumulative share is flat: find where the table's crosses it.
            share, low, high = seen / size, start, rank
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if below[column, middle + 1] < share else (low, middle)
            between = area[column, start] + area[column, rank] - 2 * area[column, low]
            distance += (between + share * (2 * low - start - rank)) / (steps - 1)
        elif count:
            distance += max(count / size - below[column, rank + 1] + below[column, rank], 0.0)
        seen, start = seen + count, rank
        if count and is_known[feature]:
            known += count
            if limits.entropy:
                information += count * log(count)
            for place in range(len(largest)):
                if count > largest[place]:
                    largest[place], count = count, largest[place]
            tail += count
    excess = max(distance - limits.t, 0.0)
    if limits.entropy and known:
        excess += max(limits.entropy - log(known) + information / known, 0.0)
    if limits.c and largest[0] >= limits.c * tail:
        excess += (largest[0] - limits.c * tail + 0.5) / (1 + limits.c) / size
    return excess


@_inner
def _widen(edges: Array, g: int, j: int, x: float) -> None:
    low, high = edges[g, j, LOW], edges[g, j, HIGH]
    edges[g, j, NEXT_LOW] = min(edges[g, j, NEXT_LOW], max(low, x))
    edges[g, j, NEXT_HIGH] = max(edges[g, j, NEXT_HIGH], min(high, x))
    edges[g, j, LOW], edges[g, j, HIGH] = min(low, x), max(high, x)


@_inner
def _move(s: State, rules: Rules | None, row: int, target: int) -> None:
    """Group 0 is the pool of rows that are not placed yet, whose edges and cost are not kept."""
    source = s.owner[row] + 0
    old, new = s.groups[source], s.groups[target]
    old.cost, new.cost = _cost(s, source, row, LEAVING), _cost(s, target, row, JOINING)
    old.lack, new.lack = _lack(s, rules, source, row, LEAVING), _lack(s, rules, target, row, JOINING)
    for j in range(s.features.shape[1]):
        feature = s.features[row, j]
        s.counts[source, feature] -= 1
        left, came = s.counts[source, feature] == 0, s.counts[target, feature] == 0
        s.counts[target, feature] += 1
        if j < s.sets:
            old.variety -= s.worth[feature] * left
            new.variety += s.worth[feature] * came
        if rules is not None:  # noqa: SIM102 - numba drops the branch only if this test stands alone
            if j >= s.levels and rules.known[feature]:
                rules.distinct[source, j - s.levels] -= left
                rules.distinct[target, j - s.levels] += came

    after, before = s.after[row], s.before[row]
    s.before[after] = before  # both arrays have a spare last place, for NONE
    s.after[before] = after
    if before == NONE:
        old.head = after
    s.after[row], s.before[row] = new.head, NONE
    s.before[new.head] = row
    new.head = row
    s.owner[row] = target
    old.size -= 1
    new.size += 1

    edges = s.edges
    for j in range(len(s.caps)):
        x = s.numbers[row, j]
        if len(s.averaged):
            edges[source, j, SUM] -= x
            edges[source, j, SQUARES] -= x * x
            edges[target, j, SUM] += x
            edges[target, j, SQUARES] += x * x
            continue
        _widen(edges, target, j, x)
        if source and (x <= edges[source, j, NEXT_LOW] or x >= edges[source, j, NEXT_HIGH]):
            edges[source, j, LOW] = edges[source, j, NEXT_LOW] = inf
            edges[source, j, HIGH] = edges[source, j, NEXT_HIGH] = -inf
            member = old.head
            while member != NONE:
                _widen(edges, source, j, s.numbers[member, j])
                member = s.after[member]


@_inner
def _pick(
    s: State,
    rules: Rules | None,
    g: int,
    rows: Array,
    start: int,
    stop: int,
    step: int,
) -> tuple[int, float]:
    """The place of the row that the group had best take next, from the pool or else from other groups."""
    best, least, pool = NONE, inf, s.groups[POOL]
    lacking = s.groups[g].lack + pool.lack
    for place in range(start, stop, step):
        row = rows[place] + 0
        source = s.owner[row] + 0
        if source == g or (pool.size and source):
            continue
        score = s.k * _cost(s, g, row, JOINING)
        if source:
            score += _change(
                s.k,
                s.groups[source],
                LEAVING,
                _cost(s, source, row, LEAVING),
                _lack(s, rules, source, row, LEAVING),
            )
        if score < least:
            lack = _lack(s, rules, g, row, JOINING) + (
                _lack(s, rules, source, row, LEAVING) if pool.lack else 0.0
            )
            if lack > 0 and lack >= lacking:
                score += _UNHELPFUL * (1 + lack)
        if score < least:
            best, least = place, score
    return best, least


@_entry
def find_nearest(scan: Scan, first: int, count: int, window: int, found: Array, each: int) -> int:
    """For `count` rows from `first`, list in `found` the `each` nearest of the `window` rows around them.

    A row stands in for those that it lacks. Returns how many were found for the last.
    """
    features, numbers, distances, heap = scan.features, scan.numbers, scan.distances, scan.heap
    listed, window = 0, min(window, len(distances))
    for row in range(first, first + count):
        start = min(max(row - window // 2, 0), len(distances) - window)
        span = range(np.uint64(start), np.uint64(start + window))
        for other in span:
            distances[other] = scan.barred[other]
        for j in range(len(features)):
            feature = features[j, row]
            worth = scan.worth[feature]
            for other in span:
                distances[other] += worth * np.float32(features[j, other] != feature)
        for j in range(len(numbers)):
            x = numbers[j, row]
            for other in span:
                apart = abs(numbers[j, other] - x)
                distances[other] += apart * apart if len(scan.averaged) else apart

        listed, top = 0, (row - first) * each
        for place in range(each):
            heap[place], found[top + place] = inf, row
        # Starting at the row gives each of many equal rows other neighbours.
        for turn in range(2):
            for other in range(
                np.uint64(start if turn else row + 1), np.uint64(row if turn else start + window)
            ):
                distance = distances[other]
                if distance < heap[0]:
                    listed += 1
                    place, child = 0, 1
                    while child < each:
                        child += child + 1 < each and heap[child + 1] > heap[child]
                        if heap[child] <= distance:
                            break
                        heap[place], found[top + place] = heap[child], found[top + child]
                        place, child = child, 2 * child + 1
                    heap[place], found[top + place] = distance, other
    return min(listed, each)


@_entry
def cluster(
    s: State, rules: Rules | None, scan: Scan, seeds: Array, window: int, shortlist: Array, choices: int
) -> None:
    """Grow groups around the seeds, out of the pool. What is left keeps to the model, as one more group.

    Each next member is the best of some `choices` from a `shortlist` of the seed's nearest.
    """
    rows, pool = len(s.owner), s.groups[POOL]
    g, failures = POOL + 1, 0
    for turn in range(rows):
        seed = seeds[turn] + 0
        if pool.size < 2 * s.k or failures > _MAX_FAILURES:
            break
        if s.owner[seed]:
            continue
        # The fewer rows are left, the further apart they are.
        reach, wanted = window * rows // (pool.size + rows // 8), min(len(shortlist), pool.size - 1)
        listed = 0
        while listed < wanted:
            listed = find_nearest(scan, seed, ONE, reach, shortlist, wanted)
            reach *= 2
        group, row, stuck = s.groups[g], seed, 0
        while row != NONE:
            _move(s, rules, row, g)
            scan.barred[row] = inf
            lacking = group.lack + pool.lack > 0
            if (group.size >= s.k and not lacking) or pool.size <= s.k or stuck > 8 + group.size // 2:
                break
            start = group.size * choices % max(listed - choices + 1, 1)
            place, score = _pick(s, rules, g, shortlist, start, min(start + choices, listed), ONE)
            row = NONE if place == NONE else shortlist[place] + 0
            reach = _SAMPLED
            while (row == NONE or (lacking and score >= _UNHELPFUL)) and reach < 4 * rows + _SAMPLED + 1:
                step = ONE if row == NONE else max(min(reach, rows) * pool.size // rows // _SAMPLED, 1)
                start = max(seed - reach, 0) + turn % step
                far, far_score = _pick(s, rules, g, scan.everyone, start, min(seed + reach, rows), step)
                if far_score < score:
                    place, row, score = NONE, far, far_score
                reach *= 4
            stuck += group.size >= s.k and score >= _UNHELPFUL
            if place != NONE:
                listed -= 1
                shortlist[place] = shortlist[listed]
        if group.size >= s.k and group.lack + pool.lack == 0:
            g, failures = g + 1, 0
        else:
            failures += 1
            while group.size:
                scan.barred[group.head] = 0
                _move(s, rules, group.head + 0, POOL)
    while pool.size:
        _move(s, rules, pool.head + 0, g)


@_entry
def sweep(
    s: State,
    rules: Rules | None,
    neighbours: Array,
    heat: Array,
    noise: Array,
    shift: int,
    tasks: Array,
    trail: Array,
    placed: int,
) -> None:
    """Offer every row to the groups of some neighbours; then dissolve or found the groups in `tasks`.

    A step is taken if it costs less than the `heat` of its group times the next `noise`. Before all that,
    the first `placed` pairs of a row and a group in `trail` are carried out.
    """
    for move in range(placed):
        _move(s, rules, trail[move, 0], trail[move, 1])
    rows = len(s.owner)
    each = len(neighbours) // rows
    for row in range(rows if shift >= 0 else 0):
        source = s.owner[row] + 0
        cost = _cost(s, source, row, LEAVING)
        hoped = _change(s.k, s.groups[source], LEAVING, cost, 0.0)
        for attempt in range(TRIES):
            target = s.owner[neighbours[row * each + shift + attempt]] + 0
            if target == source:
                continue
            allowed, added = heat[source] * noise[row + attempt], _cost(s, target, row, JOINING)
            if hoped + _change(s.k, s.groups[target], JOINING, added, 0.0) >= allowed:
                continue
            if rules is not None:
                change = _change(s.k, s.groups[source], LEAVING, cost, _lack(s, rules, source, row, LEAVING))
                if (
                    change
                    + _change(s.k, s.groups[target], JOINING, added, _lack(s, rules, target, row, JOINING))
                    >= allowed
                ):
                    continue
            _move(s, rules, row, target)
            break

    for task in range(len(tasks)):
        g, seed = tasks[task, 0], tasks[task, 1]
        group, moves, change = s.groups[g], 0, 0.0
        founding = group.size == 0
        allowed = heat[s.owner[seed] if founding else g] * noise[task]
        if founding:
            group.price = s.groups[s.owner[seed]].price
        else:
            change = -_energy(s.k, group, group.size + 0, group.cost, group.lack)
        done = False
        while not done and change < allowed:
            if founding:
                row, target = seed, g
                if moves:
                    place = _pick(s, rules, g, neighbours, seed * each, seed * each + each, ONE)[0]
                    if place == NONE:
                        break
                    row = neighbours[place] + 0
                source = s.owner[row] + 0
                change += _change(
                    s.k,
                    s.groups[source],
                    LEAVING,
                    _cost(s, source, row, LEAVING),
                    _lack(s, rules, source, row, LEAVING),
                )
            else:
                row, target, least = group.head + 0, NONE, inf
                # The seed's group is a way out for rows whose neighbours are all in their own.
                for place in range(each + 1):
                    other = s.owner[neighbours[row * each + place] + 0 if place < each else seed] + 0
                    added = _cost(s, other, row, JOINING)
                    if other != g and _change(s.k, s.groups[other], JOINING, added, 0.0) < least:
                        rise = _change(
                            s.k, s.groups[other], JOINING, added, _lack(s, rules, other, row, JOINING)
                        )
                        if rise < least:
                            target, least = other, rise
                if target == NONE:
                    break
                change += least
            trail[moves, 0], trail[moves, 1] = row, s.owner[row]
            moves += 1
            _move(s, rules, row, target)
            done = group.size >= s.k and group.lack == 0 if founding else group.size == 0
        if not done or change + group.size * group.cost >= allowed:
            for move in range(moves - 1, -1, -1):
                _move(s, rules, trail[move, 0], trail[move, 1])
