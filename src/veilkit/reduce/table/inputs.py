"""Which columns of a table, or of a sparse matrix, a reducer gets to see, and in what form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from veilkit.anonymity.roles.classifying import personal_types
from veilkit.anonymity.roles.keys import ColumnValues, is_key, names_the_subject, traits_among
from veilkit.anonymity.roles.names import is_id
from veilkit.core.errors import InputError
from veilkit.core.wording import first_few
from veilkit.formats.sparse import NamedMatrix
from veilkit.formats.tabular import Table, as_text
from veilkit.formats.tabular.generalised import holds_sets, memberships, with_midpoints
from veilkit.formats.tabular.text_dtype import STR
from veilkit.reduce.attributes.selector import MOST_CLASSES

_KEY_NAME = re.compile(
    r"(?i:(^|[\W_])(id|index|no|key|rowid)|^unnamed.*|^#|^session|^row|^line)$|[a-z](Id|ID)$|[序编学工]号$|^$|^column1$"
)
_LEAST_KEY_ROWS = 5
_LEAST_CODE = 1000
_NAMES_SHOWN = 8
_MOST_LEVELS = 100


@dataclass
class Attributes:
    """`table` holds every column of a table, or what is known about the rows of the sparse `matrix`."""

    table: Table
    matrix: NamedMatrix | None = None
    label: str | None = None
    columns: Sequence[str] | None = None
    """The attributes, where the user names them."""
    keep: Sequence[str] = ()
    """Columns that are not attributes."""
    one_hot: bool = False
    """Whether a column of categories gives an attribute `column=category` of 0 or 1 for each."""
    notes: list[str] = field(default_factory=list)
    """What was decided for the user, who should be told."""
    _categories: dict[str, pd.DataFrame | None] = field(default_factory=dict, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.label is not None:
            self.label = self._named(self.label)
        self.keep = list(map(str, self.table.columns(self.keep)))
        if self.columns is not None:
            if self.matrix:
                raise InputError("is a sparse matrix, whose columns are all used", self.table.name)
            self.columns = list(map(str, self.table.columns(self.columns)))
            if self.label in self.columns:
                raise InputError(f"column {self.label} cannot be both an attribute and the label")
        if len(self.table.frame) == 0:
            raise InputError("has no rows", self.table.name)
        self._numeric, ranges = with_midpoints(self.table)
        self._note("ranges are read as their midpoints, and * as the mean", list(map(str, ranges)))

    @classmethod
    def rows_of(cls, matrix: NamedMatrix, name: str) -> Table:
        return Table(pd.DataFrame(dict(matrix.rows), index=range(matrix.values.shape[0])), name)

    def numbers(self) -> Any:
        """A DataFrame of the numeric attributes, or the sparse matrix."""
        if self.matrix:
            return self._finite(self.matrix.values)
        names: list[str] = []
        unused: list[str] = []
        for name in self._candidates():
            # A column with a few cells that are not numbers is a fault to be told of, and not text.
            has_strays = len(self._numeric.strays(name)) and not holds_sets(self.table, name)
            if self._numeric.kind(name) == "number" or has_strays:
                names.append(name)
            elif self.one_hot and (shares := self._shares(name)) is not None:
                names += [f"{name}={level}" for level in shares.columns]
            else:
                (unused if self.columns is None else names).append(name)
        reason = f"more than {_MOST_LEVELS} categories" if self.one_hot else "not numbers"
        self._note(f"{reason}, so not used" + " (see --one-hot)" * (not self.one_hot), unused)
        if not names:
            raise InputError("has no column of numbers to reduce", self.table.name)
        return self.named_numbers(names)

    def named_numbers(self, names: Sequence[str]) -> Any:
        """Just these, in order. A sparse matrix is 0 in a column that it lacks, such as an unused word."""
        if not self.matrix:
            return pd.DataFrame({name: self._attribute(name) for name in names})
        places = pd.Index(names).get_indexer(pd.Index(self.matrix.columns))
        known = np.flatnonzero(places >= 0)
        if not len(known):
            raise InputError("has none of the columns that the reducer was fitted on", self.table.name)
        if len(known) < len(places):
            self.notes.append(
                f"columns that the reducer never saw are not used: {len(places) - len(known):,}"
            )
        moves = sparse.csr_array((np.ones(len(known)), (known, places[known])), (len(places), len(names)))
        return self._finite(self.matrix.values @ moves)

    def source(self, attribute: str) -> str:
        """The column that an attribute comes from."""
        columns = self.table.frame.columns
        if attribute not in columns and (
            owners := [one for one in columns if attribute.startswith(f"{one}=")]
        ):
            return str(max(owners, key=len))
        return self._named(attribute)

    def values(self) -> pd.DataFrame:
        """Attributes of any kind, with their gaps."""
        if not (names := self._candidates()):
            raise InputError("has no column to reduce", self.table.name)
        return self._numeric.typed(names)

    def labels(self) -> "pd.Series[Any] | None":
        """With their gaps. Whole numbers stay whole, as they may well be classes."""
        if self.label is None:
            return None
        labels = self._numeric.typed([self.label])[self.label]
        whole = labels.dtype.kind == "f" and ((labels % 1 == 0) & (labels.abs() < 2**53)).all()
        return labels.astype(np.int64) if whole else labels

    def target(self, numeric: bool = False) -> "pd.Series[Any]":
        labels = self.labels()
        if self.label is None or labels is None:
            raise InputError("this method needs --label COLUMN")
        # Numbers with a few words among them are classes, unless there are too many for that.
        if numeric or (labels.nunique() > MOST_CLASSES and len(self._numeric.strays(self.label))):
            return self._complete(self.label)
        self._refuse_gaps(self.label, labels.isna().to_numpy())
        return labels if labels.dtype.kind in "if" else labels.astype(STR).str.strip()

    def _named(self, name: str) -> str:
        return str(self.table.column(name))

    def _candidates(self) -> list[str]:
        if self.columns is not None:
            return list(self.columns)
        names = [name for name in self.table.frame.columns if name != self.label and name not in self.keep]
        keys = [name for name in names if self._is_key(name)]
        self._note("taken for identifiers, so not used (see --columns)", keys)
        return [name for name in names if name not in keys]

    def _is_key(self, name: str) -> bool:
        """A number that stands for a person or a thing, or a text that differs in every row."""
        table, values = self._numeric, ColumnValues(self._numeric, name)
        if values.kind != "number":
            is_unique = len(table.frame) >= _LEAST_KEY_ROWS and values.distinct == len(table.frame)
            return is_key(values) or (is_unique and values.kind == "text" and not len(table.strays(name)))
        if (numbers := values.whole_numbers) is None or not len(numbers):
            return False
        if is_id(name) or names_the_subject(values):
            return True
        # Small numbers that repeat are more likely a measurement, and would not swamp the others anyway.
        if numbers.min() >= _LEAST_CODE:
            is_personal = personal_types(self.table, [name]).get(name) not in (
                None,
                "BIRTH_DATE",
                "COORDINATE",
            )
            if is_personal or (values.repeats and is_key(values, self._traits)):
                return True
        if name == "column1":  # it had no name, so only counting up shows what it is
            return len(numbers) >= _LEAST_KEY_ROWS and bool((np.diff(numbers) == 1).all())
        return len(numbers) >= _LEAST_KEY_ROWS and not values.repeats and bool(_KEY_NAME.search(name.strip()))

    @cached_property
    def _traits(self) -> list[ColumnValues]:
        return traits_among(ColumnValues(self._numeric, name) for name in self.table.frame)

    def note_personal_copies(self, written: pd.DataFrame) -> None:
        """Reducing is not masking, which a user who shares the output may not expect."""
        copied = [name for name in written.columns if name in self.table.frame]
        found = [f"{name} ({type_})" for name, type_ in personal_types(self.table, copied).items()]
        self._note("personal columns are copied to the output unmasked (see `veilkit mask`)", found)

    def _attribute(self, name: str) -> "pd.Series[Any]":
        column = self.source(name)
        if not name.startswith(f"{column}="):
            return self._complete(column)
        level, shares = name.removeprefix(f"{column}="), self._shares(column)
        if shares is not None and level in shares:
            return shares[level]
        return (self._levels(column) == level).astype(float)

    def _shares(self, name: str) -> pd.DataFrame | None:
        if name not in self._categories:
            self._categories[name] = memberships(self._levels(name), _MOST_LEVELS)
        return self._categories[name]

    def _levels(self, name: str) -> "pd.Series[Any]":
        """A gap is a category too, with an empty name."""
        return as_text(self.table.frame[name]).str.strip().mask(self.table.missing(name), "")

    def _complete(self, name: str) -> "pd.Series[Any]":
        numbers = self._numeric.numbers(name)
        self._refuse_gaps(name, ~np.isfinite(numbers.to_numpy()))
        return numbers

    def _refuse_gaps(self, name: str, gaps: Any) -> None:
        if gaps.any():
            cause = f"column {name} has a missing or infinite value ({gaps.sum():,} in all)"
            raise self.table.error(f"{cause}; mend it with `veilkit clean --impute`", int(gaps.argmax()))

    def _finite(self, values: Any) -> Any:
        if not np.isfinite(values.data).all():
            raise InputError("holds a missing or infinite value", self.table.name)
        return values

    def _note(self, finding: str, names: Sequence[str]) -> None:
        if names:
            self.notes.append(f"{finding}: {first_few(names, _NAMES_SHOWN)}")
