"""Zip archives. Each member is edited in its own format."""

import io
import stat
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import PurePosixPath
from typing import BinaryIO
from zipfile import ZipInfo

from veilkit.core.errors import InputError
from veilkit.formats.archives.members import Names, edit_member
from veilkit.formats.archives.zip_container import create_member, create_zip, open_member, open_zip
from veilkit.formats.checksum_files import is_named_as_checksum
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import Source, as_source
from veilkit.formats.table import Editor, Options

_NAME_IS_UTF8 = 0x800
_LONGEST_LINK = 4096


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    with open_zip(source) as (archive, allowance), ExitStack() as stack:
        members = archive.infolist()
        if "[Content_Types].xml" in archive.namelist():
            cause = (
                "is an Office file; give it its own suffix, such as .xlsx or .docx, or pass --input-format"
            )
            raise InputError(cause, source.name)
        written = stack.enter_context(create_zip(sink)) if sink else None
        names = Names(editor)
        comment = _edit_comment(archive.comment, source, editor, options)
        for member, name in zip(members, _names(members, source, options), strict=True):
            if is_named_as_checksum(PurePosixPath(name)):
                continue
            member.comment = _edit_comment(member.comment, source, editor, options)
            shown, masked_name = f"{source.name}/{name}", names.mask(name)
            with open_member(archive, member, shown) as stream, ExitStack() as closing:
                target = (
                    closing.enter_context(create_member(written, masked_name, member)) if written else None
                )
                if stat.S_ISLNK(member.external_attr >> 16):
                    link = names.mask(_decode(stream.read(_LONGEST_LINK), source, options))
                    (target or io.BytesIO()).write(link.encode())
                else:
                    edit_member(stream, shown, target, editor, allowance)
        if written:
            written.comment = comment


def _names(members: Sequence[ZipInfo], source: Source, options: Options) -> list[str]:
    """Windows writes names in its local encoding and does not say which."""
    unmarked = [member for member in members if not member.flag_bits & _NAME_IS_UTF8]
    raw = "\n".join(member.filename.replace("\n", " ") for member in unmarked).encode("cp437", "replace")
    decoded = dict(zip(unmarked, _decode(raw, source, options).split("\n"), strict=False))
    return [decoded.get(member, member.filename) for member in members]


def _edit_comment(comment: bytes, source: Source, editor: Editor, options: Options) -> bytes:
    if not comment:
        return comment
    text = _decode(comment, source, options)
    (new,) = editor.edit_text([text], lambda _: 1)
    return comment if new == text else new.encode(errors="replace")


def _decode(raw: bytes, source: Source, options: Options) -> str:
    reader = TextReader(
        as_source(io.BytesIO(raw), f"{source.name} (the names of its files)"), options.encoding
    )
    return "".join(reader).encode(errors="replace").decode()
