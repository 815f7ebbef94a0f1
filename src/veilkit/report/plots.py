"""Plots of reduced data. Each function draws one picture and writes it to `path`."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from veilkit.core.wording import counted
from veilkit.formats.streams import PathLike
from veilkit.reduce import SOM, Histogram
from veilkit.reduce.matrices import Array
from veilkit.report.figure import figure, shortened

_COLOURS = [colour for colour in colormaps["tab10"](range(10)) if colour[0] != colour[1]]
_GREY = "#b8b8b8"
_PLACES = 200
"""Each axis is cut into this many places. The points in one place are drawn as one spot."""
_LARGEST_SPOT = 500
_MOST_BARS = 30
_MOST_HISTOGRAMS = 12
_MOST_WRITTEN_CELLS = 200


def scatter(path: PathLike, points: Any, labels: Any = None, title: str = "") -> None:
    """The first two columns, coloured by class or by number. A lone one is drawn against the row number."""
    frame = pd.DataFrame(points).reset_index(drop=True)
    across, up = (
        (frame.iloc[:, 0], frame.iloc[:, 1]) if frame.shape[1] > 1 else (frame.index + 1, frame.iloc[:, 0])
    )
    with figure(path, 7.5, 5.5) as drawing:
        axes = drawing.subplots()
        _dots(axes, np.asarray(across), np.asarray(up), labels)
        names = [shortened(name, 50) for name in ["row", *frame.columns[:2]][-2:]]
        axes.set(xlabel=names[0], ylabel=names[1], title=title)


def scree(path: PathLike, shares: Sequence[float], kept: int, title: str = "") -> None:
    """Each component's share of the variance, and their running total."""
    shown = np.asarray(shares)[: max(_MOST_BARS, kept)]
    numbers = np.arange(1, len(shown) + 1)
    with figure(path) as drawing:
        axes = drawing.subplots()
        axes.bar(numbers[:kept], shown[:kept], label=f"kept: {shown[:kept].sum():.1%}")
        if kept < len(shown):
            axes.bar(numbers[kept:], shown[kept:], color=_GREY, label="left out")
        axes.plot(numbers, shown.cumsum(), ".-", color=_COLOURS[1], label="running total")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(
            xlabel="component", ylabel="share of the variance", title=title, xlim=(0.4, len(shown) + 0.6)
        )
        drawing.legend(loc="outside lower center", ncols=3)


def node_map(path: PathLike, som: SOM, places: Any, labels: Any = None, title: str = "") -> None:
    """Rows scattered inside their nodes, over the distances between neighbouring nodes."""
    spread = np.asarray(places) + np.random.default_rng(0).uniform(-0.35, 0.35, np.shape(places))
    distances = som.u_matrix()
    with figure(path, 7.5, 6.5) as drawing:
        axes = drawing.subplots()
        image = axes.imshow(distances, cmap="Greys", alpha=0.6)
        drawing.colorbar(image, location="bottom", shrink=0.5, label="distance to neighbouring nodes")
        _dots(axes, spread[:, 1], spread[:, 0], labels)
        for axis in axes.xaxis, axes.yaxis:
            axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.set(xlabel="grid column", ylabel="grid row", title=title)


def heat_map(path: PathLike, table: pd.DataFrame, title: str = "", correlations: bool = False) -> None:
    rows, columns = table.shape
    values = table.to_numpy(dtype=float)
    scale: dict[str, Any] = {"cmap": "RdBu_r", "vmin": -1, "vmax": 1} if correlations else {"cmap": "Blues"}
    with figure(path, max(6, 3.5 + 0.65 * columns), max(3, 1.6 + 0.3 * rows)) as drawing:
        axes = drawing.subplots()
        image = axes.imshow(values, aspect="auto", **scale)
        drawing.colorbar(image)
        axes.set_xticks(range(columns), map(shortened, table.columns), rotation=30, ha="right")
        axes.set_yticks(range(rows), map(shortened, table.index))
        axes.set_title(title)
        if values.size <= _MOST_WRITTEN_CELLS:
            for (row, column), value in np.ndenumerate(values):
                ink = "white" if np.mean(image.to_rgba(np.array(value))[:3]) < 0.5 else "black"
                axes.text(column, row, f"{value:.2f}", ha="center", va="center", color=ink, size=9)


