"""Run all the rules that have labels, each only where one of its labels stands."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

from veilkit.core.finding import Finding
from veilkit.core.saved import saved
from veilkit.detect.rules.labels import AFTER_LABEL, ASSIGNMENT, any_label_pattern
from veilkit.detect.rules.matcher import Matcher
from veilkit.detect.rules.prefilter import loosened
from veilkit.detect.rules.words import WordFinder, is_mention
from veilkit.detect.validators.literals import LONGEST_PLACEHOLDER

_IN_A_VALUE = re.compile(r"=[\w-]*$").search
_NEXT_ITEM = re.compile(r"""(["']),(?:[ ]{0,8}(?:null|None|\1\1),)*[ ]{0,8}\1((?:(?!\1)[^\\]|\\.)+)""").match


class LabelledMatchers:
    def __init__(self, matchers: Sequence[Matcher]) -> None:
        self._matchers = matchers
        self._by_label: dict[str, list[Matcher]] = {}
        for matcher in matchers:
            for label in matcher.rule.labels:
                self._by_label.setdefault(label, []).append(matcher)
        self._spoken = {label for matcher in matchers if matcher.rule.spoken for label in matcher.rule.labels}
        self._assignment, self._after_label = re.compile(ASSIGNMENT).match, re.compile(AFTER_LABEL).match

    def only(self, types: Collection[str]) -> "LabelledMatchers | None":
        matchers = [matcher for matcher in self._matchers if matcher.rule.type in types]
        return LabelledMatchers(matchers) if matchers else None

    def required_patterns(self) -> list[str]:
        is_builtin = all(matcher.rule.builtin for matcher in self._matchers)
        make = saved(_any_label) if is_builtin else _any_label
        return [make(tuple(self._by_label), tuple(sorted(self._spoken)))]

    @cached_property
    def _finder(self) -> WordFinder:
        return WordFinder(self._by_label)

    def labels_in(self, text: str) -> list[str]:
        words = self._finder.words
        return [
            words[number] for number, start, end in self._finder.find(text) if is_mention(text, start, end)
        ]

    def find(self, text: str, offset: int, findings: list[Finding]) -> None:
        done = 0
        for number, start, end in self._finder.find(text):
            label = self._finder.words[number]
            if start < done or not (self._after_label if label in self._spoken else self._assignment)(
                text, end
            ):
                continue
            if (
                " " in text[start:end]
                and text.startswith("=", end)
                and _IN_A_VALUE(text, max(start - 40, 0), start)
            ):
                continue  # in `queue=open id=7`, "open id" is a value and the next key, not a label
            for matcher in self._by_label[label]:
                reached = matcher.find_at(text, start, offset, findings)
                if reached and "[" in text[end : findings[-1].start - offset]:
                    reached = _add_further_items(text, reached, offset, findings)
                if reached - start > LONGEST_PLACEHOLDER * 2:
                    done = reached - LONGEST_PLACEHOLDER  # skipping ahead keeps `a=a=a=...` linear


def _any_label(labels: Sequence[str], spoken_labels: Sequence[str]) -> str:
    return loosened(any_label_pattern(labels, spoken_labels))


def _add_further_items(text: str, position: int, offset: int, findings: list[Finding]) -> int:
    """The rest of a list is of the same type as its first item. Returns where the list ends."""
    first = findings[-1]
    while item := _NEXT_ITEM(text, position):
        findings.append(first._replace(start=offset + item.start(2), end=offset + item.end(2)))
        position = item.end()
    return position
