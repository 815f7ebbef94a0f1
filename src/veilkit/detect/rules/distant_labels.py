"""Pair values with labels that stand apart from them: in a table's header, an INSERT or a question."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, pairwise, takewhile

from veilkit.detect.rules import bound_parameters, hl7, printed_pairs
from veilkit.detect.rules.spans import Pair, Span, line_before, lines_after
from veilkit.detect.validators.people import login

_HAN = "\u4e00-\u9fff"
_QUESTION = (
    r"[?？][ ]?\r?$|请提供|请输入|[Pp]lease (?:provide|confirm|enter|give)"
    rf"|^[A-Z{_HAN}][A-Za-z {_HAN}]+[:：]\r?$"
)
_HEADINGS = rf"^[A-Za-z_{_HAN}]+(?:[,\t][A-Za-z_{_HAN}][A-Za-z_ {_HAN}]*){{2,}}\r?$"
_SPACED_HEADINGS = (
    rf"^[A-Za-z_ {_HAN}]{{0,200}}[A-Za-z_{_HAN}][ ][ ]+[A-Za-z_.{_HAN}][0-9A-Za-z_ .\\{_HAN}-]*\r?$"
)
_OPENS_LIST = r"""s["']?[ ]?(?::|[:=][ ]?\[)\r?$"""
TRIGGER = (
    r"^[ ]*\||-[+|]-|<(?:table|TABLE)|\)[ ]?(?:VALUES|values)[ ]?\(|Columns: "
    f"|^[ ]+value: |{hl7.TRIGGER}|{_OPENS_LIST}|{_QUESTION}|{_HEADINGS}|{_SPACED_HEADINGS}"
    f"|{bound_parameters.TRIGGER}|{printed_pairs.TRIGGER}"
)
"""What a line has at which a pair may start. The syntax is common to `re` and RE2."""

_LONGEST_LABEL, _LONGEST_VALUE = 40, 200
_LONGEST_HEADINGS, _FORM_ROWS = 500, 10
# They are compiled on first use, which most runs never reach.
_RULING = r"[ :|+]*-[-: |+]*\r?"
_GRID_CELL = r"[^|]+"
_HTML_TABLE = r"(?i)<table(?>(?:[^<]+|<(?!/?table))*)"
_HTML_ROW = r"(?i)<tr\b(?>(?:[^<]+|<(?!tr\b))*)"
_HTML_CELL = r"(?i)<t[dh]\b[^<>]*>(?>(?:\s*<(?!/?t[dhr]\b)[^<>]*>)*)([^<>]*)"
_INSERT = r"(?i)\(([^()]{1,2000})\) ?values ?(?=\()"
_SQL_TEXT = r"'(?:[^'\\]|''|\\.)*+'"
_SQL_ROW = rf",? ?\(((?:{_SQL_TEXT}|[^'()]|\([^()]*\))*+)\)"
_SQL_CELL = rf"(?:{_SQL_TEXT}|\([^()]*\)|[^',])++"
_ITEM = r"""[ \t]*(?:- ["']?([^\s"':\#]+)["']?|["']([^"']*)["'],?|null,?|None,?)\r?"""
_NAMED = r"(?:name|key): \W?(\w[\w .-]{1,40})"
_ANSWER = (
    r"\s{1,4}(?:[^\n]{0,60}[:：>] ?)??(?i:(?:sure|yes|ok|it'?s|it is|that's|好的|是)[ ,，]*){0,3}"
    r"([^\n:：]{3,40}?)[.。]?\r?$"
)
# "March 2 1985" and "hunter22", but not "Step 1", "char(8)" or "at least 8 characters".
_LIKE_A_VALUE = r"(?:\D*\d){5}.*|(?=.*\d)(?!\w+\(\d+\)$)[!-~]+"
# Beside these, "Name" heads options such as Page Size.
_MANUAL_HEADINGS = frozenset({"type", "description"})
# Beside one of these, "Name" heads people.
_OF_A_PERSON = r"(?i)(?:e-?mail|phone|mobile|dob|(?:date of )?birth).{0,8}"
_PADDING = " \t\r\n*`'\""


def pairs_at(text: str, start: int, end: int) -> Iterator[Pair]:
    """The pairs that start on the line `text[start:end]`."""
    line = text[start:end]
    if "|" in line or "-+-" in line:
        yield from _grid(text, start, end)
    if "<table" in line or "<TABLE" in line:
        yield from _html(text, start, end)
    if "Columns: " in line:
        yield from _logged_rows(text, start + line.index("Columns: ") + len("Columns: "), end)
    if re.search(printed_pairs.TRIGGER, line):
        yield from printed_pairs.pairs_at(text, start, end)
    if re.search(bound_parameters.TRIGGER, line):
        yield from bound_parameters.pairs_at(text, start, end)
    if "VALUES" in line or "values" in line:
        yield from _inserts(text, start, end)
    if re.match(_HEADINGS, line):
        yield from _delimited(text, start, end, "\t" if "\t" in line else ",")
    if re.match(_SPACED_HEADINGS, line[:_LONGEST_HEADINGS]):
        yield from _aligned(text, start, end)
    if opening := re.search(_OPENS_LIST, line):
        yield from _items(text, line[: opening.start() + 1][-_LONGEST_LABEL:].lstrip(), end)
    if (value := re.match(r" +value: (.*)", line)) and (
        name := re.search(_NAMED, text[slice(*line_before(text, start))])
    ):
        yield name[1], _trimmed(text, (start + value.start(1), end))


def answer_to(text: str, start: int, end: int) -> Span | None:
    """If this line asks for something: the next, less its speaker, where it is like a value."""
    answer = re.search(_QUESTION, text[start:end]) and re.compile(_ANSWER, re.MULTILINE).match(text, end)
    return answer.span(1) if answer and re.fullmatch(_LIKE_A_VALUE, answer[1]) else None


def _grid(text: str, start: int, end: int) -> Iterator[Pair]:
    """Markdown, and what database shells print."""
    is_ruling = re.compile(_RULING).fullmatch

    def cells(line: Span) -> list[Span]:
        return [cell.span() for cell in re.compile(_GRID_CELL).finditer(text, *_trimmed(text, line, " \r"))]

    if not is_ruling(text, start, end):
        yield from _sideways(text, cells((start, end)))
        return
    header = line_before(text, start)
    above = line_before(text, header[0])
    if is_ruling(text, *above):
        above = line_before(text, above[0])
    if "|" in text[slice(*header)] and "|" not in text[slice(*above)]:
        rows = []
        for before, line in pairwise(chain([(start, end)], lines_after(text, end))):
            if is_ruling(text, *line):
                if is_ruling(text, *before):
                    break  # the next table
            elif "|" in text[slice(*line)]:
                rows.append(cells(line))
            else:
                break
        yield from _table(text, [cells(header), *rows])


def _html(text: str, start: int, end: int) -> Iterator[Pair]:
    for table in re.compile(_HTML_TABLE).finditer(text, start):
        if table.start() >= end:
            break
        rows = [
            [cell.span(1) for cell in re.compile(_HTML_CELL).finditer(text, *row.span())]
            for row in re.compile(_HTML_ROW).finditer(text, *table.span())
        ]
        yield from chain.from_iterable(_sideways(text, row) for row in rows)
        yield from _table(text, rows)


def _inserts(text: str, start: int, end: int) -> Iterator[Pair]:
    for insert in re.compile(_INSERT).finditer(text, start, end):
        rows, position = [], insert.end()
        while row := re.compile(_SQL_ROW).match(text, position, end):
            rows.append(_listed(text, row.span(1), _SQL_CELL))
            position = row.end()
        for label, (first, last) in _under(text, _listed(text, insert.span(1)), rows):
            if text[first - 1] == "'" or text[first:last].isdigit():
                yield label, (first, last)


def _logged_rows(text: str, start: int, end: int) -> Iterator[Pair]:
    """MyBatis logs a line of columns, and then one for each row."""
    rows = []
    for first, last in lines_after(text, end):
        if (mark := text.find(" Row: ", first, last)) < 0 or "Columns: " in text[first:last]:
            break
        rows.append(_listed(text, (mark + len(" Row: "), last)))
    return _under(text, _listed(text, (start, end)), rows)


def _delimited(text: str, start: int, end: int, separator: str) -> Iterable[Pair]:
    """Rows pasted from a CSV file or a spreadsheet."""

    def cells(first: int, last: int) -> list[Span]:
        ends = list(accumulate((len(cell) + 1 for cell in text[first:last].split(separator)), initial=first))
        return [(one, other - 1) for one, other in pairwise(ends)]

    rows = [cells(start, end)]
    if len(cells(*line_before(text, start))) == len(rows[0]):
        return ()  # a row of words, in a table that began above
    for first, last in lines_after(text, end):
        if len(row := cells(first, last)) != len(rows[0]):
            break
        rows.append(row)
    return _table(text, rows)


def _aligned(text: str, start: int, end: int) -> Iterable[Pair]:
    """Columns set flush left, as by `column -t`, or flush right behind an index, as by pandas."""
    is_no_row = re.compile(rf"{_RULING}|\w+[ ]{{4,}}\r?").fullmatch  # the latter names pandas' index
    lines = (line for line in lines_after(text, end) if not is_no_row(text, *line))
    first = next(lines, (end, end))

    def shared(edge: str) -> list[int]:
        above, below = (
            {found.start() for found in re.finditer(edge, text[at : min(to, at + _LONGEST_HEADINGS)])}
            for at, to in ((start, end), first)
        )
        return sorted(above & below)

    lefts, rights = shared(r"(?:^|(?<=  ))\S"), shared(r"(?<=\S)(?!\S)")
    is_flush_right = len(rights) > len(lefts) or (len(rights) == len(lefts) and text[start] == " ")
    cuts = [cut for cut in rights if text[start + cut : end].strip()] if is_flush_right else lefts[1:]
    if len(cuts) < (1 if is_flush_right else 2):
        return ()
    has_index = text[start] == " " and re.match(r"\S+  ", text[first[0] : first[0] + cuts[0]])

    def is_row(line: Span) -> bool:
        places = [line[0] + cut for cut in cuts]
        return places[-1] < line[1] and all(" " in text[at - 1 : at + 1] for at in places)

    def cells(line: Span) -> list[Span]:
        at = text.find(" ", *line) if has_index else line[0]
        return list(pairwise([at, *(line[0] + cut for cut in cuts), line[1]]))

    before = line_before(text, start)
    while is_no_row(text, *before):
        before = line_before(text, before[0])
    if is_row(before):
        return ()  # a row of words, in a table that began above
    return _table(text, list(map(cells, chain([(start, end), first], takewhile(is_row, lines)))))


def _items(text: str, label: str, end: int) -> Iterator[Pair]:
    """A list with an item on each line."""
    for line in lines_after(text, end):
        if not (item := re.compile(_ITEM).fullmatch(text, *line)):
            break
        if item.lastindex and item[item.lastindex]:
            yield label.lstrip("\"'"), item.span(item.lastindex)


def _table(text: str, rows: Sequence[Sequence[Span]]) -> Iterable[Pair]:
    """In a form, what stands under a label is the next label."""
    from veilkit.detect.columns.names import is_field_name
    from veilkit.detect.columns.vocabulary import ends_in

    firsts = (text[slice(*_trimmed(text, row[0]))] for row in rows[1:_FORM_ROWS] if len(row) in (2, 4))
    is_form = any(is_field_name(first) or ends_in(first[:_LONGEST_LABEL], "traits") for first in firsts)
    return _under(text, rows[0], rows[1:]) if rows and not is_form else ()


def _under(text: str, header: Sequence[Span], rows: Iterable[Sequence[Span]]) -> Iterator[Pair]:
    labels = [text[slice(*_trimmed(text, cell))] for cell in header]
    if _MANUAL_HEADINGS.issubset(map(str.lower, labels)):
        labels = ["" if label.lower() == "name" else label for label in labels]
    elif any(map(re.compile(_OF_A_PERSON).fullmatch, labels)):
        labels = ["contact person" if label.lower() == "name" else label for label in labels]
    for row in rows:
        for label, cell in zip(labels, row, strict=True) if len(row) == len(labels) else ():
            first, last = _trimmed(text, cell)
            if 0 < len(label) <= _LONGEST_LABEL and 0 < last - first <= _LONGEST_VALUE:
                yield label, (first, last)


def _sideways(text: str, row: Sequence[Span]) -> Iterator[Pair]:
    """A form has each label beside its value. So has a manual, whose values are words."""
    if len(row) in (2, 4):
        for label, span in _under(text, row[::2], [row[1::2]]):
            value = text[slice(*span)]
            if re.fullmatch(_LIKE_A_VALUE, value) or (
                value.isascii() and value.isalpha() and value.islower() and login(value)
            ):
                yield label, span


def _listed(text: str, span: Span, item: str = "[^,]+") -> list[Span]:
    return [found.span() for found in re.compile(item).finditer(text, *span)]


def _trimmed(text: str, span: Span, padding: str = _PADDING) -> Span:
    piece = text[slice(*span)]
    first = span[1] - len(piece.lstrip(padding))
    return first, first + len(piece.strip(padding))
