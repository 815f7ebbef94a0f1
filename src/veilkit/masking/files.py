"""Scan or mask one file, whatever its format."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from veilkit.core.errors import OutputError
from veilkit.core.hit import Hit
from veilkit.detect.scanner import Scanner
from veilkit.formats.compression import split_suffixes
from veilkit.formats.declaration import Format
from veilkit.formats.output.atomic import open_sink, together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.registry import PLAIN_TEXT, check_target, format_of
from veilkit.formats.streams import STDIO, PathLike, Progress, Source, open_source
from veilkit.formats.table import Options
from veilkit.maskers.keys import is_key_file
from veilkit.masking.plain_text import TextPass
from veilkit.masking.policy import Policy
from veilkit.masking.tables.state import Purpose


class FileOptions(NamedTuple):
    encoding: str | None = None
    input_format: str | None = None
    schema: PathLike | None = None
    jobs: int = 1
    progress: Progress | None = None
    checks_columns: bool = True
    """The file must have every column that the policy names."""

    @property
    def of_format(self) -> Options:
        return Options(self.encoding, self.schema)


class Masked(NamedTuple):
    counts: Counter[str]
    columns: Sequence[Hit] = ()
    """Of a table: one for each column and type."""


def mask_file(
    policy: Policy, scanner: Scanner, path: PathLike, target: PathLike, options: FileOptions, in_place: bool
) -> Masked:
    """A dump whose constraints follow its data is read again, should the first try break one of them."""
    schema = None
    while True:
        may_restart = schema is None and _is_plain_file(path) and _is_plain_file(target, missing=True)
        with (
            together() as drafts,
            _opened(policy, path, target, options, in_place) as (source, sink, format_),
        ):
            if format_ is PLAIN_TEXT:
                text_pass = TextPass(policy, scanner, None, options.jobs)
                return Masked(text_pass.run(source, sink, options.of_format))
            from veilkit.masking.tables.passes import new_editor

            editor = new_editor(policy, scanner, Purpose.MASK, options.of_format, options.jobs, schema)
            editor.checks_rules_early = options.checks_columns and format_.one_table
            editor.broken_constraints = [] if may_restart else None
            editor.edit_file(source, sink, format_)
            if options.checks_columns:
                editor.planner.check_rules()
            if not editor.broken_constraints:
                return Masked(editor.counts(), editor.state.tally.hits())
            drafts.discard()
        schema, options = editor.planner.schema_for_next_reading(), options._replace(progress=None)


def unmask_file(
    policy: Policy, path: PathLike, target: PathLike, options: FileOptions, in_place: bool
) -> int:
    """Returns how many values were brought back."""
    from veilkit.masking.tables.unmasking import UnmaskEditor

    editor = UnmaskEditor(policy, options.of_format)
    with _opened(policy, path, target, options, in_place) as (source, sink, format_):
        editor.edit_file(source, sink, format_)
    return editor.count


def scan_source(
    policy: Policy, scanner: Scanner, source: Source, options: FileOptions, report: Callable[[Hit], None]
) -> None:
    """Text is reported value by value, and a table once for each column and type."""
    format_ = format_of(source, options.input_format)
    if format_ is PLAIN_TEXT:
        TextPass(policy, scanner, report, options.jobs).run(source, None, options.of_format)
        return
    from veilkit.masking.tables.passes import new_editor

    editor = new_editor(policy, scanner, Purpose.SCAN, options.of_format, options.jobs, report=report)
    editor.edit_file(source, None, format_)
    for hit in editor.state.tally.hits():
        report(hit)


@contextmanager
def _opened(
    policy: Policy, path: PathLike, target: PathLike, options: FileOptions, in_place: bool
) -> Iterator[tuple[Source, BinaryIO, Format]]:
    overwrites = _same_file(path, target)
    if overwrites and (not in_place or target == STDIO):
        cause = "is also the input; name another output, or ask for this with --in-place (in_place=True)"
        raise OutputError(cause, os.fspath(target))
    if target != STDIO and Path(target).is_file():
        if is_key_file(Path(target)) or (policy.keys.file and _same_file(policy.keys.file, target)):
            cause = "is a key, which masked data may depend on; keep it apart from the data, and out of git"
            raise OutputError(cause, os.fspath(target))
        if not overwrites:
            refuse_overwriting(filter(None, [policy.path, *policy.digests, options.schema]), [target])
    # The input is closed before the output takes its name, as Windows cannot replace an open file.
    with ExitStack() as output, open_source(path, options.progress) as source:
        format_ = format_of(source, options.input_format)
        if not options.input_format and split_suffixes(os.fspath(target))[0] != source.suffix:
            check_target(format_, os.fspath(target))
        yield (
            source,
            output.enter_context(open_sink(target, source.compression if overwrites else None)),
            format_,
        )


def _is_plain_file(path: PathLike, missing: bool = False) -> bool:
    return path != STDIO and (Path(path).is_file() or (missing and not Path(path).exists()))


def _same_file(path: PathLike, target: PathLike) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if path == STDIO else Path(path).stat()
        written = os.fstat(sys.stdout.fileno()) if target == STDIO else Path(target).stat()
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, written)
