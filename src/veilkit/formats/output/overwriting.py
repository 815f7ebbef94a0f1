"""Keep a command from writing one of its results over an input, or over another result."""

import os
from collections.abc import Iterable
from pathlib import Path

from veilkit.core.errors import OutputError
from veilkit.formats.streams import STDIO, PathLike


def refuse_overwriting(inputs: Iterable[PathLike], outputs: Iterable[PathLike | None]) -> None:
    """Call it before long work. It also refuses an output whose folder is not there."""
    read = [Path(path) for path in inputs if path != STDIO and Path(path).is_file()]
    written = set()
    for output in filter(None, outputs):
        path = Path(output)
        if output != STDIO and path.is_file() and any(map(path.samefile, read)):
            raise OutputError("is also an input; choose another name", os.fspath(output))
        if not path.parent.is_dir():
            raise OutputError("cannot be written: there is no such folder", os.fspath(output))
        if path.resolve() in written and (path.is_file() or not path.exists()):
            raise OutputError("is named for two outputs", os.fspath(output))
        written.add(path.resolve())
