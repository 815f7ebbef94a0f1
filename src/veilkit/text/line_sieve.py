"""Remember which patterns cannot match a line, whatever its numbers are.

A program logs the same few messages with other numbers in them. A line's shape is the line with each digit
as 0, and a pattern is widened so that it matches the shape of every line that it matches.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from string import digits
from typing import Any

import re2

_TO_SHAPE = bytes.maketrans(digits.encode(), b"0" * len(digits))
_MOST_SHAPES = 1 << 16
_SIGHTINGS_OF_A_SHAPE = 3
_LINES_WORTH_COMPILING = 1000

_ESCAPE = r"\\[xpP]\{\^?\w{1,40}\}|\\x..|\\."
# A class that is never closed runs to the end, so that it is not sought again from each later bracket.
_CLASS = rf"\[\^?+\]?+(?:{_ESCAPE}|[^\]\\])*+\]?"
_COUNT_OR_ATOM = re.compile(rf"\{{\d++,?\d*\}}|(?P<atom>{_CLASS}|{_ESCAPE}|[1-9])")


class LineSieve:
    """For some RE2 patterns, which are compiled only once many lines have come. It keeps hashes, not text."""

    def __init__(self, patterns: Sequence[Callable[[], str]], options: Any = None) -> None:
        self._patterns, self._options, self._all = patterns, options, tuple(range(len(patterns)))
        self._sightings: dict[int, int] = {}
        self._candidates: dict[int, tuple[int, ...]] = {}
        self._lines = 0

    def candidates(self, line: bytes) -> tuple[int, ...]:
        """The positions of the patterns that may match: all of them, until the line's shape has recurred."""
        key = hash(shape := line.translate(_TO_SHAPE))
        if (known := self._candidates.get(key)) is not None:
            return known
        if len(self._sightings) > _MOST_SHAPES:
            self._sightings, self._candidates = {}, {}
        self._lines += 1
        self._sightings[key] = sightings = self._sightings.get(key, 0) + 1
        if sightings < _SIGHTINGS_OF_A_SHAPE or self._lines < _LINES_WORTH_COMPILING:
            return self._all
        known = self._candidates[key] = tuple(at for at in self._all if self._matches_shape[at](shape))
        return known

    @cached_property
    def _matches_shape(self) -> list[Any]:
        return [re2.compile(widened(pattern()).encode(), self._options).match for pattern in self._patterns]


def widened(pattern: str) -> str:
    """Whatever could match a digit also matches 0.

    >>> widened("ipv4[3-9]{2}[0-5x]")
    'ipv(?:4|0)(?:[3-9]|0){2}[0-5x]'
    """
    return _COUNT_OR_ATOM.sub(lambda token: _widened_atom(token[0]) if token["atom"] else token[0], pattern)


@cache
def _widened_atom(atom: str) -> str:
    matched = list(filter(re2.compile(atom).fullmatch, digits))
    return f"(?:{atom}|0)" if matched and "0" not in matched else atom
