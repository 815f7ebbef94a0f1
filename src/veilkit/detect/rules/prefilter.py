"""Find, for many rules at once, the lines worth a closer look and the rules worth trying there."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

import re2

from veilkit.core.errors import PolicyError
from veilkit.core.saved import saved
from veilkit.text.line_sieve import LineSieve

EVERY_LINE = "^"
_LEFT_BOUNDARY = re.compile(r"\(\?:\^\|\[[^\]]*\]\)")
# An automaton has a state for each combination of its patterns' states, so one for all the rules would take
# seconds to build and never fit in memory. The rules are split into groups, each costing 2 ms a megabyte.
_GROUP_CHARS = 6000
_WORD_LIST_CHARS = 4000
_DENSE_LINES = 2

Numbers = tuple[int, ...]


def _options() -> Any:
    options = re2.Options()
    options.never_nl = options.never_capture = True
    options.log_errors = False
    options.max_mem = 64 << 20
    return options


def loose_pattern(pattern: str, trusted: bool) -> str:
    """Where a pattern cannot be loosened, every line is a candidate: slower, and never wrong.

    A `trusted` pattern is one that is shipped, which the tests have compiled.
    """
    if trusted:
        return saved(loosened)(pattern)
    try:
        re2.compile(loose := loosened(pattern), _options())
    except re2.error:
        return EVERY_LINE
    return loose


def loosened(pattern: str) -> str:
    from veilkit.detect.rules.re2_patterns import loosen  # not needed once the results are saved

    return loosen(pattern) or EVERY_LINE


def searcher(loose: str) -> Any:
    return re2.compile(f"(?m){loose}".encode(), _options()).search


class Prefilter:
    """Each entry is a list of patterns that a line must all match. Only its first is searched for."""

    def __init__(self, entries: Sequence[Sequence[str]]) -> None:
        self._groups = list(map(_Group, _grouped(entries)))
        self._sieve = LineSieve([group.up_to_any_entry for group in self._groups], _options())

    def matching(self, line: bytes) -> Numbers:
        """The entries that one line matches. Each group is asked, as one automaton is five times as slow."""
        numbers: Numbers = ()
        for at in self._sieve.candidates(line):
            numbers += self._groups[at].matching(line)
        return numbers

    def matching_again(self, line: bytes) -> Numbers:
        """`matching`, for another spelling of a line that was searched. Most groups can then be skipped."""
        return sum([group.matching(line) for group in self._groups if group.may_match(line)], ())

    def lines(self, data: bytes) -> list[tuple[tuple[int, int], Numbers]]:
        """The start and end of each line that has entries, in order, with those entries."""
        found: dict[tuple[int, int], Numbers] = {}
        for group in self._groups:
            for start, end, numbers in group.lines(data):
                found[start, end] = found.get((start, end), ()) + numbers
        return sorted(found.items())


def _grouped(entries: Sequence[Sequence[str]]) -> list[dict[int, Sequence[str]]]:
    """Group the patterns that start with the same boundary.

    Word lists share a group, as they add few states.
    """
    word_lists = {number: entry for number, entry in enumerate(entries) if len(entry[0]) > _WORD_LIST_CHARS}
    groups: list[dict[int, Sequence[str]]] = [{}]
    size = 0
    for number in sorted(range(len(entries)), key=lambda at: not _left_boundary(entries[at][0])):
        if number not in word_lists:
            size += len(entries[number][0])
            if size > _GROUP_CHARS and groups[-1]:
                groups.append({})
                size = len(entries[number][0])
            groups[-1][number] = entries[number]
    return list(filter(None, [*groups, word_lists]))


class _Group:
    def __init__(self, entries: dict[int, Sequence[str]]) -> None:
        self._entries = entries
        self._patterns = list(dict.fromkeys(pattern for entry in entries.values() for pattern in entry))
        self._entries_with = lru_cache(maxsize=1024)(self._complete_entries)

    def matching(self, line: bytes) -> Numbers:
        return self._entries_with(*self._match(line) or ())

    def may_match(self, line: bytes) -> bool:
        return bool(self._skip_to_match(line))

    def lines(self, data: bytes) -> Iterator[tuple[int, int, Numbers]]:
        """Skip to the lines that match. Only those go through the RE2 set, which is slow to build."""
        skip_to_match, entries_with = self._skip_to_match, self._entries_with
        position = in_a_row = 0
        while position < len(data):
            start = position
            # Where line after line has a value, as in an access log, a search for the next one is wasted.
            if in_a_row < _DENSE_LINES:
                if not (match := skip_to_match(data, position)):
                    return
                start = data.rfind(b"\n", 0, match.end()) + 1
            if (end := data.find(b"\n", start)) < 0:
                end = len(data)
            if numbers := entries_with(*self._match(data[start:end]) or ()):
                yield start, end, numbers
            in_a_row = in_a_row + 1 if numbers and start == position else 0
            position = end + 1

    def _complete_entries(self, *places: int) -> Numbers:
        if not places:
            raise PolicyError("the rules are too many to search for at once; move long lists to a dictionary")
        matched = {pattern for place, pattern in enumerate(self._patterns) if place in places}
        return tuple(number for number, entry in self._entries.items() if matched.issuperset(entry))

    @cached_property
    def _match(self) -> Any:
        patterns = re2.Set.SearchSet(_options())
        # "$" matches every line. If it is missing from a result, RE2 ran out of memory and gave up.
        for pattern in (*self._patterns, "$"):
            patterns.Add(f"(?m){pattern}")
        patterns.Compile()
        return patterns.Match

    @cached_property
    def _skip_to_match(self) -> Any:
        return re2.compile(self.up_to_any_entry().encode(), _options()).match

    def up_to_any_entry(self) -> str:
        # Writing a shared boundary once leaves RE2 far fewer threads to follow inside words.
        by_boundary: dict[str, list[str]] = {}
        for pattern, *_ in self._entries.values():
            boundary = _left_boundary(pattern)
            by_boundary.setdefault(boundary, []).append(pattern.removeprefix(boundary))
        choices = "|".join(f"{boundary}(?:{'|'.join(rest)})" for boundary, rest in by_boundary.items())
        # Anchored, so that RE2 need not build a second automaton to walk back to where a match starts.
        return rf"(?m)\C*?(?:{choices})"


def _left_boundary(pattern: str) -> str:
    return boundary[0] if (boundary := _LEFT_BOUNDARY.match(pattern)) else ""
