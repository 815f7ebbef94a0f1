"""What zip and tar share: editing a member, and its name."""

import io
import re
import shutil
from pathlib import PurePosixPath
from typing import BinaryIO, cast

from veilkit.formats.archives.limits import Allowance, Counted
from veilkit.formats.compression import compressing
from veilkit.formats.streams import as_source
from veilkit.formats.table import Editor

# Any other ending may be part of a name, as in ann.reyes or ann@fernway.org, and is searched with it.
_ENDINGS = re.compile(
    r"""(?isx)(.*?)((?:\.(?:txt|log|md|[ct]sv|[a-z]{0,3}jsonl?|xml|ya?ml|x?html?|sql|sqlite3?|db|parquet|eml|mbox|msg
    |vcf|ics|hl7|(?:xls|doc|ppt)[xmb]?|od[tsp]|rtf|pdf|jpe?g|png|gif|tiff?|bmp|heic|webp|svg|mp[34]|m4a|wav|mov|zip
    |tar|t?gz|bz2|xz|zst|7z|rar|bak|dat|bin|snappy|zstd)){0,6})"""
)


def edit_member(
    stream: BinaryIO, name: str, sink: BinaryIO | None, editor: Editor, allowance: Allowance
) -> None:
    """A member that was compressed is compressed again."""
    if PurePosixPath(name).name.startswith("._"):
        # macOS keeps a file's attributes in a binary one beside it, which has the same suffix.
        if editor.keeps_embedded(name) and sink:
            shutil.copyfileobj(stream, sink)
        return
    member = as_source(stream, name)
    if member.compression:
        member = member._replace(stream=cast(BinaryIO, io.BufferedReader(Counted(member.stream, allowance))))
    if not member.head and not member.compression:
        return
    if sink and member.compression:
        with compressing(sink, member.compression) as packed:
            editor.edit_file(member, packed)
    else:
        editor.edit_file(member, sink)


class Names:
    """Masks the names of files and folders. Two names that differed still differ afterwards."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._masked: dict[str, str] = {}
        self._taken: set[str] = set()
        self._given: set[str] = set()
        """The names in `_taken` that masking made up."""

    def mask(self, path: str) -> str:
        return "".join(self._mask_part(part) for part in re.split(r"([/\\])", path))

    def _mask_part(self, part: str) -> str:
        if part in self._masked or not part.strip("./\\"):
            return self._masked.get(part, part)
        stem, endings = _ENDINGS.fullmatch(part).groups()  # type: ignore[union-attr]
        # Underscores stand for spaces, except in an e-mail address or a login.
        spaced = stem if "@" in stem else stem.replace("_", " ")
        (new,) = self._editor.edit_text([spaced], lambda _: 1)
        if new == spaced != stem:
            (new,) = self._editor.edit_text([spaced := stem], lambda _: 1)
        # An earlier member may have been given the very name that this one has.
        if new == spaced and part.lower() not in self._given:
            new = stem
        else:
            # Windows allows none of these in a name.
            new = base = re.sub(r'[<>:"/\\|?*]', "", new.replace(" ", "_") if "_" in stem else new)
            number = 1
            while (new + endings).lower() in self._taken:
                number = max(number + 1, len(self._taken))
                new = f"{base}-{number}"
            self._given.add((new + endings).lower())
        self._masked[part] = new + endings
        self._taken.add((new + endings).lower())
        return new + endings
