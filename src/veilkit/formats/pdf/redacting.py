"""Take glyphs out of the drawing instructions, and draw a replacement in the room that they leave.

The pen moves exactly as far as it did before, so all other text stays where it was.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import Any

import pikepdf

from veilkit.formats.pdf.contents import listed
from veilkit.formats.pdf.drawing import Content, Cut, Piece, Style, Tag
from veilkit.formats.pdf.tags import TagFonts, add_font

_SMALLEST_TAG = 0.6
"""A tag shrinks to this share of the text's size at most. If it is still too wide, it is squeezed."""
_MOVES = (b"Td", b"Tm", b"TD", b"T*")

_Step = bytes | float | Tag
"""Glyphs to draw, a distance to skip, or a replacement."""


def cut_value(parts: Sequence[tuple[Piece, int, int]], new: str) -> None:
    """Mark a value's glyphs. The replacement of a wrapped value stands on the line with the most room."""
    # Where the value goes on in another piece, so does all of this one: a hyphen or a space at a line's end.
    stretches = [(piece, _glyphs_of(piece, start, len(piece.text))) for piece, start, _ in parts[:-1]]
    stretches.append((parts[-1][0], _glyphs_of(*parts[-1])))
    for piece, glyphs in stretches:
        _cut(piece).glyphs.update(glyphs)
        for copy in piece.copies:
            _cut(copy).glyphs.update(glyphs if copy.text else range(len(copy.glyphs.codes)))
    lines: list[list[tuple[Piece, range]]] = []
    for piece, glyphs in stretches:
        if not lines or abs(piece.height - lines[-1][0][0].height) > piece.size / 2:
            lines.append([])
        lines[-1].append((piece, glyphs))
    line = max(lines, key=_room)
    piece, glyphs = line[0]
    _cut(piece).tags.setdefault(glyphs.start, Tag(new, _room(line) / abs(piece.scale)))


def _glyphs_of(piece: Piece, start: int, end: int) -> range:
    """The glyphs that draw `piece.text[start:end]`. One glyph may stand for several letters, or for none."""
    codes, texts = piece.glyphs.codes, piece.style.font.texts
    if piece.text != piece.glyphs.text:
        return range(len(codes))
    ends = list(accumulate(len(texts[code]) for code in codes))
    first = sum(offset <= start for offset in ends)
    return range(first, sum(offset < end for offset in ends) + 1)


def _room(line: Sequence[tuple[Piece, range]]) -> float:
    (first, first_glyphs), (last, last_glyphs) = line[0], line[-1]
    return _position(last, last_glyphs.stop) - _position(first, first_glyphs.start)


def _position(piece: Piece, glyph: int) -> float:
    """Roughly where a glyph starts, taking the kerning as even. That is enough to choose a tag's size."""
    codes = piece.glyphs.codes
    share = piece.style.advance(codes[:glyph]) / (piece.style.advance(codes) or 1)
    return piece.left + share * (piece.right - piece.left)


def _cut(piece: Piece) -> Cut:
    if piece.mark is not None and "/ActualText" in piece.mark:
        del piece.mark["/ActualText"]
    cuts = piece.content.cuts.setdefault(piece.instruction, {})
    return cuts.get(piece.operand) or cuts.setdefault(piece.operand, Cut(piece))


def note_glyphs_in_use(pieces: Sequence[Piece]) -> None:
    """Tell each font which of its glyphs are still drawn, and which were taken out."""
    for piece in pieces:
        cuts, font = piece.content.cuts.get(piece.instruction), piece.style.font
        if cuts and (cut := cuts.get(piece.operand)):
            font.removed.update(code for at, code in enumerate(cut.codes) if at in cut.glyphs)
            font.kept.update(code for at, code in enumerate(cut.codes) if at not in cut.glyphs)
        else:
            font.kept.update(piece.glyphs.codes)


def written(content: Content, fonts: TagFonts, keeps_pictures: bool) -> bytes:
    """The instructions, without the comments that stood among them."""
    instructions = content.instructions
    dropped = set() if keeps_pictures else content.inline_pictures
    chunks, done = list[bytes](), 0
    for at in sorted({*content.cuts, *dropped}):
        chunks.append(pikepdf.unparse_content_stream(instructions[done:at]))
        done = at + 1
        if at in dropped:
            continue
        if _is_swallowed(content, at):
            # One move takes the place of two, so that the width of this one glyph is not given away.
            instructions[at + 1] = _combined(instructions[at - 1], instructions[at + 1])
            chunks[-1] = chunks[-1].rpartition(b"\n")[0]
        else:
            is_last = at + 1 < len(instructions) and instructions[at + 1].operator.unparse() in _MOVES
            chunks.append(" ".join(_shown(content, at, fonts, is_last)).encode("latin-1"))
    chunks.append(pikepdf.unparse_content_stream(instructions[done:]))
    return b"\n".join(chunks)


