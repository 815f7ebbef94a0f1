"""Run the table editor over a file, and over the files inside it, or over data in memory."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from veilkit.core.errors import InputError
from veilkit.core.hit import Hit, count_by_type
from veilkit.detect.scanner import Scanner
from veilkit.formats.declaration import Format
from veilkit.formats.decoding import TextReader
from veilkit.formats.memory import rewrite_data
from veilkit.formats.registry import PLAIN_TEXT, format_of, rewrite
from veilkit.formats.streams import PathLike, Source, open_source
from veilkit.formats.table import Options
from veilkit.masking.plain_text import mask_text, scan_text
from veilkit.masking.policy import Policy
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.parallel_parts import spread
from veilkit.masking.tables.plans import Schema


class FilePass:
    """One reading of a file. `report` is told of what its plain text holds."""

    def __init__(
        self,
        policy: Policy,
        scanner: Scanner,
        options: Options,
        report: Callable[[Hit], None] | None = None,
        schema: Schema | None = None,
        may_restart: bool = False,
        jobs: int = 1,
    ) -> None:
        self.editor = TableEditor(
            policy, scanner, report is None, self._edit, schema, may_restart, self._edit_stream
        )
        self._options = options._replace(spread=partial(spread, self.editor, jobs))
        self._report, self._jobs = report, jobs
        self._text_counts: Counter[str] = Counter()

    def run(self, source: Source, sink: BinaryIO | None, format_: Format, check_rules: bool) -> None:
        editor = self.editor
        editor.checks_rules_early = check_rules and format_.one_table
        self._edit(source, sink, format_)
        if check_rules:
            editor.planner.check_rules()

    def schema_for_restart(self) -> Schema | None:
        """Where a constraint came too late to be kept: what a second pass must know from its start."""
        if not self.editor.must_restart:
            return None
        self.editor.planner.decide_groups()
        return self.editor.planner.schema

    def counts(self) -> Counter[str]:
        return self._text_counts + count_by_type(self.editor.tally.hits())

    def _edit(self, source: Source, sink: BinaryIO | None, format_: Format | None = None) -> None:
        outer_path, self.editor.path = self.editor.path, source.name
        try:
            rewrite(source, sink, self.editor, self._options, format_)
        finally:
            self.editor.path = outer_path

    def _edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        editor = self.editor
        if self._report:
            for hit in scan_text(reader, editor.scanner, self._jobs):
                self._report(hit)
        else:
            assert sink
            self._text_counts += mask_text(reader, sink, editor.scanner, editor.shop.splicer, self._jobs)


def check_columns(
    policy: Policy, scanner: Scanner, paths: Iterable[PathLike], options: Options, asked: str | None
) -> None:
    """Read files until each column that the policy names has turned up in one of them."""
    wanted = {rule.pattern for rule in policy.columns.rules if not rule.optional}
    reading = FilePass(policy, scanner, options, lambda _: None)
    planner = reading.editor.planner
    for path in paths:
        if wanted <= planner.used_rules:
            return
        # A file that cannot be read is reported when its turn comes.
        with suppress(InputError), open_source(path) as source:
            if (format_ := format_of(source, asked)) is not PLAIN_TEXT:
                reading.run(source, None, format_, check_rules=False)
    planner.check_rules()


def mask_data(policy: Policy, scanner: Scanner, data: Any) -> Any:
    editor = TableEditor(policy, scanner, masks=True)
    masked = rewrite_data(data, editor)
    editor.planner.check_rules()
    return masked


def scan_data(policy: Policy, scanner: Scanner, data: Any) -> list[Hit]:
    editor = TableEditor(policy, scanner, masks=False)
    rewrite_data(data, editor)
    editor.planner.check_rules()
    return list(editor.tally.hits())
