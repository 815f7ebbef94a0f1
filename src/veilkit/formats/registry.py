"""Find the format of a source, and pass the source through an editor in that format."""

import io
import re
import shutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from veilkit.core.errors import InputError, MissingExtraError, OutputError
from veilkit.core.messages import say
from veilkit.core.plugins import load_plugin
from veilkit.formats import builtin
from veilkit.formats.compression import split_suffixes
from veilkit.formats.declaration import Format
from veilkit.formats.encodings import WIDE_MARKS, byte_order_mark, has_binary_lines, is_binary
from veilkit.formats.single_tables import with_row_rules
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options
from veilkit.formats.unreadable import unreadable_format


def _declarations() -> Iterator[Format]:
    for file in sorted(Path(builtin.__file__).parent.glob("[!_]*.py")):
        yield import_module(f"{builtin.__name__}.{file.stem}").FORMAT


FORMATS = tuple(sorted(_declarations(), key=lambda format_: format_.order))
_BY_NAME = {name: format_ for format_ in FORMATS for name in (format_.name, *format_.aliases)}
_BY_SUFFIX = {suffix: format_ for format_ in FORMATS for suffix in format_.suffixes}
TEXT = "text"
PLAIN_TEXT = _BY_NAME[TEXT]

_UNREADABLE_SUFFIXES = (".doc", ".ppt", ".odt", ".ods", ".xlsb", ".7z", ".rar")
# These suffixes say nothing of what is inside.
_VAGUE_SUFFIX = re.compile(r"|\.(txt|dat|data|out|dump|dmp|bak|backup|export|tmp|xls|[-\d_]+)")
_BINARY_BYTES = re.compile(rb"[\x01-\x08]\0|\0[\x01-\x08]")
_ROTATED_LOG = re.compile(r"(?i)[._]log([.-][^/]*)?$")


def rewrite(
    source: Source, sink: BinaryIO | None, editor: Editor, options: Options, format_: Format | None = None
) -> None:
    """Pass a whole file through the editor. Without `format_`, it is a file inside another.

    Such a file may be an image, a program or the like, which the editor keeps or empties.
    """
    try:
        if format_:
            _dispatch(source, sink, editor, options, format_)
        elif _is_opaque(source):
            _keep_or_empty(source, sink, editor)
        elif (format_ := format_of(source)).is_document:
            _rewrite_document_inside(source, sink, editor, options, format_)
        else:
            _dispatch(source, sink, editor, options._replace(target=None), format_)
    except (InputError, OutputError) as error:
        raise error if error.source else type(error)(error.cause, source.name, error.line) from None


def _dispatch(
    source: Source, sink: BinaryIO | None, editor: Editor, options: Options, format_: Format
) -> None:
    if options.tables and options.tables.selects_rows and not format_.has_keys:
        editor, options = with_row_rules(editor, options.tables), options._replace(spread=map)
    format_.load()(source, sink, editor, options)


def _rewrite_document_inside(
    source: Source, sink: BinaryIO | None, editor: Editor, options: Options, format_: Format
) -> None:
    """One scanned or encrypted attachment does not stop a whole mailbox: it is treated as a picture is."""
    data, edited = source.stream.read(), io.BytesIO()
    try:
        format_.load()(source._replace(stream=io.BytesIO(data)), edited if sink else None, editor, options)
    except (InputError, MissingExtraError) as error:
        if isinstance(error, InputError) and not error.source:  # it is about a value, and not the file
            raise
        _keep_or_empty(source._replace(stream=io.BytesIO(data)), sink, editor)
    else:
        if sink:
            sink.write(edited.getbuffer())


def _keep_or_empty(source: Source, sink: BinaryIO | None, editor: Editor) -> None:
    if editor.keeps_embedded(source.name) and sink:
        shutil.copyfileobj(source.stream, sink)


def format_of(source: Source, asked: str | None = None) -> Format:
    """The format that was asked for; else by signature, by suffix and then by what the text looks like."""
    if asked:
        return format_named(asked)
    if unreadable := unreadable_format(source.head, source.suffix):
        raise InputError(f"is {unreadable}", source.name)
    if format_ := format_by_signature(source.head, source.suffix) or format_by_suffix(source.suffix):
        return format_
    if _VAGUE_SUFFIX.fullmatch(source.suffix) and not _ROTATED_LOG.search(source.name):
        return format_by_content(source.head)
    return PLAIN_TEXT


def format_named(name: str) -> Format:
    """A name that the user writes means a plugin first, except `text`, which the hook asks for too."""
    if format_ := (name.lower() != TEXT and _plugin(name.lower())) or _BY_NAME.get(name.lower()):
        return format_
    raise InputError(
        f"--input-format {name} is not one of {', '.join(sorted(_BY_NAME))}, nor an installed plugin"
    )


def format_by_signature(head: bytes, suffix: str) -> Format | None:
    return next((one for one in FORMATS if one.signature and one.signature(head, suffix)), None)


def format_by_suffix(suffix: str) -> Format | None:
    """A plugin claims a suffix with an entry point of that name. It is asked only about unknown ones."""
    return _BY_SUFFIX.get(suffix) or (None if _VAGUE_SUFFIX.fullmatch(suffix) else _plugin(suffix))


def format_by_content(head: bytes) -> Format:
    """The structure that a text starts with. Wherever there is doubt, it is plain text."""
    # Only the punctuation counts here, so a wrong guess at the encoding does no harm.
    mark, encoding = byte_order_mark(head)
    text = head[len(mark) :].decode(encoding or "utf-8", "replace").replace("\ufffd", "x")
    return next((one for one in FORMATS if one.looks_like and one.looks_like(text)), PLAIN_TEXT)


def check_target(format_: Format, target: str) -> None:
    """Masking keeps a file's format, so an output whose name promises another is a mistake."""
    suffix = split_suffixes(target)[0]
    promised = _BY_SUFFIX.get(suffix)
    if promised is None:
        is_mistake = suffix in _UNREADABLE_SUFFIXES
    else:
        # Any file may be named as text, and text as any format that is not binary.
        is_mistake = promised not in (format_, PLAIN_TEXT) and (
            format_ is not PLAIN_TEXT or bool(promised.signature)
        )
    if is_mistake and suffix not in format_.may_be_named:
        cause = f"is named as {suffix[1:]}, but the input is {format_.name}, and masking keeps the format"
        raise OutputError(cause, target)


@cache
def _plugin(name: str) -> Format | None:
    plugin = load_plugin("formats", name)
    if plugin and name in _BY_NAME:
        say(f"--input-format {name} means the installed plugin, not the built-in format of that name")
    return plugin and Format(name.lstrip("."), plugin.rewrite)


def _is_opaque(source: Source) -> bool:
    if unreadable_format(source.head, source.suffix):
        return True
    head = source.head
    if head.startswith(WIDE_MARKS):
        return False
    # UTF-16 without a mark is not emptied, but left to the error that says how to read it.
    has_structures = _BINARY_BYTES.search(head) and is_binary(head.decode("latin-1"))
    return (
        bool(has_structures or (b"\0" not in head[:4] and has_binary_lines(head)))
        and format_of(source) is PLAIN_TEXT
    )
