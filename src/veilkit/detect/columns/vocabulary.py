"""The shipped lists of words by which columns are known, and how a name is matched against them."""

import re
from collections.abc import Collection, Iterator
from functools import cache, lru_cache

from veilkit.core.config import Setting
from veilkit.core.data import CORPORA
from veilkit.text.folding import fold
from veilkit.text.misread import repaired
from veilkit.text.word_lists import ordinary_words
from veilkit.text.words import split_words

Words = tuple[str, ...]

# Any other entry counts only as a whole word: "hotel" does not end in "tel", nor "itemname" in "mname".
_MAY_BE_GLUED = re.compile(
    r"(?!.name$).{5,}|name|dept|addr|date|time|type|code|note|pwd|mima|xm|dh|dz|je|mc|bz|sjh|sfzh|zjhm"
)


@cache
def section(file: str) -> dict[str, Setting]:
    """The top-level entries of one of the files in corpora/columns."""
    setting = Setting.read(CORPORA / "columns" / f"{file}.yaml", shipped=True)
    return {key.text(): value for key, value in setting.pairs()}


def entries_of(setting: Setting) -> frozenset[str]:
    return frozenset(text.replace(" ", "") for text in setting.texts())


@cache
def word_list(name: str) -> frozenset[str]:
    return entries_of(section("words")[name])


@lru_cache(maxsize=1 << 14)
def words_of(name: str) -> Words:
    """
    >>> words_of("contactE-Mail"), words_of("home_mail")
    (('contact', 'email'), ('home', 'mail'))
    """
    words = " ".join(("", *split_words(fold(repaired(name[-100:])).text)))
    return tuple(words.replace(" e mail", " email").split())


@lru_cache(maxsize=1 << 14)
def ends_in(name: str, list_name: str) -> bool:
    return ending(words_of(name), word_list(list_name)) is not None


@lru_cache(maxsize=1 << 12)
def mentions(name: str, list_name: str) -> bool:
    return has_entry(words_of(name), word_list(list_name))


def has_entry(words: Words, entries: Collection[str]) -> bool:
    return any(ending(words[: end + 1], entries) for end in range(len(words)))


def ending(words: Words, entries: Collection[str], glued: bool = True) -> tuple[str, Words] | None:
    """The longest entry that the words end in, and the words before it.

    With `glued`, the entry may start inside the last word, as "phone" does in "homephone".
    """
    for position, word in enumerate(words):
        rest = "".join(words[position + 1 :])
        for cut in range(len(word) if glued and not rest else 1):
            for entry in singulars(word[cut:] + rest):
                if entry in entries and (not cut or (cut > 1 and _may_be_glued(entry, word))):
                    return entry, (*words[:position], word[:cut]) if cut else words[:position]
    return None


def without_endings(words: Words, endings: Collection[str]) -> Iterator[tuple[Words, str]]:
    """The words, and then less and less of them, each time with the ending that was taken off."""
    yield words, ""
    while (found := ending(words, endings, glued=False)) and found[1]:
        last, words = found
        yield words, last


def singulars(word: str) -> tuple[str, ...]:
    """The word, and what it may be the plural of."""
    if not word.endswith("s") or len(word) < 4:
        return (word,)
    return word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"


def _may_be_glued(entry: str, word: str) -> bool:
    """An ordinary word does not end in a thing: a "donation" is no nation, nor a "transaction" an action."""
    return bool(_MAY_BE_GLUED.fullmatch(entry)) and not (
        entry in word_list("things") and word in ordinary_words()
    )
