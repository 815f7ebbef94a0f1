"""Lay out a part of the table as the kernels want it, with all its rows in the pool."""

from collections.abc import Iterator, Sequence
from math import inf, log

import numpy as np

from veilkit.anonymity.attributes import Attribute, Means, Nodes, Ranges, Sets
from veilkit.anonymity.columns import Coded, Floats
from veilkit.anonymity.local.kernels import HIGH, NONE
from veilkit.anonymity.local.records import GROUP, Limits, Rules, Scan, State
from veilkit.anonymity.model import TOLERANCE, Guarantee
from veilkit.core.codes import Codes


def lay_out(
    attributes: Sequence[Attribute], guarantee: Guarantee, rows: Codes
) -> tuple[State, Rules | None, Scan]:
    varied = [attribute for attribute in attributes if np.ptp(attribute.codes[rows])]
    sets = [_members(attribute, rows) for attribute in varied if isinstance(attribute, Sets)]
    trees = [attribute for attribute in varied if isinstance(attribute, Nodes)]
    levels = [level for tree in trees for level in _levels(tree, rows)]
    tallied = [np.unique(column.codes[rows], return_inverse=True) for column in tallied_columns(guarantee)]
    columns = [*sets, *levels, *((codes, np.zeros(len(values))) for values, codes in tallied)]
    first = np.cumsum([0, *(len(worth) for _, worth in columns)])
    features = np.array([codes + start for (codes, _), start in zip(columns, first, strict=False)], np.uint32)
    features = features.reshape(-1, len(rows))

    ranges = [attribute for attribute in varied if isinstance(attribute, Ranges)]
    averaged = any(isinstance(attribute, Means) for attribute in ranges)
    scaled = [one.positions[one.codes[rows]] * one.weight ** (0.5 if averaged else 1) for one in ranges]
    numbers = np.array([x - np.median(x) for x in scaled]).reshape(-1, len(rows))

    k = max(guarantee.model.k, guarantee.model.l or 0)
    groups = np.zeros(len(rows) // k * 9 // 8 + 4, GROUP)
    groups["head"] = NONE
    groups["variety"] = sum(_top_loss(tree, rows) for tree in trees) - sum(worth[0] for _, worth in sets)
    groups["size"][0], groups["head"][0] = len(rows), 0
    counts = np.zeros((len(groups), first[-1]), np.uint16)
    counts[0] = np.bincount(features.ravel(), minlength=first[-1])
    edges = np.full((len(groups), len(ranges), 4), 0 if averaged else inf, np.float64)
    edges[..., HIGH:] *= -1
    state = State(
        features=np.ascontiguousarray(features.T),
        worth=np.concatenate([np.zeros(0), *(worth for _, worth in columns)]),
        sets=len(sets),
        levels=len(sets) + len(levels),
        numbers=np.ascontiguousarray(numbers.T),
        caps=np.array([attribute.weight for attribute in ranges], np.float64),
        averaged=(True,) * averaged,
        k=int(k),
        owner=np.zeros(len(rows), np.uint16),
        after=np.array([*range(1, len(rows)), NONE, NONE], np.int32),
        before=np.arange(-1, len(rows), dtype=np.int32),
        groups=groups,
        counts=counts,
        edges=edges,
    )
    scan = Scan(
        features=features[: state.levels],
        worth=state.worth.astype(np.float32),
        numbers=numbers.astype(np.float32),
        averaged=state.averaged,
        barred=np.zeros(len(rows), np.float32),
        distances=np.zeros(len(rows), np.float32),
        heap=np.zeros(len(rows), np.float32),
        everyone=np.arange(len(rows), dtype=np.uint16),
    )
    values = [values for values, _ in tallied]
    return state, _rules(guarantee, values, first[state.levels :], len(groups)) if values else None, scan


def value_count(attributes: Sequence[Attribute], tallied: Sequence[Coded], rows: Codes) -> int:
    """About how many counts each group of this part would need."""
    columns = [attribute.column for attribute in attributes if not isinstance(attribute, Ranges)]
    return sum(len(np.flatnonzero(np.bincount(column.codes[rows]))) for column in (*columns, *tallied))


def tallied_columns(guarantee: Guarantee) -> list[Coded]:
    return [*filter(None, [guarantee.person]), *guarantee.protected]


def _members(attribute: Sets, rows: Codes) -> tuple[Codes, Floats]:
    values, codes = np.unique(attribute.codes[rows], return_inverse=True)
    return codes, np.full(len(values), attribute.weight * attribute.unit)


def _levels(tree: Nodes, rows: Codes) -> Iterator[tuple[Codes, Floats]]:
    leaves = tree.codes[rows]
    for level in range(tree.nodes.shape[1]):
        nodes, examples, codes = np.unique(tree.nodes[leaves, level], return_index=True, return_inverse=True)
        if len(nodes) == 1:
            return
        savings = tree.losses[leaves[examples], level + 1] - tree.losses[leaves[examples], level]
        if savings.any():
            yield codes, tree.weight * savings


def _top_loss(tree: Nodes, rows: Codes) -> float:
    leaves = tree.codes[rows]
    return float(tree.weight * tree.running_loss(np.array([leaves.min(), leaves.max()]))[-1])


def _rules(guarantee: Guarantee, values: list[Codes], first: Codes, groups: int) -> Rules:
    """`values` are what the part holds of each tallied column, and their features start at `first`."""
    model, columns = guarantee.model, tallied_columns(guarantee)
    people = len(columns) - len(guarantee.protected)
    known = [codes >= column.has_gaps for column, codes in zip(columns, values, strict=True)]
    distinct = np.zeros((groups, len(columns)), np.int64)
    distinct[0] = [flags.sum() for flags in known]
    return Rules(
        least=np.array([model.k] * people + [model.l or 0] * len(guarantee.protected), np.int64),
        distinct=distinct,
        known=np.concatenate([np.zeros(first[0], np.int64), *known]),
        people=people,
        limits=_limits(guarantee, values, first, people) if model.weighs_values else None,
    )


def _limits(guarantee: Guarantee, values: list[Codes], first: Codes, people: int) -> Limits:
    model = guarantee.model
    below = np.zeros((len(values), 1 + max(map(len, guarantee.shares))))
    steps = np.zeros(len(values), np.int64)
    for at, (column, shares) in enumerate(zip(guarantee.sensitive, guarantee.shares, strict=True), people):
        below[at, 1 : len(shares) + 1] = np.cumsum(shares)
        steps[at] = len(shares) * (model.t is not None and column.is_ordered and len(shares) > 1)
    return Limits(
        entropy=log(model.l) if model.l and model.diversity == "entropy" else 0.0,
        c=float(model.c or 0),
        # Staying clear of t itself leaves no doubt to a checker that rounds in another way.
        t=inf if model.t is None else max(float(model.t) - TOLERANCE, 0.0),
        largest=np.zeros(model.l - 1 if model.l and model.c else 0, np.int64),
        first=first.astype(np.int64),
        rank=np.concatenate([np.zeros(first[0], np.int64), *values]),
        steps=steps,
        below=below,
        area=np.cumsum(below, axis=1),
    )
