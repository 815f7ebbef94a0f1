"""Run the table editor over a file, and over the files inside it, or over data in memory."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, BinaryIO

from veilkit.core.errors import InputError, OutputError
from veilkit.core.hit import Hit, count_by_type
from veilkit.detect.scanner import Scanner
from veilkit.formats.decoding import TextReader
from veilkit.formats.memory import rewrite_data
from veilkit.formats.registry import ONE_TABLE, TEXT, find_format, format_name, is_opaque
from veilkit.formats.streams import PathLike, Source, open_source
from veilkit.formats.table import Options
from veilkit.masking.plain_text import mask_text, scan_text
from veilkit.masking.policy import Policy
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.parallel_parts import spread
from veilkit.masking.tables.plans import Schema


class FilePass:
    """One reading of a structured file. `report` is told of what plain text inside it holds."""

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
        self.editor = TableEditor(policy, scanner, report is None, self._edit_member, schema, may_restart)
        self._options = options._replace(spread=partial(spread, self.editor, jobs))
        self._report, self._jobs = report, jobs
        self._text_counts: Counter[str] = Counter()

    def run(self, source: Source, sink: BinaryIO | None, name: str, check_rules: bool) -> None:
        editor = self.editor
        editor.checks_rules_early = check_rules and name in ONE_TABLE
        self._edit(source, sink, name)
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

    def _edit_member(self, source: Source, sink: BinaryIO | None) -> None:
        if not is_opaque(source):
            self._edit(source, sink, format_name(source))
        elif self.editor.keeps_embedded(source.name) and sink:
            shutil.copyfileobj(source.stream, sink)

    def _edit(self, source: Source, sink: BinaryIO | None, name: str) -> None:
        editor = self.editor
        outer_path, editor.path = editor.path, source.name
        try:
            if format_ := find_format(name):
                format_.rewrite(source, sink, editor, self._options)
            elif self._report:
                for hit in scan_text(TextReader(source, self._options.encoding), editor.scanner, self._jobs):
                    self._report(hit)
            else:
                assert sink
                reader = TextReader(source, self._options.encoding)
                self._text_counts += mask_text(reader, sink, editor.scanner, editor.shop.splicer, self._jobs)
        except (InputError, OutputError) as error:
            raise error if error.source else type(error)(error.cause, source.name, error.line) from None
        finally:
            editor.path = outer_path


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
            if (name := format_name(source, asked)) != TEXT:
                reading.run(source, None, name, check_rules=False)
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
