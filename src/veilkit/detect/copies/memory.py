"""What a run has hidden, and where copies of it stand in a text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from veilkit.detect.copies.distinctive import (
    PROGRAM_WORDS,
    TextKind,
    counts_in_catalogue,
    is_copy,
    is_distinctive,
)
from veilkit.detect.copies.ip_spellings import spelled_ips
from veilkit.detect.copies.keys import NAME_WALL, WALL, joined, key_of, other_forms
from veilkit.entities import entity
from veilkit.text.folding import fold
from veilkit.text.payloads import readings
from veilkit.text.word_lists import ordinary_words

if TYPE_CHECKING:
    from veilkit.detect.copies.hashes import HashedKeys

STRICTEST = 3

_WAITING_KEYS = 1 << 16
_PLAIN_SEARCH_LIMIT = 1 << 24
"""While keys times characters stay below this, `in` tells that there is no copy, and NumPy is not needed."""
_INDEX_BITS = 20
_FEW_BIRTH_DATES = 100
_SOME_BIRTH_DATES = 2000
_MOST, _SEVERAL = 0.6, 3
_BACKSLASH_AND_LETTERS = re.compile(r"\\[nrt][a-z]").search


class Origin(NamedTuple):
    """How a value was hidden, so that a cell that copies it can get the same replacement."""

    type: str
    is_column: bool = False
    """It was a cell in a column of this type, and not found by a search."""
    is_unique: bool = False
    rule: str | None = None
    """The policy's entry for that column, if it has a masker of its own."""
    kind: str = "text"
    width: int | None = None
    maximum: int | None = None
    distinct: bool = False
    attempt: int = 0
    is_lone_name: bool = False
    """A given name or surname by itself. It counts in prose, but a town or a film may be called the same."""
    ignores_case: bool = False
    """Its column does, and so each spelling got the replacement of the lower-case one."""
    checks: tuple[Any, ...] = ()
    """Those of its column, if they refitted some replacement."""

    @property
    def strictness(self) -> int:
        """How much its column's schema changed its replacements, up to `STRICTEST`."""
        return 2 * bool(self.checks) + self.ignores_case


class Copy(NamedTuple):
    start: int
    end: int
    origin: Origin
    is_encoded: bool = False
    """It is Base64 or the like, which has no pseudonym that would join."""

    def moved(self, distance: int, limit: int) -> "Copy":
        return self._replace(start=self.start + distance, end=min(self.end + distance, limit))


