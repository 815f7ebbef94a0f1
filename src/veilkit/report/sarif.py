"""A scan's result in SARIF 2.1.0, as GitHub code scanning takes it."""

from collections.abc import Callable, Sequence
from itertools import chain, islice, zip_longest
from typing import Any
from urllib.parse import quote

from veilkit.core.hit import Hit
from veilkit.core.version import VERSION
from veilkit.core.wording import counted
from veilkit.hook.gate import FileOutcome, Status

MAX_RESULTS = 25_000
"""GitHub refuses a run with more."""

_HELP = "Mask the file with `veilkit mask`, or allow the value if it is not personal."


def sarif_report(outcomes: Sequence[FileOutcome], name_of: Callable[[str], str]) -> dict[str, Any]:
    """`name_of` gives a path from the top of the repository."""
    uris = [quote(name_of(outcome.target.path), errors="surrogateescape") for outcome in outcomes]
    # The files give one result each in turn, so that one huge file cannot crowd the others out.
    by_file = ([(uri, hit) for hit in one.hits] for uri, one in zip(uris, outcomes, strict=True) if one.hits)
    hits = list(islice(filter(None, chain.from_iterable(zip_longest(*by_file))), MAX_RESULTS))
    notes = [
        _note(uri, outcome)
        for uri, outcome in zip(uris, outcomes, strict=True)
        if outcome.status in (Status.FAILED, Status.SKIPPED)
    ]
    driver = {
        "name": "veilkit",
        "version": VERSION,
        "rules": [_rule(type) for type in sorted({hit.type for _, hit in hits})],
    }
    invocation = {
        "executionSuccessful": not any(outcome.error for outcome in outcomes),
        "toolExecutionNotifications": notes,
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": [_result(uri, hit) for uri, hit in hits],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(type: str) -> dict[str, Any]:
    return {
        "id": type,
        "shortDescription": {"text": f"Personal data: {type}"},
        "fullDescription": {"text": f"A file holds a value of the type {type}."},
        "help": {"text": _HELP},
    }


def _result(uri: str, hit: Hit) -> dict[str, Any]:
    region = {
        "startLine": max(hit.line, 1),
        "startColumn": hit.column or 1,
        "endLine": max(hit.end_line, 1),
        "endColumn": hit.end_column or (hit.column or 1) + 1,
    }
    # Square brackets would make a link of a column's name.
    field = hit.field.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")
    where = "on" if hit.is_on_page else "in column"
    what = f"{counted(hit.values, 'value')} {where} {field}" if field else f"found by {hit.rule}"
    return {
        "ruleId": hit.type,
        "level": "error",
        "message": {"text": f"{hit.type}, {what}"},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
    }


def _note(uri: str, outcome: FileOutcome) -> dict[str, Any]:
    return {
        "level": "error" if outcome.error else "note",
        "message": {"text": outcome.error.cause if outcome.error else "skipped: no text that veilkit reads"},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}}}],
    }
