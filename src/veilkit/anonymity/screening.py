"""Mask what is personal in the text of the columns that are released."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import replace

import pandas as pd

from veilkit.anonymity.roles.finding import Roles
from veilkit.core.codes import group_codes
from veilkit.formats.table import Column, Kind
from veilkit.formats.tabular import Table, as_text
from veilkit.masking.parts import TableVeil
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.plan import ColumnPlan, Plan
from veilkit.masking.tables.row_values import KNOWN_TYPES
from veilkit.masking.veil import Veil

_CELL_KINDS = (Kind.UNTYPED, Kind.TEXT, Kind.INTEGER, Kind.DECIMAL, Kind.DATE)


def mask_released(
    table: Table, veil: Veil, roles: Roles, names: Collection[Hashable], hierarchies: Collection[Hashable]
) -> tuple[Table, dict[Hashable, int]]:
    """The table with these columns masked, and how many cells changed in each.

    A quasi-identifier with a hierarchy is left alone, as its cells must be found in that.
    """
    has_masker = {name for name, plan in roles.plans.items() if plan.rule and plan.rule.masker}
    searched = [name for name in names if name not in (*roles.qi, *roles.types) or name in has_masker]
    edited = _mask_columns(table, veil, roles, searched)
    for name in roles.qi:
        if (
            name in names
            and name not in (*searched, *hierarchies, *roles.types)
            and table.kind(name) == "text"
        ):
            edited[name] = _mask_labels(veil, table.frame[name])
    changes = {name: _changed_cells(table.frame[name], column) for name, column in edited.items()}
    masked = {name: count for name, count in changes.items() if count}
    frame = table.frame.copy(deep=False)
    for name in masked:
        frame[name] = edited[name].array
    return replace(table, frame=frame) if masked else table, masked


def mask_texts(veil: Veil, texts: list[str]) -> list[str]:
    """By the rules alone, as the name tagger would take places and schools for people."""
    found, splicer = veil.scanner.find(texts, ner=False), Splicer(veil.policy)
    return [splicer.splice(text, findings) for text, findings in zip(texts, found, strict=True)]


def _mask_columns(table: Table, veil: Veil, roles: Roles, names: list[Hashable]) -> dict[Hashable, pd.Series]:
    if not names:
        return {}
    frame = table.frame
    cells = {name: frame[name] for name in names}
    if any(_may_hold_names(roles.plans[name]) and table.kind(name) == "text" for name in names):
        # A note is searched for the name of its own row, too.
        known = (name for name, type_ in roles.types.items() if type_ in KNOWN_TYPES and name not in cells)
        cells |= {name: as_text(frame[name]) for name in known}
    row_codes = group_codes(map(as_text, cells.values()), len(frame))
    firsts = pd.Series(row_codes).drop_duplicates().index
    distinct = pd.DataFrame({name: column.array[firsts] for name, column in cells.items()})
    plan = Plan(_plans_of_frame({name: roles.plans[name] for name in cells}))
    masked = TableVeil(veil.policy, veil.masking_scanner, plan).mask(distinct)
    columns = {name: masked.iloc[:, at] for at, name in enumerate(names)}
    return {name: new.iloc[row_codes] for name, new in columns.items() if not new.equals(distinct[name])}


def _may_hold_names(plan: ColumnPlan) -> bool:
    return plan.verdict is not None and plan.verdict.looks_for_names


def _plans_of_frame(plans: Mapping[Hashable, ColumnPlan]) -> Iterator[ColumnPlan]:
    """The same decisions for the columns of a DataFrame, whichever kinds of cell each turns out to hold."""
    for position, (name, plan) in enumerate(plans.items(), 1):
        for kind in _CELL_KINDS:
            for place in (position, None):
                yield plan._replace(column=Column("", str(name), kind, position=place))


def _mask_labels(veil: Veil, column: pd.Series) -> pd.Series:
    texts = as_text(column)
    values = texts.dropna().unique().tolist()
    masked = {old: new for old, new in zip(values, mask_texts(veil, values), strict=True) if new != old}
    return texts.map(masked).fillna(texts) if masked else column


def _changed_cells(old: pd.Series, new: pd.Series) -> int:
    return 0 if new is old else int((as_text(old).fillna("").array != as_text(new).fillna("").array).sum())
