"""Save a fitted reducer as plain arrays and JSON, so that loading one runs no code.

The file is a NumPy .npz archive. Its member `reducer` holds UTF-8 JSON: the format's version, and the
reducer's kind, parameters and `stored` attributes, in which {"array": name} stands for another member.
"""

import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from veilkit.core.errors import InputError, MethodError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike, open_source
from veilkit.reduce.attributes.genetic import GeneticSelection
from veilkit.reduce.attributes.mdpa import MDPA
from veilkit.reduce.attributes.merging import AttributeMerger
from veilkit.reduce.attributes.pruning import NeuralPruning
from veilkit.reduce.attributes.rough import RoughSet
from veilkit.reduce.attributes.som import SOM
from veilkit.reduce.attributes.stepwise import BackwardElimination, ForwardSelection
from veilkit.reduce.attributes.tree import TreeSelection
from veilkit.reduce.base import Reducer
from veilkit.reduce.dimensions.isomap import Isomap
from veilkit.reduce.dimensions.lle import LLE
from veilkit.reduce.dimensions.mds import MDS
from veilkit.reduce.dimensions.pca import PCA
from veilkit.reduce.matrices import Array
from veilkit.reduce.scaled import Scaled

VERSION = 1
KINDS: dict[str, type[Reducer]] = {
    "pca": PCA,
    "mds": MDS,
    "isomap": Isomap,
    "lle": LLE,
    "merge": AttributeMerger,
    "forward": ForwardSelection,
    "backward": BackwardElimination,
    "tree": TreeSelection,
    "genetic": GeneticSelection,
    "rough": RoughSet,
    "mdpa": MDPA,
    "neural": NeuralPruning,
    "som": SOM,
    "scaled": Scaled,
}
_NAMES = {kind: name for name, kind in KINDS.items()}
_MOST_BYTES = 8 << 30


def save(reducer: Reducer, path: PathLike) -> None:
    """Parameters that are objects of other libraries, such as `estimator`, are left out."""
    check_is_fitted(reducer)
    arrays: dict[str, Any] = {}
    header = json.dumps({"version": VERSION, **_packed_reducer(reducer, arrays)})
    with open_sink(path) as sink:
        np.savez_compressed(sink, reducer=np.frombuffer(header.encode(), np.uint8), **arrays)


def load(path: PathLike) -> Any:
    """The reducer can `transform` and name its columns. What else `fit` found out is not saved."""
    with open_source(path) as source:
        content = io.BytesIO(source.stream.read())
    try:
        with np.load(content, allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > _MOST_BYTES:
                raise InputError(f"would unpack to more than {_MOST_BYTES >> 30} GB", source.name)
            header = json.loads(arrays["reducer"].tobytes())
            if header["version"] > VERSION or header["kind"] not in KINDS:
                raise InputError("was saved by a later veilkit; upgrade to load it", source.name)
            return _unpacked(header, arrays)
    except (InputError, MemoryError):
        raise
    except Exception:  # zipfile, zlib, NumPy and json each have errors of their own
        raise InputError("is damaged, or is not a saved reducer", source.name) from None


def _packed_reducer(reducer: Any, arrays: dict[str, Array]) -> dict[str, Any]:
    if type(reducer) not in _NAMES:
        raise MethodError(f"{type(reducer).__name__} cannot be saved: only our reducers of columns can")
    parameters = {
        name: _packed(value, arrays)
        for name, value in reducer.get_params(deep=False).items()
        if name not in ("estimator", "cv", "scoring", "random_state") or isinstance(value, int | str)
    }
    names = [
        name for name in (*reducer.stored, "n_features_in_", "feature_names_in_") if hasattr(reducer, name)
    ]
    state = {name: _packed(getattr(reducer, name), arrays) for name in names}
    return {"kind": _NAMES[type(reducer)], "parameters": parameters, "state": state}


def _packed(value: Any, arrays: dict[str, Array]) -> Any:
    if hasattr(value, "get_params"):
        return _packed_reducer(value, arrays)
    if sparse.issparse(value):
        parts = value.data, value.indices, value.indptr
        return {"csr": [_packed(part, arrays) for part in parts], "shape": value.shape}
    if isinstance(value, np.ndarray):
        if value.dtype == object:
            return {"names": value.tolist()}
        name = f"array{len(arrays)}"
        arrays[name] = value
        return {"array": name}
    if isinstance(value, Mapping):
        return {"mapping": dict(value)}
    return value.item() if isinstance(value, np.generic) else value


def _unpacked(value: Any, arrays: Mapping[str, Array]) -> Any:
    match value:
        case {"kind": kind, "parameters": parameters, "state": state}:
            reducer = KINDS[kind](**{name: _unpacked(one, arrays) for name, one in parameters.items()})
            for name in (*reducer.stored, "n_features_in_") if state else ():
                setattr(reducer, name, _unpacked(state[name], arrays))
            if "feature_names_in_" in state:
                reducer.feature_names_in_ = _unpacked(state["feature_names_in_"], arrays)
            return reducer
        case {"csr": parts, "shape": shape}:
            matrix = sparse.csr_array(tuple(_unpacked(part, arrays) for part in parts), shape=tuple(shape))
            matrix.check_format()
            return matrix
        case {"array": name}:
            return arrays[name]
        case {"names": names}:
            return np.array(names, dtype=object)
        case {"mapping": mapping}:
            return mapping
    return value
