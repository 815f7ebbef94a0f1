"""The text of a PDF's strings and names."""

from urllib.parse import unquote

import pikepdf


def bytes_of(string: pikepdf.Object) -> bytes:
    """`bytes` would take a number in a string's place for a size, and fill the memory with zeros."""
    if isinstance(string, int):
        raise TypeError("a number stands where a string should")
    return bytes(string)


def text_of(value: pikepdf.Object) -> str:
    """Many programs write UTF-8 where the standard asks for UTF-16 or its own Latin encoding."""
    if isinstance(value, pikepdf.Name):
        return unquote(value.unparse().decode("latin-1")[1:].replace("#", "%"))
    data = bytes(value)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        is_wide = data.startswith((b"\xfe\xff", b"\xff\xfe"))
        return data.decode("utf-16" if is_wide else "pdfdoc", "replace")
