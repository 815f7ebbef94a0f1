"""Recognise other countries' personal numbers. python-stdnum is imported only once a number fits."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module

from veilkit.core.checksums import compact
from veilkit.entities.countries.others import NATIONAL_NUMBERS, NationalNumber
from veilkit.text.words import letters_of, split_words

LABELS = sorted({label for kind in NATIONAL_NUMBERS for label in kind.labels.split("|")} - {""})
INITIALS = sorted({label for kind in NATIONAL_NUMBERS for label in kind.initials.split("|")} - {""})

# In logs these come before long numbers of other kinds.
_COMMON_IN_LOGS = frozenset({"run", "vid", "pin", "epic", "eid", "nid", "spi", "nas", "bis", "pps", "mst"})
_INITIALS_AND_NUMBER = r"([^\W\d_]++(?:\.[A-Z]\b)?).*?(?<![^\W_])((?:[A-Z]{1,4}[ -])?[A-Za-z]{0,6}\d(?s:.*))"
_WORDS_FOR_NUMBER = frozenset({"no", "nr", "num", "number", "nummer", "numero", "id", "code"})
_FEWEST_UNNAMED, _MOST_CHECKED = 6, 20
_MOST, _NEARLY_ALL = 0.6, 0.9


def after_initials(text: str) -> bool:
    """Whether the number is of the kind that its initials name. Capitals excuse a wrong check digit.

    >>> [after_initials(text) for text in ("SIN: 046 454 287", "SIN 2024", "sin=130692544", "sin=130692545")]
    [True, False, True, False]
    """
    if not (parts := re.fullmatch(_INITIALS_AND_NUMBER, text)):
        return False
    initials, words = parts[1], parts[2].split()
    if not initials.isupper() and _is_ambiguous(initials):
        return False
    # What follows the number may have been taken for its last group.
    numbers = [" ".join(words[:count]) for count in range(len(words), 0, -1)]
    return any(_fits(initials, number, is_trusted=initials.isupper()) for number in numbers)


def unmistakable(number: str) -> bool:
    return any(_is_unmistakable(kind, number) for kind in NATIONAL_NUMBERS)


def column_type(name: str, values: Sequence[str], by_values_alone: bool) -> str | None:
    """The type for a column of national numbers, or None. `values` are distinct, and none is missing.

    >>> column_type("Rodné číslo", ["710319/2745"], False), column_type("pan", ["frying", "sauce"], False)
    ('ID_NUMBER', None)
    """
    values = values[:_MOST_CHECKED]
    if not values or _share(sum(map(str.isdigit, value)) >= 4 for value in values) < _MOST:
        return None
    if not (_is_named(name, values) or (by_values_alone and _all_of_one_kind(values))):
        return None
    # ID_NUMBER would mask nine digits as an SSN, which would change the pseudonyms that users have stored.
    return "RECORD_ID" if re.fullmatch(r"\d{9}", compact(values[0])) else "ID_NUMBER"


def _is_named(name: str, values: Sequence[str]) -> bool:
    words = split_words(name)
    stems = [words, words[:-1]] if words[-1:] and letters_of(words[-1]) in _WORDS_FOR_NUMBER else [words]
    endings = {letters_of("".join(stem[start:])) for stem in stems for start in range(len(stem))}
    if not endings.isdisjoint(_label_letters()):
        return _share(len(value) >= 6 for value in values) >= _MOST
    return any(
        _share(_fits(ending, value, is_trusted=True) for value in values) >= _MOST
        for ending in endings & _kinds_by_initials().keys()
    )


def _all_of_one_kind(values: Sequence[str]) -> bool:
    if len(values) < _FEWEST_UNNAMED:
        return False
    return any(
        (_is_unmistakable(kind, values[0]) or _is_unmistakable(kind, values[1]))
        and _share(_is_unmistakable(kind, value) for value in values) >= _NEARLY_ALL
        for kind in NATIONAL_NUMBERS
    )


def _fits(initials: str, number: str, is_trusted: bool) -> bool:
    kinds = _kinds_by_initials().get(letters_of(initials), ())
    if is_trusted and not _is_ambiguous(initials):
        return any(len(compact(number)) in kind.lengths for kind in kinds)
    return any(_is_valid(kind, number) for kind in kinds)


def _is_ambiguous(initials: str) -> bool:
    return len(letters_of(initials)) < 3 or initials.lower() in _COMMON_IN_LOGS


def _is_unmistakable(kind: NationalNumber, number: str) -> bool:
    return bool(re.fullmatch(kind.unmistakable, compact(number))) and _is_valid(kind, number)


def _is_valid(kind: NationalNumber, number: str) -> bool:
    return bool(kind.module and len(compact(number)) in kind.lengths) and bool(
        import_module(f"stdnum.{kind.module}").is_valid(number)
    )


def _share(answers: Iterable[bool]) -> float:
    all_answers = list(answers)
    return sum(all_answers) / len(all_answers)


@cache
def _label_letters() -> frozenset[str]:
    return frozenset(map(letters_of, LABELS))


@cache
def _kinds_by_initials() -> dict[str, list[NationalNumber]]:
    kinds: dict[str, list[NationalNumber]] = {}
    for kind in NATIONAL_NUMBERS:
        for initials in filter(None, kind.initials.split("|")):
            kinds.setdefault(letters_of(initials), []).append(kind)
    return kinds
