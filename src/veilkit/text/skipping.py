"""Skip to the few lines of a long text that hold some sign, several times as fast as `re` would."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import re2

from veilkit.text.line_sieve import LineSieve

_SHORT_TEXT = 400


def stretches_with(sign: str, text: str, end_of: Callable[[str, int], int]) -> Iterator[tuple[int, int]]:
    r"""The span of each stretch that starts with a line in which the RE2 pattern `sign` matches.

    `end_of` is given the text and the start of that line, and returns the end of that line or of a later one.
    To the pattern, a stray byte is U+FFFD.

    >>> text = "好\na 1\nb\nc 2\n"
    >>> list(stretches_with("[0-9]", text, lambda text, start: text.find("\n", start)))
    [(2, 5), (8, 11)]
    """
    try:
        data = text.encode()
    except UnicodeEncodeError:
        data = re.sub("[\ud800-\udfff]", "\ufffd", text).encode()
    if len(data) <= _SHORT_TEXT and not _sieve(sign).candidates(data):
        return
    skip_past, is_ascii = skipper(sign), text.isascii()
    bytes_done = done = 0
    while skipped := skip_past(data, bytes_done):
        line_start = max(data.rfind(b"\n", bytes_done, skipped.end() - 1) + 1, bytes_done)
        start = line_start if is_ascii else done + len(data[bytes_done:line_start].decode())
        done = end_of(text, start)
        bytes_done = done if is_ascii else line_start + len(text[start:done].encode("utf-8", "surrogatepass"))
        yield start, done


@cache
def skipper(sign: str) -> Any:
    """Matches bytes up to the end of the first sign. Being anchored, it need not find where that starts."""
    return re2.compile(_up_to(sign).encode()).match


@cache
def _sieve(sign: str) -> LineSieve:
    return LineSieve([partial(_up_to, sign)])


def _up_to(sign: str) -> str:
    return rf"\C*?(?:{sign})"
