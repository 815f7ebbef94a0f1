"""Find in a row's free text the values that its other columns are known to hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.copies.distinctive import PROGRAM_WORDS, is_junk
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.literals import account
from veilkit.detect.validators.people import is_word_and_no_name
from veilkit.entities import types_where
from veilkit.formats.table import Batch, Cells
from veilkit.masking.tables.locating import Located
from veilkit.text.folding import same_length_lower

TypedValues = list[tuple[str, str]]
"""Values, each with its type."""

KNOWN_TYPES = types_where(lambda type: type.needs_context)

_SHORTEST = 5
_MOST_WORDS_OF_A_NAME = 3
_LETTER = re.compile(r"[^\W\d_]{2}")
_HAN = re.compile(r"[\u3400-\u9fff]+")
_NAME_PART = re.compile(r"[^\W\d_]{2,}")
_INSIDE_WORD = re.compile("(?<=[A-Za-z0-9À-ɏ])[A-Za-z0-9À-ɏ]").match
_PARTICLES = frozenset(
    {
        "mr",
        "mrs",
        "ms",
        "miss",
        "dr",
        "prof",
        "jr",
        "sr",
        "ii",
        "iii",
        "md",
        "phd",
        "de",
        "del",
        "la",
        "van",
        "von",
    }
    | {"der", "the", "and", "of", "先生", "女士", "小姐", "老师"}
)
# Names that are also ordinary words, which is what they are taken for in lower case.
_ALSO_WORDS = frozenset(
    re.findall(
        r"\w+",
        """admin an art bill black brown can case chase cook day do drew gift grant gray green guest hall he
        hill hope king long ma man mark may new no page pat price ray rich rob root rose so sue sun system
        test to user ward white will wood you young""",
    )
)


class RowValues:
    """The values in a batch's classified columns. `outer` adds those of the row around a document."""

    def __init__(
        self,
        batch: Batch,
        types: Sequence[str | None],
        scanner: Scanner,
        outer: Callable[[int], TypedValues] | None = None,
    ) -> None:
        self._batch, self._scanner, self._outer = batch, scanner, outer
        self._types = {at: type_ for at, type_ in enumerate(types) if type_ in KNOWN_TYPES}

    def __bool__(self) -> bool:
        return bool(self._types or self._outer)

    def find(
        self, cells: Cells, rows: Sequence[int], located: Located
    ) -> Iterator[tuple[int, list[Finding]]]:
        """The cells, of a column that was searched, in which their rows' values stand."""
        if not self or not _LETTER.search("".join(filter(None, cells))):
            return
        whole = {value for values in located.whole.values() for value in values}
        for at, (text, row) in enumerate(zip(cells, rows, strict=True)):
            if text and text not in whole and (findings := find_values(text, self.of(row))):
                yield at, findings

    def of(self, row: int) -> TypedValues:
        own = self._by_row.get(row, [])
        return own + self._outer(row) if self._outer else own

    @cached_property
    def _by_row(self) -> dict[int, TypedValues]:
        by_row: dict[int, TypedValues] = {}
        for at, type_ in self._types.items():
            cells = self._batch.cells[at]
            personal = set(
                self._scanner.reported(list(set(filter(None, cells)) - MISSING_MARKERS), type_ or "")
            )
            for row, value in zip(self._batch.rows_of(at), cells, strict=True):
                if type_ and value in personal:
                    by_row.setdefault(row, []).append((value, type_))
        return by_row


def find_values(text: str, values: TypedValues) -> list[Finding]:
    """
    >>> row = [("Will Lee", "PERSON"), ("王小明", "PERSON")]
    >>> [found[:2] for found in find_values("Will said he will call 小明", row)]
    [(0, 4), (23, 25)]
    >>> [found[:2] for found in find_values("Okoye left a note", [("Tunde Okoye (left in fall)", "PERSON")])]
    [(0, 5)]
    """
    lowered = same_length_lower(text)
    spellings = [spelling for value in values for spelling in _spellings(*value)]
    # A surname and a given name in columns of their own are written together in a note.
    short = [
        value for value, type_ in values if type_ == "PERSON" and len(value) < 3 and _HAN.fullmatch(value)
    ]
    spellings += [(one + other, "PERSON") for one in short[:4] for other in short[:4]]
    return [
        found
        for spelling, type_ in spellings
        if spelling in lowered
        for found in _find(text, lowered, spelling, type_)
    ]


@lru_cache(maxsize=1 << 12)
def _spellings(value: str, type_: str) -> Iterable[tuple[str, str]]:
    value = same_length_lower(value.strip())
    if is_junk(value) or value in PROGRAM_WORDS or (type_ == "ACCOUNT" and not account(value)):
        return []
    if type_ != "PERSON":
        is_long_enough = len(value) >= _SHORTEST or (len(value) > 1 and not value.isascii())
        return [(value, type_)] if is_long_enough and not is_word_and_no_name(value) else []
    parts = [value[1:]] if len(value) == 3 and _HAN.fullmatch(value) else _NAME_PART.findall(value)
    if len(parts) > _MOST_WORDS_OF_A_NAME:
        # The cell says more than a name, as in "Ann Lee (left in March)".
        parts = [part for part in parts if not is_word_and_no_name(part)]
    return [(part, type_) for part in {value, *parts} - _PARTICLES if len(part) > 1]


def _find(text: str, lowered: str, spelling: str, type_: str) -> Iterator[Finding]:
    start = -1
    while (start := lowered.find(spelling, start + 1)) >= 0:
        end = start + len(spelling)
        if not (_INSIDE_WORD(text, start) or _INSIDE_WORD(text, end) or _is_just_a_word(text[start:end])):
            yield Finding(start, end, type_, 0.9, "column.row")


def _is_just_a_word(word: str) -> bool:
    """
    >>> [_is_just_a_word(word) for word in ("will", "business", "Business", "smith")]
    [True, True, False, False]
    """
    return word in _ALSO_WORDS or (word.isascii() and word.islower() and is_word_and_no_name(word))
