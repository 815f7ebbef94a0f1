"""Edit the text that a PDF draws: on its pages, and in the appearances of its annotations."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import pikepdf

from veilkit.core.errors import InputError
from veilkit.formats.archives.limits import Allowance
from veilkit.formats.loose import LooseText
from veilkit.formats.pdf import legibility, redacting
from veilkit.formats.pdf.contents import Reader
from veilkit.formats.pdf.drawing import Content, Drawing, Piece, UnreadablePage
from veilkit.formats.pdf.lines import Line, lines_of
from veilkit.formats.pdf.paragraphs import find_values
from veilkit.formats.pdf.subsets import prune_fonts
from veilkit.formats.pdf.tables import Tables
from veilkit.formats.pdf.tags import TagFonts
from veilkit.formats.prose import Place
from veilkit.formats.table import Editor

DAMAGE = (pikepdf.PikepdfError, AttributeError, LookupError, TypeError, ValueError, ArithmeticError)
"""What reading raises where an object is missing, or is not of the type that the standard gives it."""

_BATCH_PIECES = 100_000
_BATCH_BYTES = 1 << 21
"""Parsed instructions take up to a hundred times the memory of their text."""
_SHORTEST_VALUE = 2


class Pages:
    """Pages are searched some dozens at a time, and are then written and let go."""

    def __init__(
        self, pdf: pikepdf.Pdf, name: str, editor: Editor, allowance: Allowance, is_written: bool
    ) -> None:
        self._pdf, self._name, self._editor, self._is_written = pdf, name, editor, is_written
        self._reader = Reader(allowance)
        self._tables = Tables(editor)
        self.tag_fonts = TagFonts(pdf)
        self.refusal: InputError | None = None
        """A scan goes on past a page that it cannot read, so that the other pages are still reported."""
        self._contents: list[Content] = []
        self._pieces: list[Piece] = []
        self._lines: list[Line] = []
        self._bytes_done = 0
        self._changed: set[tuple[int, int]] = set()

    def has_changed(self, page: pikepdf.Object | None) -> bool:
        """Whether this page has changed or, for None, whether any page has."""
        return bool(self._changed) if page is None else page.objgen in self._changed

    def add_page(self, page: pikepdf.Page, number: int) -> None:
        with self._reading(number):
            content, drawing = self._reader.read_page(page)
            self._contents.append(content)
            self._add(drawing, number)
            legibility.check_not_scanned(page, drawing)
        if len(self._pieces) > _BATCH_PIECES or self._reader.bytes_read - self._bytes_done > _BATCH_BYTES:
            self.edit()

    def add_form(self, form: pikepdf.Object, number: int) -> None:
        """Add a form that no page draws, such as an annotation's appearance, a pattern or a leftover."""
        if form.objgen not in self._reader.forms:
            with self._reading(number):
                resources = self._pdf.Root.get("/AcroForm", {}).get("/DR") or pikepdf.Dictionary()
                self._add(self._reader.draw(self._reader.form(form, resources)), number)

    def edit(self) -> None:
        cells = dict(self._tables.edit(self._lines))
        for cell, new in cells.items():
            redacting.cut_value([(piece, 0, len(piece.text)) for piece in cell.pieces], new)
        for value in find_values([line for line in self._lines if line not in cells], self._editor):
            if value.new is not None:
                redacting.cut_value(value.parts, value.new)
        if self._is_written:
            redacting.note_glyphs_in_use(self._pieces)
        for content, data in self._edited(self._contents):
            content.owner.Contents = self._pdf.make_stream(data)
            if content.cuts:
                self._changed.add(content.owner.obj.objgen)
        self._contents, self._pieces, self._lines = [], [], []
        self._bytes_done = self._reader.bytes_read

    def finish(self) -> None:
        self.edit()
        for content, data in self._edited(list(self._reader.forms.values())):
            content.owner.write(data)
            if content.cuts:
                content.owner.Resources = content.resources
        if self._is_written:
            prune_fonts(self._pdf, self._reader.fonts.all.values())

    def _add(self, drawing: Drawing, number: int) -> None:
        lines = lines_of(drawing.pieces, Place(number, f"page {number}"))
        self._pieces += drawing.pieces
        self._lines += lines
        legibility.check_text(lines)

    def _edited(self, contents: list[Content]) -> Iterator[tuple[Content, bytes]]:
        loose = LooseText(self._editor, {})
        for properties in (found for content in contents for found in content.properties.values()):
            for key, value in properties.items():
                if (
                    isinstance(value, pikepdf.String)
                    and key != "/Lang"
                    and len(str(value)) >= _SHORTEST_VALUE
                ):
                    loose.add_text(str(value), partial(properties.__setitem__, key))
        loose.edit()
        for content in contents:
            kept = [self._editor.keeps_embedded(self._name) for _ in content.inline_pictures]
            if self._is_written:
                yield content, redacting.written(content, self.tag_fonts, all(kept))

    @contextmanager
    def _reading(self, number: int) -> Iterator[None]:
        try:
            yield
        except (UnreadablePage, *DAMAGE) as error:
            cause = error if isinstance(error, UnreadablePage) else "is damaged, or unpacks past the limit"
            self.refusal = self.refusal or InputError(f"page {number} {cause}", self._name)
            if self._is_written:
                raise self.refusal from None
