"""Find the values that a line's end cut in the middle of a word.

A narrow cell, or a Chinese paragraph, breaks a number, an address or a name anywhere, and nothing in
the file tells that from a break between words. So the two ends are also read as one word.
"""

import re
from collections.abc import Iterator, Sequence

from veilkit.formats.pdf.drawing import Piece
from veilkit.formats.prose import Prose, Value
from veilkit.formats.table import Editor

_REACH = 40
_LABEL_CHARS = 12
_LONGEST_NAME = 4
_WORD = re.compile(r"\S+")
_CODE = re.compile(r"[!-~]+")
_IS_MORE_DIGITS = re.compile(r"(?!\d\d?[.、)）]\s?[^\W\d])[\dX]").match
"""Not the number of a list's next item."""
_IS_CODE = re.compile(r"@|(?:\d\D*){6}").search

Span = tuple[int, int]


def find_across_seams(
    prose: Prose[Piece], seams: Sequence[int], found: Sequence[Value[Piece]], editor: Editor
) -> Iterator[Value[Piece]]:
    """A seam is the offset of the space or line break that stands for a line's end."""
    taken = bytearray(prose.length)
    for value in found:
        taken[value.start : value.end] = b"\1" * (value.end - value.start)
    joined = Prose[tuple[Piece, int]]()
    for spans in _words(prose.text(), seams, taken):
        for start, end in spans:
            joined.move_to(prose.place_at(start))
            for piece, first, last in prose.parts(start, end):
                joined.add(piece.text[first:last], (piece, first))
        joined.add("\n")
    for start, end, new, parts in joined.edit(editor):
        yield Value(start, end, new, [(piece, at + first, at + last) for (piece, at), first, last in parts])


def _words(text: str, seams: Sequence[int], taken: bytearray) -> Iterator[list[Span]]:
    """The parts of each word that may run over one or more seams."""
    words: list[list[Span]] = []
    for seam in seams:
        if taken[seam] or not (ends := _ends(text, seam, taken)):
            continue
        if words and words[-1][-1][1] == seam:
            words[-1].append(ends[1])
        else:
            words.append(list(ends))
    for spans in words:
        is_in_a_cell = text[spans[0][1]] == "\n"
        if is_in_a_cell or _IS_CODE("".join(text[start:end] for start, end in spans)):
            yield spans


def _ends(text: str, seam: int, taken: bytearray) -> tuple[Span, Span] | None:
    """What stands on either side of a seam, up to the nearest space or the nearest value."""
    word = _CODE if text[seam] == " " else _WORD
    start, end = (
        seam - _reach_back(word, text, seam, _REACH),
        seam + 1 + _reach(word, text[seam + 1 : seam + _REACH]),
    )
    # The start of a number or a Chinese name may have passed for a whole value, which would leave its end.
    if text[seam - 1].isdigit() and _IS_MORE_DIGITS(text, seam + 1):
        label_start = start - _reach_back(_WORD, text, start, _LABEL_CHARS)
        return (max(label_start, taken.rfind(1, label_start, start) + 1), seam), (seam + 1, end)
    if text[seam] == "\n" and end - start <= _LONGEST_NAME + 1 and not all(taken[seam - 1 : seam + 2 : 2]):
        return (start, seam), (seam + 1, end)
    if 1 in taken[seam - 1 : seam + 2]:
        return None
    next_value = taken.find(1, seam, end)
    return (max(start, taken.rfind(1, start, seam) + 1), seam), (
        seam + 1,
        end if next_value < 0 else next_value,
    )


def _reach(pattern: re.Pattern[str], text: str) -> int:
    return found.end() if (found := pattern.match(text)) else 0


def _reach_back(pattern: re.Pattern[str], text: str, end: int, most: int) -> int:
    return _reach(pattern, text[max(end - most, 0) : end][::-1])
