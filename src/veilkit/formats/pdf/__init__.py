"""PDF. Values are taken out of the file, never only covered, and the rest of each page stays as it was."""

from veilkit.core.extras import require

require("pdf", needed_by="reading PDF")

import io
import logging
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import BinaryIO

import pikepdf

from veilkit.core.errors import InputError
from veilkit.formats.archives.limits import Allowance, unpacking
from veilkit.formats.pdf.objects import Objects
from veilkit.formats.pdf.pages import DAMAGE, Pages
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options

MAX_FILE_BYTES = 1 << 30
MAX_STREAM_BYTES = 1 << 28
MAX_REVISIONS = 50

_REVISION_END = re.compile(rb"startxref\s+[1-9]\d*\s+%%EOF")

# qpdf quotes the file in its warnings.
logging.getLogger("pikepdf").setLevel(logging.CRITICAL)


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    data = source.stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"is over {MAX_FILE_BYTES >> 30} GB, which is the limit for a PDF", source.name)
    with unpacking(source, len(data)) as allowance, _opened(data, source.name) as pdf:
        visited, refusal = _edit(pdf, source.name, editor, allowance, sink is not None, lambda _: False)
        if sink:
            # Only the objects in use are written, so the earlier revisions go.
            written = io.BytesIO()
            with warnings.catch_warnings(action="ignore"):  # about flaws that the file already had
                pdf.save(written, deterministic_id=True, fix_metadata_version=False)
            sink.write(written.getbuffer())
        elif "/Prev" in pdf.trailer:
            _search_earlier_revisions(data, visited, source.name, editor, allowance)
        if refusal:
            raise refusal


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[pikepdf.Pdf]:
    limits = pikepdf.settings.set_qpdf_limits(
        **dict.fromkeys(("flate_max_memory", "png_max_memory", "run_length_max_memory"), MAX_STREAM_BYTES)
    )
    try:
        with pikepdf.open(io.BytesIO(data)) as pdf:
            if pdf.is_encrypted:
                raise pikepdf.PasswordError
            if pdf.Root.get("/NeedsRendering") is True:
                raise InputError(
                    "is a dynamic XFA form, which veilkit cannot read; print it to PDF first", name
                )
            yield pdf
    except pikepdf.PasswordError:
        raise InputError(
            "is encrypted; save a copy without its password or restrictions first", name
        ) from None
    except DAMAGE:
        raise InputError("is not a whole PDF file: it is cut short or damaged", name) from None
    finally:
        pikepdf.settings.set_qpdf_limits(**limits)


def _edit(
    pdf: pikepdf.Pdf,
    name: str,
    editor: Editor,
    allowance: Allowance,
    is_written: bool,
    is_known: Callable[[pikepdf.Object], bool],
) -> tuple[set[tuple[int, int]], InputError | None]:
    """Returns the objects that it visited, and why a page could not be read, if one could not."""
    pages = Pages(pdf, name, editor, allowance, is_written)
    for number, page in enumerate(pdf.pages, 1):
        if not is_known(page.obj):
            pages.add_page(page, number)
    pages.edit()
    objects = Objects(pdf, name, editor, pages, allowance, is_written)
    objects.edit(is_known)
    pages.finish()
    return objects.visited, pages.refusal


def _search_earlier_revisions(
    data: bytes, visited: set[tuple[int, int]], name: str, editor: Editor, allowance: Allowance
) -> None:
    """A program may save changes by appending them, so that the file still holds what they replaced."""
    ends = [found.end() for found in _REVISION_END.finditer(data)]
    if len(ends) > MAX_REVISIONS:
        raise InputError(f"has over {MAX_REVISIONS} revisions, which is the limit; save it anew", name)
    for end, later_end in reversed(list(pairwise(ends))):
        if b"endobj" not in data[end:later_end]:
            continue
        try:
            with _opened(data[:end], name) as earlier, _opened(data[:later_end], name) as later:
                is_known = partial(_is_unchanged, later, visited)
                visited, _ = _edit(earlier, name, editor, allowance, False, is_known)
        except InputError:
            editor.keeps_embedded(name)


def _is_unchanged(later: pikepdf.Pdf, visited: set[tuple[int, int]], old: pikepdf.Object) -> bool:
    if old.objgen not in visited:
        return False
    return _fingerprint(old) == _fingerprint(later.get_object(old.objgen))


def _fingerprint(value: pikepdf.Object | None) -> list[bytes]:
    """Bytes that tell whether an object changed between revisions: its source, and its streams' data."""
    if not isinstance(value, pikepdf.Object):
        return []
    contents = value.get("/Contents") if isinstance(value, pikepdf.Dictionary) else value
    streams = list(contents) if isinstance(contents, pikepdf.Array) else [contents]
    data = [stream.read_raw_bytes() for stream in streams if isinstance(stream, pikepdf.Stream)]
    return [value.unparse(resolved=True), *data]
