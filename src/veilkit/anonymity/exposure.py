"""`veilkit.risk`: how easily the rows of a table could be re-identified."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from veilkit.anonymity.columns import Coded, encode, encode_answers
from veilkit.anonymity.risk import Risk, measure_risk
from veilkit.anonymity.roles.finding import QUASI_TYPES, Judged, Roles
from veilkit.core.codes import combine
from veilkit.core.errors import InputError
from veilkit.formats.tabular import Table, as_table
from veilkit.masking.veil import Veil

Names = Hashable | Iterable[Hashable] | None
Orders = Mapping[Any, Sequence[object]] | None


def risk(
    table: Any,
    qi: Names = None,
    *,
    sensitive: Names = None,
    person: Hashable = None,
    categorical: Names = None,
    order: Orders = None,
    ner: bool = True,
) -> Risk:
    """Measure a pandas, Polars or Arrow table, or a file. Without `qi`, the suggested columns are used.

    >>> found = risk({"age": [30, 30, 41], "sex": ["F", "F", "M"]})
    >>> found.qi, found.k, found.unique_rows
    (('age', 'sex'), 1, 1)
    """
    return Exposure(table, qi, sensitive, person, categorical, order, ner).risk


class Exposure:
    """A table as it stands, with the part that each column plays."""

    def __init__(
        self,
        data: Any,
        qi: Names,
        sensitive: Names,
        person: Hashable,
        categorical: Names,
        order: Orders,
        ner: bool,
        judged: Judged | None = None,
    ) -> None:
        self.table, self.veil = as_table(data), _tagging_veil(ner)
        self.roles = roles = Roles(self.table, self.veil.scanner, judged)
        self.categorical = roles.named(categorical)
        orders = {self.table.column(name): values for name, values in (order or {}).items()}
        answers, people = roles.named(sensitive), roles.named(None if person is None else [person])
        self.suggested = [name for name in roles.quasi_identifiers() if name not in (*answers, *people)]
        self.qi = self.suggested if qi is None else roles.named(qi)
        if not self.qi:
            raise InputError(
                "name the quasi-identifiers: the columns that others may know of a person (--qi)"
            )
        if twice := [name for name in (*answers, *people) if (*self.qi, *answers, *people).count(name) > 1]:
            raise InputError(f"column {twice[0]} can be only one of quasi-identifier, sensitive and person")
        if stray := [name for name in orders if name not in answers]:
            raise InputError(f"an order is for a sensitive column, which {stray[0]} is not")
        self.person = next((encode_answers(self.table, name) for name in people), None)
        self._orders = {name: orders.get(name, ()) for name in answers}
        self.sensitive = self.answers(self.table)

    def answers(self, table: Table) -> tuple[Coded, ...]:
        """The sensitive columns of this table, or of a masked copy."""
        return tuple(
            encode_answers(table, name, name in self.categorical, order)
            for name, order in self._orders.items()
        )

    @cached_property
    def columns(self) -> list[Coded]:
        """The quasi-identifiers."""
        return [encode(self.table, name, name in self.categorical) for name in self.qi]

    @cached_property
    def risk(self) -> Risk:
        classes = combine([column.codes for column in self.columns])
        identifiers = {name: type_ for name, type_ in self.roles.types.items() if type_ not in QUASI_TYPES}
        measured = measure_risk(self.qi, classes, self.person, self.sensitive)
        return replace(measured, suggested=tuple(self.suggested), identifiers=identifiers)

    def unique_rows_without(self) -> dict[Hashable, int]:
        """How many rows would still be unique if each quasi-identifier in turn were unknown."""
        codes = [column.codes for column in self.columns]
        return {
            name: measure_risk(
                (), combine([codes[0] * 0, *codes[:at], *codes[at + 1 :]]), self.person, ()
            ).unique_rows
            for at, name in enumerate(self.qi)
        }


def judge_columns(data: Any, ner: bool) -> Judged:
    roles = Roles(as_table(data), _tagging_veil(ner).scanner)
    return roles.verdicts, roles.types


@cache
def _tagging_veil(ner: bool) -> Veil:
    """A pseudonym would link a release to other exports, and a tag does not."""
    return Veil({"maskers": {"default": "tag"}}, ner=ner)
