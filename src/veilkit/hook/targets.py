"""The files that a scan is asked to read: on disk, in git's index or in commits."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, cast

from veilkit.core.errors import InputError
from veilkit.formats.folders import files_under, repository_top
from veilkit.formats.streams import STDIO, Progress, Source, as_source, open_source

if TYPE_CHECKING:
    from veilkit.hook.git import Blob

LFS_POINTER = b"version https://git-lfs.github.com/spec/"


class Target(NamedTuple):
    path: str
    """As the user would type it, from the current folder."""
    blob: "Blob | None" = None

    @contextmanager
    def source(self, progress: Progress | None = None) -> Iterator[Source]:
        if self.blob is None:
            with open_source(self.path, progress) as source:
                yield source
        else:
            with self.raw() as stream:
                yield as_source(stream, self.path, progress)

    @contextmanager
    def raw(self) -> Iterator[BinaryIO]:
        if self.blob:
            from veilkit.hook.git import lfs_object, open_blob

            with open_blob(self.blob) as stream:
                head = cast(io.BufferedReader, stream).peek()
                stored = lfs_object(head) if head.startswith(LFS_POINTER) else None
                with stored.open("rb") if stored else nullcontext(stream) as content:
                    yield content
        elif self.path == STDIO:
            yield sys.stdin.buffer
        else:
            try:
                file = Path(self.path).open("rb")  # noqa: SIM115
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror}", self.path) from None
            with file:
                yield file


def on_disk(paths: Sequence[str]) -> tuple[list[Target], int]:
    """The named files and those in the named folders, and how many of the latter .gitignore left out."""
    names: list[str] = []
    left_out = 0
    for path in paths:
        if path != STDIO and Path(path).is_dir():
            from veilkit.hook.git import ignored_under

            ignored = ignored_under(Path(path))
            left_out += len(ignored)
            names += map(str, files_under(Path(path), ignored))
        else:
            names.append(path)
    return [Target(name) for name in dict.fromkeys(names)], left_out


def in_git(revisions: str | None, within: Sequence[str]) -> list[Target]:
    """The files of a range of commits or, for None, of the index."""
    from veilkit.hook.git import committed_blobs, staged_blobs

    if revisions == "":
        raise InputError("--commits needs a range, such as origin/main..HEAD")
    blobs = staged_blobs() if revisions is None else committed_blobs(revisions)
    top = repository_top(Path()) or Path.cwd()
    wanted = [Path(path).resolve() for path in within] or [top]
    for name, path in zip(within, wanted, strict=False):
        if not path.exists() and not any((top / blob.path).is_relative_to(path) for blob in blobs):
            raise InputError("is neither on disk nor among the files asked for", name)
    return [
        Target(os.path.relpath(top / blob.path), blob)
        for blob in blobs
        if any(map((top / blob.path).is_relative_to, wanted))
    ]


def for_pre_commit(paths: Sequence[str]) -> list[Target]:
    """The files of the commits that are being pushed or, at any other stage, those that pre-commit names."""
    if not (remote := os.environ.get("PRE_COMMIT_REMOTE_NAME")):
        return [Target(path) for path in paths]
    from veilkit.hook.git import committed_blobs

    # For the first push of a whole history, pre-commit gives only the branch.
    old, new = os.environ.get("PRE_COMMIT_FROM_REF"), os.environ.get("PRE_COMMIT_TO_REF")
    revisions = f"{old}..{new}" if old and new else os.environ.get("PRE_COMMIT_LOCAL_BRANCH", "HEAD")
    return [Target(blob.path, blob) for blob in committed_blobs(revisions, remote)]
