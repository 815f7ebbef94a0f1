"""Draft a policy from a file: each column, what it holds, why we think so, and what will become of it."""

import json
import re
from collections.abc import Iterator

from veilkit.core.errors import InputError
from veilkit.detect.scanner import Scanner
from veilkit.formats.registry import PLAIN_TEXT, format_of
from veilkit.formats.streams import Source
from veilkit.formats.table import Kind
from veilkit.masking.column_rules import AUTO
from veilkit.masking.files import FileOptions
from veilkit.masking.policy import POLICY_VERSION, Policy
from veilkit.masking.tables.column_limits import TEXT_KINDS
from veilkit.masking.tables.passes import new_editor
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.state import Purpose
from veilkit.masking.tables.tally import BINARY, Tally

_PREAMBLE = f"""\
# A veilkit policy, drafted from the data. Read it through, then: veilkit mask DATA --policy THIS_FILE
# A column may be given:
#   {{type: PHONE, use: pseudonym}}  every cell is replaced, by this masker or another (hash, encrypt, ...)
#   auto                           each cell is searched, and only what is found is replaced
#   search                         the same, and always for names too
#   keep                           nothing is changed
#   drop                           the column is left out, or emptied
version: {POLICY_VERSION}
columns:"""
_PLAIN_KEY = re.compile(r"[^\W\d][\w.]*")
_WIDEST_ALIGNED = 70


def draft_policy(policy: Policy, scanner: Scanner, source: Source, options: FileOptions) -> str:
    format_ = format_of(source, options.input_format)
    if format_ is PLAIN_TEXT:
        raise InputError("is plain text, which has no columns; if it has, pass --input-format", source.name)
    editor = new_editor(policy, scanner, Purpose.SCAN, options.of_format)
    editor.edit_file(source, None, format_)
    tally, planner = editor.state.tally, editor.planner
    for plan in planner.plans.values():
        if not plan.verdict and plan.column.position:
            planner.sample([plan.column], {0: ()})  # an empty column may be filled by the next export
    planner.decide()
    found: dict[str, list[str]] = {}
    for hit in tally.hits():
        found.setdefault(hit.field, []).append(f"{hit.type} {hit.values:,}")

    # JSON has a plan for each kind of value at a path, and a dump one for each declaration.
    chosen: dict[str, ColumnPlan] = {}
    for plan in sorted(planner.plans.values(), key=lambda plan: plan.column.table):
        label = tally.label(plan.column).casefold()
        is_column = plan.column.kind is not Kind.NAMES and (plan.column.name or plan.column.position)
        if is_column and not plan.part_of and (label not in chosen or _rank(plan) > _rank(chosen[label])):
            chosen[label] = plan
    entries = list(
        _entries(list(chosen.values()), tally, found, one_table=format_.one_table or format_.name == "json")
    )
    width = max((len(entry) for entry, _ in entries if len(entry) <= _WIDEST_ALIGNED), default=0)
    return "\n".join([_PREAMBLE, *(f"  {entry:<{width}}  # {why}" for entry, why in entries), ""])


def _rank(plan: ColumnPlan) -> tuple[bool, bool]:
    return bool(plan.verdict and plan.verdict.type), bool(plan.verdict)


def _entries(
    plans: list[ColumnPlan], tally: Tally, found: dict[str, list[str]], one_table: bool
) -> Iterator[tuple[str, str]]:
    for plan in plans:
        column, verdict = plan.column, plan.verdict
        name = tally.label(column._replace(table="") if one_table else column)
        key = name if _PLAIN_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)
        # Another file of the same kind need not have every path that this one has.
        optional = ", optional: true" * (column.position is None)
        counts = ", ".join(found.get(tally.label(column), ()))
        if verdict and verdict.type:
            yield f"{key}: {{type: {verdict.type}, use: pseudonym{optional}}}", f"from {verdict.reason}"
            continue
        if counts.startswith(BINARY):
            why = "binary, so it is emptied"
        elif verdict and plan.sample_size:
            why = f"{verdict.reason}; found {counts or 'nothing'}"
        else:
            why = "no values" if column.kind in TEXT_KINDS else f"{column.kind}: nothing to search"
        yield f"{key}: {{use: {AUTO}{optional}}}" if optional else f"{key}: {AUTO}", why
