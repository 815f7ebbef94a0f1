"""Refuse a page whose text cannot be read, because it would otherwise pass as clean."""

import re
import warnings
from collections.abc import Sequence

import numpy as np
import pikepdf

from veilkit.formats.pdf.drawing import Drawing, UnreadablePage
from veilkit.formats.pdf.fonts import UNKNOWN
from veilkit.formats.pdf.lines import Line

# Shares of a page that pictures may cover.
_SOME_OF_A_PAGE, _MOST_OF_A_PAGE, _WHOLE_PAGE = 0.2, 0.5, 0.85
_FEW_LETTERS = 20
_CURVES_OF_A_PARAGRAPH = 1000
# One unknown glyph is a bullet or a ligature, and one that repeats is a rule or a row of dots.
_UNKNOWN_WORD = re.compile(f"{UNKNOWN} ?{UNKNOWN}").search


def check_text(lines: Sequence[Line]) -> None:
    for line in lines:
        if UNKNOWN in line.text and _UNKNOWN_WORD(line.text):
            unknown = {
                (piece.style.font, code)
                for piece in line.pieces
                for code in piece.glyphs.codes
                if piece.style.font.texts[code] == UNKNOWN
            }
            if len(unknown) > 1:
                raise UnreadablePage("has text in a font that does not say which characters it draws")


def check_not_scanned(page: pikepdf.Page, drawing: Drawing) -> None:
    box = pikepdf.Rectangle(page.cropbox)
    page_area = box.width * box.height or 1.0
    covered = sum(picture.area for picture in drawing.pictures) / page_area
    if covered > _SOME_OF_A_PAGE and _is_scan(drawing, covered, page_area):
        raise UnreadablePage("is a scan or a picture, and veilkit cannot read the text in pictures")
    if drawing.curves > _CURVES_OF_A_PARAGRAPH and not any(piece.text.strip() for piece in drawing.pieces):
        raise UnreadablePage("has outlines and no text; if those are letters, veilkit cannot read them")


def _is_scan(drawing: Drawing, covered: float, page_area: float) -> bool:
    """Text that OCR added is invisible, or lies under the picture. A background lies under real text."""
    largest = max(drawing.pictures, key=lambda picture: picture.area)
    under = largest.pieces_before if largest.area / page_area > _WHOLE_PAGE else 0
    letters = sum(len(piece.text.strip()) for piece in drawing.pieces)
    visible = sum(
        len(piece.text.strip())
        for piece in drawing.pieces[under:]
        if not (piece.style.is_invisible or piece.style.is_transparent)
    )
    if not visible or letters - visible > max(visible, _FEW_LETTERS):
        return True
    # A scanner's own stamp, or a page number, may be real text.
    may_be_stamped = covered > (_MOST_OF_A_PAGE if visible < _FEW_LETTERS else _WHOLE_PAGE)
    return may_be_stamped and _looks_like_paper(largest.image)


def _looks_like_paper(image: pikepdf.Object | None) -> bool:
    """Light and pale, with the many sharp edges of print. A picture that cannot be decoded counts too."""
    if image is None or image.get("/BitsPerComponent", 1) == 1:
        return True
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = pikepdf.PdfImage(image).as_pil_image()
        picture.thumbnail((600, 600))
        pixels = np.asarray(picture.convert("RGB").convert("HSV"), dtype=np.int16)
    except Exception:  # pikepdf, Pillow and each codec have error classes of their own
        return True
    saturation, lightness = pixels[..., 1], pixels[..., 2]
    edges = np.abs(np.diff(lightness)) > 40
    return bool((lightness > 150).mean() > 0.6 and (saturation > 100).mean() < 0.05 and edges.mean() > 0.003)
