"""Which findings are worth stopping a commit for."""

import re
from collections import defaultdict
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from veilkit.core.finding import Finding
from veilkit.core.hit import Hit, count_by_type
from veilkit.detect.examples import is_example
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.people import is_listed_name
from veilkit.entities import InSourceCode, types_where
from veilkit.hook.roles import Role

ALLOW_MARK = "veilkit:allow"
# This many different values of a type make a list of people. Tests and manuals make up a few of their own.
TABLE_ROWS, SAMPLE_TABLE_ROWS = 3, 10
RECORD_REACH = 160

_NUMBERS = types_where(lambda type: type.in_source_code is InSourceCode.PRIVATE)
_PERSONAL = _NUMBERS | types_where(lambda type: type.in_source_code is InSourceCode.OFTEN_PUBLISHED)
NEVER_BLOCKING_ALONE = types_where(lambda type: type.in_source_code is InSourceCode.HARMLESS) | {"PERSON"}
"""In anything but a data file."""
_UNMISTAKABLE_RULES = {"cn.id", "cn.id.grouped", "hk.id", "iban", "secret.vendor", "secret.private_key"}
_CREDIT_LINE = re.compile(
    r"(?i)author|maintain|copyright|\(c\)|©|contribut|written by|signed-off|thanks|translat|report|作者|维护"
)
_STAND_IN = re.compile(
    r"(?i)test|exampl|sample|dummy|fake|foo|bar\b|baz|spam|some|domain|\bmy|your|user|admin|local|\bhost|pass|secret"
    r"|change|xxx|abc|qwer|1234|4321|^555|(.)\1{5}|^.{1,2}@|@.{1,3}\.|@(?:e?mail|company|site|server|address)\."
)
_LABELLED_SECRETS = {"secret.password", "secret.token", "secret.sid"}
# Unquoted, it would be a variable, except in a shell's NAME=value.
_BEFORE_LITERAL = re.compile(r"""(?:["'`]|\b[A-Z][A-Z0-9_]+=)$""")
_GUESSED_NAMES = ("ner.", "recurrence", "field.mail_name", "name.in_path")
# A developer's own home folder, or a link to someone's public page, is no reason to stop a commit.
_INCIDENTAL_RULES = {"account.home", "account.link"}
_HAN = re.compile("[\u3400-\u9fff]")


class _Seen(NamedTuple):
    finding: Finding
    value: str
    before: str
    """The rest of its line, on either side."""
    after: str


class HookReview:
    """Outside data files a name counts only beside another detail, so only then is `names` asked."""

    def __init__(self, role: Role, samples: bool, names: Scanner, builtin_rules: Collection[str]) -> None:
        self._role, self._samples, self._names, self._builtin_rules = role, samples, names, builtin_rules

    def excuses(self, value: str, type: str) -> bool:
        return is_example(value, type)

    def sift(self, text: str, findings: list[Finding]) -> list[Finding]:
        findings = [
            f for f in findings if not (is_example(text[f.start : f.end], f.type) or _is_incidental(f))
        ]
        if self._role is not Role.DATA and any(finding.type in _PERSONAL for finding in findings):
            findings = merge_overlaps(findings + self._names.find([text])[0])
        if ALLOW_MARK in text:
            findings = _off_allowed_lines(text.replace("\r", "\n"), findings)
        if self._role is Role.DATA:
            return [] if all(_is_weak_guess(text, finding) for finding in findings) else findings
        seen = [_see(text, finding) for finding in findings]
        personal = [entry for entry in seen if entry.finding.type in _PERSONAL and self._could_be_real(entry)]
        blocking = [entry.finding for entry in seen if self._blocks_alone(entry)]
        if any(map(_is_announced, personal)) or self._has_record(personal) or self._has_table(personal):
            blocking += (entry.finding for entry in personal)
        return sorted(set(blocking))

    def _blocks_alone(self, entry: _Seen) -> bool:
        finding = entry.finding
        if finding.rule in _UNMISTAKABLE_RULES or finding.rule not in self._builtin_rules:
            return True
        if finding.type != "SECRET":
            return False
        if self._samples or (_STAND_IN.search(entry.value) and len(entry.value) < 24):
            return False
        if self._role is Role.SETTINGS:
            return len(entry.value) >= 6 and not entry.value.isalpha()
        literal = finding.rule not in _LABELLED_SECRETS or bool(_BEFORE_LITERAL.search(entry.before))
        return self._role is Role.SOURCE and literal and _looks_generated(entry.value)

    def _could_be_real(self, entry: _Seen) -> bool:
        type = entry.finding.type
        if type not in _NUMBERS or self._role is Role.CREDITS:
            credited = (
                self._role is Role.CREDITS
                or _CREDIT_LINE.search(entry.before)
                or entry.before.endswith(("<", "mailto:", "&lt;"))
                or entry.finding.rule == "field.mail_name"
            )
            return not (credited or _STAND_IN.search(entry.value))
        if type == "BIRTH_DATE" or not entry.value.isdigit():
            return not _STAND_IN.search(entry.value.replace("-", "").replace(" ", ""))
        # Among a program's constants, some digits always look like a phone or a card.
        return _is_announced(entry) or bool(re.search("['\"|]|[\u3400-\u9fff]", entry.before + entry.after))

    def _has_record(self, personal: list[_Seen]) -> bool:
        """Two kinds of detail side by side, one of which would reach the person."""
        reaching = _NUMBERS - {"BIRTH_DATE"} | (set() if self._samples else {"EMAIL"})
        return any(
            one.type != other.type
            and other.start - one.end < RECORD_REACH
            and {one.type, other.type} & reaching
            for one, other in pairwise(entry.finding for entry in personal)
        )

    def _has_table(self, personal: list[_Seen]) -> bool:
        values = defaultdict(set)
        for entry in personal:
            if entry.finding.type not in ("PERSON", "BIRTH_DATE"):
                values[entry.finding.type].add(entry.value.partition("@")[0])
        return any(
            len(distinct) >= (SAMPLE_TABLE_ROWS if self._samples and type not in _NUMBERS else TABLE_ROWS)
            for type, distinct in values.items()
        )


