"""Drop the direct identifiers of a release, and mask what is personal in the rest of its text."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.roles.finding import KEY, QUASI_TYPES
from veilkit.core.codes import group_codes
from veilkit.core.errors import InputError
from veilkit.detect.columns.names import column_meaning, refers_to_person
from veilkit.formats.tabular import Table, as_text
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.row_values import KNOWN_TYPES

_LABEL_ROWS = 5
"""With this many rows to a value, what looks like addresses or names may be districts or diseases."""


class Screened(NamedTuple):
    table: Table
    """With its text masked."""
    dropped: dict[Hashable, str]
    masked: dict[Hashable, int]


def screen(
    exposure: Exposure, keep: Collection[Hashable], drop: Collection[Hashable], trees: Collection[Hashable]
) -> Screened:
    """`trees` are the quasi-identifiers with a hierarchy, whose rare values never show."""
    table, types = exposure.table, exposure.roles.types
    answers = [column.name for column in exposure.sensitive]
    dropped = {name: type_ for name, type_ in types.items() if name not in keep}
    for name in (*exposure.qi, *answers):
        if dropped.pop(name, None):
            _check_releasable(exposure, name, name in trees)
    dropped |= dict.fromkeys(drop, "as asked")
    if exposure.person:
        dropped[exposure.person.name] = "person"
    if clash := [name for name in dropped if name in (*keep, *exposure.qi, *answers)]:
        raise InputError(f"column {clash[0]} cannot be both released and dropped ({dropped[clash[0]]})")

    names = [name for name in table.frame if name not in dropped]
    edited = _mask_others(exposure, [name for name in names if name not in (*keep, *exposure.qi)])
    for name in exposure.qi:
        if name not in (*keep, *trees, *types) and table.kind(name) == "text":
            edited[name] = _mask_labels(exposure, table.frame[name])
    changes = {name: _changed_cells(table.frame[name], column) for name, column in edited.items()}
    masked = {name: count for name, count in changes.items() if count}
    frame = table.frame.copy(deep=False)
    for name in masked:
        frame[name] = edited[name].array
    return Screened(replace(table, frame=frame) if masked else table, dropped, masked)


def _check_releasable(exposure: Exposure, name: Hashable, has_tree: bool) -> None:
    """For a quasi-identifier or sensitive column. To name one is to overrule all but a sure verdict."""
    type_, is_qi = exposure.roles.types.get(name), name in exposure.qi
    if (
        type_ is None
        or type_ in QUASI_TYPES
        or has_tree
        or (type_ == KEY and not refers_to_person(str(name)))
    ):
        return
    column = exposure.table.frame[name]
    may_be_labels = type_ == "ADDRESS" or (type_ == "PERSON" and not column_meaning(str(name)).role)
    if may_be_labels and column.nunique() * _LABEL_ROWS <= len(column):
        return
    advice = (
        "leave it out and it is dropped, give it a hierarchy," if is_qi else "leave it out and it is dropped,"
    )
    cause = f"column {name} identifies people directly ({type_}), and its values would show"
    raise InputError(f"{cause}: {advice} or say that it is harmless with --keep", exposure.table.name)


def _mask_others(exposure: Exposure, names: list[Hashable]) -> dict[Hashable, pd.Series]:
    frame, roles = exposure.table.frame, exposure.roles
    names = [name for name in names if name not in roles.types]
    if not names:
        return {}
    cells = {name: frame[name] for name in names}
    if any(roles.verdicts[name].looks_for_names and exposure.table.kind(name) == "text" for name in names):
        # A note is searched for the name of its own row, too.
        cells |= {name: as_text(frame[name]) for name, type_ in roles.types.items() if type_ in KNOWN_TYPES}
    kinds = group_codes(map(as_text, cells.values()), len(frame))
    firsts = pd.Series(kinds).drop_duplicates().index
    distinct = pd.DataFrame({name: column.array[firsts] for name, column in cells.items()})
    masked = exposure.veil.mask(distinct)
    columns = {name: masked.iloc[:, at] for at, name in enumerate(names)}
    return {name: column.iloc[kinds] for name, column in columns.items() if not column.equals(distinct[name])}


def _mask_labels(exposure: Exposure, column: pd.Series) -> pd.Series:
    """By the rules alone, as the name model would take places and schools for people."""
    texts, veil = as_text(column), exposure.veil
    values = texts.dropna().unique().tolist()
    found = zip(values, veil.scanner.find(values, ner=False), strict=True)
    masked = {value: Splicer(veil.policy).splice(value, findings) for value, findings in found if findings}
    return texts.map(masked).fillna(texts) if masked else column


def _changed_cells(old: pd.Series, new: pd.Series) -> int:
    return 0 if new is old else int((as_text(old).fillna("").array != as_text(new).fillna("").array).sum())
