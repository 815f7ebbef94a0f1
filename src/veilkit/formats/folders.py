"""The files under a folder."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from veilkit.core.errors import InputError
from veilkit.formats.builtin.pg_archive import is_pg_data_file
from veilkit.formats.checksum_files import is_checksum_file
from veilkit.formats.table import MAX_DEPTH

_VERSION_CONTROL = {".git", ".hg", ".svn"}


def files_under(folder: Path, leave_out: Collection[Path] = (), skip: Path | None = None) -> Iterator[Path]:
    """In name order, less `leave_out` (as spelled) and the folder `skip` (however it is reached).

    Links are followed, but each folder is entered once. Devices, sockets and pipes hold no data, and
    nor do the checksum files of Hadoop. Of a folder that pg_dump wrote, toc.dat stands for all the files.
    """
    entered = {skip.resolve()} if skip else set()

    def walk(here: Path, depth: int) -> Iterator[Path]:
        if (real := here.resolve()) in entered:
            return
        entered.add(real)
        if depth > MAX_DEPTH:
            raise InputError(f"has folders nested more than {MAX_DEPTH} deep", str(folder))
        try:
            # A folder is found under its own name before any link to it.
            entries = sorted(os.scandir(here), key=lambda entry: (entry.is_symlink(), entry.name))
        except OSError as error:
            raise InputError(f"cannot be listed: {error.strerror}", str(here)) from None
        for entry in entries:
            if entry.name in _VERSION_CONTROL or (path := here / entry.name) in leave_out:
                continue
            if entry.is_dir():
                yield from walk(path, depth + 1)
            elif entry.is_file() and not is_checksum_file(path) and not is_pg_data_file(path):
                yield path

    return walk(folder, 0)


def repository_top(start: Path) -> Path | None:
    start = start.resolve()
    return next((folder for folder in (start, *start.parents) if (folder / ".git").exists()), None)
