"""The fields of a form. Each keeps its value twice: as text, and drawn in the appearance of its widgets."""

import re
from functools import partial

import pikepdf

from veilkit.formats.loose import LooseText
from veilkit.formats.pdf.strings import text_of
from veilkit.formats.pdf.tags import TagFonts
from veilkit.formats.table import Column, Editor

_LARGEST_TEXT = 11
_MARGIN = 2


class Fields:
    def __init__(self, pdf: pikepdf.Pdf, editor: Editor, loose: LooseText, fonts: TagFonts) -> None:
        self._pdf, self._editor, self._loose, self._fonts = pdf, editor, loose, fonts

    def add(self, field: pikepdf.Object, key: str) -> None:
        """A field with a known name, such as `phone`, is a column of that name in the table `form`."""
        labels = (text_of(field[name]) for name in ("/T", "/TU") if name in field)
        names = (re.sub(r"\[\d+\]$", "", label).strip(" :：") for label in labels)
        put = partial(self._put, field, key)
        if name := next(filter(self._editor.is_field_name, names), None):
            self._loose.add_cell(Column("form", name), text_of(field[key]), put)
        else:
            self._loose.add_text(text_of(field[key]), put)

    def _put(self, field: pikepdf.Object, key: str, new: str) -> None:
        field[key] = new
        if key == "/V":
            for widget in [field, *field.get("/Kids", ())]:
                if "/RV" in widget:  # the value once more, as rich text
                    del widget["/RV"]
                if "/Rect" in widget:
                    widget.AP = pikepdf.Dictionary(N=self._appearance(pikepdf.Rectangle(widget.Rect), new))

    def _appearance(self, box: pikepdf.Rectangle, text: str) -> pikepdf.Object:
        resources = pikepdf.Dictionary()
        lines = [self._fonts.lettering(line, resources) for line in text.splitlines() or [""]]
        widest = max(line.width for line in lines) or 1.0
        size = max(min(_LARGEST_TEXT, 0.8 * box.height / len(lines), (box.width - 2 * _MARGIN) / widest), 1)
        top = box.height / 2 + size * (0.6 * len(lines) - 0.95)
        shown = " T* ".join(f"{line.font} {size:f} Tf {line.string} Tj" for line in lines)
        return self._pdf.make_stream(
            f"/Tx BMC BT 0 g {1.2 * size:f} TL {_MARGIN} {top:f} Td {shown} ET EMC".encode(),
            Type=pikepdf.Name.XObject,
            Subtype=pikepdf.Name.Form,
            BBox=[0, 0, box.width, box.height],
            Resources=resources,
        )
