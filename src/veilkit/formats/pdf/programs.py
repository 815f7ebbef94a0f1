"""The font programs inside a PDF: what they say of their own glyphs, and how a glyph is taken out."""

import io
import logging
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import pikepdf

# fontTools logs every oddity of a font, and the fonts in PDFs are cut down until they are full of them.
logging.getLogger("fontTools").setLevel(logging.CRITICAL)

_TYPE1_CODE = re.compile(rb"dup\s+(\d+)\s*/([^\s/]+)\s+put")
_CFF_END_CHAR = b"\x0e"


@contextmanager
def _if_readable() -> Iterator[None]:
    """Pass over any error, as fontTools has no class for a damaged font. The font is then left as it is."""
    with suppress(Exception):
        yield


def _true_type(program: pikepdf.Object) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(io.BytesIO(program.read_bytes()), recalcBBoxes=False, recalcTimestamp=False)


def _cff(program: pikepdf.Object) -> Any:
    from fontTools.cffLib import CFFFontSet

    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(program.read_bytes()), None)
    return fonts


def built_in_names(descriptor: pikepdf.Object) -> dict[int, str]:
    """The name of each code's glyph, where a Type 1 font has an encoding of its own."""
    with _if_readable():
        if "/FontFile" in descriptor:
            header = descriptor.FontFile.read_bytes().partition(b"eexec")[0]
            return {int(code): name.decode("latin-1") for code, name in _TYPE1_CODE.findall(header)}
        if "/FontFile3" in descriptor and isinstance(names := _cff(descriptor.FontFile3)[0].Encoding, list):
            return dict(enumerate(names))
    return {}


def glyph_texts(descriptor: pikepdf.Object) -> dict[int, str]:
    """The character of each glyph of a TrueType font, by the glyph's number."""
    with _if_readable():
        font = _true_type(descriptor.FontFile2)
        return {font.getGlyphID(name): chr(code) for code, name in sorted(font.getBestCmap().items())}
    return {}


def remove_true_type_glyphs(program: pikepdf.Object, gone: Collection[Any], kept: Collection[Any]) -> None:
    """A glyph is given by its number, or by a tuple of the codes under which the font may list it."""
    from fontTools.ttLib.tables._g_l_y_f import Glyph

    with _if_readable():
        font = _true_type(program)
        order, outlines = font.getGlyphOrder(), font["glyf"]
        tables = [table.cmap for table in font["cmap"].tables] if "cmap" in font else []

        def names(glyphs: Collection[Any]) -> set[str]:
            numbered = {order[glyph] for glyph in glyphs if isinstance(glyph, int) and glyph < len(order)}
            codes = [code for glyph in glyphs if isinstance(glyph, tuple) for code in glyph]
            found = numbered | {table[code] for table in tables for code in codes if code in table}
            # An accented letter, and in some fonts a Chinese character, is drawn from other glyphs.
            while (
                parts := {
                    part for name in found for part in outlines.glyphs[name].getComponentNames(outlines)
                }
                - found
            ):
                found |= parts
            return found

        unused = names(gone) - names([0, *kept])
        for name in unused:
            outlines[name], font["hmtx"][name] = Glyph(), (0, 0)
        for table in tables:
            for code in [code for code, name in table.items() if name in unused]:
                del table[code]
        written = io.BytesIO()
        font.save(written)
        program.write(written.getvalue())
        program.Length1 = written.tell()


def remove_cff_glyphs(program: pikepdf.Object, gone: Collection[int]) -> None:
    """Empty these glyphs of a CID-keyed font, and give them unused CIDs, since a CID names a character."""
    from fontTools.ttLib import TTFont

    with _if_readable():
        fonts = _cff(program)
        font, names = fonts[0], {f"cid{cid:05d}" for cid in gone}
        glyphs = font.CharStrings
        spare = (name for cid in range(0xFFFE, 0, -1) if (name := f"cid{cid:05d}") not in glyphs)
        for at, name in enumerate(font.charset):
            if name in names:
                glyphs[name].setBytecode(_CFF_END_CHAR)
                font.charset[at] = new_name = next(spare)
                glyphs.charStrings[new_name] = glyphs.charStrings.pop(name)
        written = io.BytesIO()
        fonts.compile(written, TTFont(recalcBBoxes=False))
        program.write(written.getvalue())
