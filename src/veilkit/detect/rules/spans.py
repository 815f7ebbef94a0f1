"""Places in a text, and the lines around them."""

from collections.abc import Iterator

Span = tuple[int, int]
Pair = tuple[str, Span]
"""A label, and where its value is."""

_LONGEST_LINE = 10_000


def line_before(text: str, start: int) -> Span:
    end = max(start - 1, 0)
    return max(text.rfind("\n", 0, end) + 1, end - _LONGEST_LINE), end


def lines_before(text: str, start: int, count: int) -> Iterator[Span]:
    """At most `count` lines, the nearest first."""
    for _ in range(count):
        if not start:
            break
        start, end = line_before(text, start)
        yield start, end


def lines_after(text: str, end: int) -> Iterator[Span]:
    while end < len(text):
        start, end = end + 1, text.find("\n", end + 1) % (len(text) + 1)
        yield start, end
