"""Scan or mask a stream of plain text, of any size, a window at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter
from typing import BinaryIO, cast

from veilkit.core.errors import InputError
from veilkit.core.finding import Finding
from veilkit.core.hit import Hit
from veilkit.core.parallel import ordered_map
from veilkit.detect.scanner import Scanner
from veilkit.formats.decoding import TextReader
from veilkit.formats.registry import PLAIN_TEXT, rewrite
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options
from veilkit.formats.windows import LOOK_AHEAD, Window, windows
from veilkit.masking.policy import Policy
from veilkit.masking.splicing import Splicer


class TextPass:
    """The editor of a plain text file, which starts without the code for tables."""

    def __init__(
        self, policy: Policy, scanner: Scanner, report: Callable[[Hit], None] | None, jobs: int
    ) -> None:
        self._policy, self._scanner, self._report, self._jobs = policy, scanner, report, jobs
        self._counts: Counter[str] = Counter()

    def run(self, source: Source, sink: BinaryIO | None, options: Options) -> Counter[str]:
        rewrite(source, sink, cast(Editor, self), options, PLAIN_TEXT)
        return self._counts

    def edit_stream(self, reader: TextReader, sink: BinaryIO | None) -> None:
        if self._report:
            for hit in scan_text(reader, self._scanner, self._jobs):
                self._report(hit)
        else:
            assert sink
            self._counts += mask_text(reader, sink, self._scanner, Splicer(self._policy), self._jobs)


def mask_text(
    reader: TextReader, sink: BinaryIO, scanner: Scanner, splicer: Splicer, jobs: int = 1
) -> Counter[str]:
    """Returns how many values of each type were replaced."""
    counts: Counter[str] = Counter()
    for window, start, findings in _findings(windows(reader), reader.name, scanner, jobs):
        unspliced = iter(findings)
        try:
            masked = splicer.splice(window.text, unspliced, start, window.end)
        except InputError as error:  # from a masker, which does not know where it is
            line, _ = _Cursor(window).at(findings[-1 - len(list(unspliced))].start)
            raise InputError(error.cause, reader.name, line) from None
        sink.write(reader.encode(masked))
        counts.update(map(itemgetter(2), findings))
    return counts


def scan_text(reader: TextReader, scanner: Scanner, jobs: int = 1) -> Iterator[Hit]:
    for window, _, findings in _findings(windows(reader), reader.name, scanner, jobs):
        place = _Cursor(window)
        for start, end, type, score, rule in findings:
            (line, column), (end_line, end_column) = place.at(start), place.at(end)
            yield Hit(reader.name, line, column, end_line, end_column, type, score, rule)


def _findings(
    pieces: Iterable[Window], name: str, scanner: Scanner, jobs: int
) -> Iterator[tuple[Window, int, list[Finding]]]:
    """Each window, where its part of the output starts, and the findings that are its to replace."""
    overhang = 0
    for window, findings in ordered_map(partial(_find_in_body, scanner), pieces, jobs):
        start = window.start + overhang
        while findings and findings[0].start < start:
            # The window before took it, up to `start` at least. Any remainder is still hidden.
            first = findings.pop(0)
            if first.end > start:
                findings.insert(0, first._replace(start=start))
        if findings and findings[-1].end == len(window.text) and not window.last:
            line, _ = _Cursor(window).at(findings[-1].start)
            raise InputError(
                f"a value here is over {LOOK_AHEAD} characters long, which is the limit", name, line
            )
        overhang = max(findings[-1].end if findings else 0, start, window.end) - window.end
        yield window, start, findings


def _find_in_body(scanner: Scanner, window: Window) -> list[Finding]:
    (findings,) = scanner.find([window.text])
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
