"""Read the paragraphs, tables and fields out of a part of a Word or PowerPoint file.

WordprocessingML and DrawingML give these the same names, so one reader serves both.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from veilkit.formats.loose import AUTHOR, LooseText
from veilkit.formats.nested.xml_tokens import ATTRIBUTE, TOKEN, attributes_of, escape, local_name, unescape
from veilkit.formats.office.parts import Part
from veilkit.formats.office.runs import Paragraph, Run
from veilkit.formats.prose import Place
from veilkit.formats.table import Editor

_TEXTS = {"t", "delText"}
_FIELD_CODES = {"instrText", "delInstrText"}
_INSERTED, _DELETED = {"ins", "moveTo"}, {"del", "moveFrom"}
_NOTES = {"footnote", "endnote", "comment"}
_STRUCTURE = {
    *("p", "tbl", "tr", "tc", "gridSpan", "gridBefore"),
    *("tab", "ptab", "br", "cr", "noBreakHyphen", "fldChar"),
    *("rt", "ruby", "sdt", "date", "lastRenderedPageBreak", "pageBreakBefore", "sectPr", "type"),
    *(*_INSERTED, *_DELETED, *_NOTES, *(f"{note}Reference" for note in _NOTES)),
}
_AUTHORS = {"cmAuthor.name", "author.name", "chgData.name"}
_BOOKMARKS = {"bookmarkStart.name", "hyperlink.anchor", "name.val"}
_TYPED_BY_PEOPLE = {
    *("alias.val", "tag.val", "docVar.val", "attr.val", "default.val", "listEntry.val", "listItem.value"),
    *("listItem.displayText", "helpText.val", "statusText.val", "tblCaption.val", "tblDescription.val"),
    *("comboBox.lastValue", "dropDownList.lastValue", "cSld.name", "section.name", "custShow.name"),
    *("docPr.name", "theme.name", "themeFamily.name", "ocxPr.value", "oleObj.name", "lvlText.val"),
    *("signatureline.suggestedsigner", "signatureline.suggestedsigneremail", "shape.href", "permStart.ed"),
}
# The geometry of shapes is full of long numbers, some of which look like phone numbers.
_GEOMETRY = {"fmla", "coordsize", "coordorigin", "points", "adj", "from", "to", "wrapcoords", "connectlocs"}
_GEOMETRY |= {"textboxrect", "inset", "matrix", "ptsTypes", "formula", "prefixMappings", "xpath"}
_FORMATTING = {"p", "r", "tr", "rPr", "rFonts", "pStyle", "rStyle", "lsdException", "rsid", "off", "ext"}
_MEASURES = {"posOffset", "TotalTime", "attrName"}
_FULL_DATE = re.compile(r"""\s[\w:]*fullDate=["'][^"']*["']""")
_NO_LETTERS = re.compile(r"[\W\d_]*").fullmatch


@dataclass
class TableCell:
    row: int
    column: int
    width: int = 1
    paragraphs: list[Paragraph] = field(default_factory=list)


@dataclass
class Table:
    cells: list[TableCell] = field(default_factory=list)
    row: int = 0
    column: int = 1
    first_page: int = 0
    last_page: int = 0
    """The pages on which the current row starts and ends. Each of its cells marks the breaks again."""


@dataclass
class Story:
    """What the parts of one file hold, in reading order."""

    blocks: list[Paragraph | Table] = field(default_factory=list)
    fields: list[Paragraph] = field(default_factory=list)
    """The codes of fields, such as `HYPERLINK "mailto:..."`."""
    bookmarks: list[tuple[str, Callable[[str], None]]] = field(default_factory=list)
    note_places: dict[tuple[str, str], Place] = field(default_factory=dict)
    """Where each footnote, endnote and comment is referred to."""


class StoryPart(Part):
    """Its paragraphs and tables go to `story`, and all else to `loose`."""

    def __init__(
        self,
        name: str,
        text: str,
        loose: LooseText,
        editor: Editor,
        removed: Collection[str],
        story: Story,
        place: Place,
    ) -> None:
        self._story, self._place = story, place
        self._has_pages = place.label == "page 1"
        self._page_is_empty = True
        self._ends_page = False
        self._runs: list[tuple[Run, re.Match[str] | None]] = []
        """Each run, with the XML tag before it if that tag may need `xml:space`."""
        self._open: list[Paragraph | Table | TableCell] = []
        self._field_code: Paragraph = []
        self._readings: Paragraph = []
        self._changes_open: list[str] = []
        self._date_picker: tuple[int, int] | None = None
        self._picked_dates: list[tuple[tuple[int, int], Run]] = []
        """A date picker keeps its date in an attribute too. Here is that attribute, with each of its runs."""
        super().__init__(name, text, loose, editor, {}, removed)

    def written(self) -> str:
        for run, tag in self._runs:
            if run.cuts and run.span:
                new = run.edited()
                is_element = self._text[run.span[0]] == "<" and tag is None
                self._changes[run.span] = "" if is_element else escape(new)
                if tag and new != new.strip() and "xml:space" not in tag[0] and tag["name"] != "a:t":
                    self._changes[tag.end() - 1, tag.end()] = ' xml:space="preserve">'
        self._changes |= {span: "" for span, run in self._picked_dates if run.cuts}
        return super().written()

    def _walk(self) -> None:
        path = [""]
        tag: re.Match[str] | None = None
        # Most tags repeat, and hold nothing. Looking at each of them once saves half of the time.
        harmless: dict[str, str] = {}
        for token in TOKEN.finditer(self._text):
            what = token.lastgroup
            if what == "open":
                tag = token
                if not (element := harmless.get(token[0])):
                    element = local_name(token["name"])
                    if not self._holds_something(token, element, path[-1]):
                        harmless[token[0]] = element
                if element in _STRUCTURE:
                    self._enter(token, element, path[-1])
                if not token["open"]:
                    path.append(element)
            elif what == "close":
                if (element := path.pop() if len(path) > 1 else "") in _STRUCTURE:
                    self._leave(element)
            elif what == "text":
                self._take_characters(token, path[-1], tag)
            elif what == "comment":
                self._loose.add_text(token[what], partial(self._remove, token.span()))
        self._end_field()

    def _holds_something(self, token: re.Match[str], element: str, parent: str) -> bool:
        before = self._loose.count, len(self._changes), len(self._story.bookmarks)
        if token["attributes"] and element not in _FORMATTING:
            self._take_tag(token, element, parent)
        if "initials=" in token["attributes"]:
            self._take_initials(token)
        return before != (self._loose.count, len(self._changes), len(self._story.bookmarks))

    def _take_initials(self, token: re.Match[str]) -> None:
        attributes = attributes_of(token["attributes"])
        for found in ATTRIBUTE.finditer(self._text, *token.span("attributes")):
            if local_name(found[1]) == "initials":
                put = partial(self._put, found.span(2), found[0][-1])
                author = attributes.get("author") or attributes.get("name", "")
                self._loose.add_copy(author, partial(_put_initials, put))

    def _take_attribute(self, element: str, name: str, value: str, put: Callable[[str], None]) -> None:
        full_name = f"{element}.{name}"
        if full_name in _AUTHORS:
            self._loose.add_cell(AUTHOR, value, put)
        elif full_name in _BOOKMARKS and (element != "name" or self._open):
            self._story.bookmarks.append((value, put))
        elif full_name in _TYPED_BY_PEOPLE or full_name == "fldSimple.instr":
            self._loose.add_text(value, put)
        elif name != "initials" and name not in _GEOMETRY:
            super()._take_attribute(element, name, value, put)

    def _take_characters(self, token: re.Match[str], element: str, tag: re.Match[str] | None) -> None:
        if element in _TEXTS or element in _FIELD_CODES:
            run = self._new_run(unescape(token[0]), token.span(), tag)
            if element in _FIELD_CODES:
                self._field_code.append(run)
            else:
                run.is_deleted |= element == "delText"
                self._add(run)
                self._page_is_empty = False
        elif token[0].strip("\ufeff \t\r\n") and not (element in _MEASURES and _NO_LETTERS(token[0])):
            self._take_text(token, element)

    def _new_run(self, text: str, span: tuple[int, int] | None, tag: re.Match[str] | None = None) -> Run:
        run = Run(text, span, self._place)
        if self._changes_open:
            run.is_deleted = not _DELETED.isdisjoint(self._changes_open)
            run.is_inserted = not _INSERTED.isdisjoint(self._changes_open)
        self._runs.append((run, tag))
        if self._date_picker:
            self._picked_dates.append((self._date_picker, run))
        return run

    def _add(self, run: Run) -> None:
        run.readings = self._readings
        if self._open and isinstance(paragraph := self._open[-1], list):
            paragraph.append(run)
        else:
            self._story.blocks.append([run])

    def _enter(self, token: re.Match[str], element: str, parent: str) -> None:
        is_empty = bool(token["open"])
        if element in ("p", "rt"):
            if not is_empty:
                self._open.append([])
        elif element in ("tbl", "tr", "tc", "gridSpan", "gridBefore"):
            self._enter_table(token, element)
        elif element in _INSERTED or element in _DELETED:
            self._changes_open += [element] * (not is_empty)
        elif element == "date":
            found = _FULL_DATE.search(self._text, *token.span())
            self._date_picker = found.span() if found else None
        elif element == "fldChar":
            self._end_field()
        elif element == "noBreakHyphen":
            self._add(self._new_run("-", token.span() if is_empty else None))
        elif element in ("br", "cr", "ptab") or (element == "tab" and parent == "r"):
            self._add(self._new_run("\n" if element in ("br", "cr") else "\t", None))
        self._follow_pages(token, element, parent)

    def _enter_table(self, token: re.Match[str], element: str) -> None:
        inner = self._open[-1] if self._open else None
        if element.startswith("grid"):
            count = attributes_of(token["attributes"]).get("val", "")
            width = int(count) if count.isdecimal() and len(count) < 5 else 1
            if isinstance(inner, TableCell):
                inner.width = width
            elif isinstance(inner, Table):
                inner.column = 1 + width
        elif token["open"]:
            return
        elif element == "tbl":
            self._open.append(Table())
        elif isinstance(inner, Table) and element == "tr":
            inner.row, inner.column = inner.row + 1, 1
            inner.first_page = inner.last_page = self._place.line
        elif isinstance(inner, Table):
            self._open.append(TableCell(inner.row, inner.column))
            self._turn_to(inner.first_page)

    def _leave(self, element: str) -> None:
        inner = self._open[-1] if self._open else None
        if element in ("p", "rt") and isinstance(inner, list):
            self._open.pop()
            outer = self._open[-1] if self._open else None
            (outer.paragraphs if isinstance(outer, TableCell) else self._story.blocks).append(inner)
            if element == "rt":
                self._readings = inner
            elif self._ends_page:
                self._break_page()
        elif element == "sdt":
            self._date_picker = None
        elif element == "ruby":
            self._readings = []
        elif element == "tc" and isinstance(inner, TableCell):
            self._open.pop()
            table = self._open[-1]
            assert isinstance(table, Table)
            table.cells.append(inner)
            table.column += inner.width
            table.last_page = max(table.last_page, self._place.line)
            self._turn_to(table.last_page)
        elif element == "tbl" and isinstance(inner, Table):
            self._open.pop()
            self._story.blocks.append(inner)
        elif element in _INSERTED or element in _DELETED:
            self._changes_open.pop()

    def _end_field(self) -> None:
        if self._field_code:
            self._story.fields.append(self._field_code)
            self._field_code = []

    def _follow_pages(self, token: re.Match[str], element: str, parent: str) -> None:
        """Count pages by the breaks that were typed or that Word recorded, as the file has no real pages."""
        if element in _NOTES or element.endswith("Reference"):
            key = element.removesuffix("Reference"), attributes_of(token["attributes"]).get("id", "")
            self._place = self._story.note_places.setdefault(key, self._place)
        elif element == "sectPr":
            self._ends_page = parent == "pPr"
        elif element == "type" and parent == "sectPr":
            self._ends_page &= "continuous" not in token[0]
        elif element == "br":
            if '"page"' in token[0]:
                self._break_page()
        elif element in ("lastRenderedPageBreak", "pageBreakBefore"):
            is_off = attributes_of(token["attributes"]).get("val") in ("0", "false", "off")
            if not (is_off or self._page_is_empty):
                self._break_page()

    def _break_page(self) -> None:
        self._turn_to(self._place.line + 1)
        self._page_is_empty, self._ends_page = True, False

    def _turn_to(self, page: int) -> None:
        if self._has_pages and page != self._place.line:
            self._place = Place(page, f"page {page}")
            self._loose.line = page


def _put_initials(put: Callable[[str], None], name: str) -> None:
    put("".join(word[0] for word in name.split() if word[0].isalpha()))