class HiddenValues:
    """It has no limit. The first few values are kept as keys, and from then on only hashes are.

    >>> hidden = HiddenValues()
    >>> hidden.add(["mokafor77", "admin"], Origin("ACCOUNT"))
    >>> [copy[:2] for copy in hidden.copies("admin saved MOkafor-77.png")]
    [(12, 22)]
    """

    def __init__(self, plain_search_limit: int = _PLAIN_SEARCH_LIMIT) -> None:
        self._plain_search_limit = plain_search_limit
        self._tags: dict[tuple[Origin, int], int] = {}
        self._origins: list[Origin] = []
        self._counts: defaultdict[str, int] = defaultdict(int)
        self._waiting: list[tuple[bytes, int, int]] = []
        """Batches that are not hashed yet: the keys, how many they are, and their tag."""
        self._waiting_keys = 0
        self._hashed: HashedKeys | None = None

    def __bool__(self) -> bool:
        return bool(self._origins)

    @property
    def version(self) -> int:
        """It changes whenever something new is added."""
        return self._all_hashed().changes if self else 0

    def add(self, values: Sequence[str], origin: Origin) -> None:
        if not values:
            return
        text = joined(values)
        self._counts[origin.type] += len(values)
        self._add_joined(text, origin)
        for forms, type_ in other_forms(text, origin.type):
            if forms:
                self._add_joined(WALL.join(forms), Origin(type_))

    def absorb(self, other: "HiddenValues") -> None:
        """Take over what another process has hidden."""
        new_tags = {tag: self._tag(*ranked) for ranked, tag in other._tags.items()}
        for type_, count in other._counts.items():
            self._counts[type_] += count
        if other._hashed:
            self._all_hashed().absorb(other._hashed, new_tags)
        for keys, count, tag in other._waiting:
            self._wait(keys, count, new_tags[tag])

    def copies(self, text: str, layers: int = 2) -> list[Copy]:
        """In order, and they may overlap. An encoded stretch that holds a copy is one as a whole.

        `layers` says how many encodings, one inside another, are undone.
        """
        if not self:
            return []
        found = self._in_folded(text)
        for _, reading in readings([text]) if layers else ():
            inside = self.copies(reading.text, layers - 1)
            found += (
                Copy(*reading.original_span(copy.start, copy.end), copy.origin, True) for copy in inside
            )
        return found and sorted(found, key=lambda copy: copy[:2])

    def origins_of(self, values: Sequence[str]) -> list[Origin | None]:
        """For each value, how it was hidden, whether or not it is distinctive."""
        tags = self._all_hashed().tags_of(key_of(joined(values))) if self and values else [0] * len(values)
        return [self._origin(tag) if tag else None for tag in tags]

    def origin_of_column(
        self,
        values: Sequence[str],
        own_type: str | None,
        own_strictness: int = STRICTEST,
        kind: TextKind = TextKind.CODES,
    ) -> Origin | None:
        """The masked column of another type that most of these distinct values come from, if there is one.

        One of the same type counts too if it is stricter.
        """
        if not self._hashed:
            keys = set(key_of(joined(values)).split(b"\0"))
            shared = [
                self._origin(tag)
                for batch, _, tag in self._waiting
                if not keys.isdisjoint(batch.split(b"\0"))
            ]
            if not any(one.type != own_type or one.strictness > own_strictness for one in shared):
                return None
        from_columns = {
            value: origin
            for value, origin in zip(values, self.origins_of(values), strict=True)
            if origin
            and origin.is_column
            and (kind is not TextKind.CATALOGUE or counts_in_catalogue(value, origin.type))
        }
        for type_, count in Counter(origin.type for origin in from_columns.values()).most_common(1):
            is_by_chance = type_ == "BIRTH_DATE" and self._counts[type_] > _SOME_BIRTH_DATES
            same = {value: origin for value, origin in from_columns.items() if origin.type == type_}
            if type_ == own_type:
                same = {value: origin for value, origin in same.items() if origin.strictness > own_strictness}
            if count < _MOST * len(values) or is_by_chance:
                return None
            # One short login may be a coincidence, but several in one column are not.
            are_logins = type_ == "ACCOUNT" and sum(map(_is_short_login, same)) >= _SEVERAL
            if are_logins or any(
                is_distinctive(value.strip(), type_) or _is_ip(value, type_) for value in same
            ):
                return Counter(same.values()).most_common(1)[0][0]._replace(attempt=0)
        return None

    def _in_folded(self, text: str) -> list[Copy]:
        if not (folded := fold(text)).is_changed:
            return self._in(text)
        found = [
            Copy(*folded.original_span(start, end), origin) for start, end, origin, _ in self._in(folded.text)
        ]
        if _BACKSLASH_AND_LETTERS(text):
            # In `CORP\tokoye`, the backslash starts no escape.
            found += (copy for copy in self._in(text) if text[copy.start - 1 : copy.start] == "\\")
        return found

    def _in(self, text: str) -> list[Copy]:
        found = list(self._spelled_ips(text)) if self._counts["IP"] else []
        if self._surely_lacks(text):
            return found
        postcodes = []
        for start, end, tag in self._all_hashed().occurrences(text):
            origin = self._origin(tag)
            # With many birth dates, every old date is one of them.
            if origin.type == "BIRTH_DATE" and self._counts[origin.type] > _FEW_BIRTH_DATES:
                continue
            if is_copy(text, start, end, origin.type):
                found.append(Copy(*_with_its_marks(text, start, end, origin.type), origin))
            elif origin.type == "POSTCODE":
                postcodes.append(Copy(start, end, origin))
        if postcodes and found:
            # A postcode counts beside a name, and that may be one of the copies.
            text = covered(text, sorted((start, end, origin.type) for start, end, origin, _ in found))
            found += (copy for copy in postcodes if is_copy(text, copy.start, copy.end, "POSTCODE"))
        return found

    def _spelled_ips(self, text: str) -> Iterator[Copy]:
        spelled = list(spelled_ips(text))
        keys = [key for _, _, key in spelled]
        if not keys or self._surely_lacks(WALL.join(keys)):
            return
        origins = self.origins_of(keys)
        for (start, end, _), origin in zip(spelled, origins, strict=True):
            if origin and origin.type == "IP":
                yield Copy(start, end, origin)

    def _surely_lacks(self, text: str) -> bool:
        if self._hashed or self._waiting_keys * len(text) > self._plain_search_limit:
            return False
        squeezed = key_of(text)
        return not any(
            key in squeezed and len(key) > 3 and (len(key) > 4 or not key.isdigit())
            for keys, _, _ in self._waiting
            for key in keys.split(b"\0")
        )

    def _add_joined(self, values: str, origin: Origin) -> None:
        if not entity(origin.type).is_proper_name:
            self._add(values, origin, values.count(WALL) + 1)
            return
        names = values.split(WALL)
        for is_lone in (False, True):
            if group := [name for name in names if _is_lone_name(name) is is_lone]:
                self._add(WALL.join(group), origin._replace(is_lone_name=is_lone), len(names))

    def _add(self, values: str, origin: Origin, batch_size: int) -> None:
        """Where several columns hide one value, a copy follows the one that is likeliest its source."""
        count = values.count(WALL) + 1
        rank = _rank_of(origin) + origin.is_column * min(batch_size.bit_length(), 31)
        self._wait(key_of(values), count, self._tag(origin, rank))

    def _wait(self, keys: bytes, count: int, tag: int) -> None:
        self._waiting.append((keys, count, tag))
        self._waiting_keys += count
        if self._waiting_keys > _WAITING_KEYS:
            self._all_hashed()

    def _tag(self, origin: Origin, rank: int) -> int:
        """A higher rank gives a larger tag. Within a rank, so does an earlier origin."""
        if (origin, rank) not in self._tags:
            self._origins.append(origin)
            self._tags[origin, rank] = ((rank + 1) << _INDEX_BITS) - len(self._origins)
        return self._tags[origin, rank]

    def _origin(self, tag: int) -> Origin:
        return self._origins[-tag % (1 << _INDEX_BITS) - 1]

    def _all_hashed(self) -> "HashedKeys":
        from veilkit.detect.copies.hashes import HashedKeys  # NumPy is slow to import

        self._hashed = self._hashed or HashedKeys()
        if self._waiting:
            batches, counts, tags = zip(*self._waiting, strict=True)
            flags = b"".join(
                _worth_searching(keys, count, self._origin(tag).type) for keys, count, tag in self._waiting
            )
            self._hashed.add(b"\0".join(batches), tags, counts, flags)
            self._waiting, self._waiting_keys = [], 0
        return self._hashed


