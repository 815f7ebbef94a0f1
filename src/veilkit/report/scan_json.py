"""A scan's result for a program."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from veilkit.hook.gate import FileOutcome, Status

REPORT_VERSION = 1


def json_report(verdicts: Sequence[FileOutcome]) -> dict[str, Any]:
    def paths(status: Status) -> list[str]:
        return [verdict.target.path for verdict in verdicts if verdict.status is status]

    return {
        "version": REPORT_VERSION,
        "files": len(verdicts),
        "counts": dict(sorted(sum((verdict.counts for verdict in verdicts), Counter[str]()).items())),
        "findings": [
            hit._asdict() | ({"commit": blob.commit} if (blob := verdict.target.blob) and blob.commit else {})
            for verdict in verdicts
            for hit in verdict.hits
        ],
        "errors": [
            {"path": verdict.target.path, "line": verdict.error.line, "message": verdict.error.cause}
            for verdict in verdicts
            if verdict.error
        ],
        "accepted": paths(Status.ACCEPTED),
        "skipped": paths(Status.SKIPPED),
        "skipped_binary_values": sum(verdict.unread_values for verdict in verdicts),
    }
