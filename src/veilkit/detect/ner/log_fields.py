"""Use a whole log as evidence: a word that stands in the same field on many lines is seldom a person.

Such a word is a host, a level or a component. The tagger reads one line at a time and takes it for a person
now and then, and a name that is found once is masked everywhere. A speaker in a chat also stands in the
same field on many lines, but the tagger sees a person there on most of them.
"""

import re
from collections import Counter

from veilkit.core.finding import Finding

_FEWEST_LINES = 8
_SAMPLED_LINES = 200
_FIELDS = 8
# A word stays a person if the tagger takes it for one on this share of the lines that have it in that field.
_AGREEING_SHARE = 0.25
_TIME = re.compile(r"\d\d:\d\d").search
_MARKS = ":,;[]()<>"
_FOLDERS = re.compile(r"/([a-z]{3,30})(?=/)").findall
_IN_A_QUERY = re.compile(r"\?[^\s?]{0,200}\Z").search
# In syslog, the host stands between the time and the program: "10:00:00 marvin sshd[412]:".
_SYSLOG_HOST = re.compile(r"\d\d:\d\d:\d\d\S{0,20} (\S+) (?:\S+\[\d+\]|kernel):").search


def without_fixed_fields(text: str, findings: list[Finding]) -> list[Finding]:
    """`findings`, less the people and user names that are fixed fields of a log."""
    if text.count("\n") + 1 < _FEWEST_LINES or not _TIME(text, 0, 2000):
        return findings
    lines = text.split("\n")
    step = len(lines) // _SAMPLED_LINES + 1
    sample = [line[:200] for line in lines[::step]]
    if sum(1 for line in sample if _TIME(line)) < len(sample) / 2:
        return findings
    lines_with = Counter(
        (number, word.strip(_MARKS)) for line in sample for number, word in enumerate(line.split()[:_FIELDS])
    )
    hosts = {found[1] for line in sample if (found := _SYSLOG_HOST(line))}
    fields = [_field(text, f) if f.type in ("PERSON", "ACCOUNT") else None for f in findings]
    fixed = {
        field
        for field, times_tagged in Counter(filter(None, fields)).items()
        if lines_with[field] >= _FEWEST_LINES / 2
        and (field[1] in hosts or times_tagged < _AGREEING_SHARE * lines_with[field] * step)
    }
    topics = _common_folders(sample) if "?" in text else set()
    return [
        finding
        for finding, field in zip(findings, fields, strict=True)
        if field not in fixed
        and not (field and field[1].lower() in topics and _is_searched_for(text, finding))
    ]


def _common_folders(lines: list[str]) -> set[str]:
    """A visitor who searches for what names a busy part of the site is not searching for a person."""
    lines_with = Counter(folder for line in lines for folder in set(_FOLDERS(line.lower())))
    return {folder for folder, count in lines_with.items() if count >= _FEWEST_LINES}


def _is_searched_for(text: str, finding: Finding) -> bool:
    return bool(_IN_A_QUERY(text, max(finding.start - 200, 0), finding.start))


def _field(text: str, finding: Finding) -> tuple[int, str]:
    """The number of the field in which a finding starts, and its text."""
    reach = max(finding.start - 200, 0)
    line_start = text.rfind("\n", reach, finding.start) + 1 or reach
    return len(text[line_start : finding.start + 1].split()) - 1, text[finding.start : finding.end]
