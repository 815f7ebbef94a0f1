"""Say which part each column of a table plays, from what the user named and from the cells."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from veilkit.anonymity.request import Names, RiskRequest
from veilkit.anonymity.roles import names
from veilkit.anonymity.roles.classifying import classify_table, sensitive_categories
from veilkit.anonymity.roles.keys import ColumnValues, is_key, traits_among
from veilkit.anonymity.roles.people import person_candidates
from veilkit.core.errors import InputError
from veilkit.entities import entity
from veilkit.formats.tabular import Table
from veilkit.masking.tables.plan import UNNAMED_TYPE, ColumnPlan

KEY = "KEY"
"""The type of a column that numbers the rows or their people, and so links them to other exports."""


@dataclass(frozen=True)
class Roles:
    """The part that each column plays. It holds no data, so it can be sent to Spark's workers."""

    qi: list[Hashable]
    sensitive: list[Hashable]
    person_candidates: list[Hashable]
    """The column that says whose each row is, or all the candidates where that is unclear."""
    suggested: list[Hashable]
    """Columns that look like quasi-identifiers."""
    types: Mapping[Hashable, str]
    """The columns that are wholly of a personal type, or are keys."""
    plans: Mapping[Hashable, ColumnPlan]
    """What `mask` would do with each column."""
    sensitive_categories: Mapping[Hashable, str]
    """The columns of health, religion, pay and the like, whether or not the user called them sensitive."""

    @property
    def person(self) -> Hashable:
        return self.person_candidates[0] if len(self.person_candidates) == 1 else None

    @property
    def identifiers(self) -> dict[Hashable, str]:
        return {name: type_ for name, type_ in self.types.items() if not entity(type_).is_quasi_identifier}


def named(table: Table, asked: Names) -> list[Hashable]:
    """The columns that a user means by one name or several."""
    listed = [asked] if isinstance(asked, str | int) else [] if asked is None else asked
    return table.columns(listed)  # type: ignore[arg-type]


def find_roles(table: Table, request: RiskRequest, check_policy: bool = False) -> Roles:
    if table.frame.empty:
        raise InputError("has no rows" if table.name else "the table has no rows", table.name)
    given_qi, sensitive = named(table, request.qi), named(table, request.sensitive)
    people = named(table, None if request.person is None else [request.person])
    roles = (*given_qi, *sensitive, *people)
    if twice := [name for name in roles if roles.count(name) > 1]:
        raise InputError(f"column {twice[0]} can be only one of quasi-identifier, sensitive and person")

    plans = classify_table(table, request.veil, check_policy=check_policy)
    types = {name: plan.type for name, plan in plans.items() if plan.type not in (None, UNNAMED_TYPE)}
    values = {name: ColumnValues(table, name) for name in table.frame}
    traits = traits_among(values.values())
    clues = traits or [values[name] for name in given_qi]
    keys = [one for name, one in values.items() if name not in types and is_key(one, clues)]
    if not people and not request.count_rows:
        identifiers = [values[name] for name, type_ in types.items() if _may_stand_for_a_person(type_)]
        people = person_candidates(_without(keys, roles), _without(identifiers, roles), traits)
    types |= dict.fromkeys((one.name for one in keys), KEY)

    unnamed = _without(values.values(), (*sensitive, *people))
    suggested = [one.name for one in unnamed if _looks_like_qi(one, types.get(one.name))]
    qi = suggested if request.qi is None else given_qi
    if not qi:
        raise InputError("name the quasi-identifiers: the columns that others may know of a person (--qi)")
    in_order = {name: type_ for name in table.frame if (type_ := types.get(name))}
    return Roles(qi, sensitive, people, suggested, in_order, plans, sensitive_categories(table, plans))


def _without(columns: Iterable[ColumnValues], taken: Sequence[Hashable]) -> list[ColumnValues]:
    return [values for values in columns if values.name not in taken]


def _may_stand_for_a_person(type_: str | None) -> bool:
    kind = entity(type_)
    return not (kind.is_quasi_identifier or kind.is_place or kind.is_impersonal)


def _looks_like_qi(values: ColumnValues, type_: str | None) -> bool:
    if type_:
        return entity(type_).is_quasi_identifier
    return names.is_trait(values.name) or values.kind == "date"
