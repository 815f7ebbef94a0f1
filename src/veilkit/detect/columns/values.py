"""What a column's first values say about it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import islice

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.shapes import PLAIN_WORDINGS, shape_of, wording_of
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.phones import in_service
from veilkit.entities import entity
from veilkit.text.misread import repaired

MANY = 8
"""With this many distinct values, their shares begin to tell something."""
SURE = 0.9
"""The score that the tagger needs where nothing else speaks for a name."""

_MAX_VALUES, _MAX_VALUE_CHARS = 200, 200
_READ_CLOSELY = 40
# A finding that leaves out only a title or a bracket is still the whole of its cell.
_WHOLE, _PART = 0.75, 0.45
_KEY_GAP = 1000
_NEARLY_ALL = 0.9
_FEW = 0.1

ONE_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
FLAG = re.compile(r"(?i)true|false|[tfyn]|yes|no|on|off|pass|fail|是|否|有|无|-?\d\d?(\.0+)?")
FRACTION = re.compile(r"-?\d+\.(?!0$)\d+")
LABEL = re.compile(r"[^\x00-\x7f]{1,8}|[^\s，。,;:!?]{1,20}(?: [^\sa-z]\S*| \S+$){0,3}")
"""A few words that are no sentence."""
FIGURE = re.compile(r"[\d.-]+")
SERIAL = re.compile(r"[\d.-]+|[A-Z]*\d[A-Z\d]*")
LINK = re.compile(
    r"(?i)(\w+://|www\.|/\w|0x[0-9a-f]+$).*|\S+\.(jpe?g|png|gif|svg|webp|mp[34]|pdf|html?|php|jsp)"
)
IDENTIFIER = re.compile(
    r"(?!(19|20)\d\d([-/.]?[01]?\d[-/.]?[0-3]?\d)([ T:\d.]{6,7}|[ T].*)?$|1\d{9}(\d{3})?$|\d+\.\d+$|\d{,6}$)"
    r"(?!\d\d?[-/.]\d\d?[-/.](19|20)\d\d$)"
    r"(?=(\D*\d){5})[A-Z\d][A-Z\d ./-]{5,24}"
)
"""The number of a document, and not a date, a Unix time or an amount."""
LOGIN = re.compile(r"[A-Za-z][\w.@-]{1,39}")
NAME = re.compile(entity("PERSON").shape or "")

_NOT_DIGITS = re.compile(r"[^0-9]+")
_BARE_PHONE = re.compile(r"[02-9][0-9]{9,12}|1[0-9]{10}")
_YEAR = re.compile(r"^(?:19|20)\d\d|(?:19|20)\d\d$")

_compiled = cache(re.compile)


class Sample:
    """The first distinct values of a column. Each answer about them is worked out when first asked for."""

    def __init__(self, cells: Iterable[str | None], scanner: Scanner) -> None:
        present = [value for cell in cells if cell and (value := _bare(cell)) not in MISSING_MARKERS]
        distinct = dict.fromkeys(present)
        self.values = list(map(repaired, islice(distinct, _MAX_VALUES)))
        self.repeats = len(present) > 2 * len(distinct)
        self.are_distinct = len(present) == len(distinct)
        self.scanner = scanner
        self._found: tuple[str | None, float] | None = None

    def share(self, pattern: re.Pattern[str] | str) -> float:
        matches = map((_compiled(pattern) if isinstance(pattern, str) else pattern).fullmatch, self.values)
        return sum(map(bool, matches)) / max(len(self.values), 1)

    @cached_property
    def shapes(self) -> dict[str, float]:
        """The share of each shape, the commonest first."""
        return _shares(list(map(shape_of, self.values[:_READ_CLOSELY])))

    @property
    def shape(self) -> str:
        return next(iter(self.shapes), "")

    @cached_property
    def wordings(self) -> dict[str, float]:
        """The shares of known names, ordinary words and so on, the commonest first."""
        return _shares([wording_of(value[:64]) for value in self.values[:_READ_CLOSELY]])

    @property
    def are_known_names(self) -> bool:
        return self.wordings.get("known names", 0) >= 0.5

    @property
    def are_plain_words(self) -> bool:
        """True for labels such as "north", "Late parcel" and "admin". With a digit, "summer19" is none."""
        is_plain = sum(self.wordings.get(wording, 0) for wording in PLAIN_WORDINGS) > 0.5
        is_sentence = "phrases" in self.shape and not self.values[0][0].isdigit()  # unlike "7 Mill Lane"
        return is_plain and (is_sentence or not self.numbers)

    @property
    def found(self) -> tuple[str | None, float]:
        """The type that the rules most often find as a whole cell, and the share of cells with any type."""
        if self._found is None:
            Sample.search([self])
        assert self._found
        return self._found

    @staticmethod
    def search(samples: Sequence["Sample"]) -> None:
        """Run the rules over several samples in one call, which costs little more than a call for one."""
        values = [value for sample in samples for value in sample.values]
        found = iter(samples[0].scanner.find(values, ner=False) if values else ())
        for sample in samples:
            own = zip(sample.values, found, strict=False)
            types = [findings[0].type for value, findings in own if _covers(findings, value)]
            sample._found = (
                (next(iter(_shares(types))), len(types) / len(sample.values)) if types else (None, 0.0)
            )

    @cached_property
    def tagged(self) -> dict[str, Finding]:
        """What the tagger takes each value for, where that is a person, a place or a firm."""
        values = self.values[:_READ_CLOSELY]
        found = zip(values, self.scanner.tagged(values), strict=True)
        return {value: findings[0] for value, findings in found if _covers(findings, value)}

    def tagged_share(self, type_: str, least_score: float = 0.0) -> float:
        count = sum(found.type == type_ and found.score >= least_score for found in self.tagged.values())
        return count / max(min(len(self.values), _READ_CLOSELY), 1)

    @property
    def are_hardly_people(self) -> bool:
        """True if so few of so many pass for a person that they do so by chance."""
        return len(self.values) >= MANY and self.tagged_share("PERSON", SURE) <= 2 * _FEW

    @property
    def are_places(self) -> bool:
        """True for a list of towns. Some may be named like people, but hardly any has a full name."""
        if len(self.values) < MANY or self.share(LABEL) < _NEARLY_ALL:
            return False
        people = [value for value, found in self.tagged.items() if found.type == "PERSON"]
        full_names = sum(not ONE_LATIN_WORD.fullmatch(value) for value in people)
        is_mostly_places = self.tagged_share("LOCATION") >= max(1 / 3, self.tagged_share("PERSON"))
        return is_mostly_places and full_names < _FEW * len(self.values[:_READ_CLOSELY])

    @cached_property
    def numbers(self) -> list[int]:
        """The digits of each value that has some."""
        return [int(digits) for value in self.values if (digits := _NOT_DIGITS.sub("", value)[:30])]

    @property
    def are_rising(self) -> bool:
        return self.numbers == sorted(self.numbers)

    @property
    def are_scattered(self) -> bool:
        """False for numbers that lie close together, as those do that a database counted out."""
        return bool(self.numbers) and max(self.numbers) - min(self.numbers) > _KEY_GAP * len(self.numbers)

    @property
    def are_phones(self) -> bool:
        """True if nearly all are in service, in several areas and no order. One in three is so by chance."""
        if len(self.values) < MANY or self.share(_BARE_PHONE) < _NEARLY_ALL:
            return False
        numbers = list(filter(_BARE_PHONE.fullmatch, self.values))[:_READ_CLOSELY]
        is_series = numbers == sorted(numbers) or len({number[:4] for number in numbers}) < 3
        return not is_series and sum(map(in_service, numbers)) >= _NEARLY_ALL * len(numbers)

    @property
    def years_ago(self) -> list[int]:
        """For dates, how long ago each was, the most recent first."""
        years = filter(None, map(_YEAR.search, self.values))
        return sorted(date.today().year - int(year[0]) for year in years)

    def common_lengths(self, least_share: float) -> frozenset[int]:
        """The lengths that this column's numbers and codes commonly have."""
        lengths = Counter(len(value) for value in self.values if SERIAL.fullmatch(value))
        return frozenset(
            length for length, count in lengths.items() if count >= least_share * len(self.values)
        )


def _bare(cell: str) -> str:
    """The start of a cell, without the marks that make a spreadsheet keep a number as text."""
    value = cell.strip()[:_MAX_VALUE_CHARS]
    return value.strip("'`=\"") if value.startswith(("'", "`", '="')) else value


def _shares(kinds: list[str]) -> dict[str, float]:
    if len(kinds) == 1:
        return {kinds[0]: 1.0}
    return {kind: count / len(kinds) for kind, count in Counter(kinds).most_common()}


def _covers(findings: list[Finding], value: str) -> bool:
    if not findings:
        return False
    type_ = findings[0].type
    covered = sum(found.end - found.start for found in findings if found.type == type_) / len(value)
    # A detector may see the street and not the town, or one half of a name.
    in_part = type_ == "ADDRESS" or (type_ == "PERSON" and value.istitle() and len(value.split()) < 4)
    return covered >= (_PART if in_part else _WHOLE)
