"""YAML inside a cell, where Rails applications keep settings, and the old and new values of an audit row."""

import json
import re
from collections.abc import Callable, Iterator, Sequence

import yaml

from veilkit.core.splices import Splice, spliced
from veilkit.formats.nested.paths import Path, Tree
from veilkit.formats.table import MAX_DEPTH, Column, Editor, Kind

OPENING = r"---\s|\w+:\r?\n- "
"""A document starts with its marker, or with a key whose value is a list."""

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NO_VALUE = ("", "~", "null", "true", "false")
_IS_PLAIN = re.compile(r"\w[\w .@+/-]*(?<! )").fullmatch
_TAGS = re.compile(r"(?:[!&]\S*\s+)*")
_COMMENT = re.compile(r"(?:^|\s)#")


def is_document(text: str) -> bool:
    """True for valid YAML that holds a mapping. Text with a comment is left to be searched as it stands.

    >>> [is_document(text) for text in ("---\\nphone:\\n- 1\\n- 2\\n", "--- see below", "---\\na: [")]
    [True, False, False]
    """
    if not re.match(OPENING, text) or _COMMENT.search(text):
        return False
    depth, has_mapping = 0, False
    try:
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            has_mapping |= isinstance(event, yaml.MappingStartEvent)
            if depth > MAX_DEPTH:
                return False
    except (yaml.YAMLError, UnicodeError):
        return False
    return has_mapping


def edit_documents(
    texts: Sequence[str], editor: Editor, column: Column, line: Callable[[int], int]
) -> list[str]:
    """Edit cells that hold YAML. Their paths continue the name of their column."""
    tree = Tree(editor, column.table, column.title)
    for row, text in enumerate(texts):
        for path, kind, scalar in _scalars(text, tree.root):
            path.add(kind, scalar.value, row, (row, scalar))
    splices: list[list[Splice]] = [[] for _ in texts]
    for (row, scalar), _, new in tree.edit(lambda _, row: line(row)):
        splices[row].append(_splice(texts[row], scalar, new or ""))
    return list(map(spliced, texts, splices))


def _scalars(text: str, root: Path) -> Iterator[tuple[Path, Kind, yaml.ScalarEvent]]:
    """Each key and value with its path. Events are read, not nodes, so that no alias is ever expanded."""
    # For each open collection: its path and, in a mapping, how many keys and values it has had.
    open_ones: list[tuple[Path, int | None]] = [(root, None)]
    key = ""
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.CollectionEndEvent):
            open_ones.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        path, members = open_ones[-1]
        is_key = members is not None and members % 2 == 0
        if members is not None:
            open_ones[-1] = path, members + 1
            if is_key:
                key = getattr(event, "value", "").lstrip(":")  # Ruby writes a symbol as `:name`
            else:
                path = path.child(key)
        if isinstance(event, yaml.CollectionStartEvent):
            open_ones.append((path, 0 if isinstance(event, yaml.MappingStartEvent) else None))
        elif isinstance(event, yaml.ScalarEvent) and (event.style or event.value not in _NO_VALUE):
            yield path, Kind.NAMES if is_key else Kind.TEXT, event


def _splice(text: str, scalar: yaml.ScalarEvent, new: str) -> Splice:
    """A tag or an anchor before the value stays, and so does the line break that ends a block."""
    assert scalar.start_mark
    assert scalar.end_mark
    tags = _TAGS.match(text, scalar.start_mark.index)
    start = tags.end() if tags else scalar.start_mark.index
    end = start + len(text[start : scalar.end_mark.index].rstrip())
    if not scalar.style and _IS_PLAIN(new):
        return start, end, new
    if scalar.style == "'" and new.isprintable():
        return start, end, "'" + new.replace("'", "''") + "'"
    return start, end, json.dumps(new, ensure_ascii=False)
