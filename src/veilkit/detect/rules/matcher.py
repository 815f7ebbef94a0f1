"""Run one rule on one piece of text."""

import re
import time
from collections.abc import Callable, Collection
from functools import cached_property, partial
from typing import Any

import regex

from veilkit.core.errors import PolicyError
from veilkit.core.finding import Finding
from veilkit.core.saved import saved
from veilkit.detect.rules.labels import mention_pattern
from veilkit.detect.rules.prefilter import loose_pattern, searcher
from veilkit.detect.rules.rule import CONTEXT_BONUS, Rule
from veilkit.detect.rules.words import NEEDS_NUMBER, WordFinder, is_inside_word, is_mention
from veilkit.detect.validators import find_validator
from veilkit.text.folding import without_stray_bytes

CONTEXT_BEFORE, CONTEXT_AFTER = 40, 16
# A user's pattern may take this long at once, and this long on average for each character.
MAX_SECONDS, SECONDS_PER_CHARACTER = 2.0, 20e-6

# What may stand between a word that speaks against a value, and the value: `order_no": "`, `订单号为`.
_WORD_FOR_NUMBER = r"(?i:s?[ _.-]?(?:number|num|nbr|no|id|code|sn)\.?|[ ]?\#|号|號|编号|編號|编码|編碼|代码)"
# A full stop ends the sentence, unless it shortens a short word. "To" is left out: an addressee follows it.
_SEPARATOR = (
    r"""(?:[ \t"'#:：=>_/(-]|\.(?! )|(?<![A-Za-z]{4})\."""
    r"|[是为為约達达至]|(?<=[达達])到|(?<= )(?:is|was|of)){0,6}"
)
_AGAINST_JOINT = re.compile(f"(?:{_WORD_FOR_NUMBER}|号码|號碼)?{_SEPARATOR}")
_AGAINST_JOINT_WITH_NUMBER = re.compile(_WORD_FOR_NUMBER + _SEPARATOR)
_UUID = re.compile(r"[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}")
_UUID_LENGTH = 36
_LAST_GROUP = re.compile(r"[ ./-]+[^ ./-]*$")
_new_finding = partial(tuple.__new__, Finding)  # skips a Python-level constructor on the hottest path


