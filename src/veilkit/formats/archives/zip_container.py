"""Read and write the zip container, which archives and workbooks share."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from veilkit.core.errors import InputError
from veilkit.formats.archives.limits import Allowance, unpacking
from veilkit.formats.output.sealing import sealed_on_success
from veilkit.formats.streams import Source

_ENCRYPTED = 0x1
_ZIP64_FROM_BYTES = 1 << 29


@contextmanager
def open_zip(source: Source) -> Iterator[tuple[ZipFile, Allowance]]:
    """A zip lists its members at its end, so one that is not a plain file is read into memory."""
    data = b"" if source.path else source.stream.read()
    try:
        archive = ZipFile(source.path or io.BytesIO(data))
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        raise InputError(
            "is not a whole zip file or workbook: it is cut short or damaged", source.name
        ) from None
    with archive, unpacking(source, len(data)) as allowance:
        members = archive.infolist()
        allowance.spend(sum(member.file_size for member in members), len(members))
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise InputError("is encrypted; unpack it with its password first", source.name)
        yield archive, allowance


def open_member(archive: ZipFile, member: ZipInfo, name: str) -> BinaryIO:
    try:
        return cast(BinaryIO, archive.open(member))
    except (BadZipFile, NotImplementedError, ValueError, OSError):
        raise InputError("is damaged, or packed by a method that veilkit cannot read", name) from None


def create_zip(sink: BinaryIO) -> AbstractContextManager[ZipFile]:
    return sealed_on_success(sink, lambda stream: ZipFile(stream, "w"))


def create_member(archive: ZipFile, name: str, like: ZipInfo) -> BinaryIO:
    """With the old member's time and permissions, but not its extra fields, which hold owners and paths."""
    member = ZipInfo(name, like.date_time)
    member.create_system, member.external_attr = like.create_system, like.external_attr
    member.compress_type, member.comment = ZIP_DEFLATED, like.comment
    return cast(BinaryIO, archive.open(member, "w", force_zip64=like.file_size > _ZIP64_FROM_BYTES))
