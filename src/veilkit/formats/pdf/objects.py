"""Search all that a PDF holds beside its pages' text: notes, forms, links, bookmarks, metadata and files.

Every object that the file refers to is visited. A string is searched unless it is known to be
structure, and a stream of no known kind is a binary value, so nothing passes for being unusual.
"""

import io
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from urllib.parse import quote

import pikepdf

from veilkit.formats.archives.limits import Allowance
from veilkit.formats.archives.members import Names, edit_member
from veilkit.formats.loose import AUTHOR, LooseText, add_link
from veilkit.formats.pdf.fields import Fields
from veilkit.formats.pdf.metadata import add_metadata
from veilkit.formats.pdf.pages import Pages
from veilkit.formats.pdf.strings import text_of
from veilkit.formats.table import Editor

_STRUCTURE = {
    *("/Font", "/ColorSpace", "/CS", "/Shading", "/Function", "/OutputIntents", "/TR", "/TR2", "/HT", "/BG"),
    *("/BG2", "/UCR", "/UCR2", "/DA", "/DS", "/Lang", "/M", "/CreationDate", "/ModDate", "/LastModified"),
    *("/ID", "/IDTree", "/Headers", "/CheckSum", "/Limits", "/Producer", "/PTEX.Fullbanner"),
}
# Private data of the program that made the file, a second copy of a form, certificates, and media.
_UNREADABLE = {"/PieceInfo", "/XFA", "/Perms", "/DSS", "/RichMediaContent", "/3DD", "/Sound", "/Movie"}
_RICH_TEXTS = {"/RC", "/RV"}
_IS_TECHNICAL_NAME = re.compile(r"[A-Za-z*]+(\.\d{1,4})+|_(Toc|Ref|Hlk)\d+").fullmatch
_CONTAINERS = (pikepdf.Dictionary, pikepdf.Array, pikepdf.Stream)
_GREY = b"\xb0"
"""Both black and white text can be read on it."""
_SPELL_URI = partial(quote, safe="%/:=&?~#+!$,;'@()*[]")


