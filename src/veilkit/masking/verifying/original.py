"""What the original holds: a hash of every cell, and which of the cells are personal."""

from array import array
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from veilkit.core.finding import Finding
from veilkit.core.missing import MISSING_MARKERS
from veilkit.detect.copies.distinctive import PROGRAM_WORDS, TextKind, is_distinctive
from veilkit.detect.copies.keys import key_of
from veilkit.detect.copies.memory import Origin
from veilkit.detect.validators.literals import account
from veilkit.formats.table import Batch, Cells, Column, Kind
from veilkit.formats.windows import Window
from veilkit.maskers.keep import Keep
from veilkit.maskers.pseudonym.ips import SPECIAL_RANGES
from veilkit.masking.second_look import SecondLook
from veilkit.masking.tables.editor import TableEditor
from veilkit.masking.tables.locating import Located
from veilkit.masking.tables.plan import ColumnPlan
from veilkit.masking.tables.planner import Planner
from veilkit.masking.tables.state import Purpose, State
from veilkit.masking.verifying.places import Contents, Hashes, Place
from veilkit.masking.verifying.walking import LOOSE_TEXT, File, Line, PlaceOfOffset

_SAMPLED_VALUES, _LONGEST_SAMPLED = 100, 200
_NOBODYS_ADDRESSES = ("127.0.0.1", "0.0.0.0", "::1", "0:0:0:0:0:0:0:1")


@dataclass
class PersonalValues:
    """The personal values of one place."""

    whole: dict[str, "array[int]"] = field(default_factory=lambda: defaultdict(lambda: array("q")))
    """By type, the hashes of the cells that are wholly one value."""
    common: dict[int, list[tuple[str, str, int]]] = field(default_factory=dict)
    """By the hash of a text, its values that are too common to search for, with their types and counts."""
    as_attribute: Counter[int] = field(default_factory=Counter)
    """In a column of many attributes, how many cells with each hash belong to a personal one."""
    is_masked_whole: bool = False


