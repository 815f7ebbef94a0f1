"""Mask the held-out applications with default settings, and count the columns that leak or are changed.

    python -m training.columns.measure FOLDER [COMMAND]

A personal column leaks if any of its first 1,000 cells comes out as it went in, service accounts and
markers of a missing value aside. A harmless column is changed if any of them differs.
COMMAND is the veilkit to measure.
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from training.columns.tables import HARMLESS, applications, first_cells, is_personal, labels_of
from veilkit import Veil
from veilkit.core.missing import MISSING_MARKERS

_NOBODY = MISSING_MARKERS | {
    *(
        "0",
        "admin",
        "administrator",
        "root",
        "system",
        "test",
        "guest",
        "管理员",
        "超级管理员",
        "系统管理员",
        "系统",
    ),
    *("127.0.0.1", "::1", "0:0:0:0:0:0:0:1", "0.0.0.0", "localhost"),
}


def cells_by_label(path: Path, reader: Veil, left_out: list[str]) -> dict[str, list[str]]:
    cells: dict[str, list[str]] = {}
    for column, own in first_cells(path, reader).items():
        if own and column.table not in left_out:
            cells.setdefault(column.label, []).extend(own)
    return cells


def outcome(label: str, before: list[str], after: list[str]) -> str:
    if label == HARMLESS:
        return "kept" if before == after else "changed"
    if not is_personal(label):
        return "not judged"
    left = (
        old == new and old.strip().lower() not in _NOBODY for old, new in zip(before, after, strict=False)
    )
    return "leaked" if any(left) else "masked"


def main(folder: Path, command: str = "veilkit") -> None:
    reader = Veil({"columns": {"*": "search"}}, ner=False)  # so that it reads the cells of every column
    totals: Counter[str] = Counter()
    for name, entry in applications("test").items():
        faults, labels = [], labels_of(entry)
        for path in sorted((folder / name).iterdir()):
            with tempfile.TemporaryDirectory() as scratch:
                masked = Path(scratch, path.name)
                if subprocess.run(
                    [command, "mask", path, "-o", masked], capture_output=True, check=False
                ).returncode:
                    totals["refused files"] += 1
                    faults.append(f"refused {path.name}")
                    continue
                before, after = (
                    cells_by_label(each, reader, entry["tables_left_out"]) for each in (path, masked)
                )
            for column, cells in before.items():
                result = outcome(labels.get(column, HARMLESS), cells, after.get(column, []))
                totals[result] += 1
                faults += [f"{result} {column}"] if result in ("leaked", "changed") else []
        totals["applications with a fault" if faults else "applications wholly right"] += 1
        if faults:
            print(f"{name}: {', '.join(faults)}")
    print(dict(sorted(totals.items())))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
