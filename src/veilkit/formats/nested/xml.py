"""XML. Each path of elements, and each attribute on it, is a column."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.splices import Splice, spliced
from veilkit.formats.decoding import TextReader
from veilkit.formats.nested.feeding import BlockParser
from veilkit.formats.nested.paths import LONG_LIST, Path, Tree
from veilkit.formats.nested.xml_tokens import ATTRIBUTE, TOKEN, escape, is_packed, local_name, unescape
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
_DECLARED_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]*encoding=["'](?!utf|gb|iso-8859-1["']|windows-1252|us-ascii)([\w-]+)""", re.IGNORECASE
)
_DOCTYPE_TEXT = re.compile(r"""<!--(.*?)(?:-->|\Z)|"([^"]*)"|'([^']*)'""", re.DOTALL)

# As in <field name="phone">, an attribute may name the column in place of the tag.
_NAMING_ATTRIBUTES = {"name", "key", "Name", "Key", "id"}
_GENERIC_TAGS = {"field", "column", "col", "property", "param", "attribute", "table", "table_data"}
_GENERIC_TAGS |= {"string", "str", "int", "long", "float", "boolean"}  # as in Solr and Android's preferences
# The grids of HTML and of Excel's XML spreadsheets, where the header above a cell names its column.
_GRID_CELLS = {"td", "th", "Cell"}
_GRID_ROWS = {"tr", "Row"}
# In an attribute that starts with one of these, the value is the rest.
_SCHEMES = ("tel:", "mailto:")
# These qualify their element, as in <addr use="HP">, and hold none of its value.
_QUALIFIERS = {"use", "nullFlavor", "qualifier", "classCode", "typeCode"}
# In an HL7 clinical document, these have a patient's numbers as <id extension="...">.
_HAVE_PATIENT_NUMBERS = {"patientRole", "patient", "guardian"}

# Most names are a schema's own words. These may be a person's name, login or number that became one.
_MAY_BE_A_VALUE = re.compile(r"\d\d|[A-Z][a-z]+[_.][A-Z]|[a-z]\.[a-z]|[^\0-\x7f]").search

_Place = tuple[int, int, str]
"""Where a value starts and ends, and the quote around it."""


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    # Files often declare UTF-8, GBK or Latin-1 wrongly, so those are guessed. Other declarations are trusted.
    declared = _DECLARED_ENCODING.match(source.head)
    reader = TextReader(source, options.encoding or (declared and declared[1].decode()) or None)
    for text in _Parser(Tree(editor, table_name(source)), source.name).edit(reader):
        if sink:
            sink.write(reader.encode(text))


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    """Edit the XML that some cells hold. Its paths continue the name of their column."""
    # No document holds this character, and the parser takes it for the end of one.
    text = "\x1e".join(text.replace("\x1e", " ") for text in texts)
    parser = _Parser(Tree(editor, column.table, column.title), None, "\x1e")
    parser.line = lambda offset: line(text.count("\x1e", 0, parser.done + offset))
    edited = "".join(parser.edit([text])).split("\x1e")
    del parser.line  # it closes a cycle, which would keep the caller's whole batch alive
    return edited


class _Element:
    """An element whose end tag has not come yet."""

    __slots__ = ("cells", "header", "is_record", "key", "last", "name", "path", "repeats")

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self.is_record = False
        """It has attributes or children."""
        self.key = ""
        """Its text, if it is a property list's `key`, which names the next element."""
        self.last: _Element | None = None
        self.repeats = 0
        """How many children in a row had the path of the last one."""
        self.cells: list[str] | None = None
        """The texts of a grid's row so far."""
        self.header: Sequence[str] = ()


