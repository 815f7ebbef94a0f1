"""Mark a folder in which only some of a run's files have been written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from veilkit.core.errors import OutputError
from veilkit.formats.streams import PathLike

MARKER = "VEILKIT-UNFINISHED.txt"
_NOTICE = """\
A veilkit run is writing this folder, or did not write all of it.
Files that are newer than this one were written. The others are missing, or as they were.
"""


@contextmanager
def marked_unfinished(
    paths: Sequence[str], output: str | None, targets: Sequence[PathLike]
) -> Iterator[list[OutputError]]:
    """`output` is the folder that is written; without one, the folders among `paths` change in place.

    The mark is there from the start, so that it outlives a kill. It stays if some target was written,
    and the run then raised or added to the list of failed writes that this yields.
    """
    failures: list[OutputError] = []
    if len(targets) < 2:
        yield failures
        return
    markers = [Path(folder, MARKER) for folder in ([output] if output else filter(_is_folder, paths))]
    earlier = [marker for marker in markers if marker.exists()]
    if earlier and not output:
        cause = (
            "is left from a run that did not finish, and a file must not be changed twice; "
            "name the files that are older than it, then delete it"
        )
        raise OutputError(cause, str(earlier[0]))
    before = list(map(_identity, targets))
    is_new_folder = output and not Path(output).exists()
    is_finished = False
    try:
        for marker in markers:
            _write(marker)
        yield failures
        is_finished = not failures
    finally:
        written = any(_identity(target) != old for target, old in zip(targets, before, strict=True))
        with suppress(OSError):
            for marker in markers:
                if is_finished or not (written or earlier):
                    marker.unlink()
                    if is_new_folder and not written:
                        marker.parent.rmdir()


def _write(marker: Path) -> None:
    try:
        marker.parent.mkdir(parents=True, exist_ok=True)
        marker.write_text(_NOTICE)
    except OSError as error:
        raise OutputError(f"cannot be written: {error.strerror}", str(marker.parent)) from None


def _is_folder(path: str) -> bool:
    return Path(path).is_dir()


def _identity(path: PathLike) -> int | None:
    """An output replaces the old file, so this changes when it is written."""
    try:
        return Path(path).stat().st_ino
    except OSError:
        return None
