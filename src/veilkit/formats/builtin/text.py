"""Plain text, which is also what a file is when no other format claims it."""

from typing import BinaryIO

from veilkit.formats.declaration import Format
from veilkit.formats.decoding import TextReader
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    editor.edit_stream(TextReader(source, options.encoding), sink)


FORMAT = Format("text", rewrite, suffixes=(".log",))
