"""A PDF's strings are codes of a font. This says which text and which width each code has."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import pikepdf
from pdfminer.cmapdb import CMapDB
from pdfminer.encodingdb import EncodingDB, name2unicode
from pdfminer.fontmetrics import FONT_METRICS

from veilkit.formats.pdf import cmaps, programs

UNKNOWN = "\ufffd"
"""The text of a glyph that cannot be decoded."""

_SYMBOL = "•"
_SYMBOL_FONT = re.compile(
    r"(?i)symbol|dings|dingbat|awesome|icon|emoji|math|extra|marvo|wasy|arrow|bullet|ornament|^(cm|lm|tx|px|mt|nt|ntx|eu)"
    r"-?(b?sy|ex|mi)|^ms[ab]m|^(l?circle|line|lasy|xy|stmary|esint|rsfs|bbm|dsrom)"
)
_NO_CHARACTER = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd-\uffff\U000f0000-\U0010ffff]")
_LIGATURE_OR_RADICAL = re.compile("[\ufb00-\ufb06\u2e80-\u2fdf]")
# Browsers and macOS often name a Chinese character by the radical that shares its glyph, and Unicode
# normalises only the traditional ones. TeX draws an accent as a glyph of its own, inside the word.
_SPELLINGS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳⻁\xad\xa0\t\n\r",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟虎-    ",
    "¨´ˆ˜¸ˇ˘˚˝¯˙˛",
)
_TEX_LIGATURES = dict(
    zip([*range(11, 16), *range(27, 32)], ["ff", "fi", "fl", "ffi", "ffl"] * 2, strict=True)
)
_SYMBOLIC_FLAG = 4
_REMEMBERED_STRINGS = 20_000


class Glyphs(NamedTuple):
    codes: list[bytes]
    text: str
    width: float
    """In ems."""
    spaces: int
    """How many of the codes get the word spacing."""


class Font:
    """Without a dictionary it stands for a missing font, of which no glyph can be decoded."""

    is_vertical = False
    em = 1.0
    """The height of its letters when it is set in size 1."""

    def __init__(self, dictionary: pikepdf.Object | None = None) -> None:
        self.dictionary = pikepdf.Dictionary() if dictionary is None else dictionary
        self.descriptor = self.dictionary.get("/FontDescriptor") or pikepdf.Dictionary()
        self.name = str(self.dictionary.get("/BaseFont", "/"))[1:].rpartition("+")[2]
        self.texts: dict[bytes, str] = {}
        self.widths: dict[bytes, float] = {}
        self.kept: set[bytes] = set()
        self.removed: set[bytes] = set()
        """The codes that masking left somewhere, and those that it took out somewhere."""
        self._split = cmaps.ONE_BYTE
        self._strings: dict[bytes, Glyphs] = {}

    def decode(self, data: bytes) -> Glyphs:
        if glyphs := self._strings.get(data):
            return glyphs
        codes = self._split(data)
        for code in set(codes).difference(self.texts):
            self.texts[code], self.widths[code] = self._text(code), self._width(code)
        text, width = "".join(map(self.texts.__getitem__, codes)), sum(map(self.widths.__getitem__, codes))
        if len(self._strings) > _REMEMBERED_STRINGS:
            self._strings.clear()
        glyphs = self._strings[data] = Glyphs(codes, text, width, codes.count(b" "))
        return glyphs

    @cached_property
    def to_unicode(self) -> dict[int, str]:
        cmap = self.dictionary.get("/ToUnicode")
        return cmaps.read_to_unicode(cmap) if isinstance(cmap, pikepdf.Stream) else {}

    def _text(self, code: bytes) -> str:
        text = self.to_unicode.get(int.from_bytes(code), "")
        if not text or _NO_CHARACTER.search(text):
            text = self._encoded_text(code)
        if not text or _NO_CHARACTER.search(text):
            return _SYMBOL if _SYMBOL_FONT.search(self.name) else UNKNOWN
        text = text.translate(_SPELLINGS)
        return unicodedata.normalize("NFKC", text) if _LIGATURE_OR_RADICAL.search(text) else text

    def _encoded_text(self, code: bytes) -> str:
        """What the font's encoding says, for a code that its ToUnicode table lacks."""
        return ""

    def _width(self, code: bytes) -> float:
        return 0.5


