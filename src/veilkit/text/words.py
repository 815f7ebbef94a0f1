"""Split the name of a column, a key or a login into its words."""

import re
from functools import cache


def split_words(name: str, numbers: bool = False) -> tuple[str, ...]:
    """The words in lower case. In a script without capitals, each character counts as a word.

    >>> split_words("customerIDs_2"), split_words("HTTPServer.Prénom"), split_words("电话2", numbers=True)
    (('customer', 'ids'), ('http', 'server', 'prénom'), ('电', '话', '2'))
    """
    words = _word_pattern(name.isascii()).findall(name)
    return tuple([word.lower() for word in words if numbers or not word.isdigit()])


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    # Latin, Greek and Cyrillic end at U+052F. Their letters take long to compile, and most names have none.
    letters = list(map(chr, range(0x80 if is_ascii else 0x530)))
    upper, lower = (f"[{''.join(filter(case, letters))}]" for case in (str.isupper, str.islower))
    return re.compile(rf"[A-Z]{{2,}}s(?!{lower})|{upper}+(?!{lower})|{upper}?{lower}+|\d+|[^\W\d_]")
