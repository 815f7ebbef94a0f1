"""The hidden `.NAME.crc` that Hadoop and Spark write beside each file. A stale one stops their reading."""

from contextlib import suppress
from pathlib import Path, PurePath

_MARK = b"crc\0"


def is_named_as_checksum(path: PurePath) -> bool:
    return path.name.startswith(".") and path.name.endswith(".crc")


def is_checksum_file(path: Path) -> bool:
    with suppress(OSError):
        if is_named_as_checksum(path):
            with path.open("rb") as file:
                return file.read(len(_MARK)) == _MARK
    return False


def remove_checksum_of(path: Path) -> None:
    checksum = path.with_name(f".{path.name}.crc")
    if is_checksum_file(checksum):
        checksum.unlink(missing_ok=True)
