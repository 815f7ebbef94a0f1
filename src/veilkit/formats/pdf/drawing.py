"""What a page draws: its pieces of text and its pictures, and the cuts that masking makes in them."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import pikepdf

from veilkit.formats.pdf.fonts import Font, Glyphs


class UnreadablePage(Exception):
    """Its message completes a sentence that starts with the page's number."""


class Style(NamedTuple):
    """The text state of ISO 32000, section 9.3."""

    font: Font
    font_name: pikepdf.Name | None = None
    size: float = 0.0
    letter_spacing: float = 0.0
    word_spacing: float = 0.0
    stretch: float = 1.0
    leading: float = 0.0
    is_invisible: bool = False
    is_transparent: bool = False

    def advance(self, codes: Sequence[bytes]) -> float:
        """How far these glyphs move the pen, before `stretch`."""
        width = sum(map(self.font.widths.__getitem__, codes)) * self.size
        return width + len(codes) * self.letter_spacing + codes.count(b" ") * self.word_spacing


class Content:
    """The instructions of a page or a form, and what is to be taken out of them."""

    def __init__(self, owner: pikepdf.Page | pikepdf.Object, resources: pikepdf.Object) -> None:
        self.owner, self.resources = owner, resources
        errors = pikepdf.settings.qpdf_limit_errors()
        with warnings.catch_warnings(record=True, action="always") as complaints:
            self.instructions: list[Any] = pikepdf.parse_content_stream(owner)
        # Either means that some of the instructions were not read.
        if complaints or pikepdf.settings.qpdf_limit_errors() > errors:
            raise UnreadablePage("is damaged")
        self.cuts: dict[int, dict[int, Cut]] = {}
        """By the position of the instruction, and of the piece's first string among its operands."""
        self.inline_pictures: set[int] = set()
        self.properties: dict[int, pikepdf.Object] = {}
        """The dictionaries that mark stretches of content. They may hold text too."""


class Tag(NamedTuple):
    text: str
    room: float
    """Its greatest width, in the units of the text."""


class Cut:
    """The glyphs to take out of one piece, and the tags to draw at some of them."""

    def __init__(self, piece: "Piece") -> None:
        self.style, self.codes = piece.style, piece.glyphs.codes
        self.glyphs: set[int] = set()
        self.tags: dict[int, Tag] = {}


class Piece:
    """A string as it is drawn, or several with only kerning between them.

    `left` and `right` run along its line, and `height` across it.
    """

    __slots__ = (
        *(
            "angle",
            "content",
            "copies",
            "glyphs",
            "height",
            "instruction",
            "left",
            "mark",
            "operand",
            "right",
        ),
        *("scale", "size", "style", "text"),
    )
    content: Content
    instruction: int
    operand: int
    style: Style
    glyphs: Glyphs
    text: str
    mark: pikepdf.Object | None
    """The properties that give the true text (ActualText) of the stretch that it is in."""
    copies: "tuple[Piece, ...]"
    """Pieces that are removed with this one: its accent, or a second copy that makes it look bold."""
    angle: int
    left: float
    right: float
    height: float
    size: float
    scale: float
    """From the units of the text to those of the page."""


class Picture(NamedTuple):
    area: float
    pieces_before: int
    image: pikepdf.Object | None
    """None for one that is written among the instructions."""


class Drawing:
    """All that a page draws, with its forms."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.pictures: list[Picture] = []
        self.curves = 0
        self.instructions = 0