class Matcher:
    """Compiles nothing until a line calls for it, since most rules never run on a given file."""

    def __init__(self, rule: Rule, threshold: float) -> None:
        self.rule = rule
        self._validator = find_validator(rule.validator, rule.builtin) if rule.validator else None
        self._needs_context = rule.score < threshold
        self._has_words = bool(rule.context or rule.against)
        self._best_score = round(min(rule.score + CONTEXT_BONUS, 1), 2)
        self._seconds_left = MAX_SECONDS
        self._spares_uuids = rule.builtin and not rule.labels

    def only(self, types: Collection[str]) -> "Matcher | None":
        return self if self.rule.type in types else None

    def required_patterns(self) -> list[str]:
        """The loose patterns that a line must all match. A context word is rarer, so it comes first."""
        rule = self.rule
        shape = loose_pattern(rule.trigger or rule.pattern, rule.builtin)
        if not self._needs_context or rule.trigger or rule.multiline:
            return [shape]
        mention = (saved(mention_pattern) if rule.builtin else mention_pattern)(rule.context)
        return [loose_pattern(mention, rule.builtin), shape]

    def find(self, text: str, offset: int, findings: list[Finding]) -> None:
        """Add what matches, shifted by `offset`."""
        position = 0
        if self.rule.trigger and not self.rule.multiline:
            # A trigger does not tell where the match starts, so RE2 looks for the whole loose pattern first.
            if not (candidate := self._loose_search(data := text.encode("utf-8", "replace"))):
                return
            position = len(data[: candidate.start()].decode("utf-8", "ignore"))
        search = self._search
        while position <= len(text) and (match := search(text, position)):
            position = self._accept(match, offset, findings)

    def find_at(self, text: str, position: int, offset: int, findings: list[Finding]) -> int:
        """Add the match that starts right at `position`. Returns its end, or 0 if nothing was added."""
        before = len(findings)
        match = self._match(text, position)
        end = self._accept(match, offset, findings) if match else 0
        return end if len(findings) > before else 0

    def _accept(self, match: regex.Match[str], offset: int, findings: list[Finding]) -> int:
        """Add the match if its words and its validator allow it. Returns where the search goes on."""
        rule, text = self.rule, match.string
        begin, end = match.span()
        if self._needs_context and findings and findings[-1][:3] == (offset + begin, offset + end, rule.type):
            return end  # a rule that needs no context has already found this value
        supported, opposed = self._weigh_words(text, begin, end) if self._has_words else (False, False)
        if self._needs_context and not supported:
            return begin + 1
        if self._spares_uuids and "-" in text[max(begin - 1, 0) : end + 1] and _is_in_uuid(text, begin, end):
            return begin + 1
        if self._validator and not self._validator(match[self._checked_group] or ""):
            if not (shorter := self._shorter_valid(match, self._validator)):
                return begin + 1
            match, end = shorter, shorter.end()
        if not opposed:
            score = self._best_score if supported else rule.score
            for start, stop in match.spans(self._group):
                if start < stop:
                    findings.append(_new_finding((offset + start, offset + stop, rule.type, score, rule.id)))
        return end if end > begin else begin + 1

    def _weigh_words(self, text: str, begin: int, end: int) -> tuple[bool, bool]:
        """Whether a context word is near, and whether a word against stands right in front."""
        first = begin - CONTEXT_BEFORE if begin > CONTEXT_BEFORE else 0
        near = text[first : end + CONTEXT_AFTER]
        if self.rule.multiline:
            near = without_stray_bytes(near)  # a single line has had this done already
        supported = opposed = False
        joints, value_start = self._joints, begin - first
        for number, start, stop in self._words.find(near):
            if not (joint := joints[number]):
                supported = supported or is_mention(near, start, stop)
            elif stop <= value_start and joint.fullmatch(near, stop, value_start):
                opposed = opposed or not is_inside_word(near, start)
        return supported, opposed and not (self._certain and self._certain.match(text, begin))

    def _shorter_valid(self, match: Any, validator: Callable[[str], bool]) -> Any:
        """Drop groups from the end until the number is valid, as in `4111 1111 1111 1111 123`."""
        text, start = match.string, match.start()
        while match and not self._group and (last := _LAST_GROUP.search(match[0])):
            match = self._match(text, start, start + last.start())
            if match and validator(match[0]):
                return match
        return None

    @cached_property
    def _pattern(self) -> Any:
        return self._compile(self.rule.pattern)

    @cached_property
    def _group(self) -> int:
        return int(self._pattern.groupindex.get("value", 0))

    @cached_property
    def _checked_group(self) -> int:
        return int(self._pattern.groupindex.get("checked", self._group))

    @cached_property
    def _certain(self) -> Any:
        return self.rule.certain and self._compile(self.rule.certain)

    @cached_property
    def _search(self) -> Any:
        return self._pattern.search if self.rule.builtin else partial(self._timed, self._pattern.search)

    @cached_property
    def _match(self) -> Any:
        return self._pattern.match if self.rule.builtin else partial(self._timed, self._pattern.match)

    @cached_property
    def _loose_search(self) -> Any:
        return searcher(loose_pattern(self.rule.pattern, self.rule.builtin))

    @cached_property
    def _words(self) -> WordFinder:
        return WordFinder((*self.rule.context, *self.rule.against))

    @cached_property
    def _joints(self) -> list[re.Pattern[str] | None]:
        """For each word in `against`, what may stand between it and the value. For a context word, None."""
        joints = {
            word: _AGAINST_JOINT_WITH_NUMBER if word.endswith(NEEDS_NUMBER) else _AGAINST_JOINT
            for word in set(self.rule.against).difference(self.rule.context)
        }
        return list(map(joints.get, self._words.words))

    def _compile(self, pattern: str) -> Any:
        return (saved(_compiled) if self.rule.builtin else _compiled)(pattern, regex.__version__)

    def _timed(self, method: Any, text: str, position: int, end: int | None = None) -> Any:
        started = time.thread_time()
        allowed = self._seconds_left + (len(text) - position) * SECONDS_PER_CHARACTER / 4
        try:
            match = method(text, position, end, timeout=max(allowed, 0.01))
        except TimeoutError:
            raise self._too_slow() from None
        earned = ((match.end() if match else len(text)) - position + 10) * SECONDS_PER_CHARACTER
        self._seconds_left = min(self._seconds_left + earned - (time.thread_time() - started), MAX_SECONDS)
        if self._seconds_left < 0:
            raise self._too_slow()
        return match

    def _too_slow(self) -> PolicyError:
        self._seconds_left = MAX_SECONDS
        return self.rule.error(
            f"the pattern of rule {self.rule.id} is too slow on this input, so the run was stopped; "
            "look for a repeat inside a repeat, such as (a+)+, or bound its repeats"
        )


def _compiled(pattern: str, _regex_version: str) -> Any:
    """The version is an argument because one version of `regex` cannot run what another has compiled."""
    return regex.compile(pattern, regex.MULTILINE)


def _is_in_uuid(text: str, begin: int, end: int) -> bool:
    """Groups of a UUID's digits often look like a phone or a card number."""
    uuid = end - begin < _UUID_LENGTH and _UUID.search(text, max(end - _UUID_LENGTH, 0), begin + _UUID_LENGTH)
    return bool(uuid)
