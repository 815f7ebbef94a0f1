"""The part of a script that is in memory, and the changes to make in it before it is written."""

import io
import re
from bisect import bisect_left
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import as_source
from veilkit.formats.table import MAX_FIELD_CHARS


class Window:
    def __init__(self, reader: TextReader, sink: BinaryIO | None, name: str) -> None:
        self._reader, self._blocks, self._sink, self.name = reader, iter(reader), sink, name
        self.text = ""
        self.at = 0
        """How far the text has been understood."""
        self.final = False
        """The text reaches to the end of the script."""
        self.has_stray_bytes = False
        """Some bytes, here or before, were not text in the script's encoding."""
        self.splices: list[Splice] = []
        self.cuts: list[Splice] = []
        """Splices that may cover others, which are then left out."""
        self.first_line = 1
        self._line_ends: list[int] | None = None

    @classmethod
    def of_text(cls, text: str, name: str, first_line: int) -> "Window":
        """A piece of a script that has been read already. `edited` gives it back."""
        window = cls(TextReader(as_source(io.BytesIO(), name)), None, name)
        window.text, window.final, window.first_line = text, True, first_line
        return window

    def extend(self) -> None:
        """Read on. Doubling keeps the time linear on a value that is many blocks long."""
        unread = len(self.text) - self.at
        if unread > MAX_FIELD_CHARS:
            cause = f"has a row or statement of over {MAX_FIELD_CHARS:,} characters, or an unclosed quote"
            raise self.error(cause, self.at)
        blocks, added = [self.text], 0
        while not self.final and added <= min(unread // 2, MAX_FIELD_CHARS - unread):
            block = next(self._blocks, None)
            self.final = block is None
            blocks.append(block or "")
            added += len(blocks[-1])
            self.has_stray_bytes = self.has_stray_bytes or not _is_all_text(blocks[-1])
        self.text, self._line_ends = "".join(blocks), None

    def write(self) -> None:
        """Pass on all that has been understood, with its changes."""
        if self._sink:
            self.pass_on(self.edited())
        self.discard(self.at)

    def edited(self) -> str:
        return spliced(self.text, _outermost(self.cuts, self.splices) if self.cuts else self.splices, self.at)

    def pass_on(self, text: str) -> None:
        if self._sink:
            self._sink.write(self._reader.encode(text))

    def discard(self, end: int) -> None:
        """Forget the text up to `end`, and all changes."""
        self.first_line += self.text.count("\n", 0, end)
        self.text, self.at, self.splices, self.cuts, self._line_ends = self.text[end:], 0, [], [], None

    def line(self, offset: int) -> int:
        if self._line_ends is None:
            self._line_ends = [end.start() for end in re.finditer("\n", self.text)]
        return self.first_line + bisect_left(self._line_ends, offset)

    def error(self, cause: str, offset: int) -> InputError:
        """The line is that of the first thing at or after `offset`, or else the last line."""
        rest = self.text[offset:].lstrip()
        start = len(self.text) - len(rest) if rest else len(self.text.rstrip())
        return InputError(cause, self.name, self.line(start))


def _outermost(cuts: list[Splice], splices: list[Splice]) -> list[Splice]:
    """A splice of no width, which only inserts, is not covered by a cut that starts at the same place."""
    kept, done = [], 0
    for splice in sorted([*cuts, *splices], key=lambda one: (one[0], one[0] < one[1], -one[1])):
        if splice[0] >= done:
            kept.append(splice)
            done = splice[1]
    return kept


def _is_all_text(block: str) -> bool:
    try:
        return block.isascii() or bool(block.encode())
    except UnicodeEncodeError:
        return False
