"""What a column's first values say about it."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from itertools import islice

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.columns.names import column_meaning
from veilkit.detect.ner.homonyms import ordinary_words
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.people import is_listed_name
from veilkit.detect.validators.phones import in_service
from veilkit.entities import declared, entity

_MAX_VALUES = 200
_MAX_VALUE_CHARS = 200
# A finding that leaves out only a title or a bracket is still the whole of its cell.
_WHOLE = 0.75
_PART = 0.45
_MANY = 8
_KEY_GAP = 1000
_NEARLY_ALL = 0.9
_LIFE_YEARS, _GENERATION_YEARS, _CHILDHOOD_YEARS = 110, 20, 10
_MOST_THINGS = 0.6
_FEW_PEOPLE = 0.1
SURE = 0.9
"""The score that the name model needs where nothing else speaks for a name."""

ONE_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
SWITCH = re.compile(r"(?i)-?[01]|true|false|[tfyn]|yes|no|on|off|pass|fail|是|否|有|无")
FLAG = re.compile(rf"{SWITCH.pattern}|-?\d\d?(\.0+)?")
WITH_DIGIT = re.compile(r"(?s).*\d.*")
NUMBER = re.compile(r"[-+]?\d[\d.]*+(?:[eE][-+]?\d+)?")
FRACTION = re.compile(r"-?\d+\.(?!0$)\d+")
LABEL = re.compile(r"[^\x00-\x7f]{1,8}|[^\s，。,;:!?]{1,20}(?: [^\sa-z]\S*| \S+$){0,3}")
"""A few words that are no sentence."""
SERIAL = re.compile(r"[1-9]\d{0,4}")
FIGURE = re.compile(r"[\d.-]+")
KEY = re.compile(rf"{NUMBER.pattern}|[0-9a-fA-F-]{{24,36}}|\d{{4}}[-/]\d\d?[-/]\d\d?([ T].*)?")
"""A row's number, a UUID or a time: what stands in a column that is only named after a person or a place."""
LINK = re.compile(
    r"(?i)(\w+://|www\.|/\w|0x[0-9a-f]+$).*|\S+\.(jpe?g|png|gif|svg|webp|mp[34]|pdf|html?|php|jsp)"
)
SITE = re.compile(r"\S+\.[a-z]{2,}(/\S*)?")
IDENTIFIER = re.compile(
    r"(?!(19|20)\d\d([-/.]?[01]?\d[-/.]?[0-3]?\d)([ T:\d.]{6,7}|[ T].*)?$|1\d{9}(\d{3})?$|\d+\.\d+$|\d{,6}$)"
    r"(?=(\D*\d){5})[A-Z\d][A-Z\d ./-]{5,24}"
)
"""The number of a document, and not a date, a Unix time or an amount."""
RESIDENT_ID = re.compile(r"[1-68][0-7]\d{4}(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])\d{3}[\dXx]")
"""Whatever its check digit: a whole column does not hold birth dates in that place by chance."""
POINT = re.compile(
    r"(?i)(SRID=\d+;)?(POINT ?)?[(\[]?(?!-?[0-3]\.\d+[, ]+-?[0-3]\.)"  # that is sea, and likely an interval
    r"-?\d{1,3}\.\d{3,}[, ]+-?\d{1,3}\.\d{3,}[)\]]?"
)
DAY_OR_MONTH = re.compile(r"(?i)[0-3]?\d(\.0)?[月日]?|(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)[a-z]*")
BILLED_CUSTOMER = re.compile(r"(cus|cst|ctm)_(?=.*[A-Z\d])[A-Za-z\d]{10,}")
"""As Stripe, Mollie and Paddle number them. It leads to the person in a system that was not masked."""
LOGIN = re.compile(r"[A-Za-z][\w.@-]{1,39}")
NAME = re.compile(entity("PERSON").shape or "")
ORGANISATION = re.compile(
    r"(?i).*(公司|集团|中心|..[厂店部局院所社校]|银行"
    r"|\b(inc|ltd|limited|ll[cp]|corp|corporation|co|gmbh|plc|pty|s\.?r\.?l|group|company|holdings|partners)\.?"
    r"| (?-i:AG|AB|KG|Oy|[SBN]\.?[AV]\.?))"
)


