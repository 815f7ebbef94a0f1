"""Which output each input file goes to."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from veilkit.core.errors import InputError, OutputError, VeilkitError
from veilkit.formats.folders import files_under
from veilkit.formats.streams import STDIO, PathLike

Route = tuple[PathLike, PathLike]


def routes(paths: Sequence[str], output: str | None, in_place: bool) -> list[Route]:
    """Pair each input file with its output. A folder's tree is mirrored."""
    if not in_place and _is_one_file(paths, output):
        return [(paths[0], output or STDIO)]
    if STDIO in paths:
        raise VeilkitError(
            "standard input goes to one file or to standard output, and cannot be mixed with files"
        )
    if not in_place and output in (None, STDIO):
        if len(paths) == 2 and not Path(paths[1]).exists():
            raise InputError("is not there to be read; if it is the output, put -o before it", paths[1])
        what = "a folder needs another" if len(paths) == 1 else "several files need a folder"
        raise VeilkitError(f"{what} to go to: pass -o FOLDER, or --in-place")
    folder = None if in_place else Path(output or "")
    if folder and not _is_folder(output) and folder.suffix and folder.suffix in _suffixes(paths):
        cause = (
            "is named like a file, but each input gets its own, in a folder; to mean a folder, end it in /"
        )
        raise OutputError(cause, output)
    sources: dict[Path, Path] = {}
    for path in map(Path, paths):
        if folder and path.resolve() == folder.resolve():
            raise OutputError("is also the input; name another output, or pass --in-place", str(folder))
        top = path if path.is_dir() and len(paths) == 1 else path.parent
        for file in files_under(path, skip=folder) if path.is_dir() else [path]:
            target = folder / file.relative_to(top) if folder else file.resolve()
            if sources.setdefault(target, file).resolve() != file.resolve():
                raise OutputError(f"would be written from both {sources[target]} and {file}", str(target))
    inputs = {file.resolve() for file in sources.values()}
    for target in sources if folder else ():
        if target.resolve() in inputs or ".." in target.parts[len(Path(output or "").parts) :]:
            raise OutputError("would overwrite an input, or lie outside the output folder", str(target))
    if not sources:
        raise InputError("holds no files", paths[0])
    return [(file, target) for target, file in sources.items()]


def output_folder(paths: Sequence[str], output: str | None) -> Path | None:
    """The folder that `output` names, or None if it is one file or there is none."""
    return None if output is None or _is_one_file(paths, output) else Path(output)


def _is_one_file(paths: Sequence[str], output: str | None) -> bool:
    return len(paths) == 1 and not Path(paths[0]).is_dir() and not _is_folder(output)


def _suffixes(paths: Sequence[str]) -> Iterator[str]:
    for path in map(Path, paths):
        yield from (file.suffix for file in (files_under(path) if path.is_dir() else [path]))


def _is_folder(output: str | None) -> bool:
    return output is not None and (output.endswith("/") or Path(output).is_dir())
