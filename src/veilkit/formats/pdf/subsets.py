"""Take the letters of removed values out of the embedded fonts.

A PDF embeds just the glyphs that it uses, often in the order of their first use. The font of a
heading, or the rare characters of a Chinese name, would otherwise spell the value out.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import pikepdf

from veilkit.formats.pdf import programs
from veilkit.formats.pdf.cmaps import write_to_unicode
from veilkit.formats.pdf.fonts import CompositeFont, Font, SimpleFont

_SYMBOL_PAGE = 0xF000


def prune_fonts(pdf: pikepdf.Pdf, fonts: Collection[Font]) -> None:
    # What is typed into a form later needs every glyph of the form's fonts.
    form_fonts = pdf.Root.get("/AcroForm", {}).get("/DR", {}).get("/Font", {})
    for_typing = {font.objgen for _, font in form_fonts.items() if isinstance(font, pikepdf.Dictionary)}
    for font in fonts:
        if font.dictionary.is_indirect and font.dictionary.objgen in for_typing:
            font.removed.clear()
        font.removed -= font.kept
        if font.removed:
            _prune_tables(pdf, font)
    for program, sharing in _by_object(fonts, lambda font: font.descriptor.get("/FontFile2")):
        gone = {_true_type_glyph(font, code) for font in sharing for code in font.removed}
        kept = {_true_type_glyph(font, code) for font in sharing for code in font.kept}
        programs.remove_true_type_glyphs(program, gone, kept)
    composite = [font for font in fonts if isinstance(font, CompositeFont)]
    for program, sharing in _by_object(composite, lambda font: font.descriptor.get("/FontFile3")):
        programs.remove_cff_glyphs(program, _unused_cids(sharing))
    for descendant, sharing in _by_object(composite, lambda font: font.descendant):
        _prune_descendant(pdf, descendant, sharing[0], _unused_cids(sharing))


def _by_object(
    fonts: Iterable[Font], object_of: Callable[[Any], Any]
) -> Iterator[tuple[pikepdf.Object, list[Any]]]:
    """Several fonts may share one object. Only the objects of fonts that lost a glyph are given."""
    groups = defaultdict(list)
    for font in fonts:
        if (shared := object_of(font)) is not None:
            groups[shared.objgen if shared.is_indirect else id(font)].append(font)
    return ((object_of(group[0]), group) for group in groups.values() if any(font.removed for font in group))


def _prune_tables(pdf: pikepdf.Pdf, font: Font) -> None:
    if font.to_unicode:
        texts = {code: font.to_unicode.get(int.from_bytes(code)) for code in font.kept}
        table = write_to_unicode({code: text for code, text in texts.items() if text})
        font.dictionary.ToUnicode = pdf.make_stream(table)
    for listing in ("/CharSet", "/CIDSet"):
        if listing in font.descriptor:
            del font.descriptor[listing]
    if isinstance(font, SimpleFont) and font.is_type3:
        gone, kept = (
            {font.glyph_names.get(code[0]) for code in codes} for codes in (font.removed, font.kept)
        )
        font.dictionary.CharProcs = pikepdf.Dictionary(
            {name: glyph for name, glyph in font.dictionary.CharProcs.items() if name[1:] not in gone - kept}
        )


def _true_type_glyph(font: Font, code: bytes) -> int | tuple[int, ...]:
    if isinstance(font, CompositeFont):
        return font.glyph_number(code)
    # A simple font may list the glyph under its code, its code among the symbols, or its character.
    characters = font.texts[code] + font.to_unicode.get(code[0], "") + code.decode("cp1252", "ignore")
    return code[0], _SYMBOL_PAGE + code[0], *map(ord, characters), *characters.encode("mac-roman", "ignore")


def _unused_cids(fonts: Collection[CompositeFont]) -> set[int]:
    kept = {font.cid(code) for font in fonts for code in font.kept}
    return {cid for font in fonts for code in font.removed if (cid := font.cid(code)) and cid not in kept}


def _prune_descendant(
    pdf: pikepdf.Pdf, descendant: pikepdf.Object, font: CompositeFont, gone: set[int]
) -> None:
    """A CID is often the glyph's number in a well-known font, so the lists of CIDs name characters too."""
    if "/W" in descendant:
        widths = ((cid, [width]) for cid, width in font.cid_widths.items() if cid not in gone)
        descendant.W = pikepdf.Array([entry for pair in widths for entry in pair])
    if isinstance(table := descendant.get("/CIDToGIDMap"), pikepdf.Stream):
        numbers = bytearray(table.read_bytes())
        for cid in (cid for cid in gone if 2 * cid + 2 <= len(numbers)):
            numbers[2 * cid : 2 * cid + 2] = b"\0\0"
        descendant.CIDToGIDMap = pdf.make_stream(bytes(numbers))
