"""English words whose meaning depends on the words beside them.

`before` and `after` are those words as written, with their punctuation, and are empty at a text's ends.
"""

from functools import lru_cache

from veilkit.text.lemmas import lemmatize
from veilkit.text.word_lists import homographs, stop_words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LETTERS = _words("A I a")
"""Stop words that may also name a kind, as in "Hepatitis A" and "Type I"."""

_ALWAYS_LETTERED = _words("hepatitis hep vitamin influenza haemophilia hemophilia")
_LETTERED = _ALWAYS_LETTERED | _words(
    """act annex appendix arm article band block book building category chapter class cohort collagen complex
    division exhibit factor figure gate grade group lead level model option part phase plan schedule section
    series side stage step table team tier title troponin type unit volume ward war zone"""
)
_BE = _words(
    "am is are was were be been being isn't aren't wasn't weren't i'm we're you're they're he's she's"
)
_NEVER_AFTER_ARTICLE = _BE | _words("and or of in to has vs")
_AFTER_I = _words(
    """am was have had do did can could will would shall should may might must think thought know knew like
    love hate want need use see saw get got go went take took make made feel felt find found say said buy
    bought choose chose prefer mean read wrote left just really also never always still"""
)
_DETERMINERS = _words("a an the my your his our their its every each another no")
_OBJECTS = _DETERMINERS | _words("me him her us them it you")
_SUBJECTS = _words("i we you they he she who have has had i've we've they've never")
_BEFORE_GERUNDS = _BE | _words("keep keeps kept start starts started stop stops stopped began while by")
_ADVERBS = _words("not still also just now always never all already currently")
_NO_VERBS = _words(
    """amazing annoying boring charming confusing disappointing disgusting embarrassing entertaining evening
    exciting frustrating interesting morning outstanding promising pudding relaxing shocking stunning
    surprising wedding willing"""
)


def names_a_kind(before: str, letter: str, after: str) -> bool:
    """For one of `LETTERS`, with any punctuation that touches it.

    >>> names_a_kind("Type", "I", "diabetes"), names_a_kind("type", "I", "like")
    (True, False)
    """
    previous, following = before.lower().lstrip("(\"'"), after.lower().rstrip(".,;:!?)")
    is_last = not after or not letter[-1].isalpha()
    if "a" in letter:
        return previous in _ALWAYS_LETTERED
    if "I" in letter:
        is_pronoun = not is_last and (following in _AFTER_I or following.endswith(("ed", "n't", "n’t")))
        is_regnal = before.istitle() and before.isalpha() and previous not in stop_words()
        return not is_pronoun and (previous in _LETTERED or (is_regnal and (is_last or following == "of")))
    # The article comes before a noun or an adjective, and has a capital only to open a sentence or in titles.
    if is_last or previous in _LETTERED or following in _NEVER_AFTER_ARTICLE:
        return True
    return before.isalpha() and not after[:1].isupper()


def has_two_lemmas(word: str) -> bool:
    word = word.lower()
    return word in homographs() or _verb_of(word) is not None


def lemma_between(earlier: str, before: str, word: str, after: str) -> str | None:
    """None where the neighbours do not settle it. `earlier` is the word before `before`.

    >>> lemma_between("they", "were", "feeding", "at"), lemma_between("in", "the", "building", "")
    ('feed', 'building')
    """
    word, previous, following = word.lower(), before.lower().replace("’", "'"), after.lower()
    if pair := homographs().get(word):
        return pair[0] if previous in _DETERMINERS else pair[1] if previous in _SUBJECTS else None
    if previous in _DETERMINERS:
        return word if not following or following in stop_words() else None
    previous = earlier.lower() if previous in _ADVERBS else previous
    return _verb_of(word) if previous in _BEFORE_GERUNDS or following in _OBJECTS else None


@lru_cache(maxsize=1 << 14)
def _verb_of(word: str) -> str | None:
    """The verb whose -ing form this is. The table lists many such forms only as nouns."""
    if not word.endswith("ing") or len(word) < 6 or word in _NO_VERBS or word in stop_words():
        return None
    if (lemma := lemmatize(word)) != word:
        return lemma
    stem = word[:-3]
    # "Hoping" is from "hope", and "hopping" from "hop".
    is_short = stem[-1] not in "aeiouwxy" and stem[-2] in "aeiou" and stem[-3] not in "aeiou"
    verbs = [stem + "e", stem] if is_short else [stem, stem + "e"]
    verbs.insert(0 if stem[-1] not in "lsfz" else 2, stem[:-1] if stem[-1] == stem[-2] else "")
    return next(
        (verb for verb in verbs if verb and verb in (lemmatize(verb + "s"), lemmatize(verb + "es"))), None
    )
