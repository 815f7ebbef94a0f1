"""Reduce a table that was read from a file, and lay out the result as a table again."""

import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from veilkit.clean.discretizing import Discretizer
from veilkit.core.errors import InputError
from veilkit.formats.tabular import Layout
from veilkit.reduce import (
    HSDPA,
    ClusterRepresentatives,
    LogLinearModel,
    RegressionModel,
    RoughSet,
    Scaled,
    WaveletCompression,
)
from veilkit.reduce.attributes.selector import Selector
from veilkit.reduce.matrices import dense
from veilkit.reduce.rows.sampling import Sampler, size_for_means
from veilkit.reduce.rows.summary import Summary, free_name
from veilkit.reduce.table.inputs import Attributes

_MOST_LEVELS = 10
"""A numeric column with more different values is a measurement, and is cut into intervals."""


class Reduction(NamedTuple):
    table: pd.DataFrame
    """What is written. Cells that come from the input are as they were typed."""
    inputs: Any = None
    """The attributes as the reducer saw them."""
    outputs: pd.DataFrame | None = None
    """The new or chosen attributes, or the reconstruction."""


def unwrapped(reducer: Any) -> Any:
    return getattr(reducer, "reducer_", reducer.reducer) if isinstance(reducer, Scaled) else reducer


def check_sparse(reducer: Any, data: Attributes, name: str) -> None:
    if data.matrix and (isinstance(reducer, Sampler) or not unwrapped(reducer).takes_sparse):
        advice = "reduce it by pca first"
        if isinstance(reducer, ClusterRepresentatives):
            advice = "to group its rows, pass --method mds --set metric=cosine -n 10 --clusters N"
        cause = f"is a sparse matrix, and {name} needs a table; {advice}"
        raise InputError(cause, data.table.name)


def fit(
    reducer: Any, data: Attributes, discretize: str | None, rebuild: bool, weights: bool, error: float | None
) -> Reduction:
    if isinstance(reducer, Sampler):
        return _sample(reducer, data, weights, error)
    if isinstance(reducer, Summary):
        return _summarise(reducer, data, rebuild, discretize)
    return _fit_columns(reducer, data, discretize)


def apply_columns(reducer: Any, data: Attributes) -> Reduction:
    """Columns are found by name, so their order and any others do not matter."""
    names = getattr(reducer, "feature_names_in_", None)
    if isinstance(reducer, Selector) and names is not None and not data.matrix:
        # Only the attributes that it keeps need to be there.
        kept = reducer.get_feature_names_out()
        if isinstance(reducer, RoughSet):
            return Reduction(_without(data, names, kept))
        return Reduction(_without(data, names, kept), *[data.named_numbers(kept)] * 2)
    inputs = data.numbers() if names is None else data.named_numbers(names)
    if inputs.shape[1] != reducer.n_features_in_:
        cause = f"has {inputs.shape[1]:,} attributes, and the reducer needs {reducer.n_features_in_:,}"
        raise InputError(cause, data.table.name)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X (does not have valid|has) feature names")
        return _laid_out(reducer, data, inputs, reducer.transform(inputs))


def layout_of(result: Reduction, data: Attributes) -> Layout:
    """That of the input. But once the columns change, a file that had no header needs one."""
    changed = not result.table.columns.equals(data.table.frame.columns)
    return data.table.layout._replace(has_header=data.table.layout.has_header or changed)


def _fit_columns(reducer: Any, data: Attributes, discretize: str | None) -> Reduction:
    target = data.target() if unwrapped(reducer).needs_target else None
    if isinstance(reducer, RoughSet):
        inputs = _categories(data, discretize or "entropy", target)
        return _chosen(reducer.fit(inputs, target), data, inputs)
    inputs = _numbers_for(unwrapped(reducer), data)
    outputs = reducer.fit_transform(inputs, target)
    if data.matrix:
        # A sparse matrix has no names for `fit` to note, and a saved reducer needs them.
        for fitted in reducer, unwrapped(reducer):
            fitted.feature_names_in_ = np.array(data.matrix.columns, dtype=object)
    return _laid_out(reducer, data, inputs, outputs)


