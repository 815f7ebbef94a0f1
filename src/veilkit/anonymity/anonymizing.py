"""`veilkit.anonymize`: a table in which each row hides among k."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from math import inf
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from veilkit.anonymity.attributes import Means, Nodes
from veilkit.anonymity.exposure import Exposure, Names, Orders
from veilkit.anonymity.hierarchies import Given, by_column, make_attribute
from veilkit.anonymity.model import Guarantee, Model, check_choice
from veilkit.anonymity.recoding import EFFORTS, METHODS, Recoding, recode
from veilkit.anonymity.risk import Risk, measure_risk
from veilkit.anonymity.roles.finding import Judged
from veilkit.anonymity.screening import screen
from veilkit.core.codes import Codes, group_codes
from veilkit.core.errors import InputError, OutputError
from veilkit.formats.libraries import is_spark_frame, spark_adapter
from veilkit.formats.streams import PathLike
from veilkit.formats.tabular import Layout, like, to_pandas, write_table


@dataclass(frozen=True, eq=False)
class Release:
    table: Any = field(repr=False)
    """Shuffled, and of the input's type. A pandas index holds each row's position in the input."""
    loss: float
    """From 0 to 1: the mean of `column_loss`."""
    risk: Risk
    column_loss: dict[Hashable, float]
    suppressed: int
    """Rows that were left out."""
    dropped: dict[Hashable, str]
    """Columns that were left out, each with the reason."""
    masked: dict[Hashable, int]
    """Columns in whose text something was masked, each with the number of cells."""
    unchanged: list[Hashable]
    levels: dict[Hashable, int]
    """Each column's level, under the full-domain method."""
    _layout: Layout = field(repr=False)

    def write(self, path: PathLike) -> None:
        """In the format that the name picks, and without the index."""
        write_table(to_pandas(self.table), path, self._layout)


def anonymize(
    table: Any,
    qi: Names,
    k: int = 5,
    hierarchies: Given = None,
    *,
    sensitive: Names = None,
    l: int | None = None,  # noqa: E741
    diversity: str = "distinct",
    c: float | None = None,
    t: float | None = None,
    person: Hashable = None,
    suppression: float = 0.0,
    weights: Mapping[Any, float] | None = None,
    method: str = "local",
    effort: str = "medium",
    categorical: Names = None,
    order: Orders = None,
    keep: Names = None,
    drop: Names = None,
    ner: bool = True,
    seed: int | None = None,
    _judged: Judged | None = None,
) -> Release:
    """Release a pandas, Polars, Arrow or Spark table, or a file, so that `k` rows share any `qi` cells.

    >>> people = pd.DataFrame({"age": [31, 58, 33, 52], "job": ["nurse", "pilot", "nurse", "cook"]})
    >>> anonymize(people, qi=["age", "job"], k=2).table.sort_index().values.tolist()[:2]
    [['31..33', 'nurse'], ['52..58', 'cook|pilot']]
    """
    arguments = dict(locals())
    model = Model(k, l, diversity, c, t, suppression)
    if is_spark_frame(table):
        released: Release = spark_adapter().release_frame(**arguments)
        return released
    exposure = Exposure(table, [] if qi is None else qi, sensitive, person, categorical, order, ner, _judged)
    job = Job(exposure, model, hierarchies, weights, method, effort, keep, drop, seed)
    release = job.release(job.recode())
    return replace(release, table=like(release.table, table))


