"""Mask the names of the files and folders that a run writes."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from urllib.parse import quote, unquote

from veilkit.core.errors import OutputError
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


def move_outputs(moves: Mapping[Path, Path], folder: Path) -> None:
    """Give files in `folder` their new paths, and remove the folders that this empties."""
    # A file's new name may be the old name of another, so all of them step aside first.
    aside = {
        old: folder / f".veilkit-{os.urandom(6).hex()}.partial" for old, new in moves.items() if old != new
    }
    try:
        written = [old for old in aside if old.exists()]
        for old in written:
            old.replace(aside[old])
        for old in aside:
            with suppress(OSError):  # it stops at the first folder that is not empty
                for parent in old.relative_to(folder).parents[:-1]:
                    (folder / parent).rmdir()
        for old in written:
            moves[old].parent.mkdir(parents=True, exist_ok=True)
            aside[old].replace(moves[old])
    except OSError as error:
        raise OutputError(f"cannot be written: {error.strerror}", str(folder)) from None
