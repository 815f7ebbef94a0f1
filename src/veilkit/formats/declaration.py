"""All that veilkit knows of a file format, in one record."""

from collections.abc import Callable
from importlib import import_module
from typing import BinaryIO, NamedTuple, cast

from veilkit.core.extras import require
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options

Rewrite = Callable[[Source, BinaryIO | None, Editor, Options], None]
"""Passes all of a source through the editor, into the sink if there is one. Bad input raises InputError."""


class Format(NamedTuple):
    name: str
    """What `--input-format` and messages call it."""
    rewrite: Rewrite | str
    """The function itself, or the name of a module that has it and is too slow to import at start-up."""
    suffixes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    signature: Callable[[bytes, str], bool] | None = None
    """Recognises a binary format from a file's first bytes and its suffix. It overrules `suffixes`."""
    looks_like: Callable[[str], bool] | None = None
    """Recognises a text format from its start. It is asked only where the suffix says nothing."""
    order: int = 0
    """Where several formats recognise a file, the lowest wins: a workbook is also a zip."""
    one_table: bool = False
    """The first batch shows every column of the file."""
    is_document: bool = False
    """The hook skips a document that it cannot read. A data file that it cannot read is an error."""
    extra: str | None = None
    """The extra of veilkit that brings its libraries, if a plain install lacks them."""
    has_fixed_names: bool = False
    """The names of its tables and columns are never handed to the editor, as other things refer to them."""
    has_keys: bool = False
    """Its tables refer to each other, so it applies `Options.tables` itself."""
    may_be_named: tuple[str, ...] = ()
    """Suffixes of other formats that its output may have."""

    may_become: Callable[[str], bool] | None = None
    """True for first lines that `looks_like` may accept once more follow. A live pipe then waits."""
    has_formulas: bool = False
    """Masking removes their stored results, which makes a column shorter though no row is lost."""

    def load(self) -> Rewrite:
        if self.extra:
            require(self.extra, needed_by=f"reading {self.name}")
        if isinstance(self.rewrite, str):
            return cast(Rewrite, import_module(self.rewrite).rewrite)
        return self.rewrite
