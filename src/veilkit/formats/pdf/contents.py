"""Follow a page's drawing instructions, to learn which text and which pictures stand where."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import atan2, degrees, hypot
from typing import Any, NamedTuple

import pikepdf

from veilkit.formats.archives.limits import Allowance
from veilkit.formats.pdf.drawing import Content, Drawing, Picture, Piece, Style, UnreadablePage
from veilkit.formats.pdf.fonts import UNKNOWN, Font, Fonts
from veilkit.formats.pdf.strings import bytes_of

MAX_INSTRUCTIONS = 3_000_000
"""The most instructions that one page may have. A form counts each time that it is drawn."""
MAX_CONTENT_BYTES = 1 << 25
MAX_FORM_DEPTH = 30

Matrix = tuple[float, ...]
_IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_INVISIBLE_MODES = (3, 7)
_MOST_KERNING = 70

_String = tuple[int, bytes, float, float]
"""A drawn string: its position among the operands, its codes, and the kerning inside and after it.

The kerning is in thousandths of an em.
"""


class Reader:
    def __init__(self, allowance: Allowance) -> None:
        self.fonts = Fonts()
        self.forms: dict[tuple[int, int], Content] = {}
        """A form may be drawn on many pages, so these are kept until the end."""
        self.bytes_read = 0
        self._allowance = allowance

    def read_page(self, page: pikepdf.Page) -> tuple[Content, Drawing]:
        streams = page.obj.get("/Contents", pikepdf.Array())
        self._check_size(list(streams) if isinstance(streams, pikepdf.Array) else [streams])
        content = Content(page, page.resources)
        return content, self.draw(content)

    def form(self, stream: pikepdf.Object, outer_resources: pikepdf.Object) -> Content:
        if stream.objgen not in self.forms:
            self._check_size([stream])
            self.forms[stream.objgen] = Content(stream, stream.get("/Resources") or outer_resources)
        return self.forms[stream.objgen]

    def draw(self, content: Content) -> Drawing:
        drawing = Drawing()
        _Pen(self, drawing, content, _IDENTITY, Style(self.fonts.missing), 0).run()
        return drawing

    def _check_size(self, streams: Sequence[pikepdf.Object]) -> None:
        size = 0
        for stream in streams:
            size += len(stream.read_bytes())
            if size > MAX_CONTENT_BYTES:
                raise UnreadablePage(f"unpacks to over {MAX_CONTENT_BYTES >> 20} MB, which is the limit")
        self._allowance.spend(size)
        self.bytes_read += size


def listed(items: Any) -> list[Any]:
    """Copy a pikepdf list by index. Iterating would end in a C++ exception, which is slower than the loop."""
    return [items[at] for at in range(len(items))]


def _kerned_strings(array: pikepdf.Object) -> Iterator[_String]:
    """The array has strings, and numbers that move the pen. Strings that only kerning parts are joined."""
    first, strings, kerning, gap = 0, list[bytes](), 0.0, 0.0
    for at in range(len(array)):
        if type(operand := array[at]) is not pikepdf.Object:
            gap += float(operand)
            continue
        if strings and -_MOST_KERNING < gap < _MOST_KERNING:
            kerning += gap
        elif at:
            yield first, b"".join(strings), kerning, gap
            first, strings, kerning = at, [], 0.0
        strings.append(bytes(operand))
        gap = 0.0
    yield first, b"".join(strings), kerning, gap


def _numbers(operands: Any) -> Matrix:
    return tuple(map(float, listed(operands)))


def _multiplied(first: Sequence[float], second: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = second
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


class _Frame(NamedTuple):
    """How the units of a text lie on the page."""

    angle: int
    along_x: float
    along_y: float
    """The direction in which the text runs."""
    scale: float
    em: float
    stretch: float
    letter_spacing: float
    word_spacing: float
    step: float
    """How far the number 1 among the strings moves the pen."""


def _frame(matrix: Matrix, style: Style) -> _Frame:
    a, b, c, d, _, _ = matrix
    stretch, forwards = style.stretch, 1
    if style.font.is_vertical:
        a, b, c, d, stretch, forwards = -c, -d, a, b, 1.0, -1
    scale = (hypot(a, b) or 1.0) * (-1 if style.size * stretch < 0 else 1)
    a, b = a / scale, b / scale
    em = abs(style.size * (a * d - b * c)) * style.font.em or 1.0
    spacings = forwards * style.letter_spacing, forwards * style.word_spacing
    step = -forwards * style.size * stretch / 1000
    return _Frame(round(degrees(atan2(b, a))), a, b, scale, em, stretch, *spacings, step)


class _Pen:
    """Runs one content stream. Each instruction that matters has a method, named in `_METHODS`."""

    def __init__(
        self, reader: Reader, drawing: Drawing, content: Content, matrix: Matrix, style: Style, depth: int
    ) -> None:
        self._reader, self._drawing, self._content, self._depth = reader, drawing, content, depth
        self._matrix, self._style = matrix, style
        self._saved: list[tuple[Matrix, Style]] = []
        self._line = _IDENTITY
        self._moved = 0.0
        """How far the pen is from the start of the line, in the units of the text."""
        self._marks: list[pikepdf.Object | None] = [None]
        self._fonts: dict[bytes, Font] = {}
        self._at = 0
        self._setting: object = None
        self._frame = _frame(matrix, style)

    def run(self) -> None:
        self._drawing.instructions += len(self._content.instructions) + 1
        if self._drawing.instructions > MAX_INSTRUCTIONS:
            raise UnreadablePage(f"has over {MAX_INSTRUCTIONS:,} drawing instructions, which is the limit")
        if self._depth > MAX_FORM_DEPTH:
            raise UnreadablePage(f"has forms inside forms over {MAX_FORM_DEPTH} deep, which is the limit")
        for at, instruction in enumerate(self._content.instructions):
            if method := _METHODS.get(instruction.operator.unparse()):
                self._at = at
                method(self, instruction.operands)

    def _resource(self, kind: str, name: pikepdf.Name) -> Any:
        return self._content.resources.get(kind, {}).get(name)

    def save(self, _: Any) -> None:
        self._saved.append((self._matrix, self._style))

    def restore(self, _: Any) -> None:
        if self._saved:
            self._matrix, self._style = self._saved.pop()

    def transform(self, operands: Any) -> None:
        self._matrix = _multiplied(_numbers(operands), self._matrix)

    def set_graphics_state(self, operands: Any) -> None:
        state = self._resource("/ExtGState", operands[0]) or {}
        if "/ca" in state:
            self._style = self._style._replace(is_transparent=state["/ca"] == 0)
        if "/Font" in state:
            font, size = state["/Font"]
            name = pikepdf.Name(f"/VeilkitFont{font.objgen[0]}")
            self._style = self._style._replace(
                font=self._reader.fonts.get(font), font_name=name, size=float(size)
            )

    def set_font(self, operands: Any) -> None:
        name, size = operands[0], operands[1]
        if not (font := self._fonts.get(key := name.unparse())):
            font = self._fonts[key] = self._reader.fonts.get(self._resource("/Font", name))
        self._style = Style(font, name, float(size), *self._style[3:])

    def set_style(self, **changes: Any) -> None:
        self._style = self._style._replace(**changes)

    def begin_text(self, _: Any) -> None:
        self._line, self._moved = _IDENTITY, 0.0

    def set_line(self, operands: Any) -> None:
        self._line, self._moved = _numbers(operands), 0.0

    def move_line(self, operands: Any) -> None:
        x, y = float(operands[0]), float(operands[1])
        a, b, c, d, e, f = self._line
        self._line, self._moved = (a, b, c, d, x * a + y * c + e, x * b + y * d + f), 0.0

    def move_line_and_lead(self, operands: Any) -> None:
        self.set_style(leading=-float(operands[1]))
        self.move_line(operands)

    def next_line(self, _: Any) -> None:
        self.move_line((0, -self._style.leading))

    def show_on_next_line(self, operands: Any) -> None:
        if len(operands) == 3:
            self.set_style(word_spacing=float(operands[0]), letter_spacing=float(operands[1]))
        self.next_line(())
        self.show([(0, bytes_of(operands[len(operands) - 1]), 0, 0)])

    def show(self, strings: Iterable[_String]) -> None:
        style, line, mark, pieces = self._style, self._line, self._marks[-1], self._drawing.pieces
        # Some programs show every glyph by itself, and only the position changes between them.
        if (setting := (line[:4], self._matrix, style)) != self._setting:
            self._setting, self._frame = setting, _frame(_multiplied(line, self._matrix), style)
        angle, along_x, along_y, scale, em, stretch, letter_spacing, word_spacing, step = self._frame
        a, b, c, d, e, f = self._matrix
        x, y = line[4] * a + line[5] * c + e, line[4] * b + line[5] * d + f
        start, height, moved = x * along_x + y * along_y, y * along_x - x * along_y, self._moved
        for at, data, kerning, gap in strings:
            codes, text, width, spaces = glyphs = style.font.decode(data)
            piece = Piece()
            piece.content, piece.instruction, piece.operand = self._content, self._at, at
            piece.style, piece.glyphs, piece.text = style, glyphs, text
            piece.angle, piece.height, piece.size = angle, height, em
            piece.mark, piece.copies, piece.scale = mark, (), scale
            piece.left = start + moved * scale
            moved += (width * style.size + len(codes) * letter_spacing + spaces * word_spacing) * stretch
            moved += kerning * step
            piece.right = start + (moved - letter_spacing * stretch) * scale
            moved += gap * step
            if mark is not None and UNKNOWN in text:
                piece.text = "" if pieces and pieces[-1].mark is mark else str(mark.ActualText)
            if codes:
                pieces.append(piece)
        self._moved = moved

    def begin_mark(self, operands: Any) -> None:
        self.mark_point(operands)
        properties = self._content.properties.get(self._at)
        self._marks.append(
            properties if properties is not None and "/ActualText" in properties else self._marks[-1]
        )

    def mark_point(self, operands: Any) -> None:
        properties = operands[1] if len(operands) > 1 else None
        if isinstance(properties, pikepdf.Name):
            properties = self._resource("/Properties", properties)
        if isinstance(properties, pikepdf.Dictionary) and (len(properties) > 1 or "/MCID" not in properties):
            self._content.properties[self._at] = properties

    def end_mark(self, _: Any) -> None:
        if len(self._marks) > 1:
            self._marks.pop()

    def draw_object(self, operands: Any) -> None:
        stream = self._resource("/XObject", operands[0])
        if not isinstance(stream, pikepdf.Stream):
            return
        if stream.get("/Subtype") == "/Image":
            self._add_picture(stream)
        else:
            form = self._reader.form(stream, self._content.resources)
            matrix = _multiplied(list(map(float, stream.get("/Matrix", _IDENTITY))), self._matrix)
            _Pen(self._reader, self._drawing, form, matrix, self._style, self._depth + 1).run()

    def draw_inline_picture(self, _: Any) -> None:
        self._content.inline_pictures.add(self._at)
        self._add_picture(None)

    def draw_curve(self, _: Any) -> None:
        self._drawing.curves += 1

    def _add_picture(self, image: pikepdf.Object | None) -> None:
        a, b, c, d, _, _ = self._matrix
        self._drawing.pictures.append(Picture(abs(a * d - b * c), len(self._drawing.pieces), image))


_METHODS: dict[bytes, Callable[[_Pen, Any], None]] = {
    b"q": _Pen.save,
    b"Q": _Pen.restore,
    b"cm": _Pen.transform,
    b"gs": _Pen.set_graphics_state,
    b"BT": _Pen.begin_text,
    b"Tf": _Pen.set_font,
    b"Tc": lambda pen, operands: pen.set_style(letter_spacing=float(operands[0])),
    b"Tw": lambda pen, operands: pen.set_style(word_spacing=float(operands[0])),
    b"Tz": lambda pen, operands: pen.set_style(stretch=float(operands[0]) / 100),
    b"TL": lambda pen, operands: pen.set_style(leading=float(operands[0])),
    b"Tr": lambda pen, operands: pen.set_style(is_invisible=operands[0] in _INVISIBLE_MODES),
    b"Tm": _Pen.set_line,
    b"Td": _Pen.move_line,
    b"TD": _Pen.move_line_and_lead,
    b"T*": _Pen.next_line,
    b"Tj": lambda pen, operands: pen.show([(0, bytes_of(operands[0]), 0, 0)]),
    b"TJ": lambda pen, operands: pen.show(_kerned_strings(operands[0])),
    b"'": _Pen.show_on_next_line,
    b'"': _Pen.show_on_next_line,
    b"BMC": _Pen.begin_mark,
    b"BDC": _Pen.begin_mark,
    b"DP": _Pen.mark_point,
    b"EMC": _Pen.end_mark,
    b"Do": _Pen.draw_object,
    b"INLINE IMAGE": _Pen.draw_inline_picture,
    b"c": _Pen.draw_curve,
}
