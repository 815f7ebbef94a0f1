"""Which format a source is in. A format's module is imported only when a source needs it."""

import re
from importlib import import_module
from typing import cast

from veilkit.core.errors import InputError, OutputError
from veilkit.core.plugins import load_plugin
from veilkit.formats.compression import split_suffixes
from veilkit.formats.decoding import WIDE_MARKS
from veilkit.formats.recognition import binary_format, text_format, unreadable_format
from veilkit.formats.streams import Source
from veilkit.formats.table import Format

TEXT = "text"

_MODULES = {
    "csv": "delimited",
    "tsv": "delimited",
    "json": "nested.json",
    "jsonl": "nested.json",
    "mail": "mail",
    "parquet": "parquet",
    "sql": "sql",
    "sqlite": "sqlite",
    "xlsx": "xlsx",
    "xml": "nested.xml",
    "zip": "archives.zip",
    "tar": "archives.tar",
}
FORMAT_NAMES = (TEXT, *_MODULES)
ONE_TABLE = ("csv", "tsv", "parquet")
_BINARY = ("parquet", "sqlite", "xlsx", "zip", "tar")

_SUFFIXES = {
    **{f".{name}": name for name in _MODULES},
    **dict.fromkeys((".eml", ".mbox"), "mail"),
    **dict.fromkeys((".tab", ".psv"), "csv"),
    **dict.fromkeys((".ndjson", ".geojson", ".har", ".ipynb"), "json"),
    **dict.fromkeys((".pgsql", ".mysql", ".ddl"), "sql"),
    ".xlsm": "xlsx",
}
_NEVER_WRITTEN = (".doc", ".docx", ".pdf", ".ppt", ".pptx", ".odt", ".ods", ".xlsb", ".7z", ".rar")
# These say nothing of what is inside.
_VAGUE_SUFFIX = re.compile(r"|\.(txt|dat|data|out|dump|dmp|bak|backup|export|tmp|xls|[-\d_]+)")
_BINARY_BYTES = re.compile(rb"[\x01-\x08]\0|\0[\x01-\x08]")
_ROTATED_LOG = re.compile(r"(?i)[._]log([.-][^/]*)?$")


def format_name(source: Source, asked: str | None = None) -> str:
    """The format that was asked for; else by signature, by suffix and then by what the text looks like."""
    if asked:
        return asked.lower()
    if unreadable := unreadable_format(source.head, source.suffix):
        raise InputError(f"is {unreadable}", source.name)
    if name := binary_format(source.head, source.suffix) or _SUFFIXES.get(source.suffix):
        return name
    if _VAGUE_SUFFIX.fullmatch(source.suffix) and not _ROTATED_LOG.search(source.name):
        return text_format(source.head) or TEXT
    return TEXT


def is_opaque(source: Source) -> bool:
    """True for an image, a program or the like: inside an archive, it is counted and not an error."""
    if unreadable_format(source.head, source.suffix):
        return True
    is_wide_text = source.head.startswith(WIDE_MARKS)
    return format_name(source) == TEXT and not is_wide_text and bool(_BINARY_BYTES.search(source.head))


def check_target(name: str, target: str) -> None:
    """Masking keeps a file's format, so an output whose name promises another is a mistake."""
    suffix = split_suffixes(target)[0]
    promised = suffix[1:] if suffix in _NEVER_WRITTEN else _SUFFIXES.get(suffix, name)
    is_other = _MODULES.get(promised) != _MODULES.get(name) and (name != TEXT or promised in _BINARY)
    if is_other or suffix in _NEVER_WRITTEN:
        raise OutputError(
            f"is named as {promised}, but the input is {name}, and masking keeps the format", target
        )


def find_format(name: str) -> Format | None:
    """The reader and writer of a format; None for plain text."""
    if name == TEXT:
        return None
    if name in _MODULES:
        return cast(Format, import_module(f"veilkit.formats.{_MODULES[name]}"))
    if plugin := load_plugin("formats", name):
        return cast(Format, plugin)
    raise InputError(
        f"--input-format {name} is not one of {', '.join(FORMAT_NAMES)}, nor an installed plugin"
    )
