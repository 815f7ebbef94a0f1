"""The ways in which a model writes a tag such as `<PERSON_1>` back to us."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import regex

LONGEST_TAG = 80
CONTEXT_CHARS = 8
"""How far before a tag its pattern looks."""

_OPEN = r"(?:[<\[{＜〈《〈‹⟨【［]|&(?:amp;)?(?:lt|\#60|\#x3c);|%3c|\\u003c)"
_CLOSE = r"(?:[>\]}＞〉》〉›⟩】］]|&(?:amp;)?(?:gt|\#62|\#x3e);|%3e|\\u003e)"
_OPEN_ANGLE = r"(?:[<＜]|&lt;)"
_CLOSE_ANGLE = r"(?:[>＞]|&gt;)"
_UNDERSCORE = r"(?:\\{0,2}_|＿)"
_ANY_JOINT = r"(?:\\{0,2}_|[＿ -])?"
_NUMBER = r"(?P<number>\d{1,9})"
# The letter or digit that ends an escape, such as `\n` or `%20`, does not make a longer word of what follows.
_WORD_START = r"(?<!(?<!%[0-9a-f]|\\u[0-9a-f]{3}|\\)[a-z0-9]_?)"
_WORD_END = r"(?!_?[a-z0-9])"
_CAPITAL = r"(?-i:(?=[A-Z]))"
_NO_LABEL_OR_NUMBER = r"(?![:：]|[.,/-]\d)"
_NOT_A_LINK = r"(?!(?<=\])\()"

# It reads the text backwards, since digits are quicker to find than words.
_BEFORE_A_NUMBER = re.compile(r"\d(?=[\\_＿ -]{0,3}([^\W_]{1,40}))")
_NOT_IN_A_LABEL = re.compile(r"[\W_]+")


class Mention(NamedTuple):
    start: int
    end: int
    label: str
    number: int


def label_of(type: str) -> str:
    """
    >>> label_of("BANK_CARD"), label_of("project name")
    ('BANK_CARD', 'PROJECT_NAME')
    """
    return _NOT_IN_A_LABEL.sub("_", type.upper()).strip("_")


class Spellings:
    """Finds the tags that have one of some labels.

    Brackets may be of any kind or escaped, or lost. Models also write "Person 1", which counts if it
    has a capital and is no label ("Phone 1:"). A backslash belongs to a tag only if both brackets have
    one, since it may be part of a path.
    """

    def __init__(self, labels: frozenset[str]) -> None:
        self._labels = {label.replace("_", "").casefold(): label for label in sorted(labels)}
        self._bracketed, self._bare = (_name(labels, joint) for joint in (_ANY_JOINT, _UNDERSCORE))
        self._spaced = _name(labels, "[ _]")
        self._endings = tuple({label.rpartition("_")[2].casefold()[::-1] for label in labels})

    def mentions(self, text: str, start: int = 0) -> Iterator[Mention]:
        """
        >>> [found[2:] for found in Spellings(frozenset({"CN_ID"})).mentions(r"&lt;CN_ID_1&gt;, cn\\_id\\_2")]
        [('CN_ID', 1), ('CN_ID', 2)]
        """
        for match in self._whole.finditer(text, start) if self._may_mention(text) else ():
            if label := self._labels.get(_NOT_IN_A_LABEL.sub("", match["label"]).casefold()):
                yield Mention(*match.span(), label, int(match["number"]))

    def unfinished_from(self, text: str, start: int) -> int:
        """Where a tag begins that more text could finish or change; failing that, the end of the text."""
        for at in range(max(start, len(text) - LONGEST_TAG), len(text)):
            if (match := self._unfinished.match(text, at, partial=True)) and match.partial:
                return at
        return len(text)

    def _may_mention(self, text: str) -> bool:
        """A quick test, as the whole pattern is slow to compile and to run."""
        words = _BEFORE_A_NUMBER.findall(text[::-1])
        return any(word.casefold().startswith(self._endings) for word in words)

    @cached_property
    def _whole(self) -> "regex.Pattern[str]":
        return regex.compile(
            rf"""(?: {_OPEN}[ ]?{self._bracketed}[ ]?{_CLOSE}{_NOT_A_LINK}
                   | \\{{1,2}}{_OPEN}{self._bracketed}\\{{1,2}}{_CLOSE}
                   | (?:{_OPEN_ANGLE}|{_WORD_START}){self._bare}(?:{_CLOSE_ANGLE}|{_WORD_END})
                   | {_CAPITAL}{_WORD_START}{self._spaced}{_WORD_END}{_NO_LABEL_OR_NUMBER} )""",
            regex.VERBOSE | regex.IGNORECASE,
        )

    @cached_property
    def _unfinished(self) -> "regex.Pattern[str]":
        """The same forms, each up to the last character that decides on it."""
        return regex.compile(
            rf"""(?: {_OPEN}[ ]?{self._bracketed}[ ]?{_CLOSE}(?:(?<!\])|.)
                   | \\{{1,2}}{_OPEN}{self._bracketed}\\{{1,2}}{_CLOSE}
                   | (?:{_OPEN_ANGLE}|{_WORD_START}){self._bare}(?:{_CLOSE_ANGLE}|_.|[^\d_&])
                   | {_CAPITAL}{_WORD_START}{self._spaced}(?:[_.,/-].|[^\d_.,/-]) )""",
            regex.VERBOSE | regex.IGNORECASE | regex.DOTALL,
        )


@lru_cache(maxsize=256)
def spellings_of(labels: frozenset[str]) -> Spellings:
    return Spellings(labels)


def _name(labels: frozenset[str], joint: str) -> str:
    """A pattern for any of the labels and a number, with `joint` in place of each underscore."""
    choices = sorted((label.replace("_", joint) for label in labels), reverse=True)
    return f"(?P<label>{'|'.join(choices)}){joint}{_NUMBER}"
