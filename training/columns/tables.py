"""Labelled tables: those of public applications, and invented ones."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from veilkit import Veil
from veilkit.core.errors import InputError
from veilkit.formats.streams import open_source
from veilkit.formats.table import Column, Kind
from veilkit.masking.tables.passes import new_editor
from veilkit.masking.tables.state import Purpose

HARMLESS, FREE_TEXT, DOUBTFUL, ANY_TYPE = "-", "text", "?", "*"
INVENTED = "invented"

_HERE = Path(__file__).parent


class Table(NamedTuple):
    application: str
    columns: list[Column]
    cells: list[list[str]]
    labels: list[str]
    """For each column, its type or one of the four constants above."""


def is_personal(label: str) -> bool:
    return label not in (HARMLESS, FREE_TEXT, DOUBTFUL)


def applications(split: str) -> dict[str, dict[str, Any]]:
    listed = json.loads((_HERE / "applications.json").read_bytes())
    return {name: entry for name, entry in listed.items() if entry["split"] == split}


def labels_of(entry: dict[str, Any]) -> dict[str, str]:
    return {column: label for label, columns in entry["labels"].items() for column in columns}


def application_tables(folder: Path, name: str, entry: dict[str, Any], veil: Veil) -> Iterator[Table]:
    """`folder` has a folder for each application. A column without a label is harmless."""
    labels = labels_of(entry)
    for path in sorted((folder / name).iterdir()):
        tables: dict[str, dict[Column, list[str]]] = {}
        for column, cells in first_cells(path, veil).items():
            if column.table not in entry["tables_left_out"]:
                tables.setdefault(column.table, {})[column] = cells
        for table in tables.values():
            own = [labels.get(column.label, HARMLESS) for column in table]
            yield Table(name, list(table), list(table.values()), own)


def first_cells(path: Path, veil: Veil) -> dict[Column, list[str]]:
    """The columns of a file with the samples that the classifier gets. Paths inside cells are left out."""
    editor = new_editor(veil.policy, veil.scanner, Purpose.SURVEY)
    try:
        with open_source(path) as source:
            editor.edit_file(source, None)
    except InputError as error:
        print(f"read only in part: {error}")
    return {
        column: editor.planner.samples.get(column, [])
        for column, plan in editor.planner.plans.items()
        if column.kind not in (Kind.NAMES, Kind.BINARY)
        and not plan.part_of
        and (column.position or (path.suffix == ".json" and column.flexible))
    }


def invented_tables(typed: bool) -> Iterator[Table]:
    """As in a database if `typed`, and otherwise as in a CSV file."""
    for block in (_HERE / "invented.txt").read_text(encoding="utf-8").split("\n[")[1:]:
        table, *lines = block.strip().splitlines()
        headings, labels, cells = zip(*(line.split(" ", 2) for line in lines), strict=True)
        columns = [_column(table.rstrip("]"), heading, at, typed) for at, heading in enumerate(headings, 1)]
        yield Table(INVENTED, columns, [values.split("|") for values in cells], list(labels))


def _column(table: str, heading: str, position: int, typed: bool) -> Column:
    heading, _, comment = heading.replace("~", " ").partition("#")
    name, _, kind = heading.removesuffix("!").partition(":")
    return Column(
        table,
        name,
        Kind(kind or "text") if typed else Kind.UNTYPED,
        key=typed and heading.endswith("!"),
        comment=comment,
        position=None if "." in name else position,
    )
