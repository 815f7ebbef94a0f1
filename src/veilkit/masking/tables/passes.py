"""Set up the editor for one reading of a file, or of data in memory."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from veilkit.core.errors import InputError
from veilkit.core.garbage import collecting_rarely
from veilkit.core.hit import Hit
from veilkit.detect.scanner import Scanner
from veilkit.formats.memory import rewrite_data
from veilkit.formats.registry import PLAIN_TEXT, format_of
from veilkit.formats.single_tables import with_row_rules
from veilkit.formats.streams import PathLike, open_source
from veilkit.formats.table import Options
from veilkit.masking.policy import Policy
from veilkit.masking.rows.plan import Tables
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.dropped_columns import remember_dropped
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.parallel_parts import ParallelParts
from veilkit.masking.tables.plan import Plan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.refitting import refit
from veilkit.masking.tables.schema import Schema
from veilkit.masking.tables.state import Purpose, State


def new_editor(
    policy: Policy,
    scanner: Scanner,
    purpose: Purpose,
    options: Options = Options(),  # noqa: B008 - it is immutable
    jobs: int = 1,
    report: Callable[[Hit], None] | None = None,
) -> TableEditor:
    """An editor that surveys or scans."""
    return _with_workers(
        TableEditor(Planner(policy, scanner), State.new(policy, scanner, purpose), options, jobs, report)
    )


def masking_editor(
    look: SecondLook,
    options: Options = Options(),  # noqa: B008 - it is immutable
    jobs: int = 1,
    schema: Schema | None = None,
    given: Plan | None = None,
) -> TableEditor:
    planner = Planner(look.policy, look.scanner, schema, given, look)
    policy = look.policy
    options = options._replace(tables=Tables(policy.tables, policy.keys), refit=partial(refit, policy.keys))
    return _with_workers(TableEditor(planner, State.masking(look), options, jobs))


def rewrite_selected(data: Any, editor: TableEditor) -> Any:
    """Data in memory, less the rows that the policy's `tables` leave out."""
    return rewrite_data(data, with_row_rules(editor, editor.options.tables))


def _with_workers(editor: TableEditor) -> TableEditor:
    if editor.jobs > 1:
        parts = ParallelParts(editor)
        editor.options, editor.after_file = editor.options._replace(spread=parts.map), parts.close
    return editor


def check_columns(
    policy: Policy, scanner: Scanner, paths: Iterable[PathLike], options: Options, asked: str | None
) -> None:
    """Read files until each column and table that the policy names has turned up in one of them."""
    wanted = {rule.pattern for rule in policy.columns.rules if not rule.optional}
    editor = new_editor(policy, scanner, Purpose.SURVEY, options)
    for path in paths:
        if wanted <= editor.planner.used_rules and not editor.planner.unmet_table_rules():
            return
        # A file that cannot be read is reported when its turn comes.
        with suppress(InputError), open_source(path) as source:
            if (format_ := format_of(source, asked)) is not PLAIN_TEXT:
                editor.edit_file(source, None, format_)
    editor.planner.check_rules()


@collecting_rarely()
def mask_data(policy: Policy, scanner: Scanner, data: Any, given: Plan | None = None) -> Any:
    """With a `given` plan, the data is one part of a table."""

    def mask(look: SecondLook) -> Any:
        remember_dropped(look, Options(), partial(rewrite_data, data))
        masked = rewrite_selected(data, editor := masking_editor(look, given=given))
        if given is None:
            editor.planner.check_rules()
        return masked

    return SecondLook.first(policy, scanner).until_no_copy_is_left(mask)


def scan_data(policy: Policy, scanner: Scanner, data: Any) -> list[Hit]:
    rewrite_data(data, editor := new_editor(policy, scanner, Purpose.SCAN))
    editor.planner.check_rules()
    return editor.state.tally.hits()
