"""A scan's result for a program."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from veilkit.hook.gate import FileOutcome, Status

REPORT_VERSION = 1


def json_report(outcomes: Sequence[FileOutcome]) -> dict[str, Any]:
    def paths(status: Status) -> list[str]:
        return [outcome.target.path for outcome in outcomes if outcome.status is status]

    return {
        "version": REPORT_VERSION,
        "files": len(outcomes),
        "counts": dict(sorted(sum((outcome.counts for outcome in outcomes), Counter[str]()).items())),
        "findings": [
            hit._asdict() | ({"commit": blob.commit} if (blob := outcome.target.blob) and blob.commit else {})
            for outcome in outcomes
            for hit in outcome.hits
        ],
        "errors": [
            {"path": outcome.target.path, "line": outcome.error.line, "message": outcome.error.cause}
            for outcome in outcomes
            if outcome.error
        ],
        "accepted": paths(Status.ACCEPTED),
        "skipped": paths(Status.SKIPPED),
        "skipped_binary_values": sum(outcome.unread_values for outcome in outcomes),
    }