def is_toy_fixture(hits: list[Hit]) -> bool:
    """A test's data file with a few names, logins or addresses, but no list or record of people."""
    counts = count_by_type(hit for hit in hits if not hit.rule.startswith(_GUESSED_NAMES))
    contacts = counts.pop("EMAIL", 0) + counts.pop("ADDRESS", 0)
    if contacts >= TABLE_ROWS or (contacts and "PERSON" in counts):
        return False
    return counts.total() < SAMPLE_TABLE_ROWS and counts.keys() <= NEVER_BLOCKING_ALONE | {"BIRTH_DATE"}


def _is_incidental(finding: Finding) -> bool:
    return finding.rule in _INCIDENTAL_RULES or (finding.rule, finding.type) == ("recurrence", "ACCOUNT")


def _is_weak_guess(text: str, finding: Finding) -> bool:
    """In a list of words or constants, the tagger takes a few for names."""
    value = text[finding.start : finding.end]
    if not finding.rule.startswith(("ner.", "recurrence")) or _HAN.search(value):
        return False
    return (value.islower() and " " not in value) or (
        value.isupper() and not any(map(is_listed_name, value.split()))
    )


def _see(text: str, finding: Finding) -> _Seen:
    before = text[max(finding.start - RECORD_REACH, 0) : finding.start].rpartition("\n")[2]
    after = text[finding.end : finding.end + RECORD_REACH].partition("\n")[0]
    return _Seen(finding, text[finding.start : finding.end], before, after)


def _off_allowed_lines(text: str, findings: list[Finding]) -> list[Finding]:
    kept, line_end, allowed = [], -1, False
    for finding in findings:
        if finding.start > line_end:
            line_start = text.rfind("\n", 0, finding.start) + 1
            line_end = text.find("\n", finding.start) % (len(text) + 1)
            allowed = ALLOW_MARK in text[line_start:line_end]
        if not allowed:
            kept.append(finding)
    return kept


def _is_announced(entry: _Seen) -> bool:
    """A number that a label or the words around it call somebody's."""
    finding = entry.finding
    if finding.type not in _NUMBERS or finding.type == "BIRTH_DATE" or finding.rule == "field.id_number":
        return False
    in_chinese = finding.rule == "cn.mobile" and _HAN.search(entry.before + entry.after)
    return finding.score == 1 or finding.rule.startswith("field.") or bool(in_chinese)


def _looks_generated(value: str) -> bool:
    kinds = sum(bool(re.search(kind, value)) for kind in ("[a-z]", "[A-Z]", "[0-9]", r"[!@#$%^&*]"))
    return " " not in value and (
        (kinds >= 3 and len(value) >= 10) or (kinds == 2 and len(value) >= 24 and value.isalnum())
    )
