"""Mask many files: which goes where, and in how many processes."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from veilkit.core.errors import InputError, MissingExtraError, OutputError, VeilkitError
from veilkit.core.parallel import ordered_map
from veilkit.formats.folders import files_under
from veilkit.formats.streams import STDIO, PathLike, file_size
from veilkit.masking.files import FileOptions, Masked, mask_file
from veilkit.masking.veil import Veil

Route = tuple[PathLike, PathLike]


def routes(paths: Sequence[str], output: str | None, in_place: bool) -> list[Route]:
    """Pair each input file with its output. A folder's tree is mirrored."""
    if len(paths) == 1 and not Path(paths[0]).is_dir() and not in_place and not _is_folder(output):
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


def mask_files(
    veil: Veil, pairs: Sequence[Route], options: FileOptions, in_place: bool
) -> Iterator[Masked | VeilkitError]:
    """Each file's counts or error. One bad file does not hold up the others."""
    if len(pairs) > 1 and veil.policy.columns.rules:
        from veilkit.masking.tables.passes import check_columns

        check_columns(
            veil.policy, veil.scanner, (path for path, _ in pairs), options.of_format, options.input_format
        )
        options = options._replace(checks_columns=False)
    by_file = options.jobs > 1 and len(pairs) > 1
    work = partial(_mask_one, veil, options._replace(jobs=1, progress=None) if by_file else options, in_place)
    for (path, _), outcome in ordered_map(work, pairs, options.jobs if by_file else 1):
        if by_file and options.progress:
            options.progress(file_size(path))
        yield outcome


def _mask_one(veil: Veil, options: FileOptions, in_place: bool, route: Route) -> Masked | VeilkitError:
    source, target = route
    if isinstance(target, Path):
        target.parent.mkdir(parents=True, exist_ok=True)
    try:
        return mask_file(veil.policy, veil.masking_scanner, source, target, options, in_place)
    except (InputError, OutputError) as error:
        return error
    except MissingExtraError as error:
        return InputError(error.cause, str(source))


def _suffixes(paths: Sequence[str]) -> Iterator[str]:
    for path in map(Path, paths):
        yield from (file.suffix for file in (files_under(path) if path.is_dir() else [path]))


def _is_folder(output: str | None) -> bool:
    return output is not None and (output.endswith("/") or Path(output).is_dir())
