"""Text outside cells and paragraphs. It is searched, and a copy of a masked cell gets its replacement."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from veilkit.formats.table import Batch, Column, Editor

Put = Callable[[str], None]
"""Writes a new text in the place of an old one."""

AUTHOR = Column("", "author_full_name")
ACCOUNT = Column("", "author_username")

_LONGEST_COPY = 80
_WORD_START = re.compile(r"(?<![A-Za-z0-9])\w|[^\x00-\x7f]|\+")
_IS_WORD_PART = re.compile(r"[A-Za-z0-9]{2}").match


class _Entry(NamedTuple):
    text: str
    put: Put
    line: int


def _line(entries: Sequence[_Entry], at: int) -> int:
    return entries[at].line


class LooseText:
    """Gathers texts, each with a function that is called if it changes."""

    def __init__(self, editor: Editor, replaced: dict[str, str], table: str = "workbook") -> None:
        self._editor, self._replaced, self._table = editor, replaced, table
        self.line = 1
        """The page or slide of the texts that are added next."""
        self.count = 0
        self._cells: dict[Column, list[_Entry]] = defaultdict(list)
        self._texts: dict[bool, list[_Entry]] = {True: [], False: []}
        self._copies: list[_Entry] = []

    def add_cell(self, column: Column, text: str, put: Put) -> None:
        if text.strip():
            column = column if column.table else column._replace(table=self._table)
            self._cells[column].append(self._entry(text, put))

    def add_text(self, text: str, put: Put, names: bool = True) -> None:
        if text.strip():
            self._texts[names].append(self._entry(text, put))

    def add_copy(self, text: str, put: Put) -> None:
        """A text that has to stay equal to a cell, and so changes only with it."""
        self._copies.append(self._entry(text, put))

    def edit(self) -> None:
        for column, entries in self._cells.items():
            self._edit_cells(column, list(self._not_copies(entries)))
        for _ in self._not_copies(self._copies):
            pass
        lengths = sorted({len(old) for old in self._replaced if 1 < len(old) <= _LONGEST_COPY}, reverse=True)
        for names, entries in self._texts.items():
            entries = list(self._not_copies(entries)) if names else entries
            edited = self._editor.edit_text([entry.text for entry in entries], partial(_line, entries), names)
            for entry, new in zip(entries, edited, strict=True):
                new = self._without_copies(new, lengths)
                if new != entry.text:
                    entry.put(new)
        self._cells.clear()
        self._texts, self._copies = {True: [], False: []}, []

    def _entry(self, text: str, put: Put) -> _Entry:
        self.count += 1
        return _Entry(text, put, self.line)

    def _not_copies(self, entries: Sequence[_Entry]) -> Iterator[_Entry]:
        for entry in entries:
            if entry.text in self._replaced:
                entry.put(self._replaced[entry.text])
            else:
                yield entry

    def _edit_cells(self, column: Column, entries: Sequence[_Entry]) -> None:
        texts = [entry.text for entry in entries]
        edits = self._editor.edit(Batch([column], [texts], lambda _, at: entries[at].line)) if texts else {}
        for entry, new in zip(entries, edits.get(0, texts), strict=True):
            if new != entry.text:
                self._replaced[entry.text] = new or ""
                entry.put(new or "")

    def _without_copies(self, text: str, lengths: Sequence[int]) -> str:
        pieces, done = list[str](), 0
        for start in (word.start() for word in _WORD_START.finditer(text)) if lengths else ():
            for end in (start + length for length in lengths if done <= start <= len(text) - length):
                old = text[start:end]
                is_telling = len(old) > 5 or not (old.isascii() and not old[0].isupper())
                if old in self._replaced and is_telling and not _IS_WORD_PART(text, end - 1):
                    pieces += (text[done:start], self._replaced[old])
                    done = end
        return "".join([*pieces, text[done:]])


def add_link(link: str, loose: LooseText, put: Put, spell: Callable[[str], str]) -> None:
    """What follows `mailto:` is most often a copy of the cell that has the link."""
    scheme = re.match(r"(?i:mailto:|tel:)?", link)[0]  # type: ignore[index]
    loose.add_text(link[len(scheme) :], lambda new: put(scheme + spell(new)))
