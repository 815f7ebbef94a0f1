"""XML that an add-in or a form keeps in an Office file, in elements of its own naming."""

import re

from veilkit.formats.nested import xml
from veilkit.formats.table import Column, Editor


def is_own_data(part: str) -> bool:
    return bool(re.fullmatch(r"customxml/item\d*\.xml", part))


def edit_own_data(text: str, editor: Editor, table: str) -> str:
    mark = "\ufeff" * text.startswith("\ufeff")
    return mark + xml.edit_documents([text[len(mark) :]], editor, Column(table, "custom"), lambda _: 1)[0]
