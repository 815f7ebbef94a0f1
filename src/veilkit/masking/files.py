"""Scan or mask one file, whatever its format."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from veilkit.core.errors import InputError, OutputError
from veilkit.core.hit import Hit
from veilkit.core.wording import counted
from veilkit.detect.scanner import Scanner
from veilkit.formats.compression import split_suffixes
from veilkit.formats.declaration import Format
from veilkit.formats.live import is_pipe, open_live_source
from veilkit.formats.losses import Loss, counting_losses
from veilkit.formats.output.atomic import open_sink, together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.registry import PLAIN_TEXT, check_target, format_of
from veilkit.formats.streams import STDIO, PathLike, Progress, Source, open_source
from veilkit.formats.table import DIALECTS, Options, table_name
from veilkit.maskers.keys import is_key_file
from veilkit.masking.plain_text import TextMasking, TextScan
from veilkit.masking.policy import Policy
from veilkit.masking.second_look import SecondLook
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.tally import BINARY

if TYPE_CHECKING:
    from veilkit.masking.tables.editor import TableEditor
    from veilkit.masking.tables.schema import Schema

UNDECODABLE = "undecodable"
"""The rule of the hit that counts a scanned file's bytes that do not decode."""


class FileOptions(NamedTuple):
    encoding: str | None = None
    input_format: str | None = None
    schema: PathLike | None = None
    jobs: int = 1
    progress: Progress | None = None
    checks_columns: bool = True
    """The file must have every column that the policy names."""
    dialect: str | None = None
    lists_sensitive: bool = False
    """Find out which columns are sensitive, as an audit record needs to."""

    @property
    def of_format(self) -> Options:
        if self.dialect not in (None, *DIALECTS):
            raise InputError(f"the dialect must be one of {', '.join(DIALECTS)}")
        return Options(self.encoding, self.schema, dialect=self.dialect)

    def format_of(self, source: Source) -> Format:
        """Naming a dialect also says that a pipe holds SQL."""
        is_sql = (
            self.dialect and source.name == "<stdin>" and format_of(source, self.input_format) is PLAIN_TEXT
        )
        return format_of(source, self.input_format or ("sql" if is_sql else None))


class Masked(NamedTuple):
    counts: Counter[str]
    columns: Sequence[Hit] = ()
    """Of a table: one for each column and type."""
    losses: Sequence[tuple[Loss, int]] = ()
    output: PathLike = STDIO
    schema: "Schema | None" = None
    """Set if a dump declared a constraint after data that breaks it. The next reading starts with it."""
    sensitive: Mapping[str, str] | None = None


class FileJob(NamedTuple):
    source: PathLike
    target: PathLike
    in_place: bool = False
    schema: "Schema | None" = None
    open_pipe: Source | None = None
    """Set where the source is a pipe that was opened to learn its format."""
    replay: Callable[[], Source] | None = None
    """Set where that pipe was read to its end and kept. Each call gives it from its start."""

    @property
    def can_be_read_again(self) -> bool:
        return bool(self.replay) or (self.source != STDIO and Path(self.source).is_file())

    def open(self, options: FileOptions) -> AbstractContextManager[Source]:
        if source := self.replay() if self.replay else self.open_pipe:
            return nullcontext(source)
        if (self.target == STDIO or is_pipe(self.target)) and not options.dialect:
            return open_live_source(self.source, options.progress, options.input_format)
        return open_source(self.source, options.progress)


