"""Cut a text into passages: the stretches of a line that are made of words.

Paths, URLs, identifiers and hashes end a passage, and every digit reads as 0. What is left of a log or a
dump is a few passages that repeat, so each is tagged once.
"""

import re
from itertools import chain

LATIN = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fḀ-ỿ"
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LINE_ENDS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"

# Groups are atomic, `(?>...)`, rather than possessive: Python got those wrong before 3.11.5.
# Repeats are bounded because `re` keeps memory for each round.
_LETTERS = f"[{LATIN}]++"
# O'Neil, Jean-Paul, and/or, Dr.Smith and e.g. are words; os.path and a/b/c are not.
_FREE_WORD = (
    rf"(?<![{LATIN}0_\\%$])(?<![{LATIN}][-.@])"
    rf"(?>{_LETTERS}(?:(?:['’-]|\.(?![a-z][a-z])){_LETTERS}){{0,20}}(?:/{_LETTERS})?)"
    r"(?![0_@]|/[A-Za-z0_/]|\.[a-z]|://)"
)
# A surname may touch anything: "Ann Lee.pdf", "Ann Lee1,2", "Ann Lee/Sales/UK".
_LAST_WORD = f"(?<=[{LATIN}.] )[A-Z][a-z]++"
_WORD = f"(?:{_FREE_WORD}|[{HAN}]++|{_LAST_WORD})"
# Amid Chinese, a short code (A4, 5G, v2) is part of the sentence.
_CODE = "(?<![\x00-\xff])[A-Za-z0]{2,8}+(?![\x00-\xff])"
_NUMBER = f"0++(?:[a-z]{{1,3}}+(?![{LATIN}0]))?"
_QUOTE = r"""["'](?![:,] ?["'0\[{])"""
_SLASH = "(?<![ -~])/|/(?![!-/1-~])"  # after Chinese, or before a space or a number
_PLAIN = rf"""[^{LATIN}{HAN}{LINE_ENDS}\t{{}}|=\\/"'0]{{1,8}}+"""
_GAP = f"(?>(?:{_PLAIN}|{_CODE}|{_NUMBER}|{_QUOTE}|{_SLASH}){{0,9}})"
_MARK = f"[^{LATIN}{HAN}{LINE_ENDS}/]"
# The marks on either side tell a signature from a JSON key or a function call.
_PASSAGE = f"{_MARK}?{_WORD}(?:{_GAP}{_WORD}){{0,5000}}{_MARK}{{0,3}}"
# Stepping over whole paths and numbers is three times as fast as trying a passage at every character.
_PATH = "/[-A-Za-z0_./%:~]*+"
_NO_LETTERS = f"[^{LATIN}{HAN}/]+(?![{LATIN}{HAN}])|[{LINE_ENDS}]"
# A user agent lists products and devices, many of them named like people: "/5.0 (Linux; Nokia Lumia)".
_AGENT = (
    r"/(?<=[a-z]/)0++\.[.0]++ \((?:compatible|Linux|Windows|Macintosh|X00|iP|Android|Mobile)[^()\n]{0,200}+\)"
)
_SKIPPED = f"{_AGENT}|{_PATH}|{_NO_LETTERS}|(?!{_MARK}?{_WORD}).[A-Za-z0_]*+"
_PAIRS = re.compile(f"((?>(?:{_SKIPPED}){{0,1000}}))({_PASSAGE})?").findall

_ZEROS = bytes.maketrans(b"123456789", b"000000000")


def split(text: str) -> list[str]:
    """Cut `text` into pieces that add up to its length. Those at odd indexes are passages, or empty.

    >>> list(filter(None, split('GET /a/b.png took 35 ms user_id=7 msg="Mail Ann Lee"')[1::2]))
    ['GET ', ' took 00 ms ', ' msg="', 'Mail Ann Lee"']
    """
    # Bytes translate quickly whatever the script; a str does so only when it is ASCII.
    zeroed = text.encode("utf-8", "surrogatepass").translate(_ZEROS).decode("utf-8", "surrogatepass")
    return list(chain.from_iterable(_PAIRS(zeroed)))
