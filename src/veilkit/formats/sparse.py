"""A sparse matrix with names for its rows and columns, in a file that `scipy.sparse.load_npz` also opens."""

import io
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from veilkit.core.errors import InputError
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import PathLike, open_source

VERSION = 1
MAX_UNNAMED_COLUMNS = 1 << 24


class NamedMatrix(NamedTuple):
    values: Any
    """A SciPy sparse matrix or array."""
    columns: Sequence[str]
    rows: Mapping[str, Sequence[str | int | float | None]]
    """What is known of each row, such as {"session": [1, 2], "entry": ["/", "/faq"]}. May be empty."""

    def __repr__(self) -> str:
        return f"NamedMatrix(shape={self.values.shape})"


def write_matrix(path: PathLike, matrix: NamedMatrix) -> None:
    values = sparse.csr_array(matrix.values)
    names = {
        "version": VERSION,
        "columns": list(matrix.columns),
        "rows": {name: list(cells) for name, cells in matrix.rows.items()},
    }
    with open_sink(path) as sink:
        np.savez_compressed(
            sink,
            format=b"csr",
            shape=values.shape,
            data=values.data,
            indices=values.indices,
            indptr=values.indptr,
            names=np.frombuffer(json.dumps(names).encode(), np.uint8),
        )


def read_matrix(path: PathLike) -> NamedMatrix:
    """Columns are numbered where the file came from `scipy.sparse.save_npz`, which keeps no names."""
    with open_source(path) as source:
        content = source.stream.read()
    try:
        values = sparse.csr_array(sparse.load_npz(io.BytesIO(content)))
        values.check_format()
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            names = json.loads(arrays["names"].tobytes()) if "names" in arrays else {}
        newer = names.get("version", VERSION) > VERSION
        if not names.get("columns") and values.shape[1] > MAX_UNNAMED_COLUMNS:
            raise InputError(f"has more than {MAX_UNNAMED_COLUMNS:,} columns", source.name)
        columns = names.get("columns") or [f"x{position}" for position in range(values.shape[1])]
        rows = names.get("rows", {})
        fits = len(columns) == values.shape[1] and all(
            len(cells) == values.shape[0] for cells in rows.values()
        )
    except (InputError, MemoryError):
        raise
    except Exception:  # zipfile, zlib, NumPy and SciPy each have errors of their own
        raise InputError("is damaged, or is not a sparse matrix in SciPy's .npz form", source.name) from None
    if newer:
        raise InputError("was written by a later veilkit; upgrade to read it", source.name)
    if not fits:
        raise InputError("has more or fewer names than rows and columns", source.name)
    return NamedMatrix(values, columns, rows)