def mask_once(job: FileJob, options: FileOptions, look: SecondLook, sink: BinaryIO | None = None) -> Masked:
    """One reading of a file. With a `sink`, the output goes there and not to the job's target."""
    # A sink of the caller's stands for a pipe or for a trial, and nothing may be written beside it.
    target = None if sink or job.target == STDIO else job.target
    with (
        counting_losses(in_place=_same_file(job.source, job.target)) as losses,
        _opened(look.policy, job, options, sink) as (source, sink, format_),
    ):
        if format_ is PLAIN_TEXT:
            text = TextMasking(look, Splicer(look.policy), options.jobs)
            text.edit_file(source, sink, options.of_format)
            return Masked(text.counts, (), list(losses.items()))
        from veilkit.masking.tables.dropped_columns import remember_dropped
        from veilkit.masking.tables.fixed_names import refuse_copies_in
        from veilkit.masking.tables.passes import masking_editor

        remember_dropped(look, options.of_format, partial(_read_through, job, format_))
        editor = masking_editor(look, options.of_format._replace(target=target), options.jobs, job.schema)
        editor.checks_rules_early = options.checks_columns and format_.one_table
        editor.broken_constraints = [] if job.can_be_read_again and not job.schema else None
        editor.edit_file(source, sink, format_)
        if options.checks_columns:
            editor.planner.check_rules()
        if format_.has_fixed_names:
            refuse_copies_in(editor.names(without_table=table_name(source)), look, source.name)
        if losses.in_place and (binary := editor.counts()[BINARY]) and not look.policy.asks_to_empty_binary:
            raise InputError(
                f"has {counted(binary, 'binary value')} that masking would destroy in the only copy. "
                "Write to another file with -o, or set `binary: keep` or `binary: empty` in the policy",
                source.name,
            )
        schema = editor.planner.schema_for_next_reading() if editor.broken_constraints else None
        sensitive = editor.sensitive_columns() if options.lists_sensitive else None
        hits = editor.state.tally.hits()
        return Masked(editor.counts(), hits, list(losses.items()), schema=schema, sensitive=sensitive)


def unmask_file(
    policy: Policy, path: PathLike, target: PathLike, options: FileOptions, in_place: bool
) -> int:
    """Returns how many values were brought back."""
    from veilkit.masking.tables.unmasking import UnmaskEditor

    editor = UnmaskEditor(policy, options.of_format._replace(target=None if target == STDIO else target))
    with together(), _opened(policy, FileJob(path, target, in_place), options) as (source, sink, format_):
        editor.edit_file(source, sink, format_)
    return editor.count


def scan_source(
    policy: Policy, scanner: Scanner, source: Source, options: FileOptions, report: Callable[[Hit], None]
) -> Mapping[str, str] | None:
    """Text is reported value by value, and a table once for each column and type.

    Returns the sensitive columns, where the options ask for them.
    """
    sensitive = None
    format_ = options.format_of(source)
    with counting_losses() as losses:
        if format_ is PLAIN_TEXT:
            TextScan(policy, scanner, report, options.jobs).edit_file(source, None, options.of_format)
        else:
            from veilkit.masking.tables.passes import new_editor
            from veilkit.masking.tables.state import Purpose

            editor = new_editor(policy, scanner, Purpose.SCAN, options.of_format, options.jobs, report=report)
            try:
                editor.edit_file(source, None, format_)
            finally:  # what was found before an error must still stop a commit
                for hit in editor.state.tally.hits():
                    report(hit)
            sensitive = editor.sensitive_columns() if options.lists_sensitive else None
    if stray_bytes := losses[Loss.STRAY_BYTE]:
        report(Hit(source.name, 1, None, 1, None, BINARY, 1.0, UNDECODABLE, values=stray_bytes))
    return sensitive


def _read_through(job: FileJob, format_: Format, editor: "TableEditor") -> None:
    with counting_losses(), job.open(FileOptions()) as source:
        editor.edit_file(source, None, format_)


@contextmanager
def _opened(
    policy: Policy, job: FileJob, options: FileOptions, sink: BinaryIO | None = None
) -> Iterator[tuple[Source, BinaryIO, Format]]:
    target = job.target
    overwrites = _same_file(job.source, target)
    if overwrites and (not job.in_place or target == STDIO):
        cause = "is also the input; name another output, or ask for this with --in-place (in_place=True)"
        raise OutputError(cause, os.fspath(target))
    if target != STDIO and Path(target).is_file():
        if is_key_file(Path(target)) or (policy.keys.file and _same_file(policy.keys.file, target)):
            cause = "is a key, which masked data may depend on; keep it apart from the data, and out of git"
            raise OutputError(cause, os.fspath(target))
        if not overwrites:
            refuse_overwriting(filter(None, [policy.path, *policy.digests, options.schema]), [target])
    # The input is closed before the output takes its name, as Windows cannot replace an open file.
    with ExitStack() as output, job.open(options) as source:
        format_ = options.format_of(source)
        if not options.input_format and split_suffixes(os.fspath(target))[0] != source.suffix:
            check_target(format_, os.fspath(target))
        yield (
            source,
            sink or output.enter_context(open_sink(target, source.compression if overwrites else None)),
            format_,
        )


def _same_file(path: PathLike, target: PathLike) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if path == STDIO else Path(path).stat()
        written = os.fstat(sys.stdout.fileno()) if target == STDIO else Path(target).stat()
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, written)