class Objects:
    def __init__(
        self,
        pdf: pikepdf.Pdf,
        name: str,
        editor: Editor,
        pages: Pages,
        allowance: Allowance,
        is_written: bool,
    ) -> None:
        self._pdf, self._name, self._editor, self._pages = pdf, name, editor, pages
        self._allowance, self._is_written = allowance, is_written
        self._loose = LooseText(editor, {}, "document")
        self._fields = Fields(pdf, editor, self._loose, pages.tag_fonts)
        self._file_names = Names(editor)
        self._renamed: dict[str, str] = {}
        self._waiting: list[Any] = []
        self._shown_pages = {page.obj.objgen for page in pdf.pages}
        self.visited: set[tuple[int, int]] = set(self._shown_pages)

    def edit(self, is_known: Callable[[pikepdf.Object], bool]) -> None:
        """`is_known` is true for an object of an earlier revision that has been searched in a later one."""
        self._rename_destinations()
        pages = [page.obj for page in self._pdf.pages]
        for number, root in [*enumerate(pages, 1), (1, self._pdf.trailer)]:
            self._loose.line, self._waiting = number, [root]
            while self._waiting:
                parent = self._waiting.pop()
                if parent.is_indirect and is_known(parent):
                    self._follow(_references(parent))
                elif isinstance(parent, pikepdf.Array):
                    self._visit_array(parent)
                else:
                    self._visit_dictionary(parent)
        self._loose.edit()
        self._fields.add_unchanged()
        self._loose.edit()

    def _follow(self, children: Iterable[Any]) -> None:
        for child in children:
            if isinstance(child, _CONTAINERS):
                if child.is_indirect:
                    if child.objgen in self.visited:
                        continue
                    self.visited.add(child.objgen)
                self._waiting.append(child)

    def _visit_array(self, array: pikepdf.Object) -> None:
        items = list(array)
        for at, item in enumerate(items):
            if isinstance(item, pikepdf.String):
                self._loose.add_text(text_of(item), partial(array.__setitem__, at))
        self._follow(items)

    def _visit_dictionary(self, parent: pikepdf.Object) -> None:
        if isinstance(parent, pikepdf.Stream) and not self._visit_stream(parent):
            return
        if "/AS" in parent and "/AP" in parent:
            self._fields.add_button(parent)
        if "/EF" in parent:
            self._edit_attachment(parent)
            return
        for key, value in list(parent.items()):
            if key in _STRUCTURE or not isinstance(value, pikepdf.Object):
                continue
            if isinstance(value, pikepdf.String):
                self._add_string(parent, key, text_of(value))
            elif isinstance(value, _CONTAINERS):
                self._visit_child(parent, key, value)
            elif self._renamed and key in ("/Dest", "/D") and text_of(value) in self._renamed:
                parent[key] = pikepdf.Name(f"/{self._renamed[text_of(value)]}")

    def _visit_child(self, parent: pikepdf.Object, key: str, child: pikepdf.Object) -> None:
        is_array = isinstance(child, pikepdf.Array)
        if key == "/Thumb":
            del parent[key]
        elif key in _UNREADABLE or (not is_array and "/ByteRange" in child):  # a signature
            if not self._editor.keeps_embedded(self._name):
                del parent[key]
        elif key == "/Names" and is_array:
            # The even places are the keys of a name tree, which were searched beforehand.
            self._follow(list(child)[1::2])
        elif key in ("/JS", "/V", "/DV", *_RICH_TEXTS) and isinstance(child, pikepdf.Stream):
            parent[key] = pikepdf.String(child.read_bytes())
            self._add_string(parent, key, text_of(parent[key]))
        elif key == "/Metadata" and isinstance(child, pikepdf.Stream):
            if child.objgen not in self.visited:
                self.visited.add(child.objgen)
                add_metadata(child, self._loose)
        elif key != "/Contents" or not ("/Parent" in parent or "/MediaBox" in parent):
            self._follow([child])
        elif parent.objgen not in self._shown_pages:
            # A page that was taken out stays in the file for as long as a link still leads to it.
            self._editor.keeps_embedded(self._name)
            del parent[key]

    def _visit_stream(self, stream: pikepdf.Object) -> bool:
        """Returns False if the stream was blanked, so that its dictionary need not be searched."""
        if stream.get("/Subtype") != "/Image" and "/BBox" in stream:
            self._pages.add_form(stream, self._loose.line)
        elif "/FunctionType" not in stream and not self._editor.keeps_embedded(self._name):
            _blank(stream)
            return False
        elif "/SMask" in stream:
            self.visited.add(stream.SMask.objgen)  # the picture's transparency is not one more picture
        return True

    def _add_string(self, parent: pikepdf.Object, key: str, text: str) -> None:
        put = partial(parent.__setitem__, key)
        if key in ("/Dest", "/D"):
            if text in self._renamed:
                put(self._renamed[text])
        elif key == "/Author" or (key == "/T" and "/Rect" in parent and parent.get("/Subtype") != "/Widget"):
            self._loose.add_cell(AUTHOR, text, put)
        elif key == "/ActualText" and self._pages.has_changed(parent.get("/Pg")):
            del parent[key]  # it repeats some of the page's text, perhaps only a part of a value
        elif key in ("/V", "/DV"):
            self._fields.add(parent, key)
        elif key in _RICH_TEXTS:
            # It repeats a plain text, with markup that may cut a value in two.
            self._loose.add_text(re.sub("<[^<>]*>", "", text), partial(_delete, parent, key))
        elif key == "/URI":
            add_link(text, self._loose, put, _SPELL_URI)
        else:
            self._loose.add_text(
                text, put, names=key not in ("/JS", "/NM") and (key != "/T" or "/S" in parent)
            )

    def _edit_attachment(self, specification: pikepdf.Object) -> None:
        names = {key: text_of(specification[key]) for key in ("/UF", "/F") if key in specification}
        name = f"{self._name}/{next(iter(names.values()), 'attachment')}"
        for key, value in list(specification.items()):
            if key in names:
                specification[key] = self._file_names.mask(names[key])
            elif isinstance(value, pikepdf.String):
                self._add_string(specification, key, text_of(value))
            elif key != "/EF":
                self._follow([value])
        for _, stream in specification.EF.items():
            if stream.objgen not in self.visited:
                self.visited.add(stream.objgen)
                data, edited = stream.read_bytes(), io.BytesIO()
                self._allowance.spend(len(data), 1)
                sink = edited if self._is_written else None
                edit_member(io.BytesIO(data), name, sink, self._editor, self._allowance)
                if sink and edited.getvalue() != data:
                    stream.write(edited.getvalue())
                    stream.Params = pikepdf.Dictionary(Size=edited.tell())  # without the old checksum
                    _delete(stream, "/DL")

    def _rename_destinations(self) -> None:
        """Links, scripts and files are listed under names, which are often made from headings."""
        root = self._pdf.Root
        trees = [(tree, _entries(tree)) for _, tree in root.get("/Names", {}).items() if tree is not None]
        old_style = root.get("/Dests", {})
        keys = [key for _, entries in trees for key, _ in entries] + [pikepdf.Name(key) for key in old_style]
        names = [name for name in dict.fromkeys(map(text_of, keys)) if not _IS_TECHNICAL_NAME(name)]
        spaced = [name.replace("_", " ") for name in names]
        edited = self._editor.edit_text(spaced, lambda _: 1)
        self._renamed = {
            name: f"masked-{at + 1}" for at, name in enumerate(names) if edited[at] != spaced[at]
        }
        for key in list(old_style):
            if new := self._renamed.get(text_of(pikepdf.Name(key))):
                old_style[f"/{new}"] = old_style[key]
                del old_style[key]
        for tree, entries in trees:
            if any(text_of(key) in self._renamed for key, _ in entries):
                renamed = {
                    self._renamed.get(text_of(key), "").encode() or bytes(key): value
                    for key, value in entries
                }
                _delete(tree, "/Kids")
                tree.Names = [item for key in sorted(renamed) for item in (pikepdf.String(key), renamed[key])]


