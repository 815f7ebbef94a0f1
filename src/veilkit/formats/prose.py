"""The running text of a document, put together from the pieces in which its file keeps it.

A word processor cuts a value wherever it likes, so the pieces are searched as one text. Each value
is then traced back to the pieces that hold it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from veilkit.formats.table import Editor

Piece = TypeVar("Piece")


class Place(NamedTuple):
    line: int
    """The page or slide, which a report gives where a text file has its line."""
    label: str


class Value(NamedTuple, Generic[Piece]):
    start: int
    end: int
    new: str | None
    """What takes its place. None where it stays, as in a scan."""
    parts: list[tuple[Piece, int, int]]
    """Each piece that holds some of it, with the start and end of that part in the piece's text."""


class Prose(Generic[Piece]):
    def __init__(self) -> None:
        self.length = 0
        self._texts: list[str] = []
        self._pieces: list[Piece] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._places: list[Place] = []
        self._place_starts: list[int] = []

    def move_to(self, place: Place) -> None:
        """Say where the text that follows is."""
        if self._places[-1:] != [place]:
            self._places.append(place)
            self._place_starts.append(self.length)

    def add(self, text: str, piece: Piece | None = None) -> None:
        """Without a piece, it is a space or a line break that the layout implies."""
        end = self.length + len(text)
        if piece is not None and text:
            self._pieces.append(piece)
            self._starts.append(self.length)
            self._ends.append(end)
        self._texts.append(text)
        self.length = end

    def text(self) -> str:
        return "".join(self._texts)

    def edit(self, editor: Editor) -> Iterator[Value[Piece]]:
        text = self.text()
        for start, end, new in editor.edit_prose(text, self.place_at) if text.strip() else ():
            if parts := self.parts(start, end):
                yield Value(start, end, None if new == text[start:end] else new, parts)

    def parts(self, start: int, end: int) -> list[tuple[Piece, int, int]]:
        starts, ends = self._starts, self._ends
        return [
            (self._pieces[at], max(start - starts[at], 0), min(end, ends[at]) - starts[at])
            for at in range(bisect_right(ends, start), bisect_left(starts, end))
        ]

    def place_at(self, offset: int) -> Place:
        return self._places[bisect_right(self._place_starts, offset) - 1]
