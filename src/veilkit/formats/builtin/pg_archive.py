"""pg_dump's custom, tar and directory archives. A directory is read by way of its toc.dat."""

import re
from contextlib import suppress
from pathlib import Path

from veilkit.formats.declaration import Format

PG_CONTENTS = "toc.dat"
PG_DATA_FILE = re.compile(r"(?:(?:blob_)?\d+\.dat|blobs(?:_\d+)?\.toc)(?:\.gz|\.zst|\.lz4)?")


def is_pg_data_file(path: Path) -> bool:
    """True for a file that is read by way of the toc.dat beside it, and not on its own."""
    if PG_DATA_FILE.fullmatch(path.name):
        with suppress(OSError), path.with_name(PG_CONTENTS).open("rb") as contents:
            return contents.read(5) == b"PGDMP"
    return False


def _is_archive(head: bytes, suffix: str) -> bool:
    return head.startswith(b"PGDMP") or (head.startswith(b"toc.dat\0") and head[512:517] == b"PGDMP")


FORMAT = Format(
    "pg_dump",
    "veilkit.formats.pg_archive",
    signature=_is_archive,
    has_keys=True,
    may_be_named=(".sql", ".tar"),
    has_fixed_names=True,
)
