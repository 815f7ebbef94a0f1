"""Draw a replacement, in a font that every PDF reader has."""

from typing import NamedTuple

import pikepdf
from pdfminer.fontmetrics import FONT_METRICS

_HELVETICA_WIDTHS = FONT_METRICS["Helvetica"][1]


class Lettering(NamedTuple):
    """A text as the fonts below write it."""

    font: str
    data: bytes
    width: float
    """In ems."""

    @property
    def string(self) -> str:
        return f"<{self.data.hex()}>"


class TagFonts:
    """The document's own fonts hold only the glyphs that it used, so they cannot write a replacement."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._fonts: dict[str, pikepdf.Object] = {}

    def lettering(self, text: str, resources: pikepdf.Object, is_vertical: bool = False) -> Lettering:
        """It also adds the font to the resources."""
        text = " ".join(text.splitlines())
        latin = text.encode("cp1252", "ignore")
        if len(latin) == len(text) and not is_vertical:
            width = sum(_HELVETICA_WIDTHS.get(char, 556) for char in text) / 1000
            lettering = Lettering("/VeilkitLatin", latin, width)
        else:
            width = sum(0.5 if char.isascii() and not is_vertical else 1.0 for char in text)
            lettering = Lettering(
                "/VeilkitSong" + "HV"[is_vertical], text.encode("utf-16-be", "replace"), width
            )
        if lettering.font not in self._fonts:
            self._fonts[lettering.font] = self._pdf.make_indirect(_font(lettering.font))
        add_font(resources, pikepdf.Name(lettering.font), self._fonts[lettering.font])
        return lettering


def add_font(resources: pikepdf.Object, name: pikepdf.Name, font: pikepdf.Object) -> None:
    if "/Font" not in resources:
        resources.Font = pikepdf.Dictionary()
    if name not in resources.Font:
        resources.Font[name] = font


def _font(name: str) -> pikepdf.Object:
    if name == "/VeilkitLatin":
        return pikepdf.Object.parse(
            b"<</Type/Font /Subtype/Type1 /BaseFont/Helvetica /Encoding/WinAnsiEncoding>>"
        )
    return pikepdf.Object.parse(
        b"""<</Type/Font /Subtype/Type0 /BaseFont/STSong-Light /Encoding/UniGB-UTF16-%b /DescendantFonts [<<
        /Type/Font /Subtype/CIDFontType0 /BaseFont/STSong-Light /W [1 95 500]
        /CIDSystemInfo <</Registry (Adobe) /Ordering (GB1) /Supplement 4>>
        /FontDescriptor <</Type/FontDescriptor /FontName/STSong-Light /Flags 6 /FontBBox [-25 -254 1000 880]
        /ItalicAngle 0 /Ascent 880 /Descent -120 /CapHeight 880 /StemV 58>> >>] >>"""
        % name[-1].encode()
    )
