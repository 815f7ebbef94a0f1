"""A value that is hidden in one place is hidden in every place.

A reading of the input remembers what it hides, and sets aside the text that it leaves. At its end that text
is swept for the remembered values. What has a copy is read again, and this time the copies are masked too.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import accumulate, compress, groupby
from typing import NamedTuple, TypeVar

from veilkit.core.errors import InputError, OutputError
from veilkit.core.finding import Finding
from veilkit.detect.copies.distinctive import TextKind
from veilkit.detect.copies.finder import as_finding, remember_findings, reported_copies
from veilkit.detect.copies.keys import WALL
from veilkit.detect.copies.memory import Copy, HiddenValues, Origin, covered
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.recalling import RecallingScanner
from veilkit.detect.scanner import Scanner
from veilkit.formats.output.spool import Spool
from veilkit.masking.policy import Policy

MOST_READINGS = 5
NEVER_SETTLES = f"still has copies of masked values after {MOST_READINGS} readings; is it being written to?"

_BETWEEN_TEXTS = f"\n{WALL}\n"
_SWEPT_BYTES = 1 << 18

Result = TypeVar("Result")


class _Source(NamedTuple):
    """Where some text that was left is from."""

    place: int
    kind: TextKind


class _SampledColumn(NamedTuple):
    """A column that may yet turn out to copy another."""

    place: int
    values: str
    type: str | None
    strictness: int
    kind: TextKind


class Notes(NamedTuple):
    """What a worker hands back."""

    hidden: HiddenValues
    left: Spool[_Source] | None
    columns: list[_SampledColumn]
    unswept_places: set[int]


class SecondLook:
    """One reading. `searched` has the values whose copies it masks: none in a first reading of a file."""

    def __init__(
        self,
        policy: Policy,
        scanner: Scanner,
        hidden: HiddenValues | None = None,
        searched: HiddenValues | None = None,
        sets_aside: bool = True,
    ) -> None:
        self.policy, self.scanner, self.searched = policy, scanner, searched
        self.hidden = HiddenValues() if hidden is None else hidden
        self.place = 0
        """The position, among the files of the run, of the one that is being read."""
        self.left = Spool[_Source]() if sets_aside else None
        self._columns: list[_SampledColumn] = []
        self._unswept_places: set[int] = set()
        self._version: int | None = None
        """The version of `hidden` whose copies have been dealt with already."""

    @classmethod
    def first(cls, policy: Policy, scanner: Scanner) -> "SecondLook":
        return cls(policy, RecallingScanner(scanner))

    def next_reading(self) -> "SecondLook":
        self._version = self.hidden.version
        look = SecondLook(self.policy, self.scanner, self.hidden, self.hidden)
        look._version = self._version
        return look

    def onwards(self) -> "SecondLook":
        """For input that is read once, such as a pipe. A copy is masked only after its value was."""
        return SecondLook(self.policy, self.scanner, self.hidden, self.hidden, sets_aside=False)

    @property
    def is_only_reading(self) -> bool:
        return self.left is None

    def remember(self, values: Sequence[str], origin: Origin) -> None:
        if origin.rule or origin.type not in self.policy.kept_types:
            self.hidden.add(values, origin)

    def remember_findings(self, found: Iterable[tuple[str, Sequence[Finding]]]) -> None:
        remember_findings(self.hidden, found, self.policy.kept_types)

    def copies(
        self, texts: Sequence[str], findings: Mapping[int, Sequence[Finding]], kind: TextKind = TextKind.PROSE
    ) -> dict[int, list[Copy]]:
        """The copies outside the `findings`. Both are by the position of their text."""
        left = list(texts)
        for at, found in findings.items():
            left[at] = covered(texts[at], found)
        text = _BETWEEN_TEXTS.join(left)
        by_text: dict[int, list[Copy]] = {}
        if self.searched and (copies := reported_copies(self.searched, text, self.scanner, kind)):
            starts = list(accumulate((len(one) + len(_BETWEEN_TEXTS) for one in left), initial=0))
            for copy in copies:
                at = bisect_right(starts, copy.start) - 1
                by_text.setdefault(at, []).append(copy.moved(-starts[at], len(left[at])))
            text = covered(text, list(map(as_finding, copies)))
        if text and self.left is not None:
            self._set_aside(_Source(self.place, kind), text.encode("utf-8", "surrogatepass"))
        return by_text

    def with_copies(
        self, texts: Sequence[str], findings: list[list[Finding]], is_prose: bool = True
    ) -> list[list[Finding]]:
        """Remember the findings in some texts, and add to them the copies."""
        found = dict(compress(enumerate(findings), findings))
        self.remember_findings((texts[at], own) for at, own in found.items())
        kind = TextKind.PROSE if is_prose else TextKind.CODES
        for at, copies in self.copies(texts, found, kind).items():
            findings[at] = merge_overlaps([*findings[at], *map(as_finding, copies)])
        return findings

    def origin_of_column(
        self, values: Sequence[str], own_type: str | None, strictness: int, kind: TextKind
    ) -> Origin | None:
        """The masked column that a column with these distinct values copies, as far as is known by now."""
        origin = self.searched.origin_of_column(values, own_type, strictness, kind) if self.searched else None
        if self.left is not None and not origin:
            self._columns.append(_SampledColumn(self.place, WALL.join(values), own_type, strictness, kind))
        return origin

    def places_to_redo(self) -> set[int]:
        """At the end of a reading: the files in which it left a copy."""
        if not self.hidden or (self._version is not None and self._version == self.hidden.version):
            return set()
        places = set(self._unswept_places)
        for place, joined, type_, strictness, kind in self._columns:
            if place not in places and self.hidden.origin_of_column(
                joined.split(WALL), type_, strictness, kind
            ):
                places.add(place)
        return self._places_with_copies(self.left, places)

    def until_no_copy_is_left(self, mask: Callable[["SecondLook"], Result]) -> Result:
        """Mask data that is in memory, and again if that left a copy."""
        look = self
        for _ in range(MOST_READINGS):
            masked = mask(look)
            if not look.places_to_redo():
                return masked
            look = look.next_reading()
        raise InputError(f"the data {NEVER_SETTLES}")

    def for_workers(self) -> Callable[[], "SecondLook"]:
        """Makes the look for one task of another process. `absorb` takes over what that noted."""
        return partial(
            SecondLook, self.policy, self.scanner, None, None if self.is_only_reading else self.searched
        )

    def notes(self) -> Notes:
        return Notes(self.hidden, self.left, self._columns, self._unswept_places)

    def absorb(self, notes: Notes) -> bool:
        """False if this input is read only once, and the worker left a copy that is known by now."""
        self.hidden.absorb(notes.hidden)
        if self.left is None:
            return not notes.unswept_places and not self._places_with_copies(notes.left, set())
        self._columns += notes.columns
        self._unswept_places |= notes.unswept_places
        for source, data in notes.left or ():
            self._set_aside(source, data)
        return True

    def _set_aside(self, source: _Source, data: bytes) -> None:
        """Keep text for the sweep. If the disk is full, mark its file to be read again without a sweep."""
        assert self.left is not None
        if not self._unswept_places:
            with suppress(OutputError):
                return self.left.add(source, data)
        self._unswept_places.add(source.place)

    def _places_with_copies(self, left: Spool[_Source] | None, known: set[int]) -> set[int]:
        places = set(known)
        for (place, kind), data in _in_large_blocks(left or ()):
            text = data.decode("utf-8", "surrogatepass")
            if place not in places and reported_copies(self.hidden, text, self.scanner, kind):
                places.add(place)
        return places


def _in_large_blocks(blocks: Iterable[tuple[_Source, bytes]]) -> Iterator[tuple[_Source, bytearray]]:
    """Many short texts are searched far more quickly as one."""
    for _, of_file in groupby(blocks, lambda block: block[0].place):
        joined: dict[_Source, bytearray] = {}
        for source, data in of_file:
            joined.setdefault(source, bytearray()).extend(data + _BETWEEN_TEXTS.encode())
            if len(joined[source]) > _SWEPT_BYTES:
                yield source, joined.pop(source)
        yield from joined.items()


def only_reading(policy: Policy, scanner: Scanner) -> SecondLook:
    hidden = HiddenValues()
    return SecondLook(policy, scanner, hidden, hidden, sets_aside=False)
