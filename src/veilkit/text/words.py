"""Split the name of a column, a key or a login into its words."""

import re
from functools import cache
from unicodedata import normalize

_WITH_STROKES = {"ø": "o", "ł": "l", "đ": "d", "ı": "i"}


def split_words(name: str, numbers: bool = False) -> tuple[str, ...]:
    """The words in lower case. In a script without capitals, each character counts as a word.

    >>> split_words("customerIDs_2"), split_words("HTTPServer.Prénom"), split_words("电话2", numbers=True)
    (('customer', 'ids'), ('http', 'server', 'prénom'), ('电', '话', '2'))
    """
    words = _word_pattern(name.isascii()).findall(name)
    return tuple([word.lower() for word in words if numbers or not word.isdigit()])


def without_accents(text: str) -> str:
    """Latin letters as people type them on a keyboard that has no accents.

    >>> without_accents("Rodné číslo, fødselsnummer, 전화")
    'Rodne cislo, fodselsnummer, 전화'
    """
    return text if text.isascii() else "".join(map(_plain_letter, text))


def letters_of(label: str) -> str:
    """The form in which two spellings of a label compare equal.

    >>> letters_of("Date de Naissance") == letters_of("DATE_DE_NAISSANCE"), letters_of("Tél. 2")
    (True, 'tel')
    """
    return without_accents("".join(filter(str.isalpha, label.replace("İ", "I").lower())))


def _plain_letter(char: str) -> str:
    first = normalize("NFD", char)[0]
    return first if first.isascii() else _WITH_STROKES.get(char, char)


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    # Latin, Greek and Cyrillic end at U+052F. Their letters take long to compile, and most names have none.
    letters = list(map(chr, range(0x80 if is_ascii else 0x530)))
    upper, lower = (f"[{''.join(filter(case, letters))}]" for case in (str.isupper, str.islower))
    return re.compile(rf"[A-Z]{{2,}}s(?!{lower})|{upper}+(?!{lower})|{upper}?{lower}+|\d+|[^\W\d_]")
