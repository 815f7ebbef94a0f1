"""Mail whose paragraphs are wrapped so that a reader can join them again."""

import re

_WIDTH = 72
_LINE = re.compile(r"(?!\Z)(?P<quote>>*)(?P<stuffing> ?)(?P<text>.*?)(?P<end>\r?\n|\Z)")


class Flowed:
    """Text in `format=flowed` (RFC 3676), where a line that ends in a space runs on into the next."""

    def __init__(self, text: str, deletes_space: bool) -> None:
        self._deletes_space = deletes_space
        paragraphs: list[list[re.Match[str]]] = []
        for line in _LINE.finditer(text):
            last = paragraphs[-1][-1] if paragraphs else None
            if (
                last
                and last["text"].endswith(" ")
                and last["text"] != "-- "
                and last["quote"] == line["quote"]
            ):
                paragraphs[-1].append(line)
            else:
                paragraphs.append([line])
        joined = list(map(self._joined, paragraphs))
        self.text = "".join(joined)
        self._as_written = {
            one: "".join(line[0] for line in lines) for one, lines in zip(joined, paragraphs, strict=True)
        }

    def wrapped(self, new: str) -> str:
        """A paragraph that did not change keeps its lines."""
        return "".join(self._as_written.get(line[0]) or self._wrapped(line) for line in _LINE.finditer(new))

    def _joined(self, lines: list[re.Match[str]]) -> str:
        first, last = lines[0], lines[-1]
        texts = [line["text"][:-1] if self._deletes_space else line["text"] for line in lines[:-1]]
        return "".join([first["quote"], first["stuffing"], *texts, last["text"], last["end"]])

    def _wrapped(self, line: re.Match[str]) -> str:
        pieces = re.findall(rf".{{1,{_WIDTH}}}$|.{{1,{_WIDTH}}} |\S+ ?", line["text"]) or [""]
        # A space in front keeps a line from being taken for a quotation, or for the start of a message.
        stuffed = (
            line["quote"] + (line["stuffing"] or " " * piece.startswith((" ", ">", "From "))) + piece
            for piece in pieces
        )
        return (" " * self._deletes_space + (line["end"] or "\n")).join(stuffed) + line["end"]
