"""The fields of a form. Each keeps its value twice: as text, and drawn in the appearance of its widgets."""

import re
from functools import partial
from itertools import product

import pikepdf

from veilkit.formats.loose import LooseText
from veilkit.formats.pdf.strings import text_of
from veilkit.formats.pdf.tags import TagFonts
from veilkit.formats.table import Column, Editor

_LARGEST_TEXT = 11
_MARGIN = 2
_SHOWS_TEXT = (b"Tj", b"TJ", b"'", b'"', b"Do")
_IS_PLAIN_STATE = re.compile(r"/(Off|On|Yes|No|\d{1,4})").fullmatch


class Fields:
    def __init__(self, pdf: pikepdf.Pdf, editor: Editor, loose: LooseText, fonts: TagFonts) -> None:
        self._pdf, self._editor, self._loose, self._fonts = pdf, editor, loose, fonts
        self._named: list[tuple[pikepdf.Object, str, str, int]] = []
        self._states: dict[str, pikepdf.Name] = {}

    def add(self, field: pikepdf.Object, key: str) -> None:
        """A field with a known name, such as `phone`, is a column of that name in the table `form`."""
        labels = (text_of(field[name]) for name in ("/T", "/TU") if name in field)
        names = (re.sub(r"\[\d+\]$", "", label).strip(" :：") for label in labels)
        text, put = text_of(field[key]), partial(self._put, field, key)
        if name := next(filter(self._editor.is_field_name, names), None):
            self._loose.add_cell(column := Column("form", name), text, put)
            if not self._editor.keeps(column):
                self._named.append((field, key, text, self._loose.line))
        else:
            self._loose.add_text(text, put)

    def add_unchanged(self) -> None:
        """One value is too little to judge a column by, so one that stayed is also searched as text."""
        for field, key, text, page in self._named:
            if text_of(field[key]) == text:
                self._loose.line = page
                self._loose.add_text(text, partial(self._put, field, key))

    def add_button(self, widget: pikepdf.Object) -> None:
        """A button's state is named after the choice that it stands for."""
        appearances = [states for _, states in widget.AP.items() if isinstance(states, pikepdf.Dictionary)]
        for state in {state for states in appearances for state in states if not _IS_PLAIN_STATE(state)}:
            rename = partial(self._rename_state, widget, appearances, state)
            self._loose.add_text(text_of(pikepdf.Name(state)).replace("_", " "), rename)

    def _rename_state(
        self, widget: pikepdf.Object, appearances: list[pikepdf.Object], old: str, _: str
    ) -> None:
        new = self._states.setdefault(old, pikepdf.Name(f"/masked-{len(self._states) + 1}"))
        for states in appearances:
            if old in states:
                states[new] = states[old]
                del states[old]
        for holder, key in product((widget, widget.get("/Parent", {})), ("/AS", "/V", "/DV")):
            if holder.get(key) == pikepdf.Name(old):
                holder[key] = new

    def _put(self, field: pikepdf.Object, key: str, new: str) -> None:
        field[key] = new
        if key == "/V":
            for widget in [field, *field.get("/Kids", ())]:
                if "/RV" in widget:  # the value once more, as rich text
                    del widget["/RV"]
                if "/Rect" in widget:
                    widget.AP = pikepdf.Dictionary(N=self._appearance(widget, new))

    def _appearance(self, widget: pikepdf.Object, text: str) -> pikepdf.Object:
        """A new appearance for a widget: the old frame and background, with the new text on top."""
        old, place = widget.get("/AP", {}).get("/N"), pikepdf.Rectangle(widget.Rect)
        if not isinstance(old, pikepdf.Stream):
            old = self._pdf.make_stream(b"", BBox=[0, 0, place.width, place.height])
        frame = [
            step for step in pikepdf.parse_content_stream(old) if step.operator.unparse() not in _SHOWS_TEXT
        ]
        box, resources = pikepdf.Rectangle(old.BBox), pikepdf.Dictionary(old.get("/Resources", {}))
        lines = [self._fonts.lettering(line, resources) for line in text.splitlines() or [""]]
        widest = max(line.width for line in lines) or 1.0
        size = max(min(_LARGEST_TEXT, 0.8 * box.height / len(lines), (box.width - 2 * _MARGIN) / widest), 1)
        top = box.lly + box.height / 2 + size * (0.6 * len(lines) - 0.95)
        shown = " T* ".join(f"{line.font} {size:f} Tf {line.string} Tj" for line in lines)
        written = f"\nQ BT 0 g {1.2 * size:f} TL {box.llx + _MARGIN:f} {top:f} Td {shown} ET"
        return self._pdf.make_stream(
            b"q\n" + pikepdf.unparse_content_stream(frame) + written.encode(),
            Subtype=pikepdf.Name.Form,
            BBox=old.BBox,
            Matrix=old.get("/Matrix", [1, 0, 0, 1, 0, 0]),
            Resources=resources,
        )
