"""The arrays that the kernels work on, in tuples that numba can take."""

from typing import Any, NamedTuple

import numpy as np

Array = Any

GROUP = np.dtype(
    [
        ("size", "i4"),
        ("head", "i4"),
        *((name, "f8") for name in ("variety", "cost", "lack", "price", "rebate")),
    ]
)


class State(NamedTuple):
    features: Array
    """[row, column]: the `sets` columns, hierarchy levels up to `levels`, and then the tallied ones."""
    worth: Array
    """[feature]: what a member of a set costs, or what a node saves when it covers a whole group."""
    sets: int
    levels: int
    numbers: Array
    """[row, column], scaled so that a difference is a cost."""
    caps: Array
    averaged: tuple[bool, ...]
    """A flag, set by being non-empty, for costing numbers by their variance.

    numba knows a tuple's length when it compiles, and so can leave out the other branch.
    """
    k: int
    owner: Array
    after: Array
    before: Array
    groups: Array
    counts: Array
    """[group, feature]"""
    edges: Array
    """[group, column]: the two lowest and two highest numbers, or their sum and sum of squares."""


class Limits(NamedTuple):
    """On how unevenly a group may hold the sensitive values. Each is off at zero, and t at infinity."""

    entropy: float
    c: float
    t: float
    largest: Array
    """Room for the l - 1 largest counts."""
    first: Array
    """[column]: its first feature, and then the end of the last column's."""
    rank: Array
    """[feature]: its place among the values of the whole table."""
    steps: Array
    """[column]: the number of values if they are ordered, or else 0."""
    below: Array
    """[column, rank]: the share of the whole table with a lower rank."""
    area: Array
    """[column, rank]: the sum of `below` up to that rank."""


class Rules(NamedTuple):
    """What the tallied columns, which are the person and then the sensitive ones, ask of a group."""

    least: Array
    """[column]: how many different values."""
    distinct: Array
    """[group, column]"""
    known: Array
    """[feature]: 0 for the missing value."""
    people: int
    """The number of person columns."""
    limits: Limits | None


class Scan(NamedTuple):
    """The rows again, column by column, so that distances are worked out many at a time."""

    features: Array
    worth: Array
    numbers: Array
    averaged: tuple[bool, ...]
    barred: Array
    """Infinite for a row that is taken."""
    distances: Array
    heap: Array
    everyone: Array