# Loosely, what a value looks like whose column has a name with several meanings.
LOOKS = {name: re.compile(each.shape) for name, each in declared().items() if each.shape}
_LONG_CHINESE = re.compile(r"[\u3400-\u9fff（）()]{5,}")
_NOT_DIGITS = re.compile(r"[^0-9]+")
_BARE_PHONE = re.compile(r"[02-9][0-9]{9,12}|1[0-9]{10}")
_DAY = re.compile(r"((?:19|20)\d\d)[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]((?:19|20)\d\d)")
_TRIAL = re.compile(r"(?i)test|demo|sample|dummy|测试")


class Sample:
    """The first distinct values of a column. The detectors run only if their opinion is asked."""

    def __init__(self, cells: Iterable[str | None], scanner: Scanner) -> None:
        stripped = (cell.strip()[:_MAX_VALUE_CHARS] for cell in cells if cell)
        counts = Counter(value for value in stripped if value not in MISSING_MARKERS)
        self.values = list(islice(counts, _MAX_VALUES))
        self.repeats = counts.total() > 2 * len(counts)
        self._scanner = scanner

    def share(self, shape: re.Pattern[str]) -> float:
        return sum(1 for value in self.values if shape.fullmatch(value)) / max(len(self.values), 1)

    @cached_property
    def commonest(self) -> tuple[str | None, float]:
        """The type that the rules most often find as a whole cell, and the share that has any type."""
        types = self._whole_types(ner=False)
        return next(
            ((type_, types.total() / len(self.values)) for type_, _ in types.most_common(1)), (None, 0.0)
        )

    def people(self, is_likely: bool) -> float:
        """The share of the values that are people's names."""
        if self.share(NUMBER) >= 0.5:
            return 0.0
        if self._scanner.has_ner:
            if not is_likely and len(self.values) < _MANY and self.share(ONE_LATIN_WORD) > 0.5:
                return 0.0  # a few towns or colours are as likely as a few first names
            return self._whole_types(True, 0.0 if is_likely else SURE)["PERSON"] / len(self.values)
        # Without a name model, the rules can still tell what may be a name after a label.
        labelled = self._scanner.find([f"customer: {value}" for value in self.values if is_likely], ner=False)
        return sum(any(found.type == "PERSON" for found in findings) for findings in labelled) / len(
            self.values
        )

    @property
    def things(self) -> float:
        """The share of the values that read like the name of a firm or a product. Two tell nothing."""
        return sum(map(_is_thing, self.values)) / len(self.values) if len(self.values) > 2 else 0.0

    @property
    def are_things(self) -> bool:
        return self.things >= _MOST_THINGS and self.people(is_likely=True) < _FEW_PEOPLE

    @property
    def are_hardly_people(self) -> bool:
        """So few of so many pass for a person that they do by chance."""
        return len(self.values) >= _MANY and self.people(is_likely=False) <= 2 * _FEW_PEOPLE

    @property
    def are_issued(self) -> bool:
        """Numbers that came from outside: keys that a database made rise row by row, or lie close."""
        return not self.repeats and self.are_scattered and self._numbers != sorted(self._numbers)

    @property
    def are_scattered(self) -> bool:
        numbers = self._numbers
        return self.share(IDENTIFIER) >= 0.5 and max(numbers) - min(numbers) > _KEY_GAP * len(numbers)

    @cached_property
    def _numbers(self) -> list[int]:
        return [int(digits) for value in self.values if (digits := _NOT_DIGITS.sub("", value)[:30])]

    @property
    def are_phones(self) -> bool:
        """One number in three is in service by chance; not so nearly all, in several areas and no order."""
        if len(self.values) < _MANY or self.share(_BARE_PHONE) < _NEARLY_ALL:
            return False
        numbers = list(filter(_BARE_PHONE.fullmatch, self.values))[: 5 * _MANY]
        is_series = numbers == sorted(numbers) or len({number[:4] for number in numbers}) < 3
        return not is_series and sum(map(in_service, numbers)) >= _NEARLY_ALL * len(numbers)

    @property
    def are_birth_dates(self) -> bool:
        """Days in no order that span a generation, and are all long past."""
        if len(self.values) < _MANY or self.share(_DAY) < _NEARLY_ALL:
            return False
        years = [int(day[1] or day[2]) for day in map(_DAY.fullmatch, self.values) if day]
        ages = date.today().year - max(years), date.today().year - min(years)
        is_spread = ages[1] - ages[0] >= _GENERATION_YEARS and years != sorted(years)
        return is_spread and ages[0] >= _CHILDHOOD_YEARS and ages[1] <= _LIFE_YEARS

    @property
    def are_name_parts(self) -> bool:
        """Lone given names or surnames, of which the tagger is seldom sure."""
        names = (
            value for value in self.values if value[0].isupper() and value.lower() not in ordinary_words()
        )
        listed = sum(map(is_listed_name, names))
        if sum(map(_is_only_a_trade, self.values)) >= len(self.values) / 4:
            return False  # beside Nurse and Plumber, Baker is a trade too
        return len(self.values) >= _MANY and listed >= len(self.values) / 2 and not self.are_places

    @cached_property
    def are_places(self) -> bool:
        """Among so many towns, those that are named like people are towns too, but for full names."""
        if len(self.values) < _MANY or self.share(LABEL) < _NEARLY_ALL:
            return False
        tagged = zip(self.values, self._scanner.tagged(self.values), strict=True)
        types = {value: found[0].type for value, found in tagged if found}
        people = [value for value, type_ in types.items() if type_ == "PERSON"]
        full_names = sum(not ONE_LATIN_WORD.fullmatch(value) for value in people)
        places = sum(type_ == "LOCATION" for type_ in types.values())
        return places >= max(len(self.values) / 3, len(people)) and full_names < _FEW_PEOPLE * len(
            self.values
        )

    def figure_lengths(self, least_share: float) -> frozenset[int]:
        """The lengths that this column's numbers commonly have."""
        lengths = Counter(len(value) for value in self.values if FIGURE.fullmatch(value))
        return frozenset(
            length for length, count in lengths.items() if count >= least_share * len(self.values)
        )

    def _whole_types(self, ner: bool, least_score: float = 0.0) -> Counter[str]:
        found = self._scanner.find(self.values, ner)
        return Counter(
            findings[0].type
            for value, findings in zip(self.values, found, strict=True)
            if _covers(findings, value) and findings[0].score >= least_score
        )


def _is_only_a_trade(value: str) -> bool:
    word = value.lower()
    is_doer = word.endswith(("er", "ian", "ist")) or column_meaning(word).role == "people"
    return is_doer and word in ordinary_words() and not is_listed_name(word)


def _is_thing(value: str) -> bool:
    words = value.lower().split()
    is_phrase = len(words) > 1 and words[-1].isascii() and words[-1] in ordinary_words()
    if not (is_phrase or ORGANISATION.fullmatch(value) or _LONG_CHINESE.fullmatch(value)):
        return False
    # "Test Account" and "Site Admin" stand where names will.
    return not _TRIAL.search(value) and column_meaning(value).role != "people"


def _covers(findings: list[Finding], value: str) -> bool:
    if not findings:
        return False
    type_ = findings[0].type
    covered = sum(found.end - found.start for found in findings if found.type == type_) / len(value)
    # A detector may see the street and not the town, or one half of a name.
    in_part = type_ == "ADDRESS" or (type_ == "PERSON" and value.istitle() and len(value.split()) < 4)
    return covered >= (_PART if in_part else _WHOLE)
