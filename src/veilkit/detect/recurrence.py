"""A name that was found once is found wherever else it, or a part of it, stands in the text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import accumulate

from ahocorasick_rs import AhoCorasick, Implementation

from veilkit.core.finding import Finding
from veilkit.entities import types_where
from veilkit.text.boundaries import is_spaced, splits_word
from veilkit.text.folding import fold, same_length_lower, without_stray_bytes
from veilkit.text.word_lists import ordinary_words

RULE = "recurrence"
NAME_TYPES = types_where(lambda type: type.is_proper_name)
_LONGEST_NAME = 80
_WORTH_AN_AUTOMATON = 1 << 17
# Below this, an ordinary word that was taken for a name is not looked for elsewhere.
_SURE = 0.8
_MONTHS = {"jan", "march", "mar", "april", "may", "june", "jun", "august"}
_WORDS = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?").findall
_FOLLOWS_A_WORD = re.compile(r"(?<=[a-z,] )").match
_ENDS_A_CHINESE_NAME = re.compile(r"$|\W|[的说說和与與跟在是把给給已也了称稱]|先生|女士|本人").match
_STANDS_ALONE = re.compile(r"(?<![\w、])..(?:(?![\w、])|[你您哥姐啊呀]|先生|女士|同学|老师)").match


class _Where(IntEnum):
    """Where a spelling counts as the name, from the fewest places to the most."""

    ADDRESSED = 0
    """Between punctuation marks, as when somebody is spoken to: "好的，建国，我帮您查"."""
    USED_AS_A_NAME = 1
    CAPITALISED = 2
    ANYWHERE = 3


def recurrences(text: str, findings: Sequence[Finding]) -> list[Finding]:
    """Further places of the names among `findings`, and of their parts. They may overlap each other.

    >>> text = "Will Okoro, /home/okoro. Will it rain?"
    >>> [text[f.start : f.end] for f in recurrences(text, [Finding(0, 10, "PERSON", 0.9, "any")])]
    ['okoro']
    """
    names = {
        text[f.start : f.end]: f for f in sorted(findings, key=lambda f: f.score) if f.type in NAME_TYPES
    }
    if text in names:
        return []
    wanted: dict[str, tuple[_Where, Finding]] = {}
    for name, finding in names.items():
        for spelling, where in _spellings(without_stray_bytes(fold(name).text), finding):
            if spelling not in wanted or where >= wanted[spelling][0]:
                wanted[spelling] = where, finding
    if not wanted:
        return []

    folded = fold(text)
    plain = without_stray_bytes(folded.text)
    known = sorted(findings)
    starts, furthest_ends = [f.start for f in known], list(accumulate((f.end for f in known), max, initial=0))
    found = []
    for start, end, where, source in _matches(plain, wanted):
        span = folded.original_span(start, end)
        if furthest_ends[bisect_right(starts, span[0])] < span[1] and _counts(plain, start, end, where):
            found.append(Finding(*span, source.type, source.score, RULE))
    return found


def _matches(
    text: str, wanted: dict[str, tuple[_Where, Finding]]
) -> Iterator[tuple[int, int, _Where, Finding]]:
    """What needs a capital is sought with it: in lower case, "an" and "li" would match all over the text."""
    in_any_case = {spelling: use for spelling, use in wanted.items() if use[0] > _Where.CAPITALISED}
    with_capital = {
        form: use
        for spelling, use in wanted.items()
        if spelling not in in_any_case
        for form in (spelling.title(), spelling.upper())
    }
    for searched, uses in ((same_length_lower(text), in_any_case), (text, with_capital)):
        for spelling, start in _places(searched, list(uses)):
            yield start, start + len(spelling), *uses[spelling]


def _places(text: str, spellings: list[str]) -> Iterator[tuple[str, int]]:
    """An automaton takes longer to build than a few words take to find in a sentence."""
    if len(text) * len(spellings) > _WORTH_AN_AUTOMATON:
        automaton = AhoCorasick(spellings, store_patterns=False, implementation=Implementation.ContiguousNFA)
        for index, start, _ in automaton.find_matches_as_indexes(text, overlapping=True):
            yield spellings[index], start
        return
    for spelling in spellings:
        start = -1
        while (start := text.find(spelling, start + 1)) >= 0:
            yield spelling, start


def _spellings(name: str, finding: Finding) -> Iterator[tuple[str, _Where]]:
    """The lower-case forms in which a name may come back."""
    words = _WORDS(name) if len(name) <= _LONGEST_NAME else []
    if len(words) > 1:
        lower = [same_length_lower(word) for word in words]
        yield same_length_lower(name), _Where.ANYWHERE
        if len(words) == 2 and min(map(len, words)) > 1:
            # As in file names, user names and URLs.
            yield from ((joint.join(lower), _Where.ANYWHERE) for joint in (" ", ".", "_", "-", "+"))
            if "".join(lower) not in ordinary_words():
                yield "".join(lower), _Where.ANYWHERE
        # Of "van der Merwe", only "Merwe" is a name by itself.
        words = (
            [word for word in words if name.islower() or not word.islower()]
            if finding.type == "PERSON"
            else []
        )
    elif len(name) in (3, 4) and not any(map(is_spaced, name)) and finding.type == "PERSON":
        given_name = name[-2:]
        if "某" not in given_name:
            yield given_name, _Where.ADDRESSED if given_name in ordinary_words() else _Where.ANYWHERE
    for word in {*map(same_length_lower, words)} - _MONTHS:
        if word in ordinary_words():
            if finding.score >= _SURE:
                yield word, _Where.USED_AS_A_NAME
        elif len(word) > 1:
            # The list gives a capital to words that are mostly names, such as Jack.
            needs_capital = word.isascii() and (len(word) < 4 or word.title() in ordinary_words())
            yield word, _Where.CAPITALISED if needs_capital else _Where.ANYWHERE


def _counts(text: str, start: int, end: int, where: _Where) -> bool:
    if splits_word(text, start) or splits_word(text, end):
        return False
    if where is _Where.ADDRESSED:
        return bool(_STANDS_ALONE(text, start))
    if where is _Where.USED_AS_A_NAME:
        if not is_spaced(text[start]):
            return bool(_ENDS_A_CHINESE_NAME(text, end))
        return text[start:end].istitle() and bool(_FOLLOWS_A_WORD(text, start))
    return True