class _Parser(BlockParser):
    def __init__(self, tree: Tree, name: str | None, between: str = "") -> None:
        super().__init__("XML")
        self._tree, self._name, self._between = tree, name, between
        self._open = [_Element("", tree.root)]
        self._row = self._rows_done = 0
        self._dropped_depth = 0
        self._grid_row: _Element | None = None
        self._splices: list[Splice] = []
        self._new_names: dict[str, str] = {}
        self._loose: dict[bool, list[_Place]] = {True: [], False: []}
        """Text outside any column, by whether names are looked for in it."""

    def edit(self, blocks: Iterable[str]) -> Iterator[str]:
        yield from self._feed(blocks)
        if self._at < len(self._text):
            raise self._error(
                "is not valid XML, or is cut short (to mask it as text, pass --input-format text)"
            )
        if len(self._open) > 1:
            self._at = len(self._text.rstrip())
            raise self._error("ends before its XML does: the file is cut short")
        yield self._flush()

    def _gather(self, final: bool) -> bool:
        text = self._text
        for token in TOKEN.finditer(text, self._at):
            what, (start, end) = token.lastgroup, token.span()
            if what == "stuck" or (
                what == "text" and not final and "<![CDATA[".startswith(text[end : end + 9])
            ):
                return False
            was_dropping = self._dropped_depth
            if what == "open":
                is_new_row = self._enter(token)
                if is_new_row and start > _BATCH_CHARS and self._row - self._rows_done > SAMPLE_ROWS:
                    self._at = end
                    self._leave_if_empty(token)
                    return True
            if was_dropping or self._dropped_depth:
                self._splices.append((start, end, ""))
            elif what == "text":
                self._take_text(token)
            elif what in ("comment", "instruction") and not token[0].startswith("<?xml "):
                self._loose[what == "comment"].append((*token.span(what), "-"))
            elif what == "doctype":
                for part in _DOCTYPE_TEXT.finditer(text, start, end):
                    quote = part[0][0].replace("<", "-")
                    self._loose[True].append((*part.span(part.lastindex or 0), quote))
            if what == "close":
                self._close(token)
            elif what == "open":
                self._leave_if_empty(token)
            self._at = end
            if end > _MAX_BATCH_CHARS:
                return True
        return False

    def _take_text(self, token: re.Match[str]) -> None:
        raw, start = token[0], token.start()
        if raw.isspace() and not self._between:
            return
        element = self._open[-1]
        for number, part in enumerate(raw.split(self._between) if self._between else [raw]):
            self._row += number > 0
            if value := part.strip():
                at = start + part.index(value[0])
                place = (at, at + len(value), "")
                if element.name or self._between:
                    self._add(element.path, cell := unescape(value), place)
                    if element.name == "key" and self._open[-2].name == "dict":
                        element.key = cell
                    if self._grid_row and self._grid_row.cells:
                        self._grid_row.cells[-1] += cell
                else:
                    raise self._error(
                        "has text outside any element (to mask it as text, pass --input-format text)"
                    )
            start += len(part) + 1

    def _enter(self, token: re.Match[str]) -> bool:
        """True where the element starts a new row."""
        if len(self._open) > MAX_DEPTH:
            raise self._error(f"is nested more than {MAX_DEPTH} levels deep")
        parent, tag = self._open[-1], local_name(token["name"])
        found = list(ATTRIBUTE.finditer(self._text, *token.span("attributes"))) if token["attributes"] else []
        naming = next((match for match in found if self._is_naming(tag, match)), None)
        if tag in _GRID_CELLS and parent.cells is not None:
            path = self._grid_cell(parent, found)
        elif tag == "Data" and self._grid_row:
            path = parent.path
        elif parent.last and parent.last.key and self._tree.editor.is_field_name(parent.last.key):
            path = parent.path.child(parent.last.key)
        else:
            path = parent.path.child(naming[2] if naming else tag)
        element = _Element(token["name"], path)
        if tag in _GRID_ROWS:
            element.cells, self._grid_row = [], element

        last = parent.last
        parent.repeats = parent.repeats + 1 if last and last.path is path and last.is_record else 0
        is_new_row = parent.repeats > (0 if len(self._open) <= 2 or tag in _GRID_ROWS else LONG_LIST)
        self._row += is_new_row
        parent.last, parent.is_record, element.is_record = element, True, bool(found)
        self._open.append(element)
        if path.dropped and not self._dropped_depth and len(self._open) > 2:
            self._dropped_depth = len(self._open)
        if self._new_names.get(token["name"], True) and not self._dropped_depth:
            self._take_name(token, "name")
        is_coded = "codeSystem" in (token["attributes"] or "")
        for attribute in () if self._dropped_depth else found:
            is_label = attribute is naming or (is_coded and attribute[1] == "displayName")
            self._take_attribute(attribute, path, is_label, is_pair=bool(naming))
        return is_new_row and not self._dropped_depth

    def _take_attribute(self, attribute: re.Match[str], path: Path, is_label: bool, is_pair: bool) -> None:
        """A label names its element's column, or the concept that its code stands for."""
        name = local_name(attribute[1])
        place = (*attribute.span(2), attribute[0][-1])
        if is_label or name in _QUALIFIERS or attribute[1].startswith(("xmlns", "xsi:", "xml:", "ss:")):
            self._loose[False].append(place)
            return
        path = path if is_pair and name.lower() in ("value", "content") else path.child(name)
        if name == "extension" and self._open[-2].name in _HAVE_PATIENT_NUMBERS:
            path = path.child("medical_record_number")
        if path.dropped:
            self._splices.append((*attribute.span(), ""))
        else:
            self._take_name(attribute, 1)
            self._add(path, unescape(attribute[2]), place)

    def _take_name(self, match: re.Match[str], group: str | int) -> None:
        """An element's or attribute's name. It is judged once, so that its end tag gets the same new one."""
        name = match[group]
        if name not in self._new_names:
            prefix, colon, local = name.rpartition(":")
            new = spaced = local.replace("_", " ")
            if _MAY_BE_A_VALUE(local):
                (new,) = self._tree.editor.edit_text(
                    [spaced], lambda _: self.line(match.start()), names=False
                )
            words = [*re.findall(r"\w+", new), str(len(self._new_names))]
            self._new_names[name] = "" if new == spaced else f"{prefix}{colon}_{'_'.join(words)}"
        if new := self._new_names[name]:
            self._splices.append((match.start(group), match.end(group), new))

    def _close(self, token: re.Match[str]) -> None:
        if token["close"] != self._open[-1].name:
            raise self._error("has an end tag that does not match its start tag")
        if self._new_names.get(token["close"]) and not self._dropped_depth:
            self._take_name(token, "close")
        self._leave()

    def _add(self, path: Path, cell: str, place: _Place) -> None:
        if is_packed(cell):
            path.add(Kind.BINARY, cell.encode(), self._row, place)
        elif cell.startswith(_SCHEMES) and self._text.startswith(_SCHEMES, place[0]):
            skipped = cell.index(":") + 1
            path.add(Kind.UNTYPED, cell[skipped:], self._row, (place[0] + skipped, *place[1:]))
        else:
            path.add(Kind.UNTYPED, cell, self._row, place)

    def _is_naming(self, tag: str, attribute: re.Match[str]) -> bool:
        name = local_name(attribute[1])
        if name not in _NAMING_ATTRIBUTES:
            return False
        return (
            tag in _GENERIC_TAGS and name != "id" and attribute[2].isidentifier()
        ) or self._tree.editor.is_field_name(attribute[2])

    def _grid_cell(self, row: _Element, attributes: Sequence[re.Match[str]]) -> Path:
        assert row.cells is not None
        index = next((found[2] for found in attributes if found[1] == "ss:Index"), "")
        skipped = int(index) - 1 - len(row.cells) if index.isdecimal() and len(index) < 6 else 0
        row.cells += [""] * (max(skipped, 0) + 1)
        position = len(row.cells)
        header = next((outer.header for outer in reversed(self._open) if outer.header), ())
        return row.path.child("".join(header[position - 1 : position]) or f"column_{position}")

    def _leave_if_empty(self, token: re.Match[str]) -> None:
        if token["open"]:
            self._leave()

    def _leave(self) -> None:
        if self._dropped_depth == len(self._open):
            self._dropped_depth = 0
        element = self._open.pop()
        element.last = None
        if element.cells is not None:
            self._grid_row = None
            section = local_name(self._open[-1].name)
            grid = self._open[-1 - (section in ("thead", "tbody"))]
            is_name = self._tree.editor.is_field_name
            if (
                not grid.header
                and (section == "thead" or any(map(is_name, element.cells)))
                and not re.search(r"\d{3}|@", "".join(element.cells))
            ):
                grid.header = element.cells

    def _flush(self) -> str:
        text, splices = self._text, self._splices
        for (start, end, quote), kind, new in self._tree.edit(lambda place, _: self.line(place[0])):
            value = "" if kind is Kind.BINARY else new or ""
            splices.append((start, end, escape(value, text[start:end], quote)))
        for names, places in self._loose.items():
            if places:
                splices += self._edit_loose(places, names)
                places.clear()
        written = spliced(text, splices, self._at)
        self._forget_what_was_read()
        self._rows_done, self._splices = self._row, []
        return written

    def _edit_loose(self, places: Sequence[_Place], names: bool) -> Iterator[Splice]:
        """A comment or an instruction is marked by "-" in place of a quote. Nothing in it is escaped."""
        raw = [self._text[start:end] for start, end, _ in places]
        texts = [text if place[2] == "-" else unescape(text) for text, place in zip(raw, places, strict=True)]
        edited = self._tree.editor.edit_text(texts, lambda at: self.line(places[at][0]), names)
        for (start, end, quote), old_raw, old, new in zip(places, raw, texts, edited, strict=True):
            if old != new and quote == "-":
                yield start, end, re.sub(r"-(?=-|\Z)|\?(?=>)", r"\g<0> ", new)
            elif old != new:
                yield start, end, escape(new, old_raw, quote)

    def _error(self, cause: str) -> InputError:
        unread = self._text[self._at :]
        return InputError(
            cause, self._name, self.line(self._at + len(unread) - len(unread.lstrip() or unread))
        )
