"""All that there is to go by for one column."""

from collections.abc import Callable
from typing import NamedTuple

from veilkit.detect.columns.heading import Heading
from veilkit.detect.columns.hints import Hint
from veilkit.detect.columns.neighbours import NeighbourNames
from veilkit.detect.columns.values import Sample


class Case(NamedTuple):
    heading: Heading
    sample: Sample
    neighbours: NeighbourNames
    is_near: Callable[[Hint], bool]
    """Whether the table, or a column beside this one, has one of the words that a hint needs nearby."""


class Surroundings(NamedTuple):
    """What the other columns turned out to be at a first look."""

    beside: frozenset[str]
    """The types in the same table or object."""
    further_out: frozenset[str]
    """The types in the objects that hold this one."""
