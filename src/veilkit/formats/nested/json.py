"""JSON and JSON Lines, read as a stream of tokens so that layout, escapes and numbers stay as they are.

Comments and trailing commas, which configuration files have, are accepted.
"""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader
from veilkit.formats.nested.feeding import BlockParser
from veilkit.formats.nested.json_grid import edit_as_grid
from veilkit.formats.nested.json_tokens import NUMBER, STRING, decode, kind_of_number, rewritten
from veilkit.formats.nested.paths import HEADER_KEYS, LONG_LIST, Path, Tree
from veilkit.formats.streams import Source
from veilkit.formats.table import (
    MAX_DEPTH,
    SAMPLE_ROWS,
    Column,
    Editor,
    Kind,
    Options,
    table_name,
)

_BATCH_CHARS = 1 << 19
_MAX_BATCH_CHARS = 1 << 22
_MAX_COLUMNS = 1000

_TOKEN = re.compile(
    rf"""\s*+(?P<comma>,\s*+)?(?:
        (?:(?P<key>{STRING})\s*+:\s*+)?
        (?:(?P<string>{STRING})(?!\s*:) | (?P<number>{NUMBER})(?![\w.+-]) | (?P<open>[\[{{])
           | (?P<word>true|false|null|NaN|-?Infinity)(?!\w))
        | (?P<close>[\]}}]) | (?P<comment>//[^\r\n]*+|/\*(?s:.*?)\*/) | (?P<stuck>(?s:.*))
    )""",
    re.VERBOSE,
)
_IS_SCALAR = re.compile(f"{STRING}|{NUMBER}").match
_PAIR = re.compile(rf'\s*"([A-Za-z][\w -]{{1,40}})"\s*,\s*({STRING})\s*\]').match

_DECODER = json.JSONDecoder(parse_int=str)


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    reader = TextReader(source, options.encoding)
    tree, lines = Tree(editor, table_name(source)), _JsonLines(reader)

    def edited() -> Iterator[str]:
        yield from options.spread(partial(_edit_lines, tree, source.name), lines)
        yield from _Parser(tree, source.name, lines.line).edit(lines.rest())

    for text in edited():
        if sink:
            sink.write(reader.encode(text))


def is_document(text: str) -> bool:
    """True for a cell that holds a JSON object or list."""
    text = text.strip()
    if text[:1] + text[-1:] not in ("{}", "[]"):
        return False
    try:
        _DECODER.decode(text)
    except ValueError:
        return False
    except RecursionError:
        pass  # too deep to tell: the parser will refuse it
    return True


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    """Edit cells that hold valid JSON. Its paths continue the name of their column, and each is a row."""
    # No valid document holds this character, and the tokens pass over it as white space.
    between = "\x1e"
    parser = _Parser(Tree(editor, column.table, column.title), None)
    ends = list(accumulate(len(text) + 1 for text in texts))
    parser.line = lambda offset: line(bisect_right(ends, parser.done + offset))
    parser.splits_documents = False
    return "".join(parser.edit([between.join(texts)])).split(between)