def _is_swallowed(content: Content, at: int) -> bool:
    """True if the whole string is removed, and the moves before and after it can be merged into one."""
    operators = [
        instruction.operator.unparse() for instruction in content.instructions[max(at - 1, 0) : at + 2]
    ]
    if operators not in ([b"Td", b"Tj", b"Td"], [b"Tm", b"Tj", b"Tm"]):
        return False
    (cut,) = content.cuts[at].values()
    return len(cut.glyphs) == len(cut.codes) and not cut.tags


def _combined(first: Any, second: Any) -> Any:
    if second.operator.unparse() == b"Tm":
        return second
    sums = [one + other for one, other in zip(listed(first.operands), listed(second.operands), strict=True)]
    return pikepdf.ContentStreamInstruction(sums, second.operator)


def _shown(content: Content, at: int, fonts: TagFonts, is_last: bool) -> Iterator[str]:
    """The instructions that take the place of one that shows text."""
    instruction, cuts = content.instructions[at], content.cuts[at]
    style, operator = next(iter(cuts.values())).style, instruction.operator.unparse()
    operands = listed(instruction.operands)
    if operator in (b"'", b'"'):
        yield f"{style.word_spacing:f} Tw {style.letter_spacing:f} Tc T*"
    steps = list(_steps(listed(operands[0]) if operator == b"TJ" else operands[-1:], cuts, style))
    while is_last and steps and isinstance(steps[-1], float):
        steps.pop()
    shown, owed = list[str](), 0.0
    for kind, group in groupby(steps, type):
        run: list[Any] = list(group)
        if kind is float:
            owed += sum(run)
        elif kind is bytes:
            shown += _move(owed, style), f"<{b''.join(run).hex()}>"
            owed = 0.0
        else:
            drawn, width = _tag(run[0], style, content, fonts)
            yield f"[{' '.join(shown)} {_move(owed, style)}] TJ {drawn}"
            shown, owed = [], -width
    yield f"[{' '.join(shown)} {_move(0.0 if is_last else owed, style)}] TJ"


def _steps(operands: Sequence[Any], cuts: Mapping[int, Cut], style: Style) -> Iterator[_Step]:
    cut, glyph = None, 0
    for at, operand in enumerate(operands):
        if not isinstance(operand, pikepdf.Object):
            yield float(operand) * style.size / (1000 if style.font.is_vertical else -1000)
            continue
        if at in cuts or not cut or glyph >= len(cut.codes):
            cut, glyph = cuts.get(at), 0
        if not cut:
            yield bytes(operand)
            continue
        for code in style.font.decode(bytes(operand)).codes:
            if glyph in cut.tags:
                yield cut.tags[glyph]
            yield float(style.advance([code])) if glyph in cut.glyphs else code
            glyph += 1


def _move(distance: float, style: Style) -> str:
    if not distance or not style.size:
        return ""
    return f"{distance / style.size * (1000 if style.font.is_vertical else -1000):.3f}"


def _tag(tag: Tag, style: Style, content: Content, fonts: TagFonts) -> tuple[str, float]:
    """The instructions that draw it and then restore the style, and how far they move the pen."""
    if not tag.text.strip() or not style.size or not style.stretch or style.font_name is None:
        return "", 0.0
    lettering = fonts.lettering(tag.text, content.resources, style.font.is_vertical)
    size = style.size * style.font.em
    fit = min(1.0, max(tag.room / abs(size * style.stretch * lettering.width), 0.01))
    shrink = fit if style.font.is_vertical else max(fit**0.5, _SMALLEST_TAG)
    # A form may use the font that its page had chosen, and not list it among its own.
    add_font(content.resources, style.font_name, style.font.dictionary)
    drawn = (
        f"{lettering.font} {size * shrink:f} Tf 0 Tc 0 Tw {style.stretch * fit / shrink * 100:f} Tz "
        f"{lettering.string} Tj {style.font_name.unparse().decode('latin-1')} {style.size:f} Tf "
        f"{style.letter_spacing:f} Tc {style.word_spacing:f} Tw {style.stretch * 100:f} Tz"
    )
    return drawn, size * fit * lettering.width