class SimpleFont(Font):
    """Type 1, TrueType and Type 3, which have one byte for a glyph."""

    def __init__(self, dictionary: pikepdf.Object) -> None:
        super().__init__(dictionary)
        self.is_type3 = dictionary.get("/Subtype") == "/Type3"
        widths = [float(width or 0) for width in dictionary.get("/Widths", ())]
        scale = float(dictionary.FontMatrix[0]) if self.is_type3 else 0.001
        self._widths = {
            code: width * scale for code, width in enumerate(widths, dictionary.get("/FirstChar", 0))
        }
        if self.is_type3 and (drawn := [abs(width) for width in self._widths.values() if width]):
            # Its glyphs may have any size, whatever the size that the font is set in.
            self.em = 1.0 if 0.2 < max(drawn) < 2 else 2 * sum(drawn) / len(drawn)

    @cached_property
    def glyph_names(self) -> dict[int, str]:
        encoding = self.dictionary.get("/Encoding")
        names = {} if self._base_encoding else programs.built_in_names(self.descriptor)
        code = 0
        for entry in encoding.get("/Differences", ()) if isinstance(encoding, pikepdf.Dictionary) else ():
            if isinstance(entry, pikepdf.Name):
                names[code], code = entry.unparse().decode("latin-1")[1:], code + 1
            else:
                code = int(entry)
        return names

    @cached_property
    def _base_encoding(self) -> str:
        encoding = self.dictionary.get("/Encoding")
        name = encoding.get("/BaseEncoding") if isinstance(encoding, pikepdf.Dictionary) else encoding
        return str(name)[1:] if isinstance(name, pikepdf.Name) else ""

    def _encoded_text(self, code: bytes) -> str:
        number = code[0]
        if name := self.glyph_names.get(number):
            with suppress(KeyError, ValueError):
                return name2unicode(name)
            return (
                self._tex_bitmap_text(number) if self.is_type3 and name in (f"a{number}", str(number)) else ""
            )
        is_own_order = "/FontFile2" in self.descriptor and self.descriptor.get("/Flags", 0) & _SYMBOLIC_FLAG
        if self.is_type3 or (not self._base_encoding and (is_own_order or _SYMBOL_FONT.search(self.name))):
            return ""
        return EncodingDB.get_encoding(self._base_encoding).get(
            number, _SYMBOL if self._base_encoding else ""
        )

    def _tex_bitmap_text(self, number: int) -> str:
        """TeX names the glyphs of a bitmap font by their codes. Those of a Chinese font are all as wide."""
        widths = {width for width in self._widths.values() if width}
        if len(widths) == 1 and len(self.glyph_names) > 1:
            return ""
        return _TEX_LIGATURES.get(number) or (chr(number) if 32 < number < 127 or number > 191 else _SYMBOL)

    def _width(self, code: bytes) -> float:
        if self._widths:
            return self._widths.get(code[0], float(self.descriptor.get("/MissingWidth", 0)) / 1000)
        standard = FONT_METRICS.get(self.name, FONT_METRICS["Helvetica"])[1]
        return float(standard.get(self._encoded_text(code), 500)) / 1000


class CompositeFont(Font):
    """Type 0, in which a code leads to a character number (CID), and that to a glyph."""

    def __init__(self, dictionary: pikepdf.Object) -> None:
        super().__init__(dictionary)
        self.descendant = dictionary.DescendantFonts[0]
        self.descriptor = self.descendant.get("/FontDescriptor") or pikepdf.Dictionary()
        encoding = dictionary.Encoding
        self._split, self.cid = cmaps.read_encoding(encoding)
        is_named = isinstance(encoding, pikepdf.Name)
        self.is_vertical = str(encoding).endswith("V") if is_named else encoding.get("/WMode") == 1
        self._is_unicode = is_named and bool(re.search("UCS2|UTF16", str(encoding)))
        self.cid_widths = dict(_cid_widths(self.descendant.get("/W", ())))
        self._default_width = float(self.descendant.get("/DW", 1000))

    def glyph_number(self, code: bytes) -> int:
        cid = self.cid(code) or 0
        return int.from_bytes(self._glyph_numbers[2 * cid : 2 * cid + 2]) if self._glyph_numbers else cid

    @cached_property
    def _glyph_numbers(self) -> bytes:
        table = self.descendant.get("/CIDToGIDMap")
        return table.read_bytes() if isinstance(table, pikepdf.Stream) else b""

    @cached_property
    def _standard_texts(self) -> dict[int, str]:
        """By CID, where the font follows one of Adobe's character collections."""
        collection = self.descendant.get("/CIDSystemInfo", {}).get("/Ordering")
        if str(collection) in ("GB1", "CNS1", "Japan1", "Korea1"):
            return CMapDB.get_unicode_map(f"Adobe-{collection}").cid2unichr
        return {}

    @cached_property
    def _glyph_texts(self) -> dict[int, str]:
        return programs.glyph_texts(self.descriptor)

    def _encoded_text(self, code: bytes) -> str:
        if self._is_unicode:
            return code.decode("utf-16-be", "replace")
        standard = self._standard_texts.get(self.cid(code) or 0)
        return standard or self._glyph_texts.get(self.glyph_number(code), "")

    def _width(self, code: bytes) -> float:
        return (
            1.0 if self.is_vertical else self.cid_widths.get(self.cid(code) or 0, self._default_width) / 1000
        )


def _cid_widths(entries: pikepdf.Object) -> Iterator[tuple[int, float]]:
    """The list has entries of two forms: `first [width ...]` and `first last width`."""
    values = iter(entries)
    for first in values:
        second = next(values, 0)
        if isinstance(second, pikepdf.Array):
            yield from enumerate(map(float, second), int(first))
        else:
            width = float(next(values, 0))
            yield from ((cid, width) for cid in range(int(first), min(int(second), 0xFFFF) + 1))


class Fonts:
    """The fonts of one file, each read once."""

    def __init__(self) -> None:
        self.missing = Font()
        self.all: dict[object, Font] = {}

    def get(self, dictionary: pikepdf.Object | None) -> Font:
        if not isinstance(dictionary, pikepdf.Dictionary):
            return self.missing
        key = dictionary.objgen if dictionary.is_indirect else dictionary.unparse()
        if key not in self.all:
            self.all[key] = (CompositeFont if "/DescendantFonts" in dictionary else SimpleFont)(dictionary)
        return self.all[key]