def histograms(path: PathLike, model: Histogram, title: str = "") -> None:
    """Plot the first twelve attributes. A bar's area is its count, so unequal buckets can be compared."""
    groups = list(model.table().groupby("attribute", sort=False))[:_MOST_HISTOGRAMS]
    columns = min(len(groups), 2 if len(groups) == 4 else 3)
    rows = ceil(len(groups) / columns)
    with figure(path, max(6, 3.4 * columns), max(4, 2.6 * rows)) as drawing:
        drawing.suptitle(title)
        for number, (name, buckets) in enumerate(groups, 1):
            widths = (buckets["to"] - buckets["from"]).replace(0, 1)
            even = np.allclose(widths, widths.iloc[0])
            heights = buckets["count"] / (1 if even else widths)
            axes = drawing.add_subplot(rows, columns, number)
            axes.bar(buckets["from"], heights, widths, align="edge", edgecolor="white", linewidth=0.5)
            axes.set(xlabel=shortened(name), ylabel="rows" if even else "rows per unit")


def _dots(axes: Axes, across: Array, up: Array, labels: Any) -> None:
    labels = pd.Series(np.zeros(len(across), int)) if labels is None else pd.Series(labels)
    name = None if labels.name is None else shortened(labels.name)
    if labels.dtype.kind in "if" and labels.nunique() > len(_COLOURS) + 1:
        spots = _spots(across, up, np.zeros(len(across), int), labels.to_numpy(float, na_value=np.nan))
        shades = colormaps["viridis"].with_extremes(bad=_GREY)
        dots = _draw_spots(axes, spots, c=spots["amount"], cmap=shades, plotnonfinite=True)
        axes.figure.colorbar(dots, ax=axes, label=name)
        return
    counts = labels.value_counts()
    palette = _COLOURS if len(counts) > len(_COLOURS) + 1 or labels.hasnans else [*_COLOURS, _GREY]
    classes = counts[counts > 0].index[: len(palette)].sort_values()
    codes = classes.get_indexer(labels)
    colours = [*palette[: len(classes)], _GREY]
    spots = _spots(across, up, codes, np.zeros(len(across)))
    _draw_spots(axes, spots, c=to_rgba_array(colours)[spots["group"].to_numpy()])
    names = [*map(shortened, classes), *["(other)"] * bool((codes < 0).any())]
    if name or len(names) > 1:
        keys = [Line2D([], [], marker="o", linestyle="", color=colour) for colour in colours[: len(names)]]
        axes.legend(keys, names, title=name, loc="upper left", bbox_to_anchor=(1, 1))


def _spots(across: Array, up: Array, groups: Array, amounts: Array) -> pd.DataFrame:
    """The spots to draw, in order: one for each group in each place.

    `rows` counts all the points in the place. Groups that share a place are drawn as rings, and `share` says
    how far out each ring reaches.
    """
    column, row = (((one - one.min()) / (np.ptp(one) or 1) * _PLACES).round() for one in (across, up))
    points = pd.DataFrame({"x": across, "y": up, "amount": amounts, "group": groups})
    points["place"] = column * (_PLACES + 1) + row
    points[["x", "y"]] = points.groupby("place")[["x", "y"]].transform("mean")
    spots = points.groupby(["place", "group"]).agg(
        x=("x", "first"), y=("y", "first"), amount=("amount", "mean"), rows=("x", "size")
    )
    # In random order among equals, so that no class lies on top of the others.
    spots = spots.reset_index().sample(frac=1, random_state=0).sort_values("rows", kind="stable")
    in_place = spots.groupby("place")["rows"]
    spots = spots.assign(rows=in_place.transform("sum"), share=in_place.cumsum() / in_place.transform("sum"))
    return spots.sort_values(["rows", "share"], ascending=False, kind="stable")


def _draw_spots(axes: Axes, spots: pd.DataFrame, **colours: Any) -> Any:
    """A spot's area grows with its rows, and a key in the corner says how."""
    most, least_area = int(spots["rows"].max()), float(np.clip(12_000 / len(spots), 2, 24))
    power = min(np.log(min(_LARGEST_SPOT / least_area, 25)) / np.log(max(most, 2)), 1)
    style: dict[str, Any] = {"linewidths": 0, "alpha": 0.85, "rasterized": len(spots) > 5000}
    areas = least_area * spots["rows"] ** power * spots["share"]
    dots = axes.scatter(spots["x"], spots["y"], areas, **style, **colours)
    if most > 1:
        counts = sorted({1, round(most**0.5), most})
        sizes = [np.sqrt(least_area * count**power) for count in counts]
        keys = [Line2D([], [], marker="o", linestyle="", color=_GREY, markersize=size) for size in sizes]
        labels = [counted(count, "row") for count in counts]
        axes.figure.legend(keys, labels, loc="outside lower center", ncols=3, frameon=False)
    return dots
