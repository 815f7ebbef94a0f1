"""The runs and paragraphs of Word and PowerPoint. A replacement goes into the run where its value starts."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from veilkit.core.splices import Splice, spliced
from veilkit.formats.prose import Place, Prose

_TOKENS = re.compile(r"[A-Za-z0-9]+|.", re.DOTALL).findall


class Run:
    """A stretch of text in one style. A tab or a line break has no `span`, and is never edited."""

    __slots__ = ("cuts", "is_deleted", "is_inserted", "place", "readings", "span", "text")

    def __init__(self, text: str, span: tuple[int, int] | None, place: Place) -> None:
        self.text, self.span, self.place = text, span, place
        self.is_deleted = self.is_inserted = False
        self.readings: Sequence[Run] = ()
        """The pinyin or furigana above it, which would spell out a name that was taken from it."""
        self.cuts: tuple[Splice, ...] = ()

    def uncut(self) -> str:
        """Its text, with spaces in place of what has been replaced already."""
        text = self.text
        for start, end, _ in self.cuts:
            text = text[:start] + " " * (end - start) + text[end:]
        return text

    def edited(self) -> str:
        """Cuts can overlap, because a paragraph with tracked changes is read both before and after them."""
        merged: list[Splice] = []
        for start, end, new in sorted(set(self.cuts)):
            if merged and start < merged[-1][1]:
                first, last, earlier = merged.pop()
                start, end, new = first, max(end, last), earlier or new
            merged.append((start, end, new))
        return spliced(self.text, merged)


Paragraph = list[Run]


def current(runs: Sequence[Run]) -> Paragraph:
    return [run for run in runs if not run.is_deleted]


def original(runs: Sequence[Run]) -> Paragraph:
    """As it read before its tracked changes. What one person inserted and another deleted counts too."""
    return [run for run in runs if run.is_deleted or not run.is_inserted]


def versions(runs: Sequence[Run]) -> Iterator[Paragraph]:
    yield (now := current(runs))
    if len(now) < len(runs):
        yield original(runs)


def text_of(runs: Sequence[Run]) -> str:
    return "".join(run.text for run in runs)


def add_runs(prose: Prose[Run], runs: Sequence[Run], with_replaced: bool = False) -> None:
    for run in runs:
        prose.move_to(run.place)
        prose.add(run.text if with_replaced or not run.cuts else run.uncut(), run if run.span else None)


def replace(parts: Sequence[tuple[Run, int, int]], new: str) -> None:
    for run, start, end in parts:
        run.cuts += ((start, end, new),)
        new = ""
        for reading in run.readings:
            reading.cuts += ((0, len(reading.text), ""),)


def rewrite_runs(runs: Sequence[Run], new: str) -> None:
    """Give some runs another text. The words that did not change stay in the runs where they were.

    >>> runs = [Run(text, (0, 0), Place(1, "")) for text in ("Call An", "n Lee ", "now", " or Bob")]
    >>> rewrite_runs(runs, "Call <PERSON> now or <PERSON>")
    >>> [run.edited() for run in runs]
    ['Call <PERSON>', ' ', 'now', ' or <PERSON>']
    """
    prose = Prose[Run]()
    add_runs(prose, runs, with_replaced=True)
    old_tokens, new_tokens = _TOKENS(text_of(runs)), _TOKENS(new)
    offsets = list(accumulate(map(len, old_tokens), initial=0))
    changes = [
        (prose.parts(offsets[first], offsets[last]), "".join(new_tokens[new_first:new_last]))
        for kind, first, last, new_first, new_last in SequenceMatcher(
            None, old_tokens, new_tokens, autojunk=False
        ).get_opcodes()
        if kind != "equal"
    ]
    # Text that is inserted between two runs belongs to neither, so then everything is replaced.
    if not all(parts for parts, _ in changes):
        changes = [(prose.parts(0, prose.length), new)]
    for parts, text in changes:
        replace(parts, text)
