"""Join wrapped lines into paragraphs, so that a value is found whole wherever the page broke it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from veilkit.formats.pdf.drawing import Piece
from veilkit.formats.pdf.fonts import UNKNOWN
from veilkit.formats.pdf.lines import IS_UNSPACED, Line
from veilkit.formats.pdf.seams import find_across_seams
from veilkit.formats.prose import Prose, Value
from veilkit.formats.table import Editor

_NEIGHBOURS = 4
_NARROW_EMS = 8
"""A narrower line is a cell or an item of a list, more often than part of a paragraph."""
_WIDE_EMS = 15
_LINES_BETWEEN_PAGES = 8
"""A paragraph may go on after this many lines of footers and headers."""
_SEAM_CHARS = 40

_FIRST_WORD = re.compile(r"\s*(?:[!-~]+|.)").match
_STARTS_AN_ITEM = re.compile(r"\s*(?:[•·▪■●◆○\ufffd]|[^\s\d:：，。、]{1,8}：|[A-Z][\w -]{0,20}: )").match
_ENDS_A_SENTENCE = re.compile(r"[.!?:。！？：][\"”’)）]?\s*$").search
_HYPHENATED = re.compile(r"(?<![^\s(“\"])[^\W\d_]*[a-z]-\n[a-z]+(?![\w.-]*[@\d])").search
_MAILBOX_CUT_AT_A_DOT = re.compile(
    r"[a-z\d][._]\n[a-z\d._+-]*@|\w@[\w-]*\.?\n[a-z\d]\S*\.|\w@[\w-]+\.\n[a-z]"
).search
_MAILBOX_CUT_ANYWHERE = re.compile(r"[\w.+-]+\n[a-z\d._+-]*@").match
_CUT_CODE = re.compile(r"[^\W\d].{0,40}(?:\d[-.]?\n\d|@\S{0,40}\n[a-z])").search


def find_values(lines: Sequence[Line], editor: Editor) -> Iterator[Value[Piece]]:
    prose, seams = Prose[Piece](), list[int]()
    paragraphs = _paragraphs(lines)
    for paragraph, next_paragraph in zip_longest(paragraphs, paragraphs[1:]):
        for line, following in pairwise(paragraph):
            joint = _joint(line, following)
            _add_line(prose, line, drops_hyphen=joint == "-")
            if joint.isspace() and not line.text.endswith(" "):
                seams.append(prose.length)
            prose.add(joint.strip("-"))
        _add_line(prose, paragraph[-1], drops_hyphen=False)
        prose.add(_between(paragraph[0], next_paragraph[0]) if next_paragraph else "\n")
    values = list(prose.edit(editor))
    yield from values
    yield from find_across_seams(prose, seams, values, editor)


def _add_line(prose: Prose[Piece], line: Line, drops_hyphen: bool) -> None:
    prose.move_to(line.place)
    # A glyph that cannot be decoded inside a word is most often a ligature, and the word must stay whole.
    has_ligature = UNKNOWN in line.text and re.search(f"[a-z]{UNKNOWN}|{UNKNOWN}[a-z]", line.text)
    unread = len(line.text.rstrip()) - drops_hyphen
    for gap, piece in zip(line.gaps, line.pieces, strict=True):
        if gap and unread > 0:
            prose.add(gap)
            unread -= 1
        text = piece.text.replace(UNKNOWN, "t") if has_ligature else piece.text
        prose.add(text if unread >= len(text) else text[: max(unread, 0)], piece)
        unread -= len(text)


def _paragraphs(lines: Sequence[Line]) -> list[list[Line]]:
    paragraphs: list[list[Line]] = []
    paragraph: list[Line] = []
    unfinished: list[Line] = []
    """A paragraph that filled its last line, and may go on in the next column or on the next page."""
    unfinished_at = 0
    for at, line in enumerate(lines):
        is_full = bool(paragraph) and _is_full(lines, at - 1)
        # A program that wraps by counting letters leaves lines that do not look full.
        is_wrapped = is_full or (
            paragraph and _CUT_CODE(f"{paragraph[-1].text[-_SEAM_CHARS:]}\n{line.text[0]}")
        )
        if is_wrapped and _is_next_line(paragraph, line):
            paragraph.append(line)
            continue
        if at - unfinished_at > _LINES_BETWEEN_PAGES:
            unfinished = []
        breaks_off = is_full and paragraph[-1].width > _WIDE_EMS and not _ENDS_A_SENTENCE(paragraph[-1].text)
        # A single wide line after an unfinished paragraph is more likely a footer.
        if breaks_off and (len(paragraph) > 1 or not unfinished):
            unfinished, unfinished_at = paragraph, at
        if unfinished and _resumes(unfinished[-1], line):
            paragraph, unfinished = unfinished, []
            paragraph.append(line)
        else:
            paragraph = [line]
            paragraphs.append(paragraph)
    return paragraphs


def _is_full(lines: Sequence[Line], at: int) -> bool:
    """True if the first word of the next line would not have fitted on this one."""
    line = lines[at]
    reach = _NEIGHBOURS if line.width > _NARROW_EMS else 1
    margin = max(
        other.right
        for other in lines[max(at - reach, 0) : at + reach + 1]
        if other.angle == line.angle
        and abs(other.left - line.left) <= 4 * line.size
        and (other is line or other.left < line.right)
    )
    word = _FIRST_WORD(lines[at + 1].text)
    return line.right + (2 + 0.6 * len(word[0] if word else "")) * line.size > margin


def _is_next_line(paragraph: Sequence[Line], line: Line) -> bool:
    last = paragraph[-1]
    drop = last.height - line.height
    usual_drop = paragraph[-2].height - last.height if len(paragraph) > 1 else 0
    return (
        line.angle == last.angle
        and line.place == last.place
        and 0.8 < line.size / last.size < 1.25
        and last.size / 2 < drop < (1.25 * usual_drop if usual_drop > 0 else 3.2 * last.size)
        and line.left < last.right
        and line.right > last.left - 4 * last.size
        and not _STARTS_AN_ITEM(line.text)
    )


def _resumes(last: Line, line: Line) -> bool:
    return (
        line.angle == last.angle
        and abs(line.size / last.size - 1) < 0.03
        and line.height > last.height + last.size
        and (line.width > 0.7 * last.width or bool(_ENDS_A_SENTENCE(line.text)))
        and not _STARTS_AN_ITEM(line.text)
    )


def _joint(line: Line, following: Line) -> str:
    """The text that joins two lines of a paragraph. "-" means: remove the hyphen that ends the first."""
    before, after = line.text.rstrip(), following.text.lstrip()
    if IS_UNSPACED(before[-1]) or IS_UNSPACED(after[0]):
        return "" if line.width > _NARROW_EMS else "\n"
    seam = f"{line.text[-_SEAM_CHARS:]}\n{after[:_SEAM_CHARS]}"
    if _HYPHENATED(seam):
        return "-"
    is_cut = (
        (before[-1] == "-" and before[-2:-1].isalnum())
        or _MAILBOX_CUT_AT_A_DOT(seam)
        or (_MAILBOX_CUT_ANYWHERE(seam) and line.width > following.width - 1)
    )
    return "" if is_cut else " "


def _between(line: Line, following: Line) -> str:
    """Cells that stand side by side are read as a row. A short Chinese label or name is spread out."""
    if following.left < line.right or abs(following.height - line.height) > line.size:
        return "\n"
    is_spread = len(line.text.strip()) == 1 and IS_UNSPACED(line.text.strip())
    return " " if is_spread and following.left - line.right < 4 * line.size else "\t"
