"""Draft a policy from a file: each column, what it holds, why we think so, and what will become of it."""

import json
import re
from collections.abc import Iterable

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
# As it stands, it masks this data as the defaults do. The least sure verdicts come first.
# A column may be given:
#   {{type: PHONE, use: auto}}       every cell is replaced, as a column found to be of this type would be
#   {{type: PHONE, use: pseudonym}}  every cell is replaced, by this masker or another (hash, encrypt, ...)
#   auto                           it is classified as usual; below, that means that each cell is searched
#   search                         each cell is searched, and always for names too
#   keep                           nothing is changed
#   drop                           the column is left out, or emptied
version: {POLICY_VERSION}
unlisted: auto  # with `error`, a column that has no entry below stops the run
columns:"""
_DOUBTFUL = 0.95
_PLAIN_KEY = re.compile(r"[^\W\d][\w.]*")
_WIDEST_ALIGNED = 70


def draft_policy(policy: Policy, scanner: Scanner, source: Source, options: FileOptions) -> str:
    format_ = format_of(source, options.input_format)
    if format_ is PLAIN_TEXT:
        raise InputError("is plain text, which has no columns; if it has, pass --input-format", source.name)
    editor = new_editor(policy, scanner, Purpose.SCAN, options.of_format)
    editor.edit_file(source, None, format_)
    tally, planner = editor.state.tally, editor.planner
    for plan in list(planner.plans.values()):
        if not plan.verdict and plan.column.position:
            planner.sample([plan.column], {0: ()})  # an empty column may be filled by the next export
    planner.decide()
    found: dict[str, list[str]] = {}
    for hit in tally.hits():
        found.setdefault(hit.field, []).append(f"{hit.type} {hit.values:,}")
    sensitive = editor.sensitive_columns()
    shared_out = {plan.part_of for plan in planner.plans.values()}

    entries = []
    for plans in sorted(_plans_by_column(planner.plans.values(), tally), key=_confidence):
        column = plans[0].column
        label = tally.label(column)
        name = (
            tally.label(column._replace(table="")) if format_.one_table or format_.name == "json" else label
        )
        key = name if _PLAIN_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)
        why = _why(plans, ", ".join(found.get(label, ())), sensitive.get(label), column in shared_out)
        entries.append((f"{key}: {_entry(plans)}", why))
    width = max((len(entry) for entry, _ in entries if len(entry) <= _WIDEST_ALIGNED), default=0)
    return "\n".join([_PREAMBLE, *(f"  {entry:<{width}}  # {why}" for entry, why in entries), ""])


def _plans_by_column(plans: Iterable[ColumnPlan], tally: Tally) -> list[list[ColumnPlan]]:
    """JSON has a plan for each kind of value at a path, and a dump one for each declaration.

    A column's most telling plan comes first.
    """
    by_label: dict[str, list[ColumnPlan]] = {}
    for plan in sorted(plans, key=lambda plan: plan.column.table):
        column = plan.column
        # An object gets no entry, since that would also stand for any key that is added to it later.
        has_cells = column.position or (column.name and (plan.verdict or column.kind is not Kind.UNTYPED))
        if has_cells and column.kind is not Kind.NAMES and not plan.part_of:
            by_label.setdefault(tally.label(column).casefold(), []).append(plan)
    return [
        sorted(own, key=lambda plan: (not plan.sample_size, not plan.type, not plan.verdict))
        for own in by_label.values()
    ]


def _confidence(plans: list[ColumnPlan]) -> float:
    """All the sure verdicts count as equal, so that they stay in the order of the data."""
    verdict = plans[0].verdict
    return min(verdict.confidence, _DOUBTFUL) if verdict else _DOUBTFUL


def _entry(plans: list[ColumnPlan]) -> str:
    # Where one kind of value at a path has a type and another has none, naming the type would mask more.
    types = {plan.type for plan in plans if plan.sample_size or (plan.column.flexible and not plan.verdict)}
    parts = [f"type: {plans[0].type}"] if plans[0].type and len(types) < 2 else []
    parts.append(f"use: {AUTO}")
    if plans[0].column.position is None:
        parts.append("optional: true")  # another file of the same kind need not have every path
    return f"{{{', '.join(parts)}}}" if len(parts) > 1 else AUTO


def _why(plans: list[ColumnPlan], counts: str, category: str | None, is_shared_out: bool) -> str:
    plan, verdict = plans[0], plans[0].verdict
    if verdict and verdict.type:
        why = verdict.reason
    elif counts.startswith(BINARY):
        why = "binary, so it is emptied"
    elif verdict and plan.sample_size:
        why = f"{verdict.reason}; found {counts or 'nothing'}"
    elif is_shared_out:
        why = f"judged for each table that the records name; found {counts or 'nothing'}"
    else:
        why = "no values" if plan.column.kind in TEXT_KINDS else f"{plan.column.kind}: nothing to search"
    if (confidence := _confidence(plans)) < _DOUBTFUL:
        why = f"{confidence:.0%} sure: {why}"
    return f"SENSITIVE ({category}), and not masked; {why}" if category and not plan.type else why
