"""Cut a stream of text into pieces that can be searched apart, without losing a value at a cut."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

BODY_CHARS = 1 << 20
LOOK_BEHIND = 1 << 10
LOOK_AHEAD = 1 << 15
"""The longest value that is sure to be seen whole."""
_LOOK_BEHIND_AFTER_PAUSE = 1 << 13
"""It is longer, so that the rows of a printed table still have their header."""

_KEY_START = re.compile(r"-----BEGIN[A-Z0-9 ]{0,21}PRIVATE KEY")
_PART_OF_KEY = re.compile(r"-----BEGIN|[A-Za-z0-9+/]{20}")
_LINES_WITHOUT_KEY = 4


class Window(NamedTuple):
    """The bodies, `text[start:end]`, join up to the whole text; the rest is context on either side."""

    text: str
    start: int
    end: int
    line: int
    """The line and column at which the body starts, counted from 1."""
    column: int
    last: bool
    is_early: bool = False
    """It ends at a pause, so the text after its body may not have come yet."""

    def lines(self) -> tuple[list[str], list[int]]:
        """The lines of the body, and the offset in `text` at which each starts."""
        lines = self.text[self.start : self.end].split("\n")
        starts = list(accumulate((len(line) + 1 for line in lines), initial=self.start))
        return lines if self.last or lines[-1] else lines[:-1], starts

    def __repr__(self) -> str:
        return f"Window(line={self.line}, column={self.column})"


def windows(
    blocks: Iterable[str], body_chars: int = BODY_CHARS, is_paused: Callable[[], bool] = bool
) -> Iterator[Window]:
    """The cuts depend on the text and not on its blocks, so that every encoding gives the same result.

    The exception is live input: where `is_paused` is true after a block, the lines so far end a window.
    """
    text, start, line, column = "", 0, 1, 1
    for block in blocks:
        text += block
        while True:
            if is_full := len(text) > (limit := start + body_chars) + LOOK_AHEAD:
                end = text.rfind("\n", start + body_chars // 2, limit) + 1 or limit
            elif not is_paused() or (end := _end_of_whole_values(text, start)) <= start:
                break
            yield Window(text[: end + LOOK_AHEAD], start, end, line, column, last=False, is_early=not is_full)
            line += text.count("\n", start, end)
            line_start = text.rfind("\n", start, end) + 1
            column = end - line_start + 1 if line_start else column + end - start
            start = min(end, LOOK_BEHIND if is_full else _LOOK_BEHIND_AFTER_PAUSE)
            text = text[end - start :]
    yield Window(text, start, len(text), line, column, last=True)


def _end_of_whole_values(text: str, start: int) -> int:
    """The end of the last whole line or, if a private key is still coming in, of the line before that key."""
    end = text.rfind("\n", start) + 1
    opening = text.rfind("-----BEGIN", max(start, end - LOOK_AHEAD), end)
    if opening < 0 or not _KEY_START.match(text, opening) or text.find("-----END", opening, end) >= 0:
        return end
    last_lines = text[opening:end].splitlines()[-_LINES_WITHOUT_KEY:]
    return text.rfind("\n", 0, opening) + 1 if any(map(_PART_OF_KEY.search, last_lines)) else end
