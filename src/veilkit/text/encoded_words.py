"""MIME's encoded words (RFC 2047), which mail servers copy from headers into their logs."""

import re
from collections.abc import Iterator

_WORD = r"=\?[\w-]{1,20}\?[BbQq]\?[!->@-~]{1,1000}\?="
# Postfix logs the line break between two words as "?".
_RUN = rf"(?a){_WORD}(?:[\s?]{{0,10}}{_WORD}){{0,20}}"


def encoded_words(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Where each run of them stands, and what it says.

    >>> list(encoded_words("Subject: =?utf-8?B?5p6X?=? =?utf-8?Q?=E7=91=B6?="))
    [((9, 48), '林瑶')]
    """
    for run in re.finditer(_RUN, text):
        from email.policy import default  # slow to import, and seldom needed

        yield run.span(), str(default.header_factory("subject", " ".join(re.findall(_WORD, run[0]))))
