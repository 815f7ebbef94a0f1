"""`veilkit.risk`: how easily the rows of a table could be re-identified."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from veilkit.anonymity.columns import Coded, Floats, encode, encode_ignoring_spelling
from veilkit.anonymity.request import Names, RiskRequest
from veilkit.anonymity.risk import Risk, measure_risk, suppressed_rows, unique_on
from veilkit.anonymity.roles.finding import Roles, find_roles, named
from veilkit.core.codes import combine
from veilkit.core.errors import InputError
from veilkit.formats.tabular import Table, as_table


def risk(table: Any, qi: Names = None, **options: Any) -> Risk:
    """Measure a pandas, Polars or Arrow table, or a file. Without `qi`, the suggested columns are used.

    The options are `sensitive`, `person`, `count_rows`, `categorical`, `order`, `sampling_fraction`,
    `sampling_weights`, `policy` and `ner`.

    >>> found = risk({"age": [30, 30, 41], "sex": ["F", "F", "M"]})
    >>> found.qi, found.k, found.unique_rows
    (('age', 'sex'), 1, 1)
    """
    return Exposure.of(as_table(table), RiskRequest(qi, **options)).risk


class Exposure:
    """A table as it stands, with the part that each column plays."""

    def __init__(self, table: Table, request: RiskRequest, roles: Roles) -> None:
        self.table, self.request, self.roles, self.qi = table, request, roles, roles.qi
        self.categorical = named(table, request.categorical)
        self.orders = {table.column(name): values for name, values in (request.order or {}).items()}
        if stray := [name for name in self.orders if name not in (*roles.qi, *roles.sensitive)]:
            raise InputError(f"an order is for a quasi-identifier or a sensitive column, not for {stray[0]}")
        self.sensitive = self.encode_sensitive(table)

    @classmethod
    def of(cls, table: Table, request: RiskRequest) -> "Exposure":
        return cls(table, request, find_roles(table, request))

    def encode_sensitive(self, table: Table) -> tuple[Coded, ...]:
        """Encode the sensitive columns of a table, which is this one or its masked copy."""
        return tuple(
            encode_ignoring_spelling(table, name, name in self.categorical, self.orders.get(name, ()))
            for name in self.roles.sensitive
        )

    @cached_property
    def person(self) -> Coded | None:
        """The column by which people are counted, or None to count rows.

        A column that the user did not name counts only if some value in it repeats.
        """
        if self.roles.person is None:
            return None
        person = encode_ignoring_spelling(self.table, self.roles.person)
        repeats = np.bincount(person.codes)[person.has_gaps :].max(initial=0) > 1
        return person if repeats or self.request.person is not None else None

    @cached_property
    def columns(self) -> list[Coded]:
        """The quasi-identifiers."""
        return [encode(self.table, name, name in self.categorical) for name in self.qi]

    @cached_property
    def sampling_weights(self) -> Floats | None:
        """How many people of the population each row's person stands for."""
        if fraction := self.request.sampling_fraction:
            return np.full(len(self.table.frame), 1 / fraction)
        if self.request.sampling_weights is None:
            return None
        name = self.table.column(self.request.sampling_weights)
        weights = self.table.numbers(name).to_numpy()
        if len(unusable := np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))):
            raise self.table.error(f"column {name} has a weight that is missing or below 0", unusable[0])
        if weights.mean() < 1.01:
            cause = f"the weights in column {name} do not add up to a larger population"
            raise InputError(f"{cause}; pass --sampling-fraction instead", self.table.name)
        return np.maximum(weights, 1)

    @cached_property
    def risk(self) -> Risk:
        classes, suppressed = (
            combine([column.codes for column in self.columns]),
            suppressed_rows(self.columns),
        )
        measured = measure_risk(
            self.qi, classes, self.person, self.sensitive, suppressed, self.sampling_weights
        )
        identifiers = self.roles.identifiers
        others = (column for name, column in self.table.frame.items() if name not in (*identifiers, *self.qi))
        return replace(
            measured,
            suggested=tuple(self.roles.suggested),
            identifiers=identifiers,
            looks_sensitive=dict(self.roles.sensitive_categories),
            unique_on_all_columns=unique_on(others, classes, self.person),
        )

    def unique_rows_without(self) -> dict[Hashable, int]:
        """How many rows would still be unique if each quasi-identifier in turn were unknown."""
        codes = [column.codes for column in self.columns]
        return {
            name: unique_on((), combine([codes[0] * 0, *codes[:at], *codes[at + 1 :]]), self.person)
            for at, name in enumerate(self.qi)
        }
