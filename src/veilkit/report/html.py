"""Build a page that needs no script and no network. Every text is escaped unless it is `Html` already."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from math import log

_STYLE = """
:root { --ink: #1c2430; --faint: #5d6877; --rule: #dde2e9; --paper: #fff; --first: #a3adba; --last: #1f6fb8; }
@media screen and (prefers-color-scheme: dark) {
  :root { --ink: #e6eaf0; --faint: #9aa5b4; --rule: #333c49; --paper: #151a21; --first: #5d6877;
    --last: #5aa9f0; }
}
body { font: 15px/1.45 system-ui, sans-serif; color: var(--ink); background: var(--paper); margin: 0 auto;
  max-width: 62rem; padding: 1.5rem 1rem 3rem; overflow-wrap: anywhere; print-color-adjust: exact; }
h1 { font-size: 1.6rem; margin: 0 0 .3rem; }
h2 { font-size: 1.1rem; margin: 2rem 0 .3rem; }
h3 { font-size: 1rem; margin: 1rem 0 .3rem; }
p { color: var(--faint); margin: 0 0 .7rem; }
.warning { color: var(--ink); border-left: 4px solid #d98a00; padding: .2rem .7rem; }
.columns { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr));
  gap: 0 3rem; }
section { break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { text-align: left; font-weight: normal; padding: .25rem .6rem .25rem 0;
  border-top: 1px solid var(--rule); }
th { color: var(--faint); width: 34%; }
thead th { border: 0; font-weight: 600; width: auto; }
.bars th, .bars td { border: 0; padding-block: .15rem; font-size: .85rem; }
.bar { font-size: .75rem; line-height: 1rem; white-space: nowrap; }
.bar i, .key i { display: inline-block; height: .7rem; margin-right: .4rem; background: var(--first); }
.bar.last i, .key.last i { background: var(--last); }
.key { margin-right: 1rem; } .key i { width: .7rem; }
svg { width: 100%; } svg text { fill: var(--faint); font-size: 12px; text-anchor: middle; }
svg line { stroke: var(--rule); } svg polyline { fill: none; stroke: var(--first); stroke-width: 2; }
svg circle { fill: var(--first); } svg .last { fill: var(--last); font-weight: 600; }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_WIDTH, _HEIGHT, _MARGIN = 460, 250, 34


class Html(str):
    __slots__ = ()


def tag(name: str, *content: object, **attributes: object) -> Html:
    """
    >>> tag("p", "a < b", tag("b", "!"), class_="note")
    '<p class="note">a &lt; b<b>!</b></p>'
    """
    pairs = "".join(f' {key.rstrip("_")}="{escape(str(value))}"' for key, value in attributes.items())
    inner = "".join(part if isinstance(part, Html) else escape(str(part)) for part in content)
    return Html(f"<{name}{pairs}>{inner}</{name}>")


def page(title: str, *body: Html) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"{tag('title', title)}<style>{_STYLE}</style></head>{tag('body', tag('h1', title), *body)}</html>\n"
    )


def section(title: str, note: str, *content: Html) -> Html:
    return tag("section", tag("h2", title), *[tag("p", note)] * bool(note), *content)


def columns(*sections: Html) -> Html:
    return tag("div", *sections, class_="columns")


def table(rows: Iterable[Sequence[object]], head: Sequence[str] = ()) -> Html:
    """A table in which the first cell of each row is its heading."""
    heading = [tag("thead", tag("tr", *(tag("th", text) for text in head)))] * bool(head)
    return tag(
        "table",
        *heading,
        *(tag("tr", tag("th", row[0]), *(tag("td", cell) for cell in row[1:])) for row in rows),
    )


def legend(names: Sequence[str]) -> Html:
    keys = (
        tag("span", tag("i"), name, class_=f"key {_series(at, len(names))}") for at, name in enumerate(names)
    )
    return tag("p", *keys)


def bars(labels: Sequence[object], series: Sequence[Sequence[float]], show: Callable[[float], str]) -> Html:
    """For each label, a bar of each series."""
    longest = max(map(max, series)) or 1

    def bar(at: int, value: float) -> Html:
        length = tag("i", style=f"width:{78 * value / longest:.1f}%")
        return tag("div", length, show(value), class_=f"bar {_series(at, len(series))}")

    rows = (
        tag("tr", tag("th", label), tag("td", *(bar(at, value) for at, value in enumerate(values))))
        for label, *values in zip(labels, *series, strict=True)
    )
    return tag("table", *rows, class_="bars")


def curve(points: Mapping[int, float], marked: int, name: str, show: Callable[[float], str]) -> Html:
    """A line through points on a logarithmic x axis called `name`, one of which stands out."""
    low, high, top = min(points), max(points), max(points.values()) or 1
    floor = _HEIGHT - _MARGIN
    places = {
        x: (
            round(_MARGIN + (_WIDTH - 2 * _MARGIN) * (log(x / low) / log(high / low) if high > low else 0.5)),
            round(floor - (floor - _MARGIN) * y / top),
        )
        for x, y in sorted(points.items())
    }
    parts = [
        tag("line", x1=0, x2=_WIDTH, y1=floor, y2=floor),
        tag("polyline", points=" ".join(f"{x},{y}" for x, y in places.values())),
    ]
    for at, (x, y) in places.items():
        kind = "last" if at == marked else "first"
        parts += (
            tag("circle", cx=x, cy=y, r=6 if at == marked else 4, class_=kind),
            tag("text", show(points[at]), x=x, y=y - 11, class_=kind),
            tag("text", f"{name}={at}", x=x, y=floor + 19, class_=kind),
        )
    return tag("svg", *parts, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img")


def _series(position: int, count: int) -> str:
    return "last" if position == count - 1 else "first"
