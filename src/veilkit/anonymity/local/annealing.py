"""Improve a clustering by simulated annealing, in which groups may break the model for a rising price."""

import numpy as np

from veilkit.anonymity.columns import Flags, Floats
from veilkit.anonymity.local import kernels
from veilkit.anonymity.local.kernels import TRIES
from veilkit.anonymity.local.records import Rules, Scan, State
from veilkit.core.codes import Codes

_HOTTEST = 0.55
"""The starting temperature at k=10, in units of a typical row's loss."""
_COOLING = 7
_MOST_NEIGHBOURS = 64
_FULL_RUN = 300
"""A run of fewer sweeps has no time to recover from the full heat."""
_OPEN_SHARE = 0.85
"""After this share of the run, prices only rise and no group is founded."""
_FAULTY_SHARE = 0.3
"""Rows circulate best while about this many groups are faulty. The rebate is steered to keep it so."""
_LEAST_PRICE, _FORBIDDING_PRICE = 0.08, 1e7
_RISE, _FALL, _LAST_RISE = 1.3, 0.9, 1.05
_DISSOLVED_SOUND, _DISSOLVED_FAULTY = 0.08, 0.7
"""The chances that a sweep tries to dissolve a group."""


def anneal(
    state: State,
    rules: Rules | None,
    scan: Scan,
    start: Codes,
    sweeps: int,
    window: int,
    random: np.random.Generator,
) -> Codes:
    """From each row's group, groups that also meet the model and lose no more."""
    if len(start) < 2 * state.k:
        return start
    run = _Run(state, rules, _neighbours(state, scan, window, random), start, random)
    start_loss = _loss(state)
    if start_loss < 1e-12:
        return start
    run.cool(sweeps)
    run.mend()
    owners: Codes = state.owner.copy()
    return owners if _loss(state) < start_loss else start


def can_found_groups(k: int) -> bool:
    """A new group is made of one row's neighbours."""
    return k + 8 <= _MOST_NEIGHBOURS


def _neighbours(state: State, scan: Scan, window: int, random: np.random.Generator) -> Codes:
    rows = len(state.owner)
    each = min(18 + state.k, _MOST_NEIGHBOURS, rows)
    nearest = np.empty(rows * each, np.uint16)
    scan.barred[:] = 0
    kernels.find_nearest(scan, 0, rows, window, nearest, each)
    neighbours = random.permuted(nearest.reshape(rows, each), axis=1)
    # An outlier is nobody's neighbour, so its group could lose rows but never gain one.
    for place in range(0, each, 14):
        neighbours[neighbours[:, -1 - place].copy(), place] = np.arange(rows)
    return neighbours.ravel()


class _Run:
    def __init__(
        self, state: State, rules: Rules | None, neighbours: Codes, start: Codes, random: np.random.Generator
    ) -> None:
        self._state, self._rules, self._neighbours, self._random = state, rules, neighbours, random
        self._groups, self._rows = state.groups, len(state.owner)
        self._each = len(neighbours) // self._rows
        self._trail = np.empty((self._rows, 2), np.int64)
        self._noise = random.exponential(size=2 * self._rows + TRIES)
        unplaced = np.flatnonzero(state.owner != start)
        self._trail[: len(unplaced)] = np.column_stack([unplaced, start[unplaced]])
        self._sweep(np.zeros(0), unplaced[:0], moves=False, placed=len(unplaced))
        self._typical = _loss(state) / self._rows

    def cool(self, sweeps: int) -> None:
        groups, prices = self._groups, self._groups["price"]
        prices[:] = _LEAST_PRICE * self._typical + groups["cost"]
        hottest = _HOTTEST * (self._state.k / 10) ** 0.3 * min(sweeps / _FULL_RUN, 1) ** 0.35
        start_loss = last_loss = _loss(self._state)
        rebate = 0.0
        for step in range(sweeps):
            openness = max(1 - step / sweeps / _OPEN_SHARE, 0)
            # Sparse regions, where every step costs more, are kept hotter.
            sparseness = (np.maximum(groups["cost"], 0) / self._typical + 0.1) ** 0.6
            heat = hottest / _COOLING ** (step / sweeps) * self._typical * sparseness
            self._sweep(heat, self._tasks(founding=openness > 0))

            # If the loss keeps rising, the temperature is too high for this table, as it can be with many
            # columns.
            if (loss := _loss(self._state)) > max(start_loss, last_loss):
                hottest *= 0.9
            last_loss, faulty = loss, self._faulty()
            wanted = _FAULTY_SHARE * openness * np.count_nonzero(groups["size"])
            rebate = min(max(rebate + (0.05 if faulty.sum() < wanted else -0.05), 0), 1)
            groups["rebate"] = rebate * groups["cost"]
            prices *= np.where(faulty, _RISE, _FALL**openness if openness else _LAST_RISE)
            np.clip(prices, _LEAST_PRICE * self._typical, _FORBIDDING_PRICE * self._typical, out=prices)

    def mend(self) -> None:
        """Let no sound group break, and dissolve the faulty ones that spare rows do not complete."""
        groups, cold = self._groups, np.zeros(len(self._groups))
        groups["rebate"] = 0
        for turn in range(8):
            faulty = self._faulty()
            groups["price"] = (
                np.where(faulty, 2**turn * self._state.k / 10, _FORBIDDING_PRICE) * self._typical
            )
            self._sweep(cold, np.flatnonzero(faulty & can_found_groups(self._state.k)))
        groups["price"] = _FORBIDDING_PRICE * self._typical
        # This loop ends: each turn leaves fewer groups, and a single group always meets the model.
        while (faulty := self._faulty()).any():
            self._sweep(cold + np.inf, np.flatnonzero(faulty), moves=False)

    def _faulty(self) -> Flags:
        sizes = self._groups["size"]
        faulty: Flags = (sizes > 0) & ((sizes < self._state.k) | (self._groups["lack"] > 0))
        return faulty

    def _tasks(self, founding: bool) -> Codes:
        """Groups to dissolve, and as many empty ones to found. The first empty one is the pool."""
        sizes = self._groups["size"]
        if not can_found_groups(self._state.k):  # so none may be lost either
            return np.zeros(0, np.int64)
        chances = np.where(self._faulty(), _DISSOLVED_FAULTY, _DISSOLVED_SOUND * (sizes > 0))
        full = np.flatnonzero(self._random.random(len(sizes)) < chances)
        founded = len(full) if founding else 0
        return np.concatenate([full, np.flatnonzero(sizes == 0)[1 : 1 + founded]])

    def _sweep(self, heat: Floats, groups: Codes, moves: bool = True, placed: int = 0) -> None:
        draw = self._random.integers
        tasks = np.column_stack([groups, draw(self._rows, size=len(groups))])
        shift = int(draw(self._each - TRIES + 1)) if moves else -1
        noise = self._noise[draw(self._rows) :]
        kernels.sweep(
            self._state, self._rules, self._neighbours, heat, noise, shift, tasks, self._trail, placed
        )


def _loss(state: State) -> float:
    return float((state.groups["size"] * state.groups["cost"]).sum())
