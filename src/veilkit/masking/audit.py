"""The audit record: what was read, by which policy, and how much was found. It holds no values."""

import json
import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any

from veilkit.core.errors import OutputError
from veilkit.core.hit import Hit
from veilkit.core.version import VERSION
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO, PathLike
from veilkit.masking.files import Masked
from veilkit.masking.policy import Policy

AUDIT_VERSION = 1


class Audit:
    """Made before the work starts, so that a path that cannot take the record is refused in time."""

    def __init__(
        self,
        path: PathLike,
        action: str,
        policy: Policy,
        ner: bool,
        inputs: Iterable[PathLike],
        others: Iterable[PathLike | None] = (),
    ) -> None:
        """`others` are the rest of the files that the work reads or writes."""
        inputs = list(inputs)
        if path == STDIO or Path(path).is_dir():
            raise OutputError("the audit record needs a file of its own", os.fspath(path))
        used = [*inputs, *filter(None, others), *policy.digests, *filter(None, [policy.path])]
        refuse_overwriting(used, [path])
        if Path(path).resolve() in {Path(other).resolve() for other in used}:
            raise OutputError("is named for two outputs", os.fspath(path))
        self._path = path
        self._sizes = {file: Path(file).stat().st_size for file in inputs if Path(file).is_file()}
        self._files: list[dict[str, Any]] = []
        self._totals: Counter[str] = Counter()
        self._head = {
            "version": AUDIT_VERSION,
            "veilkit": VERSION,
            "action": action,
            "started": datetime.now(UTC).isoformat(timespec="seconds"),
            "policy": {
                "path": policy.path and os.fspath(policy.path),
                "sha256": sha256(policy.content).hexdigest(),
                "files": {os.fspath(file): digest for file, digest in policy.digests.items()},
            },
            "ner": ner,
        }

    def add(
        self,
        path: PathLike,
        status: str,
        counts: Mapping[str, int] | None = None,
        hits: Iterable[Hit] = (),
        sensitive: Mapping[str, str] | None = None,
        **details: object,
    ) -> None:
        """Only the hits in columns are used. Details that are None are left out."""
        columns: dict[str, Counter[str]] = defaultdict(Counter)
        for hit in hits:
            if hit.field:
                columns[hit.field][hit.type] += hit.values
        self._totals.update(counts)
        self._files.append(
            {
                "path": os.fspath(path),
                "bytes": None
                if path == STDIO or details.get("commit") is not None
                else self._sizes.get(path),
                "status": status,
                **{name: str(detail) for name, detail in details.items() if detail is not None},
                "counts": _in_order(counts or {}),
                "columns": {name: _in_order(types) for name, types in columns.items()},
                **({"sensitive": dict(sensitive)} if sensitive else {}),
            }
        )

    def add_masked(self, path: PathLike, masked: Masked) -> None:
        self.add(path, "masked", masked.counts, masked.columns, masked.sensitive, output=masked.output)

    def write(self) -> None:
        record = self._head | {"counts": _in_order(self._totals), "files": self._files}
        text = json.dumps(record, indent=1, ensure_ascii=False)
        with open_sink(self._path) as sink:
            # A file's name may have stray bytes, whose escapes are JSON's too.
            sink.write(f"{text}\n".encode(errors="backslashreplace"))


def _in_order(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items()))
