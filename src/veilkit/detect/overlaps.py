"""The one place where findings that overlap become one."""

from veilkit.core.finding import Finding
from veilkit.entities import entity


def merge_overlaps(findings: list[Finding]) -> list[Finding]:
    """Sorted, disjoint findings that cover every character that was covered, so no fragment is left.

    A union is named after a secret in it, since other types may be partly shown; failing that,
    after its longest member, and then its surest.
    """
    if len(findings) < 2:
        return findings
    merged: list[Finding] = []
    leader, start, end = findings[0], 0, -1
    for finding in sorted(findings):
        if finding.start >= end:
            leader, start, end = finding, finding.start, finding.end
            merged.append(finding)
            continue
        if _weight(finding) > _weight(leader):
            leader = finding
        end = max(end, finding.end)
        whole = leader.start == start and leader.end == end
        merged[-1] = leader if whole else leader._replace(start=start, end=end)
    return merged


def _weight(finding: Finding) -> tuple[bool, int, bool, float]:
    # To the tagger, a passport number is just a person's code. A rule knows which kind it is.
    is_specific = not (
        finding.rule.startswith("ner.") and finding.type in ("RECORD_ID", "ACCOUNT", "ADDRESS")
    )
    return entity(finding.type).is_secret, finding.end - finding.start, is_specific, finding.score
