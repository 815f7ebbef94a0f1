"""Find each quasi-identifier's hierarchy, and choose how the column is generalised."""

import os
import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from veilkit import hierarchy as hierarchies
from veilkit.anonymity.attributes import Attribute, Means, Nodes, Ranges, Runs, Sets
from veilkit.anonymity.columns import Coded, encode
from veilkit.anonymity.orders import encode_in_order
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
_WITHOUT_HIERARCHY: dict[str, Callable[[Coded, float], Attribute]] = {
    "number": Ranges,
    "date": Ranges,
    "ordinal": Runs,
    "text": Sets,
}


def by_column(given: Given, names: list[Hashable]) -> dict[Hashable, Any]:
    """Hierarchies of other columns are passed over, so that one set serves many releases."""
    place = None
    if isinstance(given, str | os.PathLike):
        offered, place = files_in(given), os.fspath(given)
    else:
        offered = {str(name).strip().casefold(): source for name, source in dict(given or {}).items()}
    found = {name: offered[key] for name in names if (key := str(name).strip().casefold()) in offered}
    if (offered or place) and not found:
        raise InputError(f"no hierarchy is named after a quasi-identifier, as {names[0]}.csv would be", place)
    return found


def from_folder_and_names(
    table: Table, qi: list[Hashable], folder: PathLike | None, named: Mapping[Any, Any]
) -> dict[Hashable, Any]:
    """A hierarchy that is named for a column takes the place of the folder's."""
    if strays := [name for name in named if table.column(name) not in qi]:
        raise InputError(f"a hierarchy is for a quasi-identifier, which {strays[0]} is not")
    return by_column(folder, qi) | {table.column(name): source for name, source in named.items()}


def files_in(folder: PathLike) -> dict[str, Path]:
    """By column: `age.csv` or, as ARX calls it, `adult_hierarchy_age.csv`."""
    if not Path(folder).is_dir():
        raise InputError("is not a folder of hierarchy files", os.fspath(folder))
    files = (
        path for path in sorted(Path(folder).iterdir()) if path.suffix.lower() in (".csv", ".tsv", ".txt")
    )
    return {path.stem.casefold().rpartition("_hierarchy_")[2]: path for path in files}


def make_attribute(
    table: Table,
    name: Hashable,
    source: Any = None,
    weight: float = 1,
    method: str = "local",
    as_typed: bool = False,
    order: Sequence[object] = (),
) -> Attribute:
    """`source` is the column's hierarchy, in any form. One that is given is always used."""
    builder = source if isinstance(source, str) and source in BUILDERS else None
    tree = None if builder or source is None else _load(source)
    if source is None and method != "full-domain":
        column = encode(table, name, as_typed=True) if as_typed else encode_in_order(table, name, order)
        if column.kind == "number" and method == "microaggregation":
            return Means(column, weight)
        return _WITHOUT_HIERARCHY[column.kind](column, weight)

    column = encode(table, name, as_typed)
    if column.is_ordered and (builder in ("postcode", "cn-region") or (tree and _holds_codes(tree, column))):
        column = encode(table, name, as_typed=True)
    if source is None:
        builder = _BUILDERS_OF_KIND.get(column.kind)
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
