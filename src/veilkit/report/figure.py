"""A matplotlib figure that draws Chinese labels and is saved whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from veilkit.core.data import CORPORA
from veilkit.core.errors import OutputError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike

_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
_SYSTEM_FONTS = (
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",  # the only name that older matplotlib finds in Noto's font collection
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "SimHei",
)


@contextmanager
def figure(path: PathLike, width: float = 7, height: float = 5) -> Iterator[Figure]:
    """Draw inside the block; the picture is written when it ends. Sizes are in inches."""
    kind = picture_format(path)
    style = {
        "font.family": _fonts(),
        "text.parse_math": False,  # labels are data, and "$5 to $9" is no formula
        "text.usetex": False,
        "axes.formatter.use_mathtext": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "pdf.fonttype": 42,
    }
    with matplotlib.rc_context(style):  # type: ignore[arg-type]
        drawing = Figure((width, height), dpi=150, layout="constrained")
        yield drawing
        with open_sink(path) as sink:
            drawing.savefig(sink, format=kind)


def picture_format(path: PathLike) -> str:
    """The format that a file's name asks for. Commands call it early, to refuse a wrong name at once."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise OutputError(f"a plot's name must end in .{', .'.join(_FORMATS)}", str(path))
    return kind


def shortened(label: object, limit: int = 28) -> str:
    """A label on one short line. The middle is cut out, since paths differ at their ends.

    >>> shortened("a very\\nlong label", 10)
    'a ve…label'
    """
    text = " ".join(str(label).split())
    return text if len(text) <= limit else text[: (limit - 1) // 2] + "…" + text[-(limit // 2) :]


@cache
def _fonts() -> list[str]:
    """The fonts in the order they are tried. Ours is last, as it has only the common characters."""
    installed = set(fontManager.get_font_names())
    fontManager.addfont(CORPORA / "fonts" / "hanzi.ttf")
    return ["DejaVu Sans", *[name for name in _SYSTEM_FONTS if name in installed][:1], "Veilkit Hanzi"]
