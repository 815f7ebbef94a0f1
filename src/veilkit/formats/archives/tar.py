"""Tar archives, read and written as a stream. Each member is edited in its own format."""

import gzip
import io
import tarfile
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath
from typing import BinaryIO, cast

from veilkit.core.errors import InputError
from veilkit.formats.archives.limits import unpacking
from veilkit.formats.archives.members import Names, edit_member
from veilkit.formats.checksum_files import is_named_as_checksum
from veilkit.formats.stray_bytes import STRAY_BYTE
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options

MAX_HEADER_BYTES = 1 << 24

_DAMAGED = "is not a whole tar archive: it is cut short or damaged"


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    try:
        _rewrite(source, sink, editor, options)
    except BaseException as error:
        if sink:
            # tar accepts an archive that stops between two members, so a bad header marks the failure.
            with suppress(OSError):
                sink.write(b"!" * tarfile.RECORDSIZE)
        if isinstance(error, tarfile.TarError):
            raise InputError(_DAMAGED, source.name) from None
        raise


class _StrictInfo(tarfile.TarInfo):
    """tarfile takes a missing or damaged header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_StrictInfo":
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError from None
        except RecursionError:  # one long name after another, and no member
            raise tarfile.ReadError from None

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        """Overridden because tarfile would read a long name or an extended header of any size."""
        if not self.isreg() and self.size > MAX_HEADER_BYTES:
            raise InputError(f"has a header of more than {MAX_HEADER_BYTES >> 20} MiB")
        return super()._proc_member(archive)  # type: ignore[misc,no-any-return]


def _rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    with ExitStack() as stack:
        allowance = stack.enter_context(unpacking(source))
        encoding = options.encoding or "utf-8"
        archive = stack.enter_context(
            tarfile.open(fileobj=source.stream, mode="r|", tarinfo=_StrictInfo, encoding=encoding)
        )
        written = (
            stack.enter_context(tarfile.open(fileobj=sink, mode="w|", encoding=encoding)) if sink else None
        )
        names = Names(editor)
        for member in archive:
            allowance.spend(member.size, 1)
            if STRAY_BYTE.search(member.name) and not options.encoding:
                raise InputError("has a file name that is not UTF-8; pass its --encoding", source.name)
            if is_named_as_checksum(PurePosixPath(member.name)):
                continue
            # The owner's name and the extended attributes are left out.
            new = tarfile.TarInfo(names.mask(member.name))
            new.mode, new.mtime, new.uid, new.gid = member.mode, member.mtime, member.uid, member.gid
            # A header gives its member's size, so the member waits here, packed, until that is known.
            held = io.BytesIO()
            if member.isreg():
                with gzip.GzipFile(fileobj=held, mode="wb", compresslevel=1) as target:
                    stream = cast(BinaryIO, archive.extractfile(member))
                    sunk = cast(BinaryIO, target) if written else None
                    edit_member(stream, f"{source.name}/{member.name}", sunk, editor, allowance)
                    new.size = target.tell()
                held.seek(0)
            else:
                new.type, new.linkname = member.type, names.mask(member.linkname)
            if written:
                written.addfile(new, gzip.GzipFile(fileobj=held))
        # Reading to the end checks the compression's checksum.
        while rest := source.stream.read(1 << 20):
            allowance.spend(len(rest))
