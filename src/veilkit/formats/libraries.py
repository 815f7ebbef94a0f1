"""Which library a table is from. It goes by the modules of its types, so that no library is imported."""

from collections.abc import Iterator
from io import IOBase
from typing import Any

from veilkit.core.errors import VeilkitError
from veilkit.core.plugins import load_plugin


def library_of(data: object) -> str | None:
    libraries = _packages_of(data)
    return next((name for name in ("pandas", "polars", "pyarrow") if name in libraries), None)


def is_spark_frame(data: object) -> bool:
    return "pyspark" in _packages_of(data) and hasattr(type(data), "mapInArrow")


def is_row_stream(data: object) -> bool:
    """True for an iterator, and for a database's cursor or result. An open file is neither."""
    return (isinstance(data, Iterator) and not isinstance(data, IOBase)) or hasattr(type(data), "fetchmany")


def spark_adapter() -> Any:
    """The functions that run each feature on a Spark DataFrame.

    The adapter registers itself as a plugin, so that it depends on the features and they do not depend on it.
    """
    if adapter := load_plugin("frames", "pyspark"):
        return adapter
    raise VeilkitError("Spark support needs veilkit to be installed with pip, not only put on the path")


def _packages_of(data: object) -> set[str]:
    return {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
