"""What the transformers share: any kind of table in, the same kind out, and other columns untouched."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import get_config
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from veilkit.clean.columns import Columns, is_number_type, listed
from veilkit.core.errors import MethodError
from veilkit.formats.libraries import library_of
from veilkit.formats.tabular.converting import like, to_pandas, to_polars

Outputs = Mapping[Hashable, Sequence[Any]]
"""For each column that changes, the columns that take its place. Under `ADDED`, those that go last."""
ADDED = ("added",)


class TableEstimator(BaseEstimator):  # type: ignore[misc]
    columns: Columns = None

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from `X`. Nothing is learnt at any other time."""
        self._learn(self._start(X), y)
        return self

    def _start(self, X: Any) -> pd.DataFrame:
        frame = self._frame(X, reset=True)
        self.columns_ = self._default_columns(frame) if self.columns is None else listed(self.columns, frame)
        return frame

    def _default_columns(self, frame: pd.DataFrame) -> list[Hashable]:
        return [name for name, dtype in frame.dtypes.items() if is_number_type(dtype)]

    def _learn(self, frame: pd.DataFrame, y: Any) -> None:
        raise NotImplementedError

    def _frame(self, X: Any, reset: bool = False) -> pd.DataFrame:
        if not reset:
            check_is_fitted(self)
        if library_of(X) and len(getattr(X, "shape", "2D")) == 2:
            frame = to_pandas(X)
            if frame.columns.has_duplicates:
                raise MethodError(f"two columns are called {frame.columns[frame.columns.duplicated()][0]}")
            if reset and frame.empty:
                raise MethodError("there is nothing to learn from an empty table")
            validate_data(self, frame, reset=reset, skip_check_array=True)
        else:
            # NumPy would turn the numbers of a mixed list into text.
            rows = np.array(X, object) if isinstance(X, list) else X
            cells = validate_data(self, rows, reset=reset, dtype=None, ensure_all_finite=False)
            frame = pd.DataFrame(cells, copy=False).infer_objects()
        if reset:
            self._labels, self._from_array = frame.columns, not library_of(X)
        return frame if frame.columns.equals(self._labels) else frame.set_axis(self._labels, axis=1)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class TableTransformer(TransformerMixin, TableEstimator):  # type: ignore[misc]
    def transform(self, X: Any) -> Any:
        """The result is the kind of table that `X` is, and `X` is left as it was."""
        frame = self._frame(X)
        return self._assemble(X, frame, self._apply(frame))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        frame = self._start(X)
        return self._assemble(X, frame, self._learn_and_apply(frame, y))

    def get_feature_names_out(self, input_features: Any = None) -> NDArray[np.object_]:
        names = OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        return np.array(self._names_out(names), object)

    def _apply(self, frame: pd.DataFrame) -> Outputs:
        raise NotImplementedError

    def _learn_and_apply(self, frame: pd.DataFrame, y: Any) -> Outputs:
        self._learn(frame, y)
        return self._apply(frame)

    def _suffixes(self, column: Hashable) -> list[str]:
        """What is added to a chosen column's name, for each column that it becomes."""
        return [""]

    def _added(self) -> list[str]:
        return []

    def _names_out(self, names: Any) -> list[Any]:
        chosen = set(self.columns_)
        names = [
            f"{name}_{suffix}" if suffix else name
            for label, name in zip(self._labels.tolist(), names, strict=True)
            for suffix in (self._suffixes(label) if label in chosen else [""])
        ] + self._added()
        if len(set(names)) < len(names):
            raise MethodError(
                f"the result would have two columns called {Counter(names).most_common(1)[0][0]}"
            )
        return list(names)

    def _assemble(self, X: Any, frame: pd.DataFrame, outputs: Outputs) -> Any:
        parts = [
            part
            for name in frame.columns.tolist()
            for part in (outputs[name] if name in outputs else [frame[name]])
        ]
        parts += outputs.get(ADDED, [])
        if not library_of(X):
            arrays = [np.asarray(part) for part in parts]
            if arrays and all(array.dtype.kind in "biuf" for array in arrays):
                return np.array(arrays).T
        result = pd.DataFrame(dict(enumerate(parts)), frame.index, copy=False)
        names = (
            list(self.get_feature_names_out()) if self._from_array else self._names_out(self._labels.tolist())
        )
        result.columns = frame.columns if names == frame.columns.tolist() else pd.Index(names)
        # scikit-learn's own conversion, for set_output, would go through one array and lose the types.
        asked = getattr(self, "_sklearn_output_config", {}).get("transform", get_config()["transform_output"])
        if asked != "default":
            return to_polars(result, X) if asked == "polars" else result
        return like(result, X) if library_of(X) else result.to_numpy()
