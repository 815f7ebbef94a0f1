"""Merge tables that describe the same things, and settle what they disagree on."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from veilkit.clean.columns import Columns, Mask, Positions, floats, is_category, is_number, listed, put
from veilkit.clean.groups import as_groups
from veilkit.clean.matching import match_columns
from veilkit.core.checks import one_of
from veilkit.core.codes import group_codes
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import as_table, as_text, like

RULES = ("first", "last", "majority", "mean", "min", "max", "missing")


class Integrated(NamedTuple):
    table: Any
    conflicts: Any
    """A row for each value in dispute: the key, then `column`, `source`, `value`, `rule` and `settled`."""
    renamed: list[dict[Hashable, Hashable]]
    """For each table, the columns that were taken for one of another name."""


def integrate(
    tables: Sequence[Any],
    key: Columns,
    *,
    rule: str | Mapping[Hashable, str] = "first",
    tolerance: float = 0.0,
    rename: Sequence[Mapping[Hashable, Hashable]] | None = None,
) -> Integrated:
    """One row for each key, with the columns of all tables, named as in the first that has them.

    Columns are paired by `match_columns`, unless `rename` gives each table's new names. A gap never
    conflicts; numbers do when they differ by more than `tolerance`, as a share of the first.
    `rule` settles conflicts, for all columns or for each (`first` for the others).
    """
    if not len(tables) or (rename is not None and len(rename) != len(tables)):
        raise MethodError("give at least one table and, with rename, one mapping for each")
    frames, renamed = _aligned(tables, rename)
    keys = listed(key, frames[0])
    stacked = _stacked(frames, keys)
    sources = np.repeat(np.arange(len(frames)), list(map(len, frames)))
    groups = group_codes((stacked[name] for name in keys), len(stacked))
    # A row without a key is nobody else's.
    keyless = stacked[keys].isna().any(axis=1).to_numpy()
    groups = pd.factorize(np.where(keyless, -1 - np.arange(len(groups)), groups))[0]
    rules: dict[Any, str] = dict.fromkeys(stacked.columns, rule) if isinstance(rule, str) else dict(rule)
    listed(list(rules), stacked)
    merged, conflicts = {}, []
    for name, column in stacked.items():
        how = "first" if name in keys else rules.get(name, "first")
        merged[name], disputed = _settled(column, groups, how, tolerance)
        about = {
            "column": str(name),
            "source": sources[disputed],
            "value": as_text(column[disputed]),
            "rule": how,
            "settled": as_text(merged[name].iloc[groups[disputed]]).array,
        }
        conflicts.append(pd.concat([stacked.loc[disputed, keys], pd.DataFrame(about)], axis=1))
    report = pd.concat(conflicts)
    report = report.iloc[np.argsort(groups[report.index], kind="stable")].reset_index(drop=True)
    return Integrated(like(pd.DataFrame(merged), tables[0]), like(report, tables[0]), renamed)


def _aligned(
    tables: Sequence[Any], rename: Sequence[Mapping[Hashable, Hashable]] | None
) -> tuple[list[pd.DataFrame], list[dict[Hashable, Hashable]]]:
    frames: list[pd.DataFrame] = []
    renamed = []
    for at, table in enumerate(map(as_table, tables)):
        frame = table.typed() if table.name else table.frame
        names = {} if rename is None else dict(rename[at])
        listed(list(names), frame)
        for earlier in frames if rename is None else []:
            taken = {names.get(name, name) for name in frame}
            settled = {name for other in frames for name in other} | set(names)
            free = earlier[[name for name in earlier if name not in taken]]
            unmatched = frame[[name for name in frame if name not in settled]]
            names |= {match.right: match.left for match in match_columns(free, unmatched)}
        frames.append(as_table(frame.rename(columns=names)).frame)
        renamed.append(names)
    return frames, renamed


def _stacked(frames: list[pd.DataFrame], keys: list[Hashable]) -> pd.DataFrame:
    """Where one table has a column as numbers or dates and another as text, they get one type."""
    if not keys:
        raise MethodError("key must name the column, or columns, that identify a row")
    for at, frame in enumerate(frames):
        for name in set(keys) - set(frame.columns):
            raise MethodError(f"table {at} has no column that matches the key {name}; say which with rename")
    # Gaps would turn whole numbers into floats, which cannot hold a long identifier.
    frames = [
        frame.astype({name: "Int64" for name in frame if frame[name].dtype.kind == "i"}) for frame in frames
    ]
    for name in {name for frame in frames for name in frame}:
        having = [frame for frame in frames if name in frame and frame[name].notna().any()]
        if len({is_category(frame[name]) for frame in having}) > 1:
            views = [as_table(frame[[name]]) for frame in having]
            agree = len({view.kind(name) for view in views}) == 1
            for frame, view in zip(having, views, strict=True):
                frame[name] = view.typed()[name] if agree else as_text(frame[name])
    return pd.concat(frames, ignore_index=True)


def _settled(column: pd.Series, groups: Positions, rule: str, tolerance: float) -> tuple[pd.Series, Mask]:
    """Each group's value, and the rows whose value is in dispute."""
    one_of("rule", rule, RULES)
    known = column.notna().to_numpy()
    codes = column.factorize()[0]
    grouper = as_groups(groups)
    first = column.groupby(grouper, observed=False).first().reset_index(drop=True)
    differs = known & (
        codes
        != pd.Series(np.where(known, codes, np.nan))
        .groupby(grouper, observed=False)
        .first()
        .to_numpy()[groups]
    )
    if is_number(column) and (tolerance or column.dtype.kind == "f"):
        differs &= ~np.isclose(floats(column), floats(first)[groups], tolerance or 1e-12, 0)
    in_dispute = np.bincount(groups[differs], minlength=len(first)) > 0
    disputed = known & in_dispute[groups]
    if rule == "first" or not disputed.any():
        return first, disputed
    values, owners = column[disputed], groups[disputed]
    if rule == "missing":
        return first.mask(in_dispute), disputed
    if rule == "majority":
        votes = group_codes([owners, codes[disputed]], len(owners))
        order = np.argsort(-np.bincount(votes)[votes], kind="stable")
        chosen = values.iloc[order].groupby(owners[order]).first()
    elif rule == "mean" and is_category(column):
        raise MethodError(f"column {column.name} has no mean; give it a rule of its own")
    else:
        chosen = values.groupby(owners).agg(rule)
    return put(first, in_dispute, chosen.array), disputed
