"""Clean a table by a plan. Only the cells that a step changes are written anew, and each is recorded."""

import re
import shlex
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from veilkit import clean
from veilkit.anonymity.roles.classifying import personal_types
from veilkit.clean.columns import Mask, Positions, is_number, put
from veilkit.clean.outlier_rules import Bounds, fit_rule, judge, mean_of_the_rest
from veilkit.clean.table.profile import ColumnProfile
from veilkit.clean.typical import typical_value, without_infinities
from veilkit.core.codes import combine
from veilkit.core.errors import InputError
from veilkit.detect.columns.names import column_meaning
from veilkit.entities import types_where
from veilkit.formats.tabular import Table

_FLAG = "outlier"
_IMPERSONAL = types_where(lambda type: type.is_impersonal)
_ASKS_FOR_PROSE = re.compile(
    r"(?i)\b(comments?|remarks?|feedback|suggestions?|describe|explain)\b.{0,300}[?:]$"
    r"|(意见|建议|说明)[？：]?$|description$"
)
_MENDED = {"missing": "emptied", "clip": "clipped", "mean": "set to the mean"}


class Step(NamedTuple):
    method: str
    columns: Sequence[str] = ()
    """None are named where it is for all that it suits, less those that another step names."""
    argument: Any = None
    """The limits of a range, or the text of a constant."""


class Plan(NamedTuple):
    drop_duplicates: bool = False
    similarity: float | None = None
    key: Sequence[str] = ()
    outliers: Sequence[Step] = ()
    outlier_action: str = "missing"
    impute: Sequence[Step] = ()
    by: Sequence[str] = ()
    seed: int = 0
    merge_spellings: bool = False
    empty_sentinels: bool = False


class Change(NamedTuple):
    column: Hashable | None
    """None where whole rows went."""
    what: str
    rows: Positions
    """Positions in the table as it was read."""


class Cleaned(NamedTuple):
    frame: pd.DataFrame
    changes: list[Change]
    left: list[Change]
    """What a user might expect to be mended, and was not."""


def profile_columns(table: Table) -> dict[Hashable, ColumnProfile]:
    return {
        name: ColumnProfile(table, name, _is_personal(str(name)), partial(_role_of_words, table))
        for name in table.frame
    }


def clean_table(table: Table, plan: Plan) -> Cleaned:
    """Duplicates go early, so that they do not weigh twice, and outliers before they can bend a mean."""
    table, changes = _in_one_spelling(table, plan)
    work = _Work(table, plan, changes)
    if plan.drop_duplicates or plan.similarity:
        work.drop_duplicates()
    for step in plan.outliers:
        work.mend_outliers(step)
    for step in sorted(plan.impute, key=lambda step: not step.columns):
        work.impute(step)
    return work.finish()


def duplicated_rows(profiles: Iterable[ColumnProfile]) -> Mask:
    """True for each row that equals an earlier one in these columns."""
    rows, kinds, total = None, np.zeros(1, np.intp), 0
    for profile in profiles:
        codes, total = profile.text_codes, len(profile.cells)
        rows = np.arange(total) if rows is None else rows
        kinds = combine([kinds, codes[rows]])
        is_shared = np.bincount(kinds)[kinds] > 1
        rows, kinds = rows[is_shared], kinds[is_shared]
        if not len(rows):
            break
    duplicated = np.zeros(total, bool)
    duplicated[rows] = pd.Series(kinds).duplicated()
    return duplicated


def _in_one_spelling(table: Table, plan: Plan) -> tuple[Table, list[Change]]:
    """With one spelling for each category and for a gap, if the plan asks for that."""
    if not (plan.merge_spellings or plan.empty_sentinels):
        return table, []
    frame, changes = table.frame.copy(deep=False), []
    positions = pd.RangeIndex(len(frame))
    for name, profile in profile_columns(table).items():
        if plan.merge_spellings and len(usual := profile.respellings):
            frame[name] = put(frame[name], positions.isin(usual.index), usual.array)
            changes.append(Change(name, "given the usual spelling", usual.index.to_numpy()))
        for code in profile.sentinels if plan.empty_sentinels else ():
            frame[name] = put(frame[name], profile.numbers == code, np.nan)
            changes.append(Change(name, f"of {code:.10g} emptied", np.flatnonzero(profile.numbers == code)))
    return replace(table, frame=frame), changes


def _is_personal(name: str) -> bool:
    """A mean of phone numbers, or the commonest name, would be a false fact about somebody."""
    meaning = column_meaning(name)
    is_typed = meaning.type not in (None, *_IMPERSONAL) and not meaning.weak
    return is_typed or (meaning.role == "names" and meaning.owner in ("", "person"))


