"""Which columns of a table, or of a sparse matrix, a reducer gets to see, and in what form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from veilkit.core.errors import InputError
from veilkit.core.wording import first_few
from veilkit.detect.columns.names import column_meaning, refers_to_person
from veilkit.formats.sparse import NamedMatrix
from veilkit.formats.tabular import Table, as_text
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
    _categories: dict[str, "pd.Series[Any]"] = field(default_factory=dict, init=False, repr=False)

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
            if self.table.kind(name) == "number" or len(self.table.strays(name)):
                names.append(name)
            elif self.one_hot and len(levels := sorted(self._levels(name).unique())) <= _MOST_LEVELS:
                names += [f"{name}={level}" for level in levels]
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
        return self.table.typed(names)

    def labels(self) -> "pd.Series[Any] | None":
        """With their gaps. Whole numbers stay whole, as they may well be classes."""
        if self.label is None:
            return None
        labels = self.table.typed([self.label])[self.label]
        whole = labels.dtype.kind == "f" and ((labels % 1 == 0) & (labels.abs() < 2**53)).all()
        return labels.astype(np.int64) if whole else labels

    def target(self, numeric: bool = False) -> "pd.Series[Any]":
        labels = self.labels()
        if self.label is None or labels is None:
            raise InputError("this method needs --label COLUMN")
        # Numbers with a few words among them are classes, unless there are too many for that.
        if numeric or (labels.nunique() > MOST_CLASSES and len(self.table.strays(self.label))):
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
        """A personal number; or different in every row, and text or whole numbers named like `order_id`."""
        cells = self.table.frame[name]
        is_text = self.table.kind(name) == "text"
        if self.table.kind(name) == "number" and self._is_personal_number(name):
            return True
        if len(cells) < _LEAST_KEY_ROWS or not (is_text or _KEY_NAME.search(name.strip())):
            return False
        if is_text:
            return bool(cells.astype(STR).is_unique) and not len(self.table.strays(name))
        if self.table.kind(name) != "number":
            return False
        numbers = self.table.numbers(name)
        if name == "column1":  # it had no name, so only counting up shows what it is
            return bool((numbers.diff().iloc[1:] == 1).all())
        return bool(numbers.is_unique and (numbers % 1 == 0).all())

    def _is_personal_number(self, name: str) -> bool:
        """A phone number would outweigh every measurement. But `phone` may also say who has one."""
        meaning = column_meaning(name)
        if meaning.type in (None, "BIRTH_DATE", "COORDINATE") or meaning.weak:
            return refers_to_person(name)
        numbers = self.table.numbers(name).dropna()
        return bool((numbers % 1 == 0).all() and numbers.min() >= _LEAST_CODE)

    def _attribute(self, name: str) -> "pd.Series[Any]":
        column = self.source(name)
        if name.startswith(f"{column}="):
            return (self._levels(column) == name.removeprefix(f"{column}=")).astype(float)
        return self._complete(column)

    def _levels(self, name: str) -> "pd.Series[Any]":
        """A gap is a category too, with an empty name."""
        if name not in self._categories:
            cells = as_text(self.table.frame[name]).str.strip().mask(self.table.missing(name), "")
            self._categories[name] = cells.astype("category")
        return self._categories[name]

    def _complete(self, name: str) -> "pd.Series[Any]":
        numbers = self.table.numbers(name)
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
