"""Cut a stream of text into pieces that can be searched apart, without losing a value at a cut."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

BODY_CHARS = 1 << 20
LOOK_BEHIND = 1 << 10
LOOK_AHEAD = 1 << 15
"""The longest value that is sure to be seen whole."""


class Window(NamedTuple):
    """The bodies, `text[start:end]`, join up to the whole text; the rest is context on either side."""

    text: str
    start: int
    end: int
    line: int
    """The line and column at which the body starts, counted from 1."""
    column: int
    last: bool

    def __repr__(self) -> str:
        return f"Window(line={self.line}, column={self.column})"


def windows(blocks: Iterable[str], body_chars: int = BODY_CHARS) -> Iterator[Window]:
    """The cuts depend on the text and not on its blocks, so that every encoding gives the same result."""
    text, start, line, column = "", 0, 1, 1
    for block in blocks:
        text += block
        while len(text) > (limit := start + body_chars) + LOOK_AHEAD:
            end = text.rfind("\n", start + body_chars // 2, limit) + 1 or limit
            yield Window(text[: end + LOOK_AHEAD], start, end, line, column, last=False)
            line += text.count("\n", start, end)
            line_start = text.rfind("\n", start, end) + 1
            column = end - line_start + 1 if line_start else column + end - start
            start = min(end, LOOK_BEHIND)
            text = text[end - start :]
    yield Window(text, start, len(text), line, column, last=True)
