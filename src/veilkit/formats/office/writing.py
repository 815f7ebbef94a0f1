"""Write an Office file again, with its edited XML and without the parts that could not be inspected."""

import base64
import io
import re
import shutil
from collections.abc import Callable, Iterable
from typing import BinaryIO

from veilkit.formats.archives.zip_container import create_member, create_zip
from veilkit.formats.office.package import Package, is_xml
from veilkit.formats.streams import as_source
from veilkit.formats.table import Editor

BLANK_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII="
)
SHADED_PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGNwcHDIAwACswEvDuQu8gAAAABJRU5ErkJggg=="
)
"""Half clear and grey, so that text of any colour can still be read on it or under it."""
_REMOVABLE = re.compile(r"vbaproject|printersettings")
_READABLE = re.compile(r"\.(xls[xm]|doc[xm]|ppt[xm]|[xm]?html?|mht|txt)$")
_BLANK_SVG = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'


class Binaries:
    """The parts that are not XML. An embedded Office file or web page is edited in its own format."""

    def __init__(
        self, package: Package, editor: Editor, is_written: bool, picture: bytes = BLANK_PNG
    ) -> None:
        self.contents: dict[str, bytes] = {}
        """What is written in place of a part."""
        self.removed: set[str] = set()
        """Parts that a file opens without, once nothing refers to them."""
        for part in package.parts:
            name = f"{package.name}/{part}"
            if _READABLE.search(part):
                edited = io.BytesIO()
                source = as_source(package.open(part), name)
                if source.suffix.startswith(".mht"):  # a web page in the form of an e-mail
                    source = source._replace(suffix=".eml")
                editor.edit_file(source, edited if is_written else None)
                self.contents[part] = edited.getvalue()
            elif "docprops/thumbnail" in part:
                self.removed.add(part)  # a picture of the first page as it was
            elif is_xml(part) or "/fonts/" in part or editor.keeps_embedded(name):
                continue
            elif _REMOVABLE.search(part):
                self.removed.add(part)
            elif part.endswith(".svg"):
                self.contents[part] = _BLANK_SVG
            else:
                self.contents[part] = picture if "media/" in part else b""
        if any(part.endswith("/vbaproject.bin") for part in self.removed):
            self.removed |= {part for part in package.parts if "vbaproject" in part}


def write_package(
    package: Package, sink: BinaryIO, text_of: Callable[[str], Iterable[str]], binaries: Binaries
) -> None:
    """`text_of` gives the text of each XML part, in pieces."""
    with create_zip(sink) as archive:
        for part, member in package.parts.items():
            if part in binaries.removed:
                continue
            member.comment = b""
            with create_member(archive, member.filename, member) as target:
                if part in binaries.contents:
                    target.write(binaries.contents[part])
                elif not is_xml(part):
                    shutil.copyfileobj(package.open(part), target)
                else:
                    encoding = package.encoding(package.open(part).read(2))
                    for text in text_of(part):
                        target.write(text.encode(encoding, "xmlcharrefreplace"))
