"""The table of strings that a workbook's cells share."""

import re
from collections.abc import Sequence

from veilkit.core.splices import spliced
from veilkit.formats.nested.xml_tokens import escape, unescape
from veilkit.formats.office.package import PREFIX

_ITEM = re.compile(rf"<{PREFIX}si(?:\s*/>|>(.*?)(?:</{PREFIX}si>|\Z))", re.DOTALL)
_RUN = re.compile(rf"<({PREFIX})t(?:\s[^<>]*)?(?<!/)>(.*?)(?:</\1t>|\Z)", re.DOTALL)
_PHONETIC = re.compile(rf"<{PREFIX}rPh\b.*?(?:</{PREFIX}rPh>|\Z)", re.DOTALL)
_CODED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_CODING = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def decode(raw: str) -> str:
    """Excel writes the characters that XML lacks as `_x000D_`. To XML, a CR and an LF are one line end."""
    text = unescape(raw.replace("\r\n", "\n"))
    return _CODED.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def encode(text: str) -> str:
    return escape(_NEEDS_CODING.sub(lambda char: f"_x{ord(char[0]):04X}_", text))


def rich_text(markup: str) -> str:
    """The text of a string that may be split into runs of different styles."""
    if markup.startswith("<t>") and markup.count("<") == 2:
        return decode(markup[3:-4])
    return "".join(decode(raw) for _, raw in _RUN.findall(_PHONETIC.sub("", markup)))


def with_text(markup: str, new: str, prefix: str) -> str:
    """The same runs with another text. The reading aids of the old text go."""
    if markup.count("<") <= 2:
        return _run(prefix, new)
    markup = _PHONETIC.sub("", markup)
    runs = list(_RUN.finditer(markup))
    texts = respread([decode(run[2]) for run in runs], new)
    changes = [(*run.span(), _run(prefix, text)) for run, text in zip(runs, texts, strict=True)]
    return spliced(markup, changes) if runs else _run(prefix, new)


def respread(runs: Sequence[str], new: str) -> list[str]:
    """Runs at either end that did not change stay. The first that did gets all that is between.

    >>> respread(["Call ", "Ann ", "Lee", " today"], "Call <PERSON> today")
    ['Call ', '<PERSON>', '', ' today']
    """
    first, last = 0, len(runs) - 1
    while first < last and new.startswith(runs[first]):
        new, first = new.removeprefix(runs[first]), first + 1
    while last > first and new.endswith(runs[last]):
        new, last = new.removesuffix(runs[last]), last - 1
    return [*runs[:first], new, *[""] * (last - first), *runs[last + 1 :]] if runs else []


def _run(prefix: str, text: str) -> str:
    spacing = ' xml:space="preserve"' if text != text.strip() or "\n" in text else ""
    return f"<{prefix}t{spacing}>{encode(text)}</{prefix}t>"


class SharedStrings:
    """New strings are added at the end, and those that no cell uses any more are emptied.

    So the numbers by which the other cells refer to theirs stay as they are.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._markup: list[str] = _ITEM.findall(text)
        self.texts = list(map(rich_text, self._markup))
        self.used: set[int] = set()
        self._added: dict[str, int] = {}
        root = re.search(rf"<({PREFIX})sst\b", text)
        self._prefix = root[1] if root else ""

    def add(self, new: str, old: int) -> int:
        markup = with_text(self._markup[old], new, self._prefix)
        return self._added.setdefault(markup, len(self._markup) + len(self._added))

    def unused(self) -> list[str]:
        return [text for number, text in enumerate(self.texts) if text and number not in self.used]

    def written(self) -> str:
        opening, closing = f"<{self._prefix}si>", f"</{self._prefix}si>"
        empty = f"<{self._prefix}t/>"
        kept = [markup if number in self.used else empty for number, markup in enumerate(self._markup)]
        if kept == self._markup and not self._added:
            return self._text
        head = self._text[: self._text.index(opening[:-1])]
        head = re.sub(r'uniqueCount="\d+"', f'uniqueCount="{len(kept) + len(self._added)}"', head)
        return (
            f"{head}{opening}{(closing + opening).join([*kept, *self._added])}{closing}</{self._prefix}sst>"
        )
