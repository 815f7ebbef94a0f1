"""Which findings are worth stopping a commit for."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import accumulate, pairwise
from typing import NamedTuple

from veilkit.core.finding import Finding
from veilkit.core.hit import Hit, count_by_type
from veilkit.detect.examples import is_example
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.people import is_listed_name
from veilkit.entities import InSourceCode, types_where
from veilkit.hook import secrets
from veilkit.hook.roles import Role

ALLOW_MARK = "veilkit:allow"
# This many different values of a type make a list of people. Tests and manuals make up a few of their own.
TABLE_ROWS, SAMPLE_TABLE_ROWS = 3, 10
RECORD_REACH = 160
"""Two details that are fewer characters apart than this are taken to be about one person."""

_NUMBERS = types_where(lambda type: type.in_source_code is InSourceCode.PRIVATE)
_PERSONAL = _NUMBERS | types_where(lambda type: type.in_source_code is InSourceCode.OFTEN_PUBLISHED)
NEVER_BLOCKING_ALONE = types_where(lambda type: type.in_source_code is InSourceCode.HARMLESS) | {"PERSON"}
"""Outside data files, these types block only beside another personal detail, or not at all."""
_KUBERNETES_RULE = "secret.kubernetes"
_UNMISTAKABLE_RULES = {"cn.id", "cn.id.grouped", "hk.id", "iban", "secret.vendor", "secret.private_key"}
_UNMISTAKABLE_RULES.add(_KUBERNETES_RULE)
_CREDIT_LINE = re.compile(
    r"(?i)author|maintain|copyright|\(c\)|©|contribut|written by|signed-off|thanks|translat|report|作者|维护"
)
_LABELLED_SECRETS = {"secret.password", "secret.token", "secret.sid"}
# In source code, an unquoted value is a variable, except in a shell's NAME=value.
_BEFORE_LITERAL = re.compile(r"""(?:["'`]|\b[A-Z][A-Z0-9_]+=)$""")
_SHORTEST_PASSWORD, _SHORTEST_LITERAL_PASSWORD = 6, 10
_DIGITS_AMONG_LETTERS = re.compile(r"(?=\S{10})\S*\d\d[A-Za-z]")
_GUESSED_NAMES = ("ner.", "recurrence", "field.mail_name", "name.in_path")
# A developer's own home folder, or a mention of someone's public page, is no reason to stop a commit.
_INCIDENTAL_RULES = {
    "account.home",
    "account.link",
    "account.mention",
    "account.mention.introduced",
    "account.mention.chinese",
}
_HAN = re.compile("[\u3400-\u9fff]")


class _InContext(NamedTuple):
    """A finding with its value, and with the text on either side of it on its line."""

    finding: Finding
    value: str
    before: str
    after: str


class HookReview:
    """Keeps the findings that should block a file with this role.

    `is_sample` is true for tests and manuals. Outside data files a name counts only beside another
    detail, so `name_scanner` runs only where there is one. `source_scanner` reads what was decoded.
    """

    def __init__(
        self,
        role: Role,
        is_sample: bool,
        name_scanner: Scanner,
        source_scanner: Scanner,
        builtin_rules: Collection[str],
    ) -> None:
        self._role, self._is_sample, self._builtin_rules = role, is_sample, builtin_rules
        self._name_scanner, self._source_scanner = name_scanner, source_scanner

    def excuses(self, value: str, type: str) -> bool:
        is_description = type in ("SECRET", "ACCOUNT") and secrets.describes_a_setting(value)
        return is_description or is_example(value, type) or secrets.is_ciphertext(value)

    def sift(self, text: str, findings: list[Finding]) -> list[Finding]:
        if self._role is Role.SETTINGS:
            findings = self._with_kubernetes_secrets(text, findings)
        if not findings:
            return findings
        findings = [
            finding
            for finding in _outside(secrets.ciphertext_spans(text), findings)
            if not (is_example(text[finding.start : finding.end], finding.type) or _is_incidental(finding))
        ]
        if self._role is not Role.DATA and any(finding.type in _PERSONAL for finding in findings):
            findings = merge_overlaps(findings + self._name_scanner.find([text])[0])
        if ALLOW_MARK in text:
            findings = _not_on_allowed_lines(text.replace("\r", "\n"), findings)
        if self._role is Role.DATA:
            return [] if all(_is_weak_guess(text, finding) for finding in findings) else findings
        entries = [_in_context(text, finding) for finding in findings]
        personal = [one for one in entries if one.finding.type in _PERSONAL and self._could_be_real(one)]
        blocking = [entry.finding for entry in entries if self._blocks_alone(entry)]
        if any(map(_is_labelled_number, personal)) or self._has_record(personal) or self._has_list(personal):
            blocking += (entry.finding for entry in personal)
        return sorted(set(blocking))

    def _with_kubernetes_secrets(self, text: str, findings: list[Finding]) -> list[Finding]:
        """Judge each value of a Secret as it is without its Base64, whatever its key is called."""
        entries = list(secrets.kubernetes_entries(text))
        real = [
            Finding(start, end, "SECRET", 1.0, _KUBERNETES_RULE)
            for start, end, key, plain in entries
            if plain and self._source_scanner.reported([plain], "SECRET") and self._is_secret(key, plain)
        ]
        decoded = [(start, end) for start, end, _, plain in entries if plain != text[start:end]]
        return merge_overlaps(_outside(decoded, findings) + real)

    def _is_secret(self, key: str, value: str) -> bool:
        setting = f"{key}={value}"
        found = _outside(secrets.ciphertext_spans(setting), self._source_scanner.find([setting])[0])
        if any(self._blocks_alone(_in_context(setting, finding)) for finding in found):
            return True
        # The rules have just read any link or embedded file, which would look generated as a whole.
        if "://" in value or "\n" in value or secrets.is_stand_in(value) or self.excuses(value, "SECRET"):
            return False
        return secrets.looks_generated(value)

    def _blocks_alone(self, entry: _InContext) -> bool:
        finding, value = entry.finding, entry.value
        if finding.rule in _UNMISTAKABLE_RULES or finding.rule not in self._builtin_rules:
            return True
        if finding.type != "SECRET" or secrets.is_stand_in(value) or secrets.is_setting(entry.before, value):
            return False
        if self._role is Role.SETTINGS and self._is_sample:
            return secrets.looks_generated(value) or bool(_DIGITS_AMONG_LETTERS.match(value))
        if self._role is Role.SETTINGS:
            return len(value) >= _SHORTEST_PASSWORD and not value.isalpha()
        if self._role not in (Role.SOURCE, Role.DOCUMENT) or self._is_sample:
            return False
        is_literal = finding.rule not in _LABELLED_SECRETS or bool(_BEFORE_LITERAL.search(entry.before))
        return is_literal and len(value) >= _SHORTEST_LITERAL_PASSWORD and secrets.looks_generated(value)

    def _could_be_real(self, entry: _InContext) -> bool:
        type = entry.finding.type
        if type not in _NUMBERS or self._role is Role.CREDITS:
            credited = (
                self._role is Role.CREDITS
                or _CREDIT_LINE.search(entry.before)
                or entry.before.endswith(("<", "mailto:", "&lt;"))
                or entry.finding.rule == "field.mail_name"
            )
            return not (credited or secrets.STAND_IN.search(entry.value))
        if entry.finding.rule == "bank_card.last_digits":
            return False  # receipts in templates and tests have these
        if type == "BIRTH_DATE" or not entry.value.isdigit():
            return not secrets.STAND_IN.search(entry.value.replace("-", "").replace(" ", ""))
        # Among a program's constants, some digits always look like a phone or a card.
        is_in_text = re.search("['\"|]|[\u3400-\u9fff]", entry.before + entry.after)
        return _is_labelled_number(entry) or bool(is_in_text) or self._role is Role.DOCUMENT

    def _has_record(self, personal: list[_InContext]) -> bool:
        """True if two kinds of detail stand side by side, and one of them would lead to the person."""
        identifying = _NUMBERS - {"BIRTH_DATE"} | (set() if self._is_sample else {"EMAIL"})
        return any(
            one.type != other.type
            and other.start - one.end < RECORD_REACH
            and {one.type, other.type} & identifying
            for one, other in pairwise(entry.finding for entry in personal)
        )

    def _has_list(self, personal: list[_InContext]) -> bool:
        """True if there are enough different values of one type to make a list of people."""
        values = defaultdict(set)
        for entry in personal:
            if entry.finding.type not in ("PERSON", "BIRTH_DATE"):
                values[entry.finding.type].add(entry.value.partition("@")[0])
        return any(
            len(distinct) >= (SAMPLE_TABLE_ROWS if self._is_sample and type not in _NUMBERS else TABLE_ROWS)
            for type, distinct in values.items()
        )


def is_toy_fixture(hits: list[Hit]) -> bool:
    """True for a test's data file with a few names, logins or addresses, but no list or record of people."""
    counts = count_by_type(hit for hit in hits if not hit.rule.startswith(_GUESSED_NAMES))
    contacts = counts.pop("EMAIL", 0) + counts.pop("ADDRESS", 0)
    if contacts >= TABLE_ROWS or (contacts and "PERSON" in counts):
        return False
    return counts.total() < SAMPLE_TABLE_ROWS and counts.keys() <= NEVER_BLOCKING_ALONE | {"BIRTH_DATE"}


def is_harmless_document(hits: list[Hit]) -> bool:
    """True where all that was found is the document's authors, and a few names or addresses in its tables."""
    in_tables = [hit for hit in hits if not hit.field.startswith("document.author")]
    return all(hit.rule == "column" for hit in hits) and is_toy_fixture(in_tables)


def _outside(spans: Iterable[tuple[int, int]], findings: list[Finding]) -> list[Finding]:
    """The findings that overlap none of the spans, which are in order."""
    ordered = list(spans)
    starts = [start for start, _ in ordered]
    ends = list(accumulate((end for _, end in ordered), max, initial=0))
    return [finding for finding in findings if ends[bisect_left(starts, finding.end)] <= finding.start]


def _is_incidental(finding: Finding) -> bool:
    return finding.rule in _INCIDENTAL_RULES


def _is_weak_guess(text: str, finding: Finding) -> bool:
    """True for a lone lower-case word or a constant that the tagger took for a name."""
    value = text[finding.start : finding.end]
    if not finding.rule.startswith(("ner.", "recurrence")) or _HAN.search(value):
        return False
    return (value.islower() and " " not in value) or (
        value.isupper() and not any(map(is_listed_name, value.split()))
    )


def _in_context(text: str, finding: Finding) -> _InContext:
    before = text[max(finding.start - RECORD_REACH, 0) : finding.start].rpartition("\n")[2]
    after = text[finding.end : finding.end + RECORD_REACH].partition("\n")[0]
    return _InContext(finding, text[finding.start : finding.end], before, after)


def _not_on_allowed_lines(text: str, findings: list[Finding]) -> list[Finding]:
    kept, line_end, allowed = [], -1, False
    for finding in findings:
        if finding.start > line_end:
            line_start = text.rfind("\n", 0, finding.start) + 1
            line_end = text.find("\n", finding.start) % (len(text) + 1)
            allowed = ALLOW_MARK in text[line_start:line_end]
        if not allowed:
            kept.append(finding)
    return kept


def _is_labelled_number(entry: _InContext) -> bool:
    """True if a label or the words around a number say that it is somebody's."""
    finding = entry.finding
    if (
        finding.type not in _NUMBERS
        or finding.type == "BIRTH_DATE"
        or finding.rule.startswith("field.id_number")
    ):
        return False
    in_chinese = finding.rule == "cn.mobile" and _HAN.search(entry.before + entry.after)
    return finding.score == 1 or finding.rule.startswith("field.") or bool(in_chinese)
