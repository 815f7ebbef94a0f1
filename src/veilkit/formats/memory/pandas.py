"""pandas frames and series. Typed columns are edited as Arrow arrays, object columns as Python objects."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.formats.header import HEADER_ROWS, find_header, whole_header
from veilkit.formats.memory.arrow import BATCH_ROWS, Leaves
from veilkit.formats.memory.objects import Walker
from veilkit.formats.nested.paths import Tree
from veilkit.formats.table import Batch, Column, Editor, Kind


def rewrite_series(series: pd.Series, editor: Editor) -> pd.Series:
    frame = rewrite_frame(series.to_frame("" if series.name is None else series.name), editor)
    edited: pd.Series = frame.iloc[:, 0] if frame.shape[1] else pd.Series(None, frame.index, dtype=object)
    edited.name = series.name
    return edited


def rewrite_frame(frame: pd.DataFrame, editor: Editor) -> pd.DataFrame:
    found = _header_among_rows(frame, editor)
    if found is None:
        return _edit_labels(_edit_rows(frame, list(map(_name, frame.columns)), editor), editor)
    tiers, names = found
    rows = _edit_rows(frame.iloc[tiers.stop :], [name.strip() for name in names], editor)
    above = frame.iloc[: tiers.stop][rows.columns]
    titles, labels = _texts(above.iloc[: tiers.start]), _texts(above.iloc[tiers.start :])
    edits = dict(zip(titles, editor.edit_text(titles, lambda _: 1), strict=True))
    return _edit_labels(pd.concat([above.replace(edits | _edited_names(labels, editor)), rows]), editor)


def _header_among_rows(frame: pd.DataFrame, editor: Editor) -> tuple[range, list[str]] | None:
    """pandas takes a sheet's title, or the upper of two rows, for its header, and the rest for data."""
    labels = ["" if name.startswith("Unnamed: ") else name for name in map(_name, frame.columns)]
    if all(labels[1:]) or not (frame.columns.is_unique and isinstance(frame.index, pd.RangeIndex)):
        return None
    first = frame.iloc[:HEADER_ROWS].to_numpy(object)
    rows = [labels, *(["" if _is_gap(cell) else str(cell) for cell in row] for row in first)]
    header = find_header(rows, editor.is_field_name)
    if header is None:
        return None
    tiers, names = whole_header(rows, header, editor.is_field_name)
    is_text = all(isinstance(cell, str) or _is_gap(cell) for cell in first[: tiers.stop - 1].ravel())
    if tiers.stop == 1 or not is_text or sum(map(editor.is_field_name, names)) < 2:
        return None
    return range(max(tiers.start - 1, 0), tiers.stop - 1), names


def _is_gap(cell: Any) -> bool:
    return pd.isna(cell) is True


def _texts(rows: pd.DataFrame) -> list[str]:
    return [cell for cell in rows.to_numpy(object).ravel() if isinstance(cell, str)]


def _edit_rows(frame: pd.DataFrame, names: list[str], editor: Editor) -> pd.DataFrame:
    """The index is edited as a column is: a frame may well be indexed by e-mail."""
    columns = [Column("", name, position=at) for at, name in enumerate(names, 1)]
    editor.declare(columns)
    kept = [at for at, column in enumerate(columns) if not editor.drops(column)]
    result = frame.iloc[:, kept].copy()

    index = frame.index
    levels = (
        [] if isinstance(index, pd.RangeIndex) else list(map(index.get_level_values, range(index.nlevels)))
    )
    old = [*(frame.iloc[:, at] for at in kept), *map(pd.Series, levels)]
    labels = [*(columns[at] for at in kept), *(Column("", _name(level.name) or "index") for level in levels)]
    removed: list[int] = []
    new = _edit_columns(old, labels, editor, len(frame), removed)

    for at, series in enumerate(new[: len(kept)]):
        if series is not None:
            result.isetitem(at, series.set_axis(index))
    if any(series is not None for series in new[len(kept) :]):
        edited = [
            level if series is None else pd.Index(series, dtype=series.dtype, name=level.name)
            for level, series in zip(levels, new[len(kept) :], strict=True)
        ]
        result.index = pd.MultiIndex.from_arrays(edited) if isinstance(index, pd.MultiIndex) else edited[0]
    return result.iloc[np.delete(np.arange(len(result)), removed)] if removed else result


