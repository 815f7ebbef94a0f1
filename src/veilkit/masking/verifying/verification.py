"""`veilkit.verify`: which of the original's personal values are still in the masked copy."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from veilkit.core.errors import InputError
from veilkit.core.hit import Hit
from veilkit.core.splices import spliced
from veilkit.detect.scanner import Scanner
from veilkit.formats.archives.members import Names
from veilkit.formats.folders import files_under
from veilkit.formats.losses import Loss, counting_losses
from veilkit.formats.memory import rewrite_data
from veilkit.formats.single_tables import with_row_rules
from veilkit.formats.streams import STDIO, open_source
from veilkit.formats.table import Kind
from veilkit.masking.files import FileOptions
from veilkit.masking.policy import Policy
from veilkit.masking.rows.plan import Tables
from veilkit.masking.second_look import SecondLook
from veilkit.masking.verifying.leftovers import MaskedCopy
from veilkit.masking.verifying.original import Original
from veilkit.masking.verifying.places import NULL, Place
from veilkit.masking.verifying.structure import damage
from veilkit.masking.verifying.walking import File, Visitor, Walker

_RENAMED = "*"
"""The key of all the files that have no namesake on the other side. They are compared as one."""
_WEIGHT_OF_VARIETY = 0.2
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Verification:
    """The result of `verify`. It names places and types, and never a value."""

    left: list[Hit]
    """One for each column, or text, and type: its first line, and how many cells or lines hold a value."""
    damage: list[str]
    """The tables, keys and joins whose counts have changed."""
    unchanged: list[str]
    """The columns that came through as they were, the likeliest to be personal first.

    A value that detection misses is missed here too, so these are for a person to read.
    """
    checked: int
    """How many personal values were found in the original."""

    @property
    def ok(self) -> bool:
        return not self.left and not self.damage

    def __bool__(self) -> bool:
        return self.ok


def verify(
    policy: Policy, scanner: Scanner, original: Any, masked: Any, options: FileOptions
) -> Verification:
    """Each side is a file, a folder, or a table in memory."""
    files, masked_files = _files(original, masked), _files(masked, original)
    before = Original(SecondLook(policy, scanner, sets_aside=False))
    # Spared rows are read on neither side. Whether the right rows were left out is not checked, since drawing
    # the same sample would need the key.
    rules = [rule._replace(drop=(), share=1) for rule in policy.tables]
    unread = _walk(before, original, files, masked_files, options, Tables(rules, None), are_all_needed=False)
    after = MaskedCopy(before)
    sparing = Tables([rule._replace(is_empty=False) for rule in rules], None)
    _walk(after, masked, masked_files, files, options, sparing, are_all_needed=True)

    def shown(name: str) -> str:
        """The name of a file, table or column may itself be personal."""
        spaced = name.replace("_", " ")
        look = SecondLook(policy, scanner, None, before.look.hidden, sets_aside=False)
        (findings,) = look.with_copies([spaced], scanner.find([spaced], ner=False))
        return spliced(name, ((found.start, found.end, f"<{found.type}>") for found in findings))

    def label(place: Place) -> str:
        file = after.files.get(place.file) or before.files[place.file]
        column = (after.columns.get(place) or before.columns[place]).title if place.name else ""
        parts = [".".join(filter(None, (place.table, column)))]
        is_one_file = len(before.files) == 1 and parts[0]
        return shown(": ".join(filter(None, parts if is_one_file else [file.path, *parts]))) or "the table"

    faults = list(damage(before, after, label, policy.tables))
    if len(masked_files) < len(files) - unread:
        faults.append(f"the copy has {len(masked_files):,} files, and the original {len(files) - unread:,}")
    left = [hit._replace(path=shown(hit.path), field=shown(hit.field)) for hit in after.left()]
    return Verification(left, faults, list(map(label, _unchanged(before, after))), before.counts.total())


def _is_path(side: object) -> bool:
    return isinstance(side, str | os.PathLike)


def _files(side: Any, other: Any) -> dict[str, Any]:
    """The files of one side, by their names within its folder. A lone file or table has an empty name."""
    if not (_is_path(side) and Path(side).is_dir()):
        if _is_path(side) and side != STDIO and not Path(side).exists():
            raise InputError("is not there to be read", os.fspath(side))
        return {"": side}
    if not (_is_path(other) and Path(other).is_dir()):
        raise InputError("is a folder, so what it is compared with must be one too", os.fspath(side))
    skip = Path(other) if Path(other).resolve() != Path(side).resolve() else None
    return {file.relative_to(side).as_posix(): file for file in files_under(Path(side), skip=skip)}


def _walk(
    visitor: Visitor,
    top: Any,
    files: dict[str, Any],
    others: dict[str, Any],
    options: FileOptions,
    tables: Tables,
    are_all_needed: bool,
) -> int:
    """Returns how many files could not be read. Such an original is passed over if it has no copy."""
    unread = 0
    for name, path in files.items():
        walker = Walker(
            visitor, File(name if name in others else _RENAMED), options.of_format._replace(tables=tables)
        )
        if not _is_path(path):
            rewrite_data(path, with_row_rules(walker, tables))
            continue
        if name:
            Names(Walker(visitor, File(f"name of {name}", os.fspath(path)), options.of_format)).mask(name)
        try:
            with counting_losses() as losses, open_source(path, options.progress) as source:
                walker.edit_file(source, None, options.format_of(source))
            if are_all_needed and losses[Loss.STRAY_BYTE]:
                raise InputError("has bytes that cannot be decoded; name its encoding", os.fspath(path))
        except InputError:
            if are_all_needed or name in others:
                raise
            unread += 1
    return unread


def _unchanged(before: Original, after: MaskedCopy) -> Iterator[Place]:
    likelihood, plans = {}, before.plans()
    for place, column in after.columns.items():
        hashes = after.hashes(place)
        if not place.name or place.is_header or not np.array_equal(hashes, before.hashes(place)):
            continue
        filled = hashes[(hashes != NULL) & (hashes != hash(""))]
        if filled.size and not after.is_kept(after.files[place.file], column):
            verdict = plans[place].verdict if place in plans else None
            doubt = (1 if verdict.type else 1 - verdict.confidence) if verdict else 0
            is_text = column.kind in (Kind.TEXT, Kind.UNTYPED) and not (column.key or column.references)
            has_words = is_text and any(map(_LETTER.search, before.samples[place]))
            variety = has_words * (1 + np.unique(filled).size / filled.size)
            likelihood[place] = doubt + _WEIGHT_OF_VARIETY * variety
    return iter(sorted(likelihood, key=likelihood.__getitem__, reverse=True))
