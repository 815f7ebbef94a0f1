"""Ask git for staged files, the files of commits, and what it ignores."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from veilkit.core.errors import InputError
from veilkit.formats.folders import repository_top

_FILE_MODE = "100"
_RAW = ("--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative")


class Blob(NamedTuple):
    path: str
    """From the top of the repository."""
    id: str
    commit: str | None = None


def staged_blobs() -> list[Blob]:
    _git("rev-parse", "--git-dir")  # outside a repository, `git diff` would only print its usage
    return list(_blobs(_git("diff", "--cached", *_RAW)))


def committed_blobs(revisions: str, remote: str | None = None) -> list[Blob]:
    """Every version that the commits added, even one that a later commit took out again.

    Commits that `remote` is known to have are left out.
    """
    log = _git(
        "log",
        "--reverse",
        "--root",
        "-c",
        "--format=%h",
        "--no-show-signature",
        *_RAW,
        *(("--not", f"--remotes={remote}", "--not") if remote else ()),
        "--end-of-options",
        revisions,
        "--",
    )
    first: dict[tuple[str, str], Blob] = {}
    for blob in _blobs(log):
        first.setdefault(blob[:2], blob)
    return list(first.values())


def lfs_object(pointer: bytes) -> Path | None:
    """Where this clone keeps the content that a Git LFS pointer stands for, if it has it."""
    if not (match := re.search(rb"\noid sha256:([0-9a-f]{64})\b", pointer)):
        return None
    digest = match[1].decode()
    path = Path(_git("rev-parse", "--git-common-dir").strip(), "lfs/objects", digest[:2], digest[2:4], digest)
    return path if path.is_file() else None


@contextmanager
def open_blob(blob: Blob) -> Iterator[BinaryIO]:
    command = ["git", "cat-file", "blob", blob.id]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        stream = cast(BinaryIO, process.stdout)
        yield stream
        if not stream.read(1) and process.wait():
            raise InputError("git could not read it", blob.path)


def ignored_under(folder: Path) -> set[Path]:
    """Untracked files and folders that .gitignore names. If `folder` is itself ignored, there are none."""
    listing = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    try:
        if repository_top(folder):
            names = _git("-C", str(folder), *listing)
        elif (folder / ".gitignore").is_file():
            import tempfile

            with tempfile.TemporaryDirectory() as empty:
                _git("init", "--bare", "--quiet", "--template=", empty)
                names = _git("-C", str(folder), "--git-dir", empty, "--work-tree", ".", *listing)
        else:
            return set()
    except InputError:
        return set()  # it is safe to scan too much
    return {folder / name for name in names.split("\0") if name.strip("./")}


def _blobs(raw: str) -> Iterator[Blob]:
    commit = None
    fields = (field.lstrip("\n") for field in raw.split("\0"))
    for field in fields:
        if not field.startswith(":"):
            commit = field or commit
            continue
        # One colon, mode and id for each parent; then the result's mode and id.
        parents, parts, path = field.count(":"), field.lstrip(":").split(), next(fields)
        if parts[parents].startswith(_FILE_MODE):
            yield Blob(path, parts[2 * parents + 1], commit)


def _git(*arguments: str) -> str:
    try:
        result = subprocess.run(["git", *arguments], capture_output=True, check=False)
    except OSError:
        raise InputError("git is needed for this, and is not installed") from None
    if result.returncode:
        raise InputError("git: " + result.stderr.decode(errors="replace").strip().partition("\n")[0])
    return os.fsdecode(result.stdout)
