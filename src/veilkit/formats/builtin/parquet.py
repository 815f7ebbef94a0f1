"""Parquet."""

from veilkit.formats.declaration import Format

FORMAT = Format(
    "parquet",
    "veilkit.formats.parquet",
    suffixes=(".parquet",),
    signature=lambda head, _: head.startswith(b"PAR1\x15"),
    one_table=True,
    extra="parquet",
)
