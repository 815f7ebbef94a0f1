"""Cut a text into passages: the stretches of a line that are made of words.

Paths, URLs and hashes end a passage, and every digit reads as 0. What is left of a log or a dump is a few
passages that repeat, so each is tagged once. A code or a user name among words stays in its passage.
"""

import re
from itertools import chain

LATIN = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036fḀ-ỿ"
HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LINE_ENDS = r"\n\r\v\f\x1c-\x1e\x85\u2028\u2029"

# Groups are atomic, `(?>...)`, because Python before 3.11.5 gets possessive groups wrong.
# Repeats are bounded, because `re` keeps memory for each repetition.
_LETTERS = f"[{LATIN}]++"
# O'Neil, Jean-Paul, and/or, Dr.Smith and e.g. are words; os.path and a/b/c are not.
_FREE_WORD = (
    rf"(?<![{LATIN}0_\\%$])(?<![{LATIN}][-.@])"
    rf"(?>{_LETTERS}(?:(?:['’-]|\.(?![a-z][a-z])){_LETTERS}){{0,20}}(?:/{_LETTERS})?)"
    r"(?![0_@]|/[A-Za-z0_/]|\.[a-z]|://)"
)
# A surname may touch anything: "Ann Lee.pdf", "Ann Lee1,2", "Ann Lee/Sales/UK".
_SURNAME = f"(?<=[{LATIN}.] )[A-Z][a-z]++"
# ann_lee, ann.lee, AnnLee84 and ab123456, but no part of a path, a call, an assignment or an e-mail address.
_USER_NAME = (
    r"(?<![A-Za-z0_./\\%$-])(?<![A-Za-z0]@)"
    r"(?>[A-Za-z]{1,24}+(?:0++[A-Za-z]{0,2}|_++[A-Za-z0]{1,20}|\.[a-z][a-z0]{0,19}){1,3})"
    r"(?![A-Za-z0_@/(=]|[-.][A-Za-z0]|://)"
)
# A user name can start a passage as the speaker ("ann_lee: hello") or as a signature ("- ann_lee").
_SPEAKER = f"(?<![=:,]){_USER_NAME}(?=(?: ?:)? [A-Za-z]|：)|(?<=[-–—~] ){_USER_NAME}"
_WORD = f"(?:{_FREE_WORD}|[{HAN}]++|{_SURNAME})"
# Capitals and digits: AB-123456, 7-9-1702, 12345/01. A hash changes between the two more often than this.
_CODE = (
    r"(?<![A-Za-z_])(?>(?:[A-Z]{1,5}[-/]?){0,3}0++(?:[-/#_]?[A-Z]{1,4}0*+){0,2}(?:[-/#_][A-Z]?0++[A-Z]{0,2}){0,4})"
    r"(?![A-Za-z_])"
)
# Amid Chinese, a short run of letters and digits (A4, 5G, v2) is part of the sentence.
_AMID_CHINESE = "(?<![\x00-\xff])[A-Za-z0]{2,8}+(?![\x00-\xff])"
_NUMBER = f"0++(?:[a-z]{{1,3}}+(?![{LATIN}0]))?"
_QUOTE = r"""["'](?![:,] ?["'0\[{])"""
_SLASH = "(?<![ -~])/|/(?![!-/1-~])"  # after Chinese, or before a space or a number
_PUNCTUATION = rf"""[^{LATIN}{HAN}{LINE_ENDS}\t{{}}|=\\/"'0]{{1,8}}+"""
# The look-ahead spares an ordinary word the attempts to read it as a code or a user name.
_IDENTIFIER = rf"(?=[A-Za-z]*+(?:[0_]|[-/][A-Z0]|\.[a-z]))(?:{_CODE}|{_USER_NAME}|{_AMID_CHINESE})"
_GAP = f"(?>(?:{_PUNCTUATION}|{_IDENTIFIER}|{_NUMBER}|{_QUOTE}|{_SLASH}){{0,9}})"
_ENDING = f"(?>(?:(?:{_PUNCTUATION})?{_IDENTIFIER}){{0,3}})"
_MARK = f"[^{LATIN}{HAN}{LINE_ENDS}/]"
_START = f"{_MARK}?(?:{_WORD}|{_SPEAKER})"
# The marks on either side let the tagger tell a signature from a JSON key or a function call.
_PASSAGE = f"{_START}(?:{_GAP}{_WORD}){{0,5000}}{_ENDING}{_MARK}{{0,3}}"
# Stepping over whole paths and numbers is three times as fast as trying a passage at every character.
_PATH = "/[-A-Za-z0_./%:~]*+"
_NO_LETTERS = f"[^{LATIN}{HAN}/]+(?![{LATIN}{HAN}])|[{LINE_ENDS}]"
# A user agent lists products and devices, many of them named like people: "/5.0 (Linux; Nokia Lumia)".
_USER_AGENT = (
    r"/(?<=[a-z]/)0++\.[.0]++ \((?:compatible|Linux|Windows|Macintosh|X00|iP|Android|Mobile)[^()\n]{0,200}+\)"
)
_SKIPPED = f"{_USER_AGENT}|{_PATH}|{_NO_LETTERS}|(?!{_START}).[A-Za-z0_]*+"
_PAIRS = re.compile(f"((?>(?:{_SKIPPED}){{0,1000}}))({_PASSAGE})?").findall

has_chinese = re.compile(f"[{HAN}]").search

# A digest or a UUID: 16 or more hex digits, with a letter somewhere after a number.
_HASH = re.compile(
    rf"[0a-f](?<![{LATIN}0_-].)(?=[-0a-f]{{15}})(?=[-a-f]{{0,40}}+0[-0]{{0,40}}+[a-f])"
    rf"(?>[0a-f]{{7}}(?:-[0a-f]{{4}}){{3}}-[0a-f]{{12}}|[0a-f]{{15,128}})(?![{LATIN}0_])"
)
_ZEROS = bytes.maketrans(b"123456789", b"000000000")


def split(text: str) -> list[str]:
    """Cut `text` into pieces that add up to its length. Those at odd indexes are passages, or empty.

    >>> list(filter(None, split('GET /a/b.png took 35 ms user_id=7 msg="Mail Ann Lee"')[1::2]))
    ['GET ', ' took 00 ms ', ' msg="', 'Mail Ann Lee"']
    """
    return list(chain.from_iterable(_PAIRS(_zeroed(text))))


def line_shapes(text: str) -> list[str]:
    """The lines, with every digit as 0 and all hashes of one length alike. Most of a log's are then repeats.

    >>> line_shapes("job 17 is 5f3a9c01d2e4b786\\njob 42 is e0b1c2d3a4f59876")
    ['job 00 is a0a0a0a0a0a0a0a0', 'job 00 is a0a0a0a0a0a0a0a0']
    """
    lines = _zeroed(text).split("\n")
    distinct = dict.fromkeys(lines)
    alike, hashes = _HASH.subn(lambda hash: ("a0" * len(hash[0]))[-len(hash[0]) :], "\n".join(distinct))
    if not hashes:
        return lines
    return list(map(dict(zip(distinct, alike.split("\n"), strict=True)).__getitem__, lines))


def _zeroed(text: str) -> str:
    # Bytes translate quickly whatever the script; a str does so only when it is ASCII.
    return text.encode("utf-8", "surrogatepass").translate(_ZEROS).decode("utf-8", "surrogatepass")
