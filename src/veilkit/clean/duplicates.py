"""Rows that repeat an earlier one, exactly or nearly."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from veilkit.clean.columns import Columns, Floats, Mask, Positions, is_category, is_nested, is_number, matrix
from veilkit.clean.meaning import polarity, says_otherwise
from veilkit.clean.rows import RowFilter
from veilkit.core.checks import whole
from veilkit.core.codes import group_codes
from veilkit.core.errors import MethodError
from veilkit.formats.tabular import as_text

# A sign that ends a word may be all that tells it from another: A+ and A-.
_IGNORED = r"""[\s.,;:!?'"()_。、·]|-\b"""


class DropDuplicates(RowFilter):
    """Keep the first of the rows that are equal in `columns`."""

    def __init__(self, columns: Columns = None) -> None:
        self.columns = columns

    def _keeps(self, frame: pd.DataFrame) -> Mask:
        frame = frame if self.columns is None else frame[self.columns_]
        objects = (name for name, dtype in frame.dtypes.items() if dtype.kind in "OV")
        nested = {name: as_text(frame[name]) for name in objects if is_nested(frame[name])}
        return ~(pd.DataFrame(dict(frame.items()) | nested) if nested else frame).duplicated().to_numpy()


class DropNearDuplicates(RowFilter):
    """Drop each row that is like an earlier one that stays.

    Every text must be at least `similarity` alike, by edit distance, once case, width, spaces and
    punctuation are set aside; digits and negations within it must be the same. Numbers may differ by
    `tolerance`, as a share of the larger. Rows are sorted in several ways, and each is compared with the
    next `window`.
    """

    def __init__(
        self, columns: Columns = None, *, similarity: float = 0.85, tolerance: float = 0.0, window: int = 5
    ) -> None:
        self.columns, self.similarity, self.tolerance, self.window = columns, similarity, tolerance, window

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        whole("window", self.window)
        if not 0 < self.similarity <= 1 or self.tolerance < 0:
            raise MethodError("similarity must be above 0 and at most 1, and tolerance 0 or more")

    def _keeps(self, frame: pd.DataFrame) -> Mask:
        loose = [name for name in self.columns_ if self.tolerance and is_number(frame[name])]
        exact: list[Any] = []
        texts = []
        for name in self.columns_:
            if is_category(frame[name]):
                texts.append(_Texts(frame[name]))
                exact += texts[-1].digits, texts[-1].polarity
            elif name not in loose:
                exact.append(as_text(frame[name]) if is_nested(frame[name]) else frame[name])
        numbers = matrix(frame, loose)
        block = group_codes(exact, len(frame))
        keep = ~pd.Series(
            group_codes([block, *(t.codes for t in texts), *numbers.T], len(frame))
        ).duplicated()
        stays = keep.to_numpy(copy=True)
        pairs = [
            self._alike(pair, texts, numbers)
            for pair in self._neighbours(np.flatnonzero(stays), block, texts, numbers)
        ]
        for earlier, later in np.unique(np.hstack([np.empty((2, 0), int), *pairs]), axis=1).T.tolist():
            stays[later] &= not stays[earlier]
        return stays

    def _neighbours(
        self, rows: Positions, block: Positions, texts: list["_Texts"], numbers: Floats
    ) -> Iterator[Positions]:
        """A slip near the start of a text parts it from its twin, so texts are sorted from the end too."""
        rows = rows[np.bincount(block[rows], minlength=1)[block[rows]] > 1]
        telling = sorted(texts, key=lambda text: len(text.distinct))
        orders: list[list[Any]] = [[*numbers.T, *(text.codes for text in telling)]]
        orders += [[*numbers.T, *(text.backward for text in telling)]] if texts else []
        orders += [[*(text.codes for text in telling), values] for values in numbers.T]
        orders += [[text.codes for text in [telling[-1], *telling[:-1]]]] if len(texts) > 1 else []
        for keys in orders:
            order = rows[np.lexsort([key[rows] for key in [*keys, block]])]
            for step in range(1, self.window + 1):
                pairs = np.array([order[:-step], order[step:]])
                yield np.sort(pairs[:, block[pairs[0]] == block[pairs[1]]], axis=0)

    def _alike(self, pairs: Positions, texts: list["_Texts"], numbers: Floats) -> Positions:
        first, second = numbers[pairs]
        close = np.isclose(first, second, self.tolerance, 0, True)
        close |= np.isclose(second, first, self.tolerance, 0)
        pairs = pairs[:, close.all(axis=1)]
        for text in texts:
            pairs = pairs[:, text.alike(pairs, self.similarity)]
        return pairs


class _Texts:
    """A column of text with the differences that do not count taken out."""

    def __init__(self, column: pd.Series) -> None:
        cells, typed = as_text(column).fillna("").factorize()
        folded = pd.Index(typed).str.normalize("NFKC").str.lower()
        self.digits = folded.str.replace(r"(^-\d|\d\.\d|\d)|[^\d]", r"\1", regex=True).factorize()[0][cells]
        self.polarity = polarity(folded).factorize()[0][cells]
        self._written, self._cells = np.asarray(folded, object), cells
        codes, distinct = folded.str.replace(_IGNORED, "", regex=True).factorize(sort=True)
        self.codes: Positions = codes[cells]
        self.distinct: NDArray[np.object_] = np.asarray(distinct, object)
        self.backward = pd.Index([text[::-1] for text in self.distinct]).argsort().argsort()[self.codes]

    def alike(self, pairs: Positions, similarity: float) -> Mask:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import cpdist

        codes = self.codes[pairs]
        alike: Mask = codes[0] == codes[1]
        first, second = self.distinct[codes[:, ~alike]]
        scores = cpdist(first, second, scorer=OSA.normalized_similarity, dtype=np.float64)
        similar = np.flatnonzero(~alike)[scores.ravel() >= similarity - 1e-9]
        alike[similar] = [
            not says_otherwise(*pair) for pair in self._written[self._cells[pairs[:, similar]].T]
        ]
        return alike
