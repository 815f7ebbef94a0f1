"""SQLite database files."""

from veilkit.formats.declaration import Format

FORMAT = Format(
    "sqlite",
    "veilkit.formats.sqlite",
    suffixes=(".sqlite",),
    signature=lambda head, _: head.startswith(b"SQLite format 3\0"),
    has_keys=True,
    has_fixed_names=True,
)
