"""Split the name of a column, a key or a login into its words."""

import re

# Latin, Greek and Cyrillic.
_LETTERS = [char for char in map(chr, range(0x530)) if char.isalpha()]
_UPPER = f"[{''.join(filter(str.isupper, _LETTERS))}]"
_LOWER = f"[{''.join(filter(str.islower, _LETTERS))}]"
_find_words = re.compile(
    rf"[A-Z]{{2,}}s(?!{_LOWER})|{_UPPER}+(?!{_LOWER})|{_UPPER}?{_LOWER}+|[^\W\d_]"
).findall


def split_words(name: str) -> tuple[str, ...]:
    """The words in lower case, without digits. In a script without spaces each character is a word.

    >>> split_words("customerIDs_2"), split_words("HTTPServer.Prénom"), split_words("收件人tel")
    (('customer', 'ids'), ('http', 'server', 'prénom'), ('收', '件', '人', 'tel'))
    """
    return tuple(map(str.lower, _find_words(name)))
