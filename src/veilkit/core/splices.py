"""Replace some stretches of a text, and keep all the rest."""

from collections.abc import Iterable
from typing import AnyStr

Splice = tuple[int, int, str]
"""Where a stretch starts and ends, and what takes its place."""


def spliced(text: AnyStr, splices: Iterable[tuple[int, int, AnyStr]], end: int | None = None) -> AnyStr:
    """`text[:end]` with the splices made. They come in any order, and do not overlap.

    >>> spliced("one two three", [(4, 7, "2"), (0, 3, "1")], end=8)
    '1 2 '
    """
    pieces: list[AnyStr] = []
    done = 0
    for start, stop, new in sorted(splices):
        pieces += (text[done:start], new)
        done = stop
    pieces.append(text[done:end])
    return text[:0].join(pieces)