class Original(Contents):
    """Visits the original, finds its values as a scan does, and remembers them in `look`."""

    def __init__(self, look: SecondLook) -> None:
        super().__init__()
        self.look = look
        self.personal: dict[Place, PersonalValues] = defaultdict(PersonalValues)
        self.counts: Counter[str] = Counter()
        self.samples: dict[Place, dict[str, None]] = defaultdict(dict)
        """The first distinct values of each column."""
        self._editors: dict[File, TableEditor] = {}

    def declare(self, file: File, columns: Sequence[Column]) -> None:
        super().declare(file, columns)
        self._editor(file).declare(columns)

    def batch(self, file: File, batch: Batch) -> None:
        self._editor(file).edit(batch)

    def whole_values(self, place: Place) -> dict[str, Hashes]:
        """By type, the sorted hashes of the cells that are wholly one value.

        A value that a harmless attribute of the same column also has says nothing about its row.
        """
        personal = self.personal[place]
        counts = Counter(self.hashes(place).tolist() if personal.as_attribute else ())
        shared = [key for key, own in personal.as_attribute.items() if counts[key] > own]
        harmless = np.array([*shared, *map(hash, SPECIAL_RANGES)], np.int64)
        return {
            type_: np.setdiff1d(np.frombuffer(hashes, np.int64), harmless)
            for type_, hashes in personal.whole.items()
        }

    def plans(self) -> dict[Place, ColumnPlan]:
        """The plan of each place.

        In JSON a place may have several, and the one with the largest sample wins.
        """
        plans = (
            (file, plan) for file, editor in self._editors.items() for plan in editor.planner.plans.values()
        )
        in_order = sorted(plans, key=lambda pair: pair[1].sample_size)
        return {self.place(file, plan.column): plan for file, plan in in_order}

    def text_kinds(self) -> dict[Place, TextKind]:
        """The sort of text at each place. Where several tables share one, a catalogue among them counts."""
        kinds = {place: plan.text_kind for place, plan in self.plans().items()}
        for file, editor in self._editors.items():
            for plan in editor.planner.plans.values():
                if plan.part_of and plan.text_kind is TextKind.CATALOGUE:
                    kinds[self.place(file, plan.part_of)] = TextKind.CATALOGUE
        return kinds

    def cells(self, file: File, column: Column, cells: Cells, line: Line, documents: Sequence[int]) -> None:
        self.record(file, column, cells)
        sample = self.samples[self.place(file, column)]
        if len(sample) < _SAMPLED_VALUES and column.kind is not Kind.BINARY:
            short = (
                cell
                for cell in cells
                if cell not in MISSING_MARKERS and cell and len(cell) <= _LONGEST_SAMPLED
            )
            sample.update(dict.fromkeys(islice(dict.fromkeys(short), _SAMPLED_VALUES - len(sample))))

    def texts(self, file: File, texts: Sequence[str], line: Line, names: bool) -> None:
        found = list(zip(texts, self.look.scanner.find(texts, names), strict=True))
        self.look.remember_findings(found)
        self._note_common(self.place(file, LOOSE_TEXT), found)
        self.record(file, LOOSE_TEXT, texts)

    def running_text(self, file: File, window: Window, place: PlaceOfOffset) -> None:
        (findings,) = self.look.scanner.find([window.text])
        findings = [found for found in findings if window.start <= found.start < window.end]
        self.look.remember_findings([(window.text, findings)])
        lines, starts = window.lines()
        by_line: dict[int, list[Finding]] = defaultdict(list)
        for found in findings:
            at = bisect_right(starts, found.start) - 1
            by_line[at].append(found.moved_to((found.start - starts[at], found.end - starts[at])))
        self._note_common(self.place(file, LOOSE_TEXT), [(lines[at], own) for at, own in by_line.items()])
        self.record(file, LOOSE_TEXT, lines)

    def _editor(self, file: File) -> TableEditor:
        if file not in self._editors:
            look = self.look
            state = State.new(look.policy, look.scanner, Purpose.SCAN)
            state.look, state.watch = look, lambda *found: self._note(file, *found)
            self._editors[file] = TableEditor(Planner(look.policy, look.scanner), state)
        return self._editors[file]

    def _note(self, file: File, plan: ColumnPlan, cells: Cells, located: Located) -> None:
        if plan.rule and isinstance(plan.rule.masker, Keep):
            return
        place = self.place(file, plan.part_of or plan.column)
        self.personal[place].is_masked_whole |= bool(plan.type and not plan.part_of)
        for type_, values in located.whole.items():
            if type_ not in self.look.policy.kept_types or plan.rule:
                somebodys = [value for value in values if _is_somebodys(value.strip())]
                if plan.part_of:
                    wanted = set(somebodys)
                    self.personal[place].as_attribute.update(hash(cell) for cell in cells if cell in wanted)
                self.personal[place].whole[type_].extend(map(hash, somebodys))
                self.counts[type_] += len(values)
                if plan.type and plan.column.kind is not Kind.NAMES:
                    self.look.remember(
                        [value for value in values if value != plan.column.name], Origin(type_, True)
                    )
        by_cell = ((cells[at], findings) for at, findings in located.by_cell.items())
        self._note_common(place, [*located.inside.items(), *by_cell])
        if located.by_cell:
            # A common name is somebody's in the row that has it twice, and no leftover in the other rows.
            others = {cell for at, cell in enumerate(cells) if at not in located.by_cell}
            for cell in others - located.inside.keys():
                self.personal[place].common.pop(hash(cell), None)

    def _note_common(self, place: Place, found: Sequence[tuple[str, Sequence[Finding]]]) -> None:
        for text, findings in found:
            values = {(text[one.start : one.end], one.type) for one in findings}
            self.counts.update(one.type for one in findings)
            common = [
                (value, type_, text.count(value))
                for value, type_ in values
                if type_ not in self.look.policy.kept_types and value and _is_somebodys(value)
                if not is_distinctive(value, type_)
            ]
            if common:
                self.personal[place].common[hash(text)] = common


def _is_somebodys(value: str) -> bool:
    key = key_of(value)
    return (
        bool(key.strip(b"0"))
        and account(value)
        and value.lower() not in PROGRAM_WORDS
        and value not in _NOBODYS_ADDRESSES
    )