def _role_of_words(table: Table, name: Hashable) -> str:
    """Nor may a gap get the commonest of the names under "Owner", or somebody else's comment."""
    if personal_types(table, [name]):
        return "identifier"
    return (
        "text"
        if column_meaning(str(name)).role == "prose" or _ASKS_FOR_PROSE.search(str(name))
        else "category"
    )


class _Work:
    def __init__(self, table: Table, plan: Plan, changes: list[Change]) -> None:
        self._table, self._plan, self._profiles = table, plan, profile_columns(table)
        self._frame = table.frame.reset_index(drop=True)
        self._rows = np.arange(len(self._frame))
        self._values: dict[Hashable, pd.Series] = {}
        """The columns in use, as the methods see them: floats or text, for every row that was read."""
        self._open = {name: profile.gaps.copy() for name, profile in self._profiles.items()}
        self._changes = changes
        self._spared: list[Change] = []

    def drop_duplicates(self) -> None:
        names = self._named(self._plan.key) or list(self._profiles)
        self._drop(duplicated_rows(self._profiles[name] for name in names), "dropped as duplicate")
        if self._plan.similarity and len(self._rows):
            view = self._view(names)
            for name in names:
                if self._profiles[name].is_identifier and not _is_name(name):
                    view[name] = view[name].str.strip().str.lower().factorize()[0]
                elif len(self._profiles[name].strays):
                    view[name] = self._profiles[name].text_codes[self._rows]
            near = clean.DropNearDuplicates(similarity=self._plan.similarity).fit(view)
            self._drop(~near.keeps(view), "dropped as near duplicate")

    def mend_outliers(self, step: Step) -> None:
        names = self._named(step.columns) or [
            name
            for name in self._unnamed(self._plan.outliers)
            if self._profiles[name].role == "number" and (step.argument or self._profiles[name].is_measure)
        ]
        if not names or not len(self._rows):
            return
        predictors = self._having("number") if step.method == "regression" else []
        view, action = self._view([*names, *predictors], numbers=names), self._plan.outlier_action
        limits = dict.fromkeys(names, step.argument) if step.method == "range" else None
        rule = fit_rule(step.method, view, names, limits=limits, random_state=self._plan.seed)
        anywhere = np.zeros(len(view), bool)
        for name, (outside, clipped) in judge(rule, view).items():
            if step.method != "range" and outside.any() and view[name][~outside].nunique() < 2:
                self._spared.append(Change(name, "left, as all the others are equal", self._rows[outside]))
                continue
            anywhere |= outside
            rows, what = self._rows[outside], f"outlier ({step.method})"
            if isinstance(rule, Bounds):
                low, high = rule.limits[name]
                what = f"outside {low:.6g}..{high:.6g} ({step.method})"
            if action in _MENDED:
                fill = mean_of_the_rest(view[name], outside) if action == "mean" else np.nan
                values = pd.Series(clipped[outside] if action == "clip" else fill, rows)
                self._write(name, rows, values, f"{what}, {_MENDED[action]}")
            else:
                self._record(name, f"{what}, {'flagged' if action == 'flag' else 'row dropped'}", rows)
        if action == "drop":
            self._rows = self._rows[~anywhere]
        elif action == "flag":
            if _FLAG in self._profiles:
                raise InputError(f"already has a column {_FLAG}", self._table.name)
            self._frame[_FLAG] = self._frame.get(_FLAG, False) | self._frame.index.isin(self._rows[anywhere])

    def impute(self, step: Step) -> None:
        names = [name for name in self._named(step.columns) or self._suited(step) if len(self._gaps(name))]
        if step.method == "drop":
            if names:
                self._drop(np.any([self._open[name][self._rows] for name in names], 0), "dropped for a gap")
        elif step.method == "constant":
            for name in names:
                self._fill_constant(name, step.argument)
        elif names:
            numbers = names if step.method in ("mean", "median") else []
            by = self._named(self._plan.by) if step.method in ("mean", "median", "mode", "random") else []
            predictors = self._having("number", "category") if step.method in ("hot-deck", "model") else by
            view = self._view([*names, *predictors], numbers)
            names = [name for name in names if name not in by and (step.columns or _varies(view[name]))]
            filled = self._filled(step.method, view, names, by)
            for name in names:
                gaps = self._gaps(name)
                what = f"filled ({step.method}{' by class' * bool(by)})"
                if numbers and not by:
                    what = f"filled (the {step.method}, {filled[name][gaps[0]]:.6g})"
                self._write(name, gaps, filled[name].loc[gaps], what)

    def finish(self) -> Cleaned:
        left = self._spared
        for name, profile in self._profiles.items() if self._plan.impute or self._plan.outliers else ():
            if len(strays := profile.strays[np.isin(profile.strays, self._rows)]):
                left.append(Change(name, "not a number, left as typed (see --missing)", strays))
            if self._plan.impute and len(gaps := self._gaps(name)):
                how = "constant:VALUE" if profile.role != "category" else "mode"
                step = f"{name}={how}" if str(name).isidentifier() else shlex.quote(f"{name}={how}")
                left.append(Change(name, f"still missing ({profile.role}; see --impute {step})", gaps))
        return Cleaned(self._frame.iloc[self._rows], self._changes, left)

    def _filled(self, method: str, view: pd.DataFrame, names: list[Hashable], by: list[Hashable]) -> Any:
        """By name, the columns with their gaps filled."""
        if method in ("mean", "median", "mode") and not by:  # which needs no scikit-learn
            values = {name: typical_value(without_infinities(view[name]), method) for name in names}
            return {name: view[name].fillna(value) for name, value in values.items()}
        if method in ("hot-deck", "model"):
            kind = clean.HotDeckImputer if method == "hot-deck" else clean.ModelImputer
            return kind(names, random_state=self._plan.seed).fit_transform(view)
        return clean.Imputer(method, names, by=by, random_state=self._plan.seed).fit_transform(view)

    def _suited(self, step: Step) -> list[Hashable]:
        roles = ["number"] if step.method in ("mean", "median") else ["number", "category"]
        if step.method == "drop":
            roles += ["date", "identifier", "text"]
        elif step.method == "constant":
            is_numeric = Table(pd.DataFrame([step.argument])).kind(0) == "number"
            roles = ["number", "empty"] if is_numeric else ["category", "text", "empty"]
        return [name for name in self._unnamed(self._plan.impute) if self._profiles[name].role in roles]

    def _fill_constant(self, name: Hashable, text: str) -> None:
        column, gaps = self._frame[name], self._gaps(name)
        value: Any = text
        if is_number(column) or column.dtype.kind == "M":
            given = Table(pd.DataFrame({name: [text]}), "--impute", options=self._table.options)
            value = (given.numbers if is_number(column) else given.dates)(name)[0]
        self._frame[name] = put(column, self._frame.index.isin(gaps), value)
        self._open[name][gaps] = False
        self._record(name, "filled (constant)", gaps)

    def _named(self, columns: Sequence[str]) -> list[Hashable]:
        return self._table.columns(columns)

    def _unnamed(self, steps: Sequence[Step]) -> list[Hashable]:
        named = {name for step in steps for name in self._named(step.columns)}
        return [name for name in self._profiles if name not in named]

    def _having(self, *roles: str) -> list[Hashable]:
        return [name for name, profile in self._profiles.items() if profile.role in roles]

    def _view(self, names: Sequence[Hashable], numbers: Sequence[Hashable] = ()) -> pd.DataFrame:
        for name in names:
            profile = self._profiles[name]
            if name not in self._values or (name in numbers and not is_number(self._values[name])):
                numeric = name in numbers or profile.role == "number"
                self._values[name] = pd.Series(profile.numbers if numeric else profile.texts.array)
        return pd.DataFrame({name: self._values[name] for name in names}).iloc[self._rows]

    def _gaps(self, name: Hashable) -> Positions:
        return self._rows[self._open[name][self._rows]]

    def _drop(self, going: Any, what: str) -> None:
        self._record(None, what, self._rows[going])
        self._rows = self._rows[~going]

    def _write(self, name: Hashable, rows: Positions, values: pd.Series, what: str) -> None:
        if not len(rows):
            return
        where, profile = self._frame.index.isin(rows), self._profiles[name]
        if is_number(values):
            cells = profile.spell(values.to_numpy(float))
        else:
            # Back from text to the column's own type, which may be dates or booleans.
            own = pd.Series(profile.cells.array, profile.texts)
            cells = own[~own.index.duplicated()].loc[values]
        self._frame[name] = put(self._frame[name], where, cells.array)
        self._values[name] = put(self._values[name], where, values.array)
        self._open[name][rows] = values.isna()
        self._record(name, what, rows)

    def _record(self, column: Hashable | None, what: str, rows: Positions) -> None:
        if len(rows):
            self._changes.append(Change(column, what, rows))


def _varies(column: pd.Series) -> bool:
    """False for a column with a single value, such as a tick. Its gaps mean "no", and must not be filled."""
    values = column[np.isfinite(column)] if is_number(column) else column.dropna()
    return bool(len(values) and (values != values.iloc[0]).any())


def _is_name(name: Hashable) -> bool:
    """A name or an address may be misspelt; an identifier that differs by a letter is another one."""
    meaning = column_meaning(str(name))
    return meaning.role == "names" or meaning.type in ("PERSON", "ADDRESS")
