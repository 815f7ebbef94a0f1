"""Made-up codes and user names, and the symbols of programs that look like them."""

import random
import re
import string
from random import choice

from training.english import English
from training.examples import mark
from training.templates import Maker, one_of

# In a shape, A is a letter, and a lower-case letter is a run of digits: s short, m medium, l long.
_DIGITS = {"s": (1, 3), "m": (3, 5), "l": (5, 11)}
_PLAIN_SHAPES = ["l", "l", "l", "l", "m-m", "m-s-m", "s-l", "m/s", "l-s", "m m", "m-m-m", "s.m.m"]
_LETTERED_SHAPES = [
    *("Al", "AAl", "AAAl", "AA-l", "AA-l", "AAA-l", "AAA-l", "A-l", "AAAA-l", "AA-m", "AAm", "AAAm"),
    *("lA", "lAA", "AlA", "AAlA", "AAAlA", "AA-lAA", "l-AA", "m-AAA", "AA-AA-l", "AA-AAA-l", "AAA-AA-m"),
    *("AA-m-m", "AAA-m-l", "Am-m-m", "AA/m/m", "sAAAs", "sAsAAm", "AA l", "m-AA-m", "AsAsAl", "AA-Al"),
]
_CASE_SHAPES = ["l/s", "m/s", "m/s", "s-m", "s-l", "s:s-cv-l", "AA-m-m", "m-AA-m", "A-s/s", "AA/m/m"]
_FILE_ENDINGS = [
    "py",
    "txt",
    "json",
    "com",
    "org",
    "net",
    "log",
    "js",
    "pdf",
    "csv",
    "exe",
    "io",
    "html",
    "so",
]


def _of_shape(shape: str) -> str:
    def fill(found: re.Match[str]) -> str:
        if found[0] == "A":
            return choice(string.ascii_uppercase)
        return "0" * random.randint(*_DIGITS[found[0]])

    return re.sub("[Asml]", fill, shape)


class Identifiers:
    def __init__(self, english: English) -> None:
        self._english = english

    def code(self) -> str:
        """People's codes and things' codes have the same shapes, so only the words can tell them apart."""
        return _of_shape(choice(choice([_PLAIN_SHAPES, _LETTERED_SHAPES, _LETTERED_SHAPES])))

    def shaped_user_name(self) -> str:
        """A user name that is more than one plain word."""
        first, last = (re.sub(r"\W", "", part) for part in self._english.parts())
        word, other = self._english.word(), self._english.word()
        parts = choice(
            [[first, last]] * 3
            + [[first], [first], [first[0] + last], [first[0], last], [first, last[0]], [last, first]]
            + [[word, first], [first, word], [word, other], [word + other], [first[:4] + last[:3]]]
        )
        joint = choice(["_", "_", ".", ""])
        name = joint.join(part.title() if not joint and len(parts) > 1 else part.lower() for part in parts)
        name = name.lower() if random.random() < 0.4 else name
        if len(parts) == 1 or name.isalpha() or random.random() < 0.3:
            name += choice(["", "", "_"]) + "0" * choice([1, 2, 2, 2, 3, 4])
        return name

    def user_name(self) -> str:
        first, last = (re.sub(r"\W", "", part) for part in self._english.parts())
        return one_of(
            (7, self.shaped_user_name),
            (2, lambda: choice([first + last, first[0] + last, first + self._english.word()]).lower()),
            (1, lambda: self._english.heading(1) + choice([first, self._english.heading(1)])),
        )

    def symbol(self) -> str:
        """The name of a variable, a file, a host or a standard."""
        word, coined = self._english.word, self._english.coined_word
        return one_of(
            (5, lambda: f"{word()}_{choice([word, coined])()}"),
            (1, lambda: f"{word()}_{word()}_{word()}"),
            (3, lambda: f"{choice([word, coined])()}.{choice(_FILE_ENDINGS)}"),
            (2, lambda: f"{word()[:6]}.{word()}"),
            (2, lambda: word()[: random.randint(2, 8)] + choice(["0", "00", "_0", "000", "_00000000"])),
            (1, lambda: f"{word()}_{word()}".upper()),
        )

    def makers(self) -> dict[str, Maker]:
        return {
            "CODE": self.code,
            "R": lambda: mark("RECORD_ID", self.code()),
            "LETTERED_R": lambda: mark(
                "RECORD_ID", _of_shape(choice([s for s in _LETTERED_SHAPES if "l" in s]))
            ),
            "CASE": lambda: mark("RECORD_ID", _of_shape(choice(_CASE_SHAPES))),
            "H": lambda: mark("ACCOUNT", self.user_name()),
            "SHAPED_H": lambda: mark("ACCOUNT", self.shaped_user_name()),
            "SYMBOL": self.symbol,
        }
