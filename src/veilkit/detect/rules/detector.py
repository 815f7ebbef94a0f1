"""Run many rules over text, at the cost of about one."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate

from veilkit.core.finding import Finding
from veilkit.detect.rules import distant_labels, hl7
from veilkit.detect.rules.labelled import LabelledMatchers
from veilkit.detect.rules.matcher import Matcher
from veilkit.detect.rules.prefilter import Numbers, Prefilter, loose_pattern
from veilkit.detect.rules.rule import CONTEXT_BONUS, Rule
from veilkit.detect.rules.spans import Pair
from veilkit.detect.thresholds import Thresholds
from veilkit.entities import entity
from veilkit.text.folding import DISGUISED, fold

# In a line this short there is nothing to skip, so each group of rules is matched on it directly.
_SHORT_TEXT = 400
# How far from its trigger a multi-line rule may reach.
_REACH = 400
_BETWEEN_TEXTS = "\n\0\n"

_Matchers = list[Matcher | LabelledMatchers]


class RuleDetector:
    """RE2 finds the lines that could hold a value; only there do the rules themselves run."""

    def __init__(self, rules: Sequence[Rule], thresholds: Thresholds | None = None) -> None:
        self._arguments = rules, thresholds
        threshold = (thresholds or Thresholds()).of
        matchers = [
            Matcher(rule, threshold(rule.type))
            for rule in rules
            if round(rule.score + CONTEXT_BONUS * bool(rule.context), 6) >= threshold(rule.type)
        ]
        self._whole_text = [m for m in matchers if m.rule.multiline and not m.rule.trigger]
        matchers = [matcher for matcher in matchers if matcher not in self._whole_text]
        plain = [matcher for matcher in matchers if not matcher.rule.labels]
        entries = [matcher.required_patterns() for matcher in plain]
        self._matchers: list[Matcher | LabelledMatchers | None] = [*plain]
        self._labelled = LabelledMatchers([matcher for matcher in matchers if matcher.rule.labels])
        if len(plain) < len(matchers):
            self._matchers.append(self._labelled)
            entries.append(self._labelled.required_patterns())
        # A user's rule may be written for the text with its escapes, so it also runs on the unfolded line.
        self._users_rules = {rule.id for rule in rules if not rule.builtin}
        self._prefilter = Prefilter(
            [*entries, [DISGUISED], [loose_pattern(distant_labels.TRIGGER, trusted=True)]]
        )
        self._work_for = lru_cache(maxsize=4096)(self._choose_work)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return RuleDetector, self._arguments

    def only(self, types: Collection[str]) -> "RuleDetector":
        """A detector for some of the types, without the cost of building one."""
        narrow = object.__new__(RuleDetector)
        vars(narrow).update(vars(self))
        rules, thresholds = self._arguments
        narrow._arguments = [rule for rule in rules if rule.type in types], thresholds
        narrow._whole_text = [matcher for matcher in self._whole_text if matcher.rule.type in types]
        narrow._matchers = [matcher and matcher.only(types) for matcher in self._matchers]
        narrow._work_for = lru_cache(maxsize=4096)(narrow._choose_work)
        return narrow

    def find(self, texts: Sequence[str]) -> list[list[Finding]]:
        results = [self._find_by_line(texts[0])] if len(texts) == 1 else self._find_joined(texts)
        for matcher in self._whole_text:
            for text, findings in zip(texts, results, strict=True):
                matcher.find(text, 0, findings)
        return results

    def _find_joined(self, texts: Sequence[str]) -> list[list[Finding]]:
        results: list[list[Finding]] = [[] for _ in texts]
        starts = list(accumulate((len(text) + len(_BETWEEN_TEXTS) for text in texts), initial=0))
        for start, end, type, score, rule in self._find_by_line(_BETWEEN_TEXTS.join(texts)):
            number = bisect_right(starts, start) - 1
            start, end = start - starts[number], min(end - starts[number], len(texts[number]))
            if start < end:
                results[number].append(Finding(start, end, type, score, rule))
        return results

    def _find_by_line(self, text: str) -> list[Finding]:
        findings: list[Finding] = []
        # A stray byte becomes one "?", so characters are still counted right.
        data = text.encode("utf-8", "replace")
        pairs: list[Pair] = []
        if len(text) <= _SHORT_TEXT and "\n" not in text:
            if matched := self._prefilter.matching(data):
                self._find_in_line(text, data.decode(), matched, 0, findings, pairs)
        else:
            all_ascii = len(data) == len(text)
            bytes_done = offset = 0
            for (start, end), matched in self._prefilter.lines(data):
                offset = start if all_ascii else offset + len(data[bytes_done:start].decode())
                bytes_done = start
                self._find_in_line(text, data[start:end].decode(), matched, offset, findings, pairs)
        return findings + self._find_with_distant_labels(text, pairs) if pairs else findings

    def _find_with_distant_labels(self, text: str, pairs: list[Pair]) -> list[Finding]:
        """Each value is judged as if its label stood right in front of it."""
        written = [f'{label}: "{text[start:end]}"' for label, (start, end) in pairs]
        distinct = list(dict.fromkeys(written))
        found = dict(zip(distinct, self._find_joined(distinct), strict=True))
        return [
            finding.moved_to((finding.start + shift, min(finding.end + shift, end)))
            for pair, (_, (start, end)) in zip(written, pairs, strict=True)
            for finding in found[pair]
            if start <= finding.start + (shift := end + 1 - len(pair)) < end
        ]

    def _find_in_line(
        self,
        text: str,
        line: str,
        matched: Numbers,
        offset: int,
        findings: list[Finding],
        pairs: list[Pair],
    ) -> None:
        matchers, multiline, disguised, has_pairs = self._work_for(matched)
        if has_pairs:
            findings += self._find_hl7(text, offset, offset + len(line)) if "|" in line else ()
            pairs += distant_labels.pairs_at(text, offset, offset + len(line))
            if answer := distant_labels.answer_to(text, offset, offset + len(line)):
                pairs += ((label, answer) for label in self._labelled.labels_in(line))
        if disguised:
            for start, end, type, score, rule in self._find_with_escapes(line, matchers):
                findings.append(Finding(offset + start, offset + end, type, score, rule))
        else:
            for matcher in matchers:
                matcher.find(line, offset, findings)
        for matcher in multiline:
            first = text.rfind("\n", 0, max(offset - _REACH, 0)) + 1
            matcher.find(text[first : offset + len(line) + _REACH], first, findings)

    def _find_hl7(self, text: str, start: int, end: int) -> list[Finding]:
        """A field's position is as good as a label, so its finding is that of the type's labelled rule."""
        components = list(hl7.personal_components(text, start, end))
        labelled = [rule for rule in self._arguments[0] if rule.labels and rule.builtin] if components else []
        rules = {rule.type: rule for rule in reversed(labelled)}
        return [
            Finding(first, last, type, rules[type].score, rules[type].id)
            for first, last, type in components
            if type in rules
        ]

    def _find_with_escapes(self, line: str, matchers: _Matchers) -> list[Finding]:
        folded = fold(line)
        plain: list[Finding] = []
        plain_matchers, multiline, *_ = self._work_for(
            self._prefilter.matching_again(folded.text.encode("utf-8", "replace"))
        )
        for matcher in (*plain_matchers, *multiline, *self._whole_text):
            matcher.find(folded.text, 0, plain)
        findings = [f.moved_to(folded.original_span(f.start, f.end)) for f in plain]
        # A secret may hold an escaped quote or "&", which would end it early once folded.
        as_written: list[Finding] = []
        for matcher in matchers:
            if isinstance(matcher, Matcher) and matcher.rule.verbatim:
                matcher.find(line, 0, findings)
            elif (
                isinstance(matcher, LabelledMatchers)
                or entity(matcher.rule.type).is_secret
                or not matcher.rule.builtin
            ):
                matcher.find(line, 0, as_written)
        return findings + [
            finding
            for finding in as_written
            if (entity(finding.type).is_secret or finding.rule in self._users_rules)
            and not (folded.cuts_escape(finding.start) or folded.cuts_escape(finding.end))
        ]

    def _choose_work(self, matched: Numbers) -> tuple[_Matchers, _Matchers, bool, bool]:
        """The work for a line that matched these loose patterns.

        Returns the rules for the line, the multi-line rules for the text around it, whether the line has
        escapes to undo, and whether it may hold a label whose value stands elsewhere.
        """
        chosen = [matcher for number, matcher in enumerate(self._matchers) if matcher and number in matched]
        multiline: _Matchers = [m for m in chosen if isinstance(m, Matcher) and m.rule.multiline]
        return (
            [m for m in chosen if m not in multiline],
            multiline,
            len(self._matchers) in matched,
            len(self._matchers) + 1 in matched,
        )
