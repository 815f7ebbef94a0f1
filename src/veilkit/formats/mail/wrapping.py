"""Line breaks that a mail program put into a paragraph, and that may fall in the middle of a value."""

import re

# Characters that can stand in for a break: detection reads `_SPACES` as spaces, and skips `_INVISIBLE`.
_SPACES = "\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f"
_INVISIBLE = "\u2060\u2066\u2067\u2068\u2069\u202a\u202b\u202c\u202d\u202e\u180e"
# A break takes in the quotation marks, and the space after them, at the start of the next line.
_FLOWED = r"(?<! )(?P<words>(?<!\n--) *?)(?P<break> \r?\n>*+ ?+)(?=[^\r\n])"
_BROKEN_NUMBER = r"(?P<words>[\d)])(?<=.{50})(?P<break> ?\r?\n(?:> ?)*+)(?=\d)"


class Unwrapped:
    """A text in which each such break is one unusual character, which `wrapped` turns back into it.

    In `format=flowed` (RFC 3676), a line that ends in a space runs on into the next. In any other
    text, a long line does so only where it breaks off in a number.

    >>> mail = Unwrapped("> call (617) \\n> 253-0172 or \\n> write", is_flowed=True, deletes_space=False)
    >>> mail.text.count("\\n"), mail.wrapped(mail.text[:7] + "<PHONE>" + mail.text[21:])
    (0, '> call <PHONE> or \\n> write')
    """

    def __init__(self, text: str, is_flowed: bool, deletes_space: bool) -> None:
        free = [mark for mark in (_INVISIBLE if is_flowed and deletes_space else _SPACES) if mark not in text]
        marks: dict[str, str] = {}

        def join(line: re.Match[str]) -> str:
            if line["break"] not in marks and free:
                marks[line["break"]] = free.pop()
            return line["words"] + marks.get(line["break"], line["break"])

        may_be_wrapped = is_flowed or re.search(r"\n[> ]*+\d", text)  # far quicker than the pattern itself
        self.text = re.sub(_FLOWED if is_flowed else _BROKEN_NUMBER, join, text) if may_be_wrapped else text
        self._breaks = {ord(mark): line_break for line_break, mark in marks.items()}

    def wrapped(self, new: str) -> str:
        return new.translate(self._breaks)
