"""Word and PowerPoint files, edited in their own XML so that all formatting stays."""

import posixpath
import re
from collections.abc import Iterator
from typing import BinaryIO

from veilkit.core.errors import InputError
from veilkit.formats.archives.zip_container import open_zip
from veilkit.formats.loose import LooseText
from veilkit.formats.office.chart_data import replaced_numbers
from veilkit.formats.office.own_data import edit_own_data, is_own_data
from veilkit.formats.office.package import PREFIX, TAG_REST, Package, is_xml
from veilkit.formats.office.parts import Part
from veilkit.formats.office.stories import Story, StoryPart
from veilkit.formats.office.story_editing import edit_story
from veilkit.formats.office.writing import SHADED_PNG, Binaries, write_package
from veilkit.formats.prose import Place
from veilkit.formats.streams import Source
from veilkit.formats.table import Editor, Options

MAX_XML_BYTES = 1 << 27
"""All of a document's XML is held in memory."""

_IS_CHART = re.compile(r"/charts/chart[^/]*\.xml$").search
_SLIDE_ID = re.compile(rf"""<{PREFIX}sldId\s(?=[^<>]*\w:id=["']([^"']*)){TAG_REST}/?>""")
_SHARED_BY_SLIDES = {"slide", "slideLayout", "slideMaster", "notesMaster", "theme"}
_ELSEWHERE = {"header": "page header", "footer": "page footer", "slides/": "slide not shown"}


def rewrite(source: Source, sink: BinaryIO | None, editor: Editor, options: Options) -> None:
    with open_zip(source) as (archive, _):
        package = Package(archive, source.name)
        places = _places(package)
        binaries = Binaries(package, editor, sink is not None, SHADED_PNG)
        story, replaced = Story(), dict[str, str]()
        loose = LooseText(editor, replaced, "document")
        parts: dict[str, Part] = {}
        for name, place in places.items():
            loose.line = place.line
            if _IS_CHART(name):
                parts[name] = Part(name, package.text(name), loose, editor, {}, binaries.removed)
            elif not is_own_data(name):
                parts[name] = StoryPart(
                    name, package.text(name), loose, editor, binaries.removed, story, place
                )
        edit_story(story, editor, replaced)
        replaced |= replaced_numbers(package, binaries.contents)
        loose.edit()
        own_data = {
            name: edit_own_data(package.text(name), editor, "document")
            for name in places
            if name not in parts
        }
        if sink:
            write_package(package, sink, lambda name: [own_data.get(name) or parts[name].written()], binaries)


def _places(package: Package) -> dict[str, Place]:
    """Every XML part in reading order, with the page or slide that it belongs to."""
    names = list(filter(is_xml, package.parts))
    if sum(package.parts[name].file_size for name in names) > MAX_XML_BYTES:
        raise InputError(f"holds over {MAX_XML_BYTES >> 20} MB of XML, which is the limit", package.name)
    main = package.related("", "officeDocument") or ""
    start = next(package.blocks(main), "") if is_xml(main) else ""
    places: dict[str, Place] = {}
    if re.search(rf"<{PREFIX}presentation\b", start):
        unit, relations = "slide", package.relations(main)
        for number, relation in enumerate(_SLIDE_ID.findall(package.text(main)), 1):
            for name in _parts_of_slide(package, relations.get(relation, ("", ""))[1], places):
                places[name] = Place(number, f"slide {number}")
    elif re.search(rf"<{PREFIX}document\b", start):
        unit, places[main] = "page", Place(1, "page 1")
    else:
        raise InputError("is not a Word or PowerPoint file; give it the suffix of its format", package.name)
    for name in names:
        label = next((label for word, label in _ELSEWHERE.items() if word in name), f"{unit} template")
        places.setdefault(name, Place(1, label))
    return places


def _parts_of_slide(package: Package, slide: str, taken: dict[str, Place]) -> Iterator[str]:
    """The slide itself, and its notes, comments, charts, diagrams and links."""
    waiting = [slide]
    for name in waiting:
        if name in package.parts and is_xml(name) and name not in taken:
            yield name
            folder, file = posixpath.split(name)
            waiting.append(f"{folder}/_rels/{file}.rels")
            waiting += (
                part for kind, part in package.relations(name).values() if kind not in _SHARED_BY_SLIDES
            )
