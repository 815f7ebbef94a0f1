"""Hand the tables of a document to the editor as tables, and its paragraphs and fields as running text."""

import re
from collections.abc import Iterator, Sequence

from veilkit.formats.office.grid import Cell, Grid
from veilkit.formats.office.runs import (
    Paragraph,
    Run,
    add_runs,
    current,
    original,
    replace,
    rewrite_runs,
    text_of,
    versions,
)
from veilkit.formats.office.stories import Story, Table, TableCell
from veilkit.formats.prose import Prose
from veilkit.formats.table import Editor
from veilkit.formats.windows import BODY_CHARS

# A longer cell holds running text, whatever stands above it.
_LONGEST_FIELD = 200
# A shorter table in which no field is named serves the layout, and has too few values to judge a column by.
_FEWEST_ROWS = 5
_LABEL = re.compile(r"^([^:：\n]{1,40})[:：]\s*\S", re.MULTILINE)
_OWN_BOOKMARK = re.compile(r"_(Toc|Ref|Hlk|Hlt)\d+|OLE_LINK\d+|_GoBack").fullmatch
_CROSS_REFERENCE = re.compile(r'\s*(?:PAGEREF|NOTEREF|REF|HYPERLINK\s+\\l)\s+"?(\w+)"?(?:\s+\\\W?\s?\w*)*\s*')


def edit_story(story: Story, editor: Editor, replaced: dict[str, str]) -> None:
    """`replaced` is told of each cell that changed, so that its copies in charts and links can follow."""
    paragraphs: list[Paragraph] = []
    tables = 0
    for block in story.blocks:
        if isinstance(block, Table):
            tables += 1
            paragraphs += _edit_table(block, f"table{tables}", editor, replaced)
        else:
            paragraphs.append(block)
    renamed = _rename_bookmarks(story, editor)
    for code in story.fields:
        text = text_of(code)
        if not (reference := _CROSS_REFERENCE.fullmatch(text)):
            paragraphs.append(code)
        elif reference[1] in renamed:
            rewrite_runs(code, text[: reference.start(1)] + renamed[reference[1]] + text[reference.end(1) :])
    for prose in _joined(paragraphs):
        for _, _, new, parts in prose.edit(editor):
            if new is not None:
                replace(parts, new)


def _joined(paragraphs: Sequence[Paragraph]) -> Iterator[Prose[Run]]:
    prose = Prose[Run]()
    for paragraph in paragraphs:
        for runs in versions(paragraph):
            add_runs(prose, runs)
            prose.add("\n")
        if prose.length > BODY_CHARS:
            yield prose
            prose = Prose()
    yield prose


def _rename_bookmarks(story: Story, editor: Editor) -> dict[str, str]:
    """Word makes a bookmark's name from the heading that it marks, with underscores for spaces."""
    names = [name for name in dict.fromkeys(name for name, _ in story.bookmarks) if not _OWN_BOOKMARK(name)]
    spaced = [name.replace("_", " ") for name in names]
    edited = editor.edit_text(spaced, lambda _: 1)
    renamed = {name: f"masked_{at + 1}" for at, name in enumerate(names) if edited[at] != spaced[at]}
    for name, put in story.bookmarks:
        if name in renamed:
            put(renamed[name])
    return renamed


def _edit_table(table: Table, name: str, editor: Editor, replaced: dict[str, str]) -> list[Paragraph]:
    """Returns the paragraphs that are running text, and not fields of the table."""
    filled = [(cell, runs) for cell in table.cells if text_of(runs := _runs_of(cell)).strip()]
    labelled_rows = {cell.row for cell, runs in filled if _is_label(text_of(current(runs)), editor)}
    is_data = labelled_rows or (table.row >= _FEWEST_ROWS and any(cell.column > 1 for cell, _ in filled))
    fields = [(cell, runs) for cell, runs in filled if is_data and _is_field(text_of(runs), editor)]
    has_deletions = any(run.is_deleted for _, runs in fields for run in runs)
    for version in (current, original) if has_deletions else (current,):
        rows: dict[int, list[Cell]] = {}
        for cell, runs in fields:
            if (text := text_of(shown := version(runs))).strip():
                rows.setdefault(cell.row, []).append(Cell(cell.row, cell.column, text, shown))
        grid = Grid(name, editor, line=lambda cell: cell.place[0].place.line)
        for changed, new in grid.edit(list(rows.values())):
            replaced[changed.text] = new or ""
            rewrite_runs(changed.place, new or "")
    # A first row that names no field may have been taken for a header, and yet be the name on a CV.
    doubtful_row = filled[0][0].row if filled and filled[0][0].row not in labelled_rows else None
    judged = {id(cell) for cell, runs in fields if cell.row != doubtful_row or any(run.cuts for run in runs)}
    return [runs for cell, runs in filled if id(cell) not in judged]


def _runs_of(cell: TableCell) -> Paragraph:
    runs: Paragraph = []
    for paragraph in filter(None, cell.paragraphs):
        if runs:
            runs.append(Run("\n", None, paragraph[0].place))
        runs += paragraph
    return runs


def _is_label(text: str, editor: Editor) -> bool:
    return len(text) < 50 and editor.is_field_name(text.strip(" :：\n"))


def _is_field(text: str, editor: Editor) -> bool:
    """False for a cell that labels its own values, such as `Phone: ...`."""
    return len(text) <= _LONGEST_FIELD and not any(_is_label(label, editor) for label in _LABEL.findall(text))
