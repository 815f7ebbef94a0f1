"""Follow a text as it goes by, to know whether a place in it is inside a JSON string."""

import json
import re

_OPENER = re.compile(r"[{\[]")
_MARK = re.compile(r'["{}\[\]]')
_STRING_CONTENT = re.compile(r'(?:[^"\\\n]++|\\.)*+')
_ESCAPE = re.compile(r"\\(.)")


class JsonPlace:
    r"""The JSON may be cut short, or stand in prose. Quotes count only between brackets or braces.

    >>> place = JsonPlace()
    >>> place.advance(r'Calling {"arguments": "{\"to\": \"')
    >>> place.level
    2
    """

    def __init__(self) -> None:
        self._depth = 0
        self._in_string: JsonPlace | None = None
        """The place within the open string, which may hold JSON of its own."""
        self._backslash = ""

    @property
    def level(self) -> int:
        """How many strings, one inside another, are open. A value here is escaped that many times."""
        return self._in_string.level + 1 if self._in_string else 0

    @property
    def is_between_values(self) -> bool:
        return self._depth > 0 and not self._in_string

    def advance(self, text: str) -> None:
        text, self._backslash, at = self._backslash + text, "", 0
        while at < len(text):
            if self._in_string:
                at = self._pass_string(self._in_string, text, at)
            elif mark := (_MARK if self._depth else _OPENER).search(text, at):
                self._depth += (mark[0] in "{[") - (mark[0] in "}]")
                self._in_string, at = JsonPlace() if mark[0] == '"' else None, mark.end()
            else:
                return

    def skip_tag(self) -> None:
        self._backslash = ""
        if self._in_string:
            self._in_string.skip_tag()

    def _pass_string(self, inside: "JsonPlace", text: str, start: int) -> int:
        content = _STRING_CONTENT.match(text, start)
        assert content
        inside.advance(_ESCAPE.sub(lambda escape: "\n" if escape[1] == "n" else escape[1], content[0]))
        following = text[content.end() : content.end() + 2]
        if following == "\\":
            self._backslash = following
        elif following:
            # A line break is never part of a JSON string, so what opened it was prose.
            self._in_string, self._depth = None, self._depth * following.startswith('"')
        return content.end() + 1


def escaped(text: str, times: int) -> str:
    for _ in range(times):
        text = json.dumps(text, ensure_ascii=False)[1:-1]
    return text


def unescaped(text: str, times: int) -> str:
    """It stops where the text is not what a JSON string could hold."""
    try:
        return unescaped(json.loads(f'"{text}"'), times - 1) if times else text
    except ValueError:
        return text
