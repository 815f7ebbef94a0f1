"""Scan or mask a stream of plain text, of any size, a window at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import BinaryIO, cast

from veilkit.core.errors import InputError
from veilkit.core.finding import Detector, Finding
from veilkit.core.hit import Hit
from veilkit.core.parallel import ordered_map
from veilkit.detect.copies.finder import FinderOfCopies, as_finding
from veilkit.detect.overlaps import merge_overlaps
from veilkit.detect.scanner import Scanner
from veilkit.formats.decoding import TextReader
from veilkit.formats.live import LiveLines
from veilkit.formats.registry import PLAIN_TEXT, rewrite
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options
from veilkit.formats.windows import LOOK_AHEAD, Window, windows
from veilkit.masking.policy import Policy
from veilkit.masking.second_look import SecondLook
from veilkit.masking.splicing import Splicer

_PAST_A_CUT_LINE = 256


class _TextEditor:
    """The editor of a plain text file. It starts without the code for tables, which is slow to import."""

    def edit_file(self, source: Source, sink: BinaryIO | None, options: Options) -> None:
        rewrite(source, sink, cast(Editor, self), options, PLAIN_TEXT)


class TextMasking(_TextEditor):
    def __init__(self, look: SecondLook, splicer: Splicer, jobs: int = 1) -> None:
        self._look, self._splicer, self._jobs = look, splicer, jobs
        self.counts: Counter[str] = Counter()
        self._live: LiveLines | None = None

    def edit_file(self, source: Source, sink: BinaryIO | None, options: Options) -> None:
        self._live = source.stream if isinstance(source.stream, LiveLines) else None
        super().edit_file(source, sink, options)

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        assert sink
        pieces = windows(reader, is_paused=lambda: bool(self._live and self._live.is_paused))
        find = partial(_find_in_body, self._look.scanner)
        # Workers keep several windows waiting, so each stretch between two pauses is finished by itself.
        found = chain.from_iterable(ordered_map(find, some, self._jobs) for some in _between_pauses(pieces))
        with_copies = ((window, self._with_copies(window, findings)) for window, findings in found)
        for window, start, findings in _shared_out(with_copies, reader.name):
            unspliced = iter(findings)
            try:
                masked = self._splicer.splice(window.text, unspliced, start, window.end)
            except InputError as error:  # from a masker, which does not know where it is
                line, _ = _Cursor(window).at(findings[-1 - len(list(unspliced))].start)
                raise InputError(error.cause, reader.name, line) from None
            sink.write(reader.encode(masked))
            if window.is_early:
                sink.flush()
            self.counts.update(map(itemgetter(2), findings))

    def _with_copies(self, window: Window, findings: list[Finding]) -> list[Finding]:
        """Add the copies in the window's body. Its context is not searched, as other windows see to that."""
        text, start, end = window.text, window.start, window.end
        self._look.remember_findings([(text, findings)])
        is_line_cut = text[end - 1 : end] != "\n"
        around = [Finding(0, start, "", 0, "")] if start else []
        copies = self._look.copies([text[: end + _PAST_A_CUT_LINE * is_line_cut]], {0: [*around, *findings]})
        in_body = [as_finding(copy) for copy in copies.get(0, ()) if copy.start < end]
        return merge_overlaps(findings + in_body) if in_body else findings


class TextScan(_TextEditor):
    """With the tagger, it also reports the copies of a value that stand in the same window."""

    def __init__(
        self, policy: Policy, scanner: Scanner, report: Callable[[Hit], None], jobs: int = 1
    ) -> None:
        self._finder: Detector = FinderOfCopies(scanner, policy.kept_types) if scanner.has_ner else scanner
        self._report, self._jobs = report, jobs

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        found = ordered_map(partial(_find_in_body, self._finder), windows(reader), self._jobs)
        for window, _, findings in _shared_out(found, reader.name):
            place = _Cursor(window)
            for start, end, type, score, rule in findings:
                (line, column), (end_line, end_column) = place.at(start), place.at(end)
                self._report(Hit(reader.name, line, column, end_line, end_column, type, score, rule))


def _between_pauses(pieces: Iterator[Window]) -> Iterator[Iterator[Window]]:
    def up_to_pause(first: Window) -> Iterator[Window]:
        for window in chain([first], pieces):
            yield window
            if window.is_early:
                return

    return map(up_to_pause, pieces)


def _shared_out(
    found: Iterable[tuple[Window, list[Finding]]], name: str
) -> Iterator[tuple[Window, int, list[Finding]]]:
    """Each window, where its part of the output starts, and the findings that are its to replace."""
    overhang = 0
    for window, findings in found:
        start = window.start + overhang
        while findings and findings[0].start < start:
            # The previous window has replaced this value up to `start`. Whatever follows that is replaced
            # here.
            first = findings.pop(0)
            if first.end > start:
                findings.insert(0, first._replace(start=start))
        if findings and findings[-1].end == len(window.text) and not (window.last or window.is_early):
            line, _ = _Cursor(window).at(findings[-1].start)
            raise InputError(
                f"a value here is over {LOOK_AHEAD} characters long, which is the limit", name, line
            )
        overhang = max(findings[-1].end if findings else 0, start, window.end) - window.end
        yield window, start, findings


def _find_in_body(finder: Detector, window: Window) -> list[Finding]:
    (findings,) = finder.find([window.text])
    return [finding for finding in findings if finding.end > window.start and finding.start < window.end]


class _Cursor:
    """Turns rising offsets into lines and columns, reading the text once."""

    def __init__(self, window: Window) -> None:
        self._text, self._offset, self._line = window.text, window.start, window.line
        self._line_start = window.start - window.column + 1

    def at(self, offset: int) -> tuple[int, int]:
        if line_ends := self._text.count("\n", self._offset, offset):
            self._line += line_ends
            self._line_start = self._text.rfind("\n", self._offset, offset) + 1
        self._offset = offset
        return self._line, offset - self._line_start + 1