def _edit_columns(
    old: list[pd.Series], columns: list[Column], editor: Editor, rows: int, removed: list[int]
) -> list[Any]:
    """The new series, or None, for each old one. The rows that are to be left out are added to `removed`."""
    parts: list[list[pd.Series]] = [[] for _ in old]
    changed = set()
    tree = Tree(editor, "")
    for start in range(0, rows, BATCH_ROWS):
        leaves, walker = Leaves(editor, ""), Walker(tree)
        slices = [_plain(series.iloc[start : start + BATCH_ROWS]) for series in old]
        rebuilds = [_take(part, column, leaves, walker) for part, column in zip(slices, columns, strict=True)]
        gathered = tree.filled
        for place, _, new in tree.changes(leaves.edit(start, gathered)):
            walker.put(place, new)
        removed += (start + number for number in leaves.removed)
        for at, (part, rebuild) in enumerate(zip(slices, rebuilds, strict=True)):
            parts[at].append(rebuild())
            if parts[at][-1] is not part:
                changed.add(at)
    return [
        _like(series, pd.concat(parts[at], ignore_index=True)) if at in changed else None
        for at, series in enumerate(old)
    ]


def _take(series: pd.Series, column: Column, leaves: Leaves, walker: Walker) -> Callable[[], pd.Series]:
    if series.dtype == object:
        path = walker.tree.root.child(column.name) if column.name else walker.tree.root
        draft = walker.take(series.tolist(), path)
        return lambda: pd.Series(walker.build(draft), dtype=object)
    if series.dtype.kind in "bcm":
        return lambda: series
    array = pa.chunked_array(pa.array(series, from_pandas=True)).combine_chunks()
    rebuild = leaves.take(array, column.name, column.position or 1)

    def convert() -> pd.Series:
        new = rebuild()
        if new is array:
            return series
        if hasattr(series.dtype, "__from_arrow__"):
            return pd.Series(series.dtype.__from_arrow__(new))
        return pd.Series(new.to_pandas(), dtype=series.dtype)

    return convert


def _plain(series: pd.Series) -> pd.Series:
    if isinstance(series.dtype, pd.CategoricalDtype):
        plain = series.dtype.categories.dtype
        return series.astype(object if plain.kind in "iub" and series.hasnans else plain)
    return series.astype(series.dtype.subtype) if isinstance(series.dtype, pd.SparseDtype) else series


def _like(old: pd.Series, new: pd.Series) -> pd.Series | None:
    if not isinstance(old.dtype, pd.CategoricalDtype):
        return new if new.dtype == old.dtype else new.astype(old.dtype)
    if new.equals(_plain(old).reset_index(drop=True)):
        return None
    # Categories that no row uses are left out: they would be the only originals to survive.
    in_old_order = new.iloc[old.cat.codes.to_numpy().argsort(kind="stable")].dropna().unique()
    categories = pd.Index(in_old_order, dtype=old.dtype.categories.dtype)
    return new.astype(pd.CategoricalDtype(categories, old.dtype.ordered))


def _edit_labels(frame: pd.DataFrame, editor: Editor) -> pd.DataFrame:
    labels = [part for label in frame.columns for part in (label if isinstance(label, tuple) else (label,))]
    edits = _edited_names([label for label in labels if isinstance(label, str)], editor)
    return frame.rename(columns=edits) if edits else frame


def _edited_names(names: list[str], editor: Editor) -> dict[str, Any]:
    edits = editor.edit(Batch([Column("", "", Kind.NAMES)], [names], lambda *_: 1))
    return dict(zip(names, edits[0], strict=True)) if edits else {}


def _name(label: Any) -> str:
    if isinstance(label, tuple):
        return ".".join(filter(None, map(_name, label)))
    return label if isinstance(label, str) else ""
