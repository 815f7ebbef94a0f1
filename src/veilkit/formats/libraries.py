"""Which library a table is from. It goes by the modules of its types, so that no library is imported."""


def library_of(data: object) -> str | None:
    libraries = _packages_of(data)
    return next((name for name in ("pandas", "polars", "pyarrow") if name in libraries), None)


def is_spark_frame(data: object) -> bool:
    return "pyspark" in _packages_of(data) and hasattr(type(data), "mapInArrow")


def _packages_of(data: object) -> set[str]:
    return {kind.__module__.partition(".")[0] for kind in type(data).__mro__}
