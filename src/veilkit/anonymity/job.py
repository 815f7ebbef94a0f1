"""Apply a plan to a table: search for the classes, write their cells, and check the result."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from math import inf
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.anonymity.attributes import Attribute, Cells, Means, Nodes
from veilkit.anonymity.cautions import cautions
from veilkit.anonymity.class_means import class_means
from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.hierarchies import make_attribute
from veilkit.anonymity.linking import recode_records, records_of
from veilkit.anonymity.model import Guarantee
from veilkit.anonymity.planning import ReleasePlan
from veilkit.anonymity.recoding import Recoding, recode
from veilkit.anonymity.release import Release
from veilkit.anonymity.request import Request
from veilkit.anonymity.risk import Risk, measure_risk, unique_on
from veilkit.anonymity.rounding import with_round_ends
from veilkit.anonymity.screening import mask_released
from veilkit.anonymity.utility import MOST_ROWS, Utility, measure_utility
from veilkit.core.codes import Codes, group_codes
from veilkit.core.errors import InputError, OutputError
from veilkit.formats.tabular import Table


class Job:
    def __init__(self, table: Table, request: Request, plan: ReleasePlan) -> None:
        self.request, self.plan, self.exposure = request, plan, Exposure(table, request, plan.roles)
        self._random = np.random.default_rng(request.seed)
        self._linked_by = plan.roles.person if request.linked else None
        self._label = None if request.label is None else table.column(request.label)
        if self._label in plan.dropped:
            raise InputError(f"the label {self._label} is not released ({plan.dropped[self._label]})")
        searched = [name for name in table.frame if name not in (*plan.dropped, *plan.kept, self._linked_by)]
        self._table, self._masked = mask_released(table, request.veil, plan.roles, searched, plan.hierarchies)
        # Masking may have made two sensitive values one.
        sensitive = self.exposure.encode_sensitive(self._table) if self._masked else self.exposure.sensitive
        self._guarantee = Guarantee(request.model, len(table.frame), self.exposure.person, sensitive)
        shares = _weight_shares(self.exposure, request.weights or {})
        self._attributes = [self._attribute(name, request.method, shares[name]) for name in plan.roles.qi]
        if request.method == "microaggregation" and not any(type(one) is Means for one in self._attributes):
            cause = "microaggregation needs a quasi-identifier that holds numbers and has no hierarchy"
            raise InputError(f"{cause}; use the local method")

    @cached_property
    def recoding(self) -> Recoding:
        return self._recode(self._guarantee, self.request.effort, self._random)

    def estimate_loss(self, k: int) -> float | None:
        """With another k, at the lowest effort; None if that k is impossible."""
        guarantee = replace(self._guarantee, model=replace(self.request.model, k=k))
        if any(guarantee.obstacles()):
            return None
        return float(self._recode(guarantee, "low", np.random.default_rng(0)).column_losses().mean())

    @cached_property
    def release(self) -> Release:
        plan, recoding = self.plan, self.recoding
        pa.default_memory_pool().release_unused()  # or it would keep what reading the table needed
        cells, numbers = self._generalised_columns()
        order, person_numbers = self._shuffle()
        rows = recoding.rows[order]
        numbers = {name: values.take(order) for name, values in numbers.items()}
        new = {name: values.take(order) for name, values in cells.items()} | person_numbers
        if self.request.cells == "numbers":
            new |= numbers
        columns = {
            name: new[name] if name in new else _take(column, rows)
            for name, column in self._table.frame.items()
            if name not in plan.dropped
        }
        frame = pd.DataFrame(columns, index=rows, copy=False)
        risk = self._check(frame, rows)
        losses = dict(zip(plan.roles.qi, recoding.column_losses().tolist(), strict=True))
        trees = [one for one in recoding.attributes if isinstance(one, Nodes)]
        layout = self._table.layout
        literals = {name: texts for name, texts in layout.literals.items() if name not in new}
        return Release(
            table=frame,
            loss=sum(losses.values()) / len(losses),
            risk=risk,
            column_loss=losses,
            suppressed=len(self._table.frame) - len(frame),
            dropped=dict(plan.dropped),
            masked=self._masked,
            restated={name: plan.restating[name] for name in plan.generalised_too},
            unchanged=[name for name in frame if name not in (*new, *self._masked)],
            levels={tree.column.name: tree.level for tree in trees if tree.level is not None},
            warnings=list(cautions(self.exposure, self.request, plan, risk)),
            utility=self._utility(frame, list(cells)),
            _numbers=numbers,
            _layout=layout._replace(literals=literals),
        )

    def _attribute(self, name: Hashable, method: str, weight: float = 1) -> Attribute:
        as_typed, order = name in self.exposure.categorical, self.exposure.orders.get(name, ())
        hierarchy = self.plan.hierarchies.get(name)
        return make_attribute(self._table, name, hierarchy, weight, method, as_typed, order)

    def _recode(self, guarantee: Guarantee, effort: str, random: np.random.Generator) -> Recoding:
        search = recode_records if self.request.linked and guarantee.person else recode
        found = search(self._attributes, guarantee, self.request.method, effort, random)
        pairs = zip(found.attributes, found.cells, strict=True)
        return found._replace(cells=[self._rounded(*pair, found.classes, found.rows) for pair in pairs])

    def _rounded(self, attribute: Attribute, cells: Cells, classes: Codes, rows: Codes) -> Cells:
        if self.request.exact_ranges or attribute.column.kind not in ("number", "date"):
            return cells
        people = self._guarantee.sizes(attribute.codes)
        return with_round_ends(attribute, cells, attribute.ends(classes, rows), people, self.request.k)

    def _generalised_columns(self) -> tuple[dict[Hashable, Any], dict[Hashable, Any]]:
        """The cells of each column that is generalised and, where it holds amounts, its class means."""
        found, rows = self.recoding, self.recoding.rows
        # Classes that were found apart but have the same cells are one class to a reader.
        merged = group_codes((cells.values for cells in found.cells), len(found.cells[0].values))
        classes, firsts = merged[found.classes], np.unique(merged, return_index=True)[1]
        values = {one: cells.values[firsts] for one, cells in zip(found.attributes, found.cells, strict=True)}
        method = "local" if self.request.method == "full-domain" else self.request.method
        for name in self.plan.generalised_too:
            one = self._attribute(name, method)
            values[one] = self._rounded(one, one.generalize(classes, rows), classes, rows).values
        cells, means = {}, {}
        for one, of_class in values.items():
            cells[one.column.name] = of_class.mask(of_class == "").array.take(classes)
            if one.column.kind in ("number", "date") and type(one) is not Means:
                means[one.column.name] = class_means(one.column, classes, rows).array.take(classes)
        return cells, means

    def _shuffle(self) -> tuple[Codes, dict[Hashable, Any]]:
        """The order in which the rows are released and, if they are linked, the person column."""
        rows, person = self.recoding.rows, self.exposure.person
        if self._linked_by is None:
            return self._random.permutation(len(rows)), {}
        records = np.unique(records_of(person)[rows] if person else rows, return_inverse=True)[1]
        numbers = self._random.permutation(records.max() + 1)[records] + 1
        order = np.argsort(numbers, kind="stable")
        return order, {self._linked_by: numbers[order]}

    def _check(self, frame: pd.DataFrame, rows: Codes) -> Risk:
        """Group the finished cells, as a reader would, trusting nothing that the search counted."""
        roles, guarantee = self.plan.roles, self._guarantee.take(rows)
        generalised = [*roles.qi, *self.plan.generalised_too]
        classes = group_codes((frame[name] for name in generalised), len(frame))
        is_sound = guarantee.holds(classes).all()
        is_sound &= self._guarantee.rows - len(rows) <= self._guarantee.may_suppress
        if self._linked_by is not None:
            numbers = frame[self._linked_by]
            is_sound &= group_codes([numbers, classes], len(frame)).max() + 1 == numbers.nunique()
        if not is_sound:
            cause = f"the release failed its check for {guarantee.model} and is withheld; please report this"
            raise OutputError(cause)
        is_suppressed = np.logical_and.reduce([(frame[name] == "*").to_numpy() for name in roles.qi])
        weights = self.exposure.sampling_weights
        weights = None if weights is None else weights[rows]
        others = (column for name, column in frame.items() if name not in (*generalised, self._linked_by))
        return replace(
            measure_risk(roles.qi, classes, guarantee.person, guarantee.sensitive, is_suppressed, weights),
            suggested=tuple(name for name in roles.suggested if name in frame),
            unique_on_all_columns=unique_on(others, classes, guarantee.person),
        )

    def _utility(self, frame: pd.DataFrame, generalised: list[Hashable]) -> Utility:
        table, person = self._table, self.exposure.person
        names = [name for name in frame if name != self._linked_by]
        is_short = len(table.frame) <= MOST_ROWS
        rows = np.arange(len(table.frame)) if is_short else frame.index[:MOST_ROWS].to_numpy()
        before = replace(table, frame=table.frame.iloc[rows][names].set_axis(rows), lines=None)
        after = Table(frame.iloc[:MOST_ROWS][names], options=table.options._replace(decimal=None))
        return measure_utility(
            before, after, generalised, self._label, person.codes[rows] if person else rows
        )


def _weight_shares(exposure: Exposure, weights: Mapping[Any, float]) -> dict[Hashable, float]:
    given = {exposure.table.column(name): weight for name, weight in weights.items()}
    for name, weight in given.items():
        if name not in exposure.qi:
            raise InputError(f"a weight is for a quasi-identifier, which {name} is not")
        if not (isinstance(weight, Real) and 0 < weight < inf):
            raise InputError(f"the weight of {name} must be a number above 0; the default is 1")
    total = sum(given.get(name, 1) for name in exposure.qi)
    return {name: float(given.get(name, 1) / total) for name in exposure.qi}


def _take(column: pd.Series, rows: Codes) -> Any:
    """Take these rows. A categorical loses its unused categories, which would show suppressed values."""
    cells = column.array.take(rows)
    return cells.remove_unused_categories() if isinstance(cells, pd.Categorical) else cells