class Job:
    """A request, checked and made ready for the search."""

    def __init__(
        self,
        exposure: Exposure,
        model: Model,
        hierarchies: Given = None,
        weights: Mapping[Any, float] | None = None,
        method: str = "local",
        effort: str = "medium",
        keep: Names = None,
        drop: Names = None,
        seed: int | None = None,
    ) -> None:
        check_choice("method", method, METHODS)
        check_choice("effort", effort, EFFORTS)
        if seed is not None and not (isinstance(seed, Integral) and seed >= 0):
            raise InputError("seed must be a whole number, 0 or more")
        if (model.l or model.t is not None) and not exposure.sensitive:
            raise InputError("l and t protect a sensitive column: name it (--sensitive)")
        self.exposure, self.model, self.method, self._effort = exposure, model, method, effort
        self._random = np.random.default_rng(seed)

        roles, qi = exposure.roles, exposure.qi
        shares = _weight_shares(exposure, weights or {})
        trees = by_column(hierarchies, qi)
        if method == "full-domain":
            trees = {name: builder for name in qi if (builder := roles.builder(name))} | trees
        self._screened = screened = screen(exposure, roles.named(keep), roles.named(drop), trees)
        # Masking may have made two sensitive values one.
        sensitive = exposure.answers(screened.table) if screened.masked else exposure.sensitive
        self._guarantee = Guarantee(model, len(screened.table.frame), exposure.person, sensitive)
        self._attributes = [
            make_attribute(
                screened.table, name, trees.get(name), shares[name], method, name in exposure.categorical
            )
            for name in qi
        ]
        if method == "microaggregation" and not any(isinstance(one, Means) for one in self._attributes):
            raise InputError(
                "microaggregation needs a quasi-identifier that holds numbers; use the local method"
            )

    def recode(self) -> Recoding:
        return recode(self._attributes, self._guarantee, self.method, self._effort, self._random)

    def estimate_loss(self, k: int) -> float | None:
        """With another k, at the lowest effort; None if that k is impossible."""
        guarantee = replace(self._guarantee, model=replace(self.model, k=k))
        if any(guarantee.obstacles()):
            return None
        recoding = recode(self._attributes, guarantee, self.method, "low", np.random.default_rng(0))
        return float(recoding.column_losses().mean())

    def release(self, recoding: Recoding) -> Release:
        table, dropped, masked = self._screened
        pa.default_memory_pool().release_unused()  # or it would keep what reading the table needed
        qi, order = self.exposure.qi, self._random.permutation(len(recoding.rows))
        rows, classes = recoding.rows[order], recoding.classes[order]
        cells = {
            name: values.mask(values == "") for name, (values, _) in zip(qi, recoding.cells, strict=True)
        }
        columns = {
            name: cells[name].array.take(classes) if name in cells else _take(table.frame[name], rows)
            for name in table.frame
            if name not in dropped
        }
        frame = pd.DataFrame(columns, index=rows, copy=False)
        losses = dict(zip(qi, recoding.column_losses().tolist(), strict=True))
        trees = [one for one in recoding.attributes if isinstance(one, Nodes)]
        literals = {name: texts for name, texts in table.layout.literals.items() if name not in qi}
        return Release(
            table=frame,
            loss=sum(losses.values()) / len(losses),
            risk=self._check(frame, rows),
            column_loss=losses,
            suppressed=len(table.frame) - len(frame),
            dropped=dropped,
            masked=masked,
            unchanged=[name for name in frame if name not in (*qi, *masked)],
            levels={tree.column.name: tree.level for tree in trees if tree.level is not None},
            _layout=table.layout._replace(literals=literals),
        )

    def _check(self, frame: pd.DataFrame, rows: Codes) -> Risk:
        """Group the finished cells, as a reader would, trusting nothing that the search counted."""
        qi, guarantee = self.exposure.qi, self._guarantee.take(rows)
        classes = group_codes((frame[name] for name in qi), len(frame))
        if (
            not guarantee.holds(classes).all()
            or self._guarantee.rows - len(rows) > self._guarantee.may_suppress
        ):
            raise OutputError(
                f"the release failed its check for {self.model} and is withheld; please report this"
            )
        risk = measure_risk(qi, classes, guarantee.person, guarantee.sensitive)
        return replace(risk, suggested=tuple(name for name in self.exposure.suggested if name in frame))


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
    """A categorical's type would still list the values of suppressed rows."""
    cells = column.array.take(rows)
    return cells.remove_unused_categories() if isinstance(cells, pd.Categorical) else cells
