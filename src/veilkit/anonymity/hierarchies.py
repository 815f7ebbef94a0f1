"""Find each quasi-identifier's hierarchy, and choose how the column is generalised."""

import os
import re
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from veilkit import hierarchy as hierarchies
from veilkit.anonymity.attributes import Attribute, Means, Nodes, Ranges, Sets
from veilkit.anonymity.columns import Coded, encode
from veilkit.core.errors import InputError
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import Table
from veilkit.hierarchy import ROOT, Hierarchy, read_hierarchy

Given = PathLike | Mapping[Any, Any] | None
"""A folder of ARX's files, or for each column a `Hierarchy`, its rows, its file or a builder's name."""

BUILDERS = {
    "numbers": hierarchies.bands,
    "dates": hierarchies.dates,
    "postcode": hierarchies.prefixes,
    "cn-region": hierarchies.admin_codes,
}
_BUILDERS_OF_KIND = {"number": "numbers", "date": "dates"}
_BAND = re.compile(r"\d\D{0,20}(?:(?:[-–~～,;至到]|\.\.| to )\D{0,20}\d|\+|以[上下])|[<>≤≥]\D{0,20}\d")


def by_column(given: Given, names: list[Hashable]) -> dict[Hashable, Any]:
    """Hierarchies of other columns are passed over, so that one set serves many releases."""
    if not isinstance(given, str | os.PathLike):
        given = dict(given or {})
        offered = {str(name).strip().casefold(): source for name, source in given.items()}
        place = None
    else:
        offered, place = files_in(given), os.fspath(given)
    found = {name: offered[key] for name in names if (key := str(name).strip().casefold()) in offered}
    if (offered or place) and not found:
        raise InputError(f"no hierarchy is named after a quasi-identifier, as {names[0]}.csv would be", place)
    return found


def files_in(folder: PathLike) -> dict[str, Path]:
    """By column: `age.csv` or, as ARX calls it, `adult_hierarchy_age.csv`."""
    if not Path(folder).is_dir():
        raise InputError("is not a folder of hierarchy files", os.fspath(folder))
    files = (
        path for path in sorted(Path(folder).iterdir()) if path.suffix.lower() in (".csv", ".tsv", ".txt")
    )
    return {path.stem.casefold().rpartition("_hierarchy_")[2]: path for path in files}


def make_attribute(
    table: Table, name: Hashable, source: Any, weight: float, method: str, as_typed: bool
) -> Attribute:
    builder = source if isinstance(source, str) and source in BUILDERS else None
    tree = None if builder or source is None else _load(source)
    column = encode(table, name, as_typed)
    if column.is_ordered and (builder in ("postcode", "cn-region") or (tree and _holds_codes(tree, column))):
        column = encode(table, name, as_typed=True)
    if method == "full-domain":
        builder = builder or (None if tree else _BUILDERS_OF_KIND.get(column.kind))
    elif column.kind == "number" and not builder:
        return Means(column, weight) if method == "microaggregation" else Ranges(column, weight)
    elif tree is None and not builder:
        return Ranges(column, weight) if column.is_ordered else Sets(column, weight)

    texts = column.texts()
    keys = texts.str.strip().tolist()
    if builder:
        tree = _build(builder, table, column, keys)
    return Nodes(
        column, weight, _paths(tree or Hierarchy([key] for key in keys), table, column, texts.tolist())
    )


def _load(source: Any) -> Hierarchy:
    if isinstance(source, Hierarchy):
        return source
    if isinstance(source, str | os.PathLike):
        if not Path(source).exists():
            raise InputError(
                f"is neither a hierarchy file nor one of {', '.join(BUILDERS)}", os.fspath(source)
            )
        return read_hierarchy(source)
    if isinstance(source, pd.DataFrame):
        return Hierarchy(source.itertuples(index=False))
    if isinstance(source, Mapping):
        raise InputError("a hierarchy is a list of rows, each a value and its ancestors, and not a dict")
    return Hierarchy(source)


def _holds_codes(tree: Hierarchy, column: Coded) -> bool:
    """Numbers are amounts if their hierarchy has bands such as `20-29`, and not names or `021**`."""
    labels = {label for path in tree.values() for label in path if label not in (path[0], ROOT)}
    return column.kind == "number" and 2 * sum(bool(_BAND.search(label)) for label in labels) < len(labels)


def _build(builder: str, table: Table, column: Coded, keys: list[str]) -> Hierarchy:
    if builder in ("postcode", "cn-region"):
        known = np.bincount(column.codes, ~table.missing(column.name).to_numpy()) > 0
    else:
        known = np.isfinite(column.amounts()) if column.is_ordered else np.ones(len(keys), bool)
    try:
        tree = BUILDERS[builder]([key for key, is_known in zip(keys, known, strict=True) if is_known])
    except InputError as error:
        raise InputError(f"column {column.name}: {error.cause}", table.name) from None
    return Hierarchy([*tree.values(), *([key] for key in keys if key not in tree)])


def _paths(tree: Hierarchy, table: Table, column: Coded, texts: list[str]) -> list[tuple[str, ...]]:
    """A missing value that the hierarchy does not list stands directly under its root."""
    leaves = {leaf.strip(): path for leaf, path in tree.items()}
    if column.is_ordered and not leaves.keys() >= set(texts) - {""}:
        # The hierarchy may spell 39 as 39.0, and a date as the table did.
        spelt = encode(Table(pd.DataFrame({0: list(leaves)}), options=table.options), 0)
        if spelt.kind == column.kind:
            leaves |= zip(spelt.texts(spelt.codes), list(leaves.values()), strict=True)
    listed = np.array([text.strip() in leaves for text in texts])
    if not listed.all() and len(rows := np.flatnonzero(~listed[column.codes] & ~table.missing(column.name))):
        count = len(np.unique(column.codes[rows]))
        cause = f"the hierarchy of column {column.name} lacks {count} of its values, first the one here"
        raise table.error(cause, rows[0])

    def path(text: str) -> tuple[str, ...]:
        labels = leaves.get(text.strip()) or (text,) * tree.height + (ROOT,)
        return (text, *labels[1:])

    return list(map(path, texts))