def covered(text: str, values: Sequence[tuple[Any, ...]]) -> str:
    """The text with walls in place of some values, which are given in order by their spans and types."""
    pieces: list[str] = []
    done = 0
    for value in values:
        start, end = value[0] if value[0] > done else done, value[1]
        if end > start:
            wall = NAME_WALL if value[2] in ("PERSON", "ADDRESS") else WALL
            pieces += text[done:start], wall * (end - start)
            done = end
    pieces.append(text[done:])
    return "".join(pieces)


def _rank_of(origin: Origin) -> int:
    """Each of these counts for more than all those after it. The low five bits are left free."""
    return (
        (origin.attempt > 0) << 10
        | (origin.rule is not None) << 9
        | bool(origin.checks) << 8
        | origin.ignores_case << 7
        | origin.distinct << 6
        | origin.is_unique << 5
    )


def _worth_searching(keys: bytes, count: int, type_: str) -> bytes:
    """A flag for each key. A search for what can never be a copy would only cost time."""
    if type_ in ("POSTCODE", "BIRTH_DATE"):
        return b"\1" * count
    if not entity(type_).is_distinctive:
        return bytes(count)
    each = keys.decode("utf-8", "surrogatepass").split(WALL)
    if type_ == "IP":
        return bytes(len(key) >= 12 for key in each)
    if min(map(len, each)) > 20 or (min(map(len, each)) >= 8 and keys.replace(b"\0", b"").isdigit()):
        return b"\1" * count
    ordinary = ordinary_words()
    return bytes(
        [len(key) >= 8 if key.isdigit() else not (key in ordinary or key in PROGRAM_WORDS) for key in each]
    )


def _is_lone_name(name: str) -> bool:
    """`marysmith` is a login, and three Chinese characters are a whole name."""
    return len(name) < 3 or (name.isalpha() and (name.istitle() or name.isupper()))


def _is_short_login(value: str) -> bool:
    """True for `lwj` and `stu7`, and false for a word or a number."""
    word = value.lower()
    return (
        2 < len(word) < 6 and word[0].isalpha() and word not in ordinary_words() and word not in PROGRAM_WORDS
    )


def _is_ip(value: str, type_: str) -> bool:
    return type_ == "IP" and any(spelled_ips(value))


def _with_its_marks(text: str, start: int, end: int, type_: str) -> tuple[int, int]:
    """Keys leave out punctuation, but the `+` of a phone number or the `!` of a password is part of it."""
    if text[start - 1 : start] == "(" and ")" in text[start:end]:
        start -= 1
    if type_ == "PHONE" and text[start - 1 : start] == "+":
        start -= 1
    if entity(type_).is_secret:
        while text[end : end + 1] in tuple("!#$*@^~="):
            end += 1
        while text[start - 1 : start] in tuple("!#$*^~"):
            start -= 1
    return start, end
