"""Put the pieces of a page together into lines. A PDF has no words or lines, only glyphs at positions.

Distances are in ems of the text that they are measured beside.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter

from veilkit.formats.pdf.drawing import Piece
from veilkit.formats.prose import Place

IS_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]").match
"""Chinese and Japanese, which have no spaces between words."""

_WORD_GAP = 0.15
_UNSPACED_WORD_GAP = 0.6
_CELL_GAP = 1.5
_LABEL_GAP = 15


class Line:
    """Pieces that follow each other closely on one baseline, such as a line of a column or of a cell."""

    __slots__ = ("angle", "gaps", "height", "left", "order", "pieces", "place", "right", "size", "text")

    def __init__(self, piece: Piece, order: int, place: Place) -> None:
        self.pieces, self.order, self.place = [piece], order, place
        self.angle, self.height, self.size = piece.angle, piece.height, piece.size
        self.left, self.right = piece.left, piece.right
        self.gaps: list[str] = []
        """The space, or nothing, before each piece."""
        self.text = ""

    @property
    def width(self) -> float:
        return (self.right - self.left) / self.size


def lines_of(pieces: Sequence[Piece], place: Place) -> list[Line]:
    """In the order in which they are drawn, which is nearly always the order in which they are read."""
    lines = sorted(_joined(_drawn_together(pieces, place)), key=attrgetter("order"))
    for line in lines:
        line.gaps = ["", *_gaps(line.pieces)]
        line.text = "".join([gap + piece.text for gap, piece in zip(line.gaps, line.pieces, strict=True)])
        longest = max(line.pieces, key=lambda piece: len(piece.text))
        line.size, line.height = longest.size, longest.height
    return [line for line in lines if line.text.strip()]


def _drawn_together(pieces: Sequence[Piece], place: Place) -> list[Line]:
    lines: list[Line] = []
    last = None
    for piece in pieces:
        if last is None or piece.angle != last.angle:
            is_near = False
        else:
            size = piece.size if piece.size > last.size else last.size
            is_near = abs(piece.height - last.height) < size / 2
            if not piece.text or (
                is_near and piece.text == last.text and abs(piece.left - last.left) < size / 10
            ):
                last.copies += (piece,)
                continue
            is_near = is_near and -0.7 * size < piece.left - last.right < _CELL_GAP * size
        if is_near:
            lines[-1].pieces.append(piece)
            lines[-1].right = piece.right
        else:
            lines.append(Line(piece, len(lines), place))
        last = piece
    return lines


def _joined(lines: Sequence[Line]) -> Iterator[Line]:
    """Some programs draw a line font by font, or all the labels of a form before its values."""
    for row in rows_of(lines):
        row.sort(key=attrgetter("left"))
        line = row[0]
        for following in row[1:]:
            is_label = line.pieces[-1].text.rstrip().endswith((":", "："))
            reach = _LABEL_GAP if is_label else _UNSPACED_WORD_GAP
            if -0.3 < (following.left - line.right) / line.size < reach:
                line.pieces += following.pieces
                line.right, line.order = following.right, min(line.order, following.order)
            else:
                yield line
                line = following
        yield line


def rows_of(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The lines of a page that share a baseline, from the bottom up."""
    for _, parallel in groupby(sorted(lines, key=attrgetter("angle", "height")), attrgetter("angle")):
        row: list[Line] = []
        for line in parallel:
            if row and line.height - row[0].height > 0.35 * min(line.size, row[0].size):
                yield row
                row = []
            row.append(line)
        yield row


def _gaps(pieces: Sequence[Piece]) -> Iterator[str]:
    distances = [(after.left - before.right) / after.size for before, after in pairwise(pieces)]
    for at, distance in enumerate(distances):
        before, after = pieces[at], pieces[at + 1]
        if distance <= _WORD_GAP:
            # A raised footnote number is not one more digit of the number before it.
            is_raised = before.size != after.size and abs(before.height - after.height) > after.size / 5
            yield " " if is_raised else ""
        elif before.text.endswith(" ") or after.text.startswith(" "):
            yield ""
        elif IS_UNSPACED(before.text[-1:]) or IS_UNSPACED(after.text):
            yield " " if distance > _UNSPACED_WORD_GAP else ""
        else:
            yield "" if _is_letter_spacing(pieces, distances, at) else " "


def _is_letter_spacing(pieces: Sequence[Piece], distances: Sequence[float], at: int) -> bool:
    """True among four single letters in a row that stand apart, where this gap is not the wide one."""
    for first in range(max(at - 2, 0), min(at, len(pieces) - 4) + 1):
        least = min(distances[first : first + 3])
        if least > _WORD_GAP / 2 and all(len(piece.text) == 1 for piece in pieces[first : first + 4]):
            return distances[at] < least + _WORD_GAP
    return False
