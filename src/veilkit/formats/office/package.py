"""The parts of an Office file, which is a zip file, and how they refer to each other."""

import codecs
import posixpath
import re
from collections.abc import Iterator
from typing import BinaryIO
from urllib.parse import unquote
from xml.parsers import expat
from zipfile import ZipFile

from veilkit.core.errors import InputError
from veilkit.formats.archives.zip_container import open_member
from veilkit.formats.nested.xml_tokens import attributes_of
from veilkit.formats.streams import as_source

PREFIX = r"(?:\w++:)?+"
"""Some writers give the main namespace a prefix."""
TAG_REST = r"""(?:[^<>"'/]++|"[^"]*+"|'[^']*+')*+"""

_BLOCK_BYTES = 1 << 20
_XML_ENDINGS = (".xml", ".rels", ".vml", ".psmdcp")


def tags(text: str, name: str) -> Iterator[dict[str, str]]:
    """The attributes of each element with this name."""
    return (attributes_of(tag) for tag in re.findall(rf"<{PREFIX}{name}(\s{TAG_REST})/?>", text))


def is_xml(part: str) -> bool:
    return part.lower().endswith(_XML_ENDINGS)


def target_of(relations_part: str, target: str) -> str:
    """
    >>> target_of("xl/_rels/workbook.xml.rels", "worksheets/sheet1.xml")
    'xl/worksheets/sheet1.xml'
    """
    folder = posixpath.dirname(posixpath.dirname(relations_part))
    return (
        posixpath.normpath(posixpath.join("/", folder, unquote(target).replace("\\", "/")))
        .lstrip("/")
        .lower()
    )


class Package:
    """Parts go by their names in lower case, as the format ignores case."""

    def __init__(self, archive: ZipFile, name: str) -> None:
        self._archive, self.name = archive, name
        members = (member for member in archive.infolist() if not member.is_dir())
        self.parts = {member.filename.replace("\\", "/").lower(): member for member in members}

    def open(self, part: str) -> BinaryIO:
        shown = f"{self.name}/{part}"
        if part not in self.parts:
            raise InputError("is missing: the file is damaged", shown)
        source = as_source(open_member(self._archive, self.parts[part], shown), shown)
        # A picture that is itself compressed has to stay so.
        return open_member(self._archive, self.parts[part], shown) if source.compression else source.stream

    def blocks(self, part: str) -> Iterator[str]:
        """A part's text. The patterns that read it rely on its being well-formed, so that is checked."""
        stream, checker = self.open(part), expat.ParserCreate()
        checker.StartDoctypeDeclHandler = lambda *_: self._refuse(part, "has a DTD, which no Office file has")
        data = stream.read(_BLOCK_BYTES)
        decoder = codecs.getincrementaldecoder(self.encoding(data))()
        try:
            while data:
                text = decoder.decode(data)
                following = stream.read(_BLOCK_BYTES)
                # Excel's own legacy drawings are not always well-formed.
                if not part.endswith(".vml"):
                    checker.Parse(data, not following)
                yield text
                data = following
        except (expat.ExpatError, ValueError, LookupError):
            self._refuse(part, "is not valid XML: the file is damaged")

    def text(self, part: str) -> str:
        return "".join(self.blocks(part))

    @staticmethod
    def encoding(start: bytes) -> str:
        """These codecs keep a byte-order mark as a character, so that it is written back."""
        return {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}.get(start[:2], "utf-8")

    def relations(self, part: str) -> dict[str, tuple[str, str]]:
        """The type and the part that each of a part's relations leads to, by its id."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            tag.get("Id", ""): (
                tag.get("Type", "").rpartition("/")[2],
                target_of(listing, tag.get("Target", "")),
            )
            for tag in (tags(self.text(listing), "Relationship") if listing in self.parts else ())
            if tag.get("TargetMode") != "External"
        }

    def related(self, part: str, relation: str) -> str | None:
        found = (target for kind, target in self.relations(part).values() if kind == relation)
        return next((target for target in found if target in self.parts), None)

    def _refuse(self, part: str, cause: str) -> None:
        raise InputError(cause, f"{self.name}/{part}") from None
