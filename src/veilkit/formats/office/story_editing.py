"""Hand the tables of a document to the editor as tables, and its paragraphs and fields as running text."""

import re
from collections.abc import Iterator, Sequence

from veilkit.formats.office.runs import (
    Paragraph,
    Run,
    add_runs,
    replace,
    rewrite_runs,
    text_of,
    versions,
)
from veilkit.formats.office.stories import Story, Table
from veilkit.formats.office.story_tables import edit_table
from veilkit.formats.prose import Prose
from veilkit.formats.table import Editor
from veilkit.formats.windows import BODY_CHARS

_OWN_BOOKMARK = re.compile(r"_(Toc|Ref|Hlk|Hlt)\d+|OLE_LINK\d+|_GoBack").fullmatch
_CROSS_REFERENCE = re.compile(
    r'\s*(?:PAGEREF|NOTEREF|REF|HYPERLINK\s+\\l)\s+"?(\w+)"?(?:\s++\\(?:[^\w\s]\s?)?\w*+)*+\s*'
)


def edit_story(story: Story, editor: Editor, replaced: dict[str, str]) -> None:
    """`replaced` is told of each cell that changed, so that its copies in charts and links can follow."""
    paragraphs: list[Paragraph] = []
    tables = 0
    for block in story.blocks:
        if isinstance(block, Table):
            tables += 1
            paragraphs += edit_table(block, f"table{tables}", editor, replaced)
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
