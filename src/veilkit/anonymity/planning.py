"""Decide what a release does with each column: generalise it, drop it, or mask its text."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from veilkit.anonymity.columns import Coded
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.hierarchies import by_column
from veilkit.anonymity.orders import encode_in_order
from veilkit.anonymity.request import Request
from veilkit.anonymity.roles import names
from veilkit.anonymity.roles.classifying import sample_of
from veilkit.anonymity.roles.finding import KEY, Roles, find_roles, named
from veilkit.anonymity.roles.keys import ColumnValues
from veilkit.anonymity.roles.rarity import is_near_unique
from veilkit.anonymity.roles.restating import one_row_each, restated
from veilkit.anonymity.screening import mask_texts
from veilkit.core.errors import InputError
from veilkit.core.wording import first_few
from veilkit.formats.tabular import Table
from veilkit.masking.column_rules import DROP

_LABEL_ROWS = 5
"""A column with this many rows for each value may hold labels that only look like addresses or names."""
_SAMPLE_ROWS = 10_000


@dataclass(frozen=True)
class ReleasePlan:
    """What a release does with each column. It holds no data, so it can be sent to Spark's workers."""

    roles: Roles
    hierarchies: Mapping[Hashable, Any]
    kept: list[Hashable]
    """Columns that the user wants released as they are."""
    dropped: Mapping[Hashable, str]
    """The columns that are left out, each with the reason."""
    restating: Mapping[Hashable, list[Hashable]]
    """For each released column that restates quasi-identifiers, the quasi-identifiers that it restates."""

    @property
    def generalised_too(self) -> list[Hashable]:
        """Columns that are generalised together with the quasi-identifiers that they restate."""
        return [name for name in self.restating if name not in (*self.kept, *self.roles.sensitive)]


def plan_release(table: Table, request: Request, roles: Roles | None = None) -> ReleasePlan:
    roles = roles or find_roles(table, request, check_policy=True)
    if len(roles.person_candidates) > 1:
        candidates = first_few(roles.person_candidates, 12)
        cause = f"it is unclear whose each row is, as these columns all repeat: {candidates}"
        advice = "name one with --person, or pass --count-rows if each row is a different person"
        raise InputError(f"{cause}; {advice}", table.name)
    if request.linked and roles.person is None:
        raise InputError("--linked needs the column that says whose each row is (--person)", table.name)
    exposure, kept = Exposure(table, request, roles), named(table, request.keep)
    hierarchies = by_column(request.hierarchies, roles.qi)
    if request.method == "full-domain":
        natural = {name: builder for name in roles.qi if (builder := _natural_builder(table, roles, name))}
        hierarchies = natural | hierarchies
    for name in (*roles.qi, *roles.sensitive):
        if name not in (*kept, *hierarchies):
            _check_releasable(table, roles, name)
    dropped = _dropped(exposure, request, kept)
    restating = _restating(exposure, [name for name in table.frame if name not in (*dropped, *roles.qi)])
    return ReleasePlan(roles, hierarchies, kept, dropped, restating)


def _natural_builder(table: Table, roles: Roles, name: Hashable) -> str | None:
    """The hierarchy that a column of codes has by its nature."""
    if names.is_region_code(name) and sample_of(table.frame[name]).str.fullmatch(r"\d{6}(\d{3}){0,2}").all():
        return "cn-region"
    return "postcode" if roles.types.get(name) == "POSTCODE" else None


def _check_releasable(table: Table, roles: Roles, name: Hashable) -> None:
    """Refuse a quasi-identifier or sensitive column that identifies people directly.

    Where the classifier may have been wrong about it, the user's naming of the column wins.
    """
    type_ = roles.identifiers.get(name)
    if type_ is None or (type_ == KEY and not names.is_subject_id(name)):
        return
    column = table.frame[name]
    may_be_labels = type_ == "ADDRESS" or (type_ == "PERSON" and not names.is_name(name))
    if may_be_labels and column.nunique() * _LABEL_ROWS <= len(column):
        return
    advice = "leave it out and it is dropped," + " give it a hierarchy," * (name in roles.qi)
    cause = f"column {name} identifies people directly ({type_}), and its values would show"
    raise InputError(f"{cause}: {advice} or say that it is harmless with --keep", table.name)


def _dropped(exposure: Exposure, request: Request, kept: list[Hashable]) -> dict[Hashable, str]:
    table, roles = exposure.table, exposure.roles
    wanted = (*kept, *roles.qi, *roles.sensitive)
    dropped = {name: type_ for name, type_ in roles.types.items() if name not in wanted}
    dropped |= {name: "by the policy" for name, plan in roles.plans.items() if plan.action == DROP}
    dropped |= dict.fromkeys(named(table, request.drop), "as asked")
    if request.linked:
        if roles.person in (*kept, *named(table, request.drop)):
            raise InputError(
                f"--linked gives column {roles.person} new numbers, so it is not kept or dropped"
            )
        dropped.pop(roles.person, None)
        wanted += (roles.person,)
    elif request.person is not None or (exposure.person and roles.person not in kept):
        dropped[roles.person] = "person"
    if clash := [name for name in dropped if name in wanted]:
        raise InputError(f"column {clash[0]} cannot be both released and dropped ({dropped[clash[0]]})")
    mask = partial(mask_texts, request.veil)
    for name in table.frame:
        if name not in (*dropped, *wanted) and is_near_unique(
            ColumnValues(table, name), exposure.person, mask
        ):
            dropped[name] = "near-unique"
    return dropped


def _restating(exposure: Exposure, released: list[Hashable]) -> dict[Hashable, list[Hashable]]:
    whole = exposure.table
    rows = one_row_each(len(whole.frame), exposure.person, _SAMPLE_ROWS)

    def sampled(name: Hashable) -> Coded:
        return encode_in_order(whole, name, exposure.orders.get(name, ())).take(rows)

    others = [name for name in released if name != exposure.roles.person]
    qi = list(map(sampled, exposure.qi)) if others else []
    return {name: sources for name in others if (sources := restated(sampled(name), qi))}