class _JsonLines:
    """Cuts JSON Lines into parts of whole documents, each with its line. `rest` is what it could not cut."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks, self._text, self.line = iter(blocks), "", 1

    def __iter__(self) -> Iterator[tuple[str, int]]:
        for block in self._blocks:
            self._text = text = self._text + block
            if self.line == 1 and not is_document(text.lstrip().partition("\n")[0]):
                return
            # A line end cannot be inside a string, so "}" and "{" with no comma between are two documents.
            cut = max(text.rfind("}\n{") + 2, text.rfind("}\r\n{") + 3)
            lines = text.count("\n", 0, cut)
            if cut > 2 and (lines >= SAMPLE_ROWS or len(text) > _MAX_BATCH_CHARS):
                yield text[:cut], self.line
                self._text, self.line = text[cut:], self.line + lines
            elif len(text) > _MAX_BATCH_CHARS:
                return

    def rest(self) -> Iterator[str]:
        return chain([self._text], self._blocks)


def _edit_lines(tree: Tree, name: str, part: tuple[str, int]) -> str:
    text, line = part
    return edit_as_grid(tree, text, line) or "".join(_Parser(tree, name, line).edit([text]))


class _Container:
    """An object or list that is still open."""

    __slots__ = ("closer", "dropped_from", "header", "holds_rows", "labels", "members", "names", "path")

    def __init__(self, closer: str, path: Path, holds_rows: bool, dropped_from: int | None) -> None:
        self.closer, self.path, self.holds_rows, self.dropped_from = closer, path, holds_rows, dropped_from
        self.members = 0
        """How many members it has so far, without those that the policy drops."""
        self.header: Sequence[str] = ()
        """Column names for the rows inside it, where each row is a list."""
        self.labels: Sequence[str | None] = ()
        """If this list is itself a row: the column name of each element."""
        self.names: list[str] | None = None
        """The texts in it so far, while it may turn out to be a list of column names."""


class _Parser(BlockParser):
    def __init__(self, tree: Tree, name: str | None, first_line: int = 1) -> None:
        super().__init__("JSON", first_line)
        self._tree, self._name = tree, name
        self._open = [_Container("", tree.root, True, None)]
        self.splits_documents = True
        """True if the elements of a top-level or long list are rows. If not, each document is one row."""
        self._wants_comma = False
        self._row = self._rows_done = self._dropping = 0
        self._splices: list[Splice] = []
        self._comments: list[tuple[int, int]] = []

    def edit(self, blocks: Iterable[str]) -> Iterator[str]:
        yield from self._feed(blocks)
        if self._text[self._at :].strip():
            raise self._error(
                "is not valid JSON, or is cut short (to mask it as text, pass --input-format text)"
            )
        if len(self._open) > 1:
            raise self._error("ends before its JSON does: the file is cut short")
        self._at = len(self._text)
        yield self._flush()

    def _gather(self, final: bool) -> bool:
        text, stack = self._text, self._open
        parent = stack[-1]
        for token in _TOKEN.finditer(text, self._at):
            what, end = token.lastgroup, token.end()
            if what == "stuck" or (end == len(text) and not final):
                return False
            comma, key = token.group("comma", "key")
            if comma:
                if not self._wants_comma:
                    return False
                if not parent.members and not self._dropping:
                    self._splices.append((token.start("comma"), token.end("comma"), ""))
            elif self._wants_comma and what not in ("close", "comment"):
                return False

            if what == "comment":
                if not self._dropping:
                    self._comments.append((token.start(what) + 2, end - 2 * token[what].startswith("/*")))
                self._wants_comma &= not comma
                self._at = end
                continue
            if what == "close":
                if token[what] != parent.closer:
                    return False
                parent = self._close(end)
            elif (key is None) == (parent.closer == "}"):
                return False
            else:
                self._take(token, parent, key)
                if what == "open":
                    parent, self._wants_comma, self._at = stack[-1], False, end
                    continue

            self._wants_comma, self._at = len(stack) > 1, end
            ends_row = parent.holds_rows or (
                what == "close" and parent.members > LONG_LIST and self.splits_documents
            )
            self._row += ends_row
            if end > _BATCH_CHARS and not self._dropping:
                enough_rows = ends_row and self._row - self._rows_done >= SAMPLE_ROWS
                if enough_rows or end > _MAX_BATCH_CHARS:
                    return True
        return False

    def _close(self, end: int) -> _Container:
        """End the innermost list or object, and return the one around it."""
        closed, parent = self._open.pop(), self._open[-1]
        if (start := closed.dropped_from) is not None:
            self._dropping -= 1
            self._splices.append((start, end, ""))
        if closed.names and closed.closer == "]" and self._tree.is_header(closed.names, parent.closer == "]"):
            parent.header = closed.names
        return parent

    def _take(self, token: re.Match[str], parent: _Container, key: str | None) -> None:
        """Gather one member or element."""
        what, path, dropped_from = token.lastgroup, parent.path, None
        if key is not None and not self._dropping:
            key = decode(key) if "\\" in key else key[1:-1]
            path = path.children.get(key) or path.child(key)
            if path.dropped:
                dropped_from = token.start("comma" if token["comma"] and parent.members else "key")
            elif key not in parent.path.plain_keys:
                parent.path.add(Kind.NAMES, key, self._row, token.start("key"))
        elif parent.labels and parent.members < len(parent.labels):
            label = parent.labels[parent.members]
            path = path if label is None else path.child(label)
        parent.members += dropped_from is None

        if what == "open":
            if len(self._open) > MAX_DEPTH:
                raise self._error(f"is nested more than {MAX_DEPTH} levels deep")
            is_list = token[what] == "["
            holds_rows = is_list and len(self._open) == 1 and self.splits_documents
            self._open.append(_Container("]" if is_list else "}", path, holds_rows, dropped_from))
            self._dropping += dropped_from is not None
            if not is_list:
                self._open[-1].names = parent.names if key is None else None
            elif parent.closer == "]":
                self._open[-1].labels = parent.header or self._labels_of_pair(token.end())
                self._open[-1].names = [] if parent.members == 1 and not parent.header else None
            else:
                self._open[-1].header = parent.header
                self._open[-1].names = [] if key in HEADER_KEYS else None
        elif dropped_from is not None:
            self._splices.append((dropped_from, token.end(), ""))
        elif self._dropping:
            pass
        elif what == "string":
            path.add(Kind.TEXT, cell := decode(token[what]), self._row, token.start(what))
            if parent.names is not None and key in (None, "name") and len(parent.names) < _MAX_COLUMNS:
                parent.names.append(cell)
        elif what == "number":
            path.add(kind_of_number(token[what]), token[what], self._row, token.start(what))
            parent.names = None

    def _labels_of_pair(self, start: int) -> Sequence[str | None]:
        pair = _PAIR(self._text, start)
        return (None, pair[1]) if pair and self._tree.is_pair(pair[1], pair[2][1:-1]) else ()

    def _flush(self) -> str:
        text, splices, comments = self._text, self._splices, self._comments
        for start, _, new in self._tree.edit(lambda start, _: self.line(start)):
            old = _IS_SCALAR(text, start)
            assert old
            splices.append((start, old.end(), rewritten(old[0], new)))
        if comments:
            old_texts = [text[start:end] for start, end in comments]
            new_texts = self._tree.editor.edit_text(old_texts, lambda at: self.line(comments[at][0]))
            splices += [
                (*span, new if "*/" in old else new.replace("*/", "* /"))
                for span, old, new in zip(comments, old_texts, new_texts, strict=True)
            ]

        edited = spliced(text, splices, self._at)
        self._forget_what_was_read()
        self._rows_done = self._row
        self._splices, self._comments = [], []
        return edited

    def _error(self, cause: str) -> InputError:
        unread = self._text[self._at :]
        start = len(self._text) - len(unread.lstrip(", \t\r\n")) if unread.strip() else self._at
        return InputError(cause, self._name, self.line(start))