def _summarise(model: Summary, data: Attributes, rebuild: bool, discretize: str | None) -> Reduction:
    """The model's own table or, with `rebuild`, the data as the model gives it back."""
    if isinstance(model, LogLinearModel):
        model.fit(_categories(data, discretize or "depth", None))
        return Reduction(_expected_counts(model) if rebuild else model.table())
    inputs = data.numbers()
    originals = data.target(numeric=True).to_frame() if isinstance(model, RegressionModel) else inputs
    model.fit(inputs, originals)
    rebuilt = model.reconstruct() if isinstance(model, WaveletCompression) else model.reconstruct(inputs)
    outputs = pd.DataFrame(rebuilt, inputs.index, originals.columns)
    numeric = {name: outputs[name] for name in outputs.columns if name in data.table.frame}
    table = data.table.frame.assign(**numeric) if rebuild else model.table()
    return Reduction(table, originals, outputs)


def _sample(sampler: Sampler, data: Attributes, weights: bool, error: float | None) -> Reduction:
    """With `error`, as many rows as put every mean within that share of itself, 19 times in 20."""
    frame = data.table.frame
    if error is not None:
        sampler.set_params(size=size_for_means(data.numbers().to_numpy(), error))
    rows = data.values() if isinstance(sampler, HSDPA) else frame
    sampler.fit(rows, data.target() if sampler.needs_target else None)
    table = frame.iloc[sampler.indices_]
    return Reduction(table.assign(**{free_name("weight", frame): sampler.weights_}) if weights else table)


def _numbers_for(reducer: Any, data: Attributes) -> Any:
    inputs = data.numbers()
    if getattr(reducer, "metric", None) == "precomputed" and inputs.shape[0] != inputs.shape[1]:
        cause = (
            f"has {inputs.shape[0]:,} rows and {inputs.shape[1]:,} attributes, and distances must be square"
        )
        raise InputError(cause, data.table.name)
    if inputs.shape[0] < 2:
        raise InputError("has only one row", data.table.name)
    return inputs


def _categories(data: Attributes, method: str, target: Any) -> pd.DataFrame:
    values = data.values()
    measured = [
        name
        for name in values.columns
        if values[name].dtype.kind == "f" and values[name].nunique() > _MOST_LEVELS
    ]
    if method == "none":
        measured = []
    if measured:
        data.notes.append(f"columns cut into intervals by {method} (see --discretize): {len(measured):,}")
        values[measured] = Discretizer(method, labels=True).fit_transform(values[measured], target)
    # Among categories, 3 should not read 3.0.
    return values.convert_dtypes(infer_objects=False, convert_string=False, convert_floating=False)


def _laid_out(reducer: Any, data: Attributes, inputs: Any, outputs: Any) -> Reduction:
    if isinstance(reducer, Selector) and not data.matrix:
        return _chosen(reducer, data, inputs)
    new = pd.DataFrame(dense(outputs), data.table.frame.index, reducer.get_feature_names_out())
    used = [] if sparse.issparse(inputs) else [data.source(name) for name in inputs]
    others = data.table.frame.drop(columns=[name for name in used if name not in (data.label, *data.keep)])
    table = others.join(new.rename(columns=lambda name: free_name(name, others)))
    return Reduction(table, inputs, new)


def _chosen(selector: Selector, data: Attributes, inputs: pd.DataFrame) -> Reduction:
    kept = inputs.columns[selector.support_]
    return Reduction(_without(data, inputs.columns, kept), inputs, inputs[kept])


def _without(data: Attributes, offered: Any, kept: Any) -> pd.DataFrame:
    """A column stays if any attribute that comes from it does."""
    dropped, needed = set(), {data.source(name) for name in kept}
    for name in offered:
        with suppress(InputError):
            dropped.add(data.source(name))
    return data.table.frame.drop(columns=list(dropped - needed))


def _expected_counts(model: LogLinearModel) -> pd.DataFrame:
    index = pd.MultiIndex.from_product(list(model.levels_.values()), names=list(model.levels_))
    cells = index.to_frame(index=False)
    return cells.assign(**{free_name("count", cells): model.reconstruct().ravel()})
