"""Mask the names of the files and folders that a run writes."""

from collections.abc import Sequence
from pathlib import PurePath
from urllib.parse import quote, unquote

from veilkit.formats.archives.members import Names
from veilkit.formats.table import Batch, Column, Kind
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.passes import masking_editor

_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"


def masked_names(paths: Sequence[PurePath], look: SecondLook) -> list[PurePath]:
    """Paths that differed still do. A folder such as `phone=13800138000` is a cell of a partitioned table."""
    editor = masking_editor(look)
    folders = dict.fromkeys(folder for path in paths for folder in path.parts[:-1])
    by_column: dict[str, dict[str, str]] = {}
    for folder in folders:
        column, _, value = folder.partition("=")
        if column.isidentifier() and value and value != _NO_VALUE:
            by_column.setdefault(column, {})[folder] = unquote(value)
    partitions = {}
    for name, values in by_column.items():
        cells = list(values.values())
        edits = editor.edit(Batch([Column("", name, Kind.TEXT, unique=True)], [cells], lambda *_: 1))
        for folder, old, new in zip(values, cells, edits.get(0, cells), strict=True):
            partitions[folder] = folder if new == old else f"{name}={quote(new or _NO_VALUE, safe='@+')}"
    names = Names(editor)
    return [PurePath(*(partitions.get(part) or names.mask(part) for part in path.parts)) for path in paths]