def _references(parent: pikepdf.Object) -> Iterable[Any]:
    """The other objects that an object refers to, from any depth of its own."""
    is_array = isinstance(parent, pikepdf.Array)
    for key, child in enumerate(parent) if is_array else parent.items():
        if key not in _STRUCTURE and key != "/Contents" and isinstance(child, _CONTAINERS):
            yield from [child] if child.is_indirect else _references(child)


def _entries(tree: pikepdf.Object) -> list[tuple[pikepdf.Object, Any]]:
    nodes, seen = [tree], set[tuple[int, int]]()
    for node in nodes:
        kids = [kid for kid in node.get("/Kids", ()) if not kid.is_indirect or kid.objgen not in seen]
        seen.update(kid.objgen for kid in kids)
        nodes += kids
    lists = [list(node.get("/Names", ())) for node in nodes]
    return [entry for items in lists for entry in zip(items[::2], items[1::2], strict=False)]


def _delete(parent: pikepdf.Object, key: str, _: str = "") -> None:
    if key in parent:
        del parent[key]


def _blank(stream: pikepdf.Object) -> None:
    """A picture becomes a grey box. One that let the page show through must not hide it now."""
    is_picture = stream.get("/Subtype") == "/Image"
    is_clear = "/SMask" in stream or "/Mask" in stream or stream.get("/ImageMask") is True
    for key in set(stream.keys()) - {"/Length", "/Type", "/Subtype"}:
        del stream[key]
    stream.write(b"" if not is_picture else b"\xff" if is_clear else _GREY)
    if is_picture:
        stream.Width = stream.Height = 1
        if is_clear:
            stream.ImageMask = True
        else:
            stream.ColorSpace, stream.BitsPerComponent = pikepdf.Name.DeviceGray, 8
