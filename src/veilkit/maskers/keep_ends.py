"""Masking for display."""

from dataclasses import dataclass

from veilkit.maskers.protocol import Context
from veilkit.maskers.spelling import plain, respell


@dataclass(frozen=True)
class KeepEnds:
    """Hide the middle of a value, or all of a short one.

    >>> KeepEnds(head=3, tail=4)("13800138000", Context("PHONE"))
    '138****8000'
    >>> KeepEnds(head=3, tail=4)("张三", Context("PERSON"))
    '**'
    >>> KeepEnds(head=1, domain=True)("lily%40example.org", Context("EMAIL"))
    'l***%40example.org'
    """

    head: int = 0
    tail: int = 0
    min_hidden: int = 1
    char: str = "*"
    domain: bool = False

    def __post_init__(self) -> None:
        if min(self.head, self.tail) < 0:
            raise ValueError("head and tail must be zero or more")
        if self.min_hidden < 1:
            raise ValueError("min_hidden must be one or more")
        if len(self.char) != 1:
            raise ValueError("char must be one character")

    def __call__(self, value: str, context: Context) -> str:
        text = plain(value)
        end = text.rindex("@") if self.domain and "@" in text else len(text)
        start, stop = (
            (self.head, end - self.tail) if end - self.head - self.tail >= self.min_hidden else (0, end)
        )
        shown = text[:start] + self.char * (stop - start) + text[stop:]
        # If one half of an escaped backslash were kept, it would escape the closing quote after the value.
        return respell(shown.replace("\\", self.char), text, value)
