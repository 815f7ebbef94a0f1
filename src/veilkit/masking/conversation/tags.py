"""Which tag stands for which value in one conversation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from veilkit.masking.conversation.json_strings import JsonPlace, escaped, unescaped
from veilkit.masking.conversation.spellings import CONTEXT_CHARS, Mention, label_of, spellings_of

LOOKALIKE = "TAG"
"""The type of a stretch of input that reads like one of our tags, and so gets a tag of its own."""

Tag = tuple[str, int]
"""A label and a number."""


class Value(NamedTuple):
    type: str
    plain: str
    level: int = 0
    spelled: str = ""
    """How it stood inside `level` JSON strings, if that is not how we would escape it."""

    def __repr__(self) -> str:
        return f"Value({self.type})"

    @classmethod
    def of(cls, type: str, text: str, level: int = 0) -> "Value":
        plain = unescaped(text, level)
        return cls(type, plain) if escaped(plain, level) == text else cls(type, plain, level, text)

    def written(self, level: int) -> str:
        return self.spelled if self.spelled and level == self.level else escaped(self.plain, level)


class Tags:
    """Each spelling of a value has a tag of its own, so that a text comes back exactly as it was."""

    def __init__(self, labels: frozenset[str], brackets: str) -> None:
        self._brackets = brackets
        self.values: dict[Tag, Value] = {}
        self.reserved: set[Tag] = set()
        """Tags that stood in the input before they were given out. They never will be."""
        self._tags: dict[tuple[str, int, str], Tag] = {}
        self._last_numbers: Counter[str] = Counter()
        self._labels = labels | {LOOKALIKE}

    @property
    def labels_in_use(self) -> frozenset[str]:
        return frozenset(self._last_numbers)

    def add(self, tag: Tag, value: Value) -> None:
        self.values[tag], self._tags[value[1:]] = value, tag
        self._last_numbers[tag[0]] = max(self._last_numbers[tag[0]], tag[1])
        if tag[0] not in self._labels:
            self._labels |= {tag[0]}

    def name_for(self, value: Value) -> str:
        """The value's tag without its brackets. It is given out now if there is none yet."""
        if not (tag := self._tags.get(value[1:])):
            label = label_of(value.type)
            tag = label, self._last_numbers[label] + 1
            while tag in self.reserved:
                tag = label, tag[1] + 1
            self.add(tag, value)
        return f"{tag[0]}_{tag[1]}"

    def lookalikes(self, text: str, spans: Sequence[tuple[int, int, str]]) -> Iterator[tuple[int, int, str]]:
        """What would be restored if it were left between the spans. Any other tag there is reserved."""
        starts, ends = [0, *(span[1] for span in spans)], [*(span[0] for span in spans), len(text)]
        for start, end in zip(starts, ends, strict=True):
            for mention in self.mentions(text[start:end]):
                if mention[2:] in self.values:
                    yield start + mention.start, start + mention.end, LOOKALIKE
                else:
                    self.reserved.add(mention[2:])

    def mentions(self, text: str, start: int = 0) -> Iterator[Mention]:
        return spellings_of(self._labels).mentions(text, start)

    def put_in(self, text: str, spans: Iterable[tuple[int, int, str]], keeps_json_valid: bool) -> str:
        """Replace each span by its tag. With `keeps_json_valid`, one in place of a number is quoted."""
        pieces: list[str] = []
        place, done = JsonPlace(), 0
        for start, end, type in spans:
            place.advance(text[done:start])
            place.skip_tag()
            # Square brackets before a round one would be read as a Markdown link.
            opening, closing = tuple("<>" if text.startswith("(", end) else self._brackets)
            tag = opening + self.name_for(Value.of(type, text[start:end], place.level)) + closing
            pieces += text[done:start], f'"{tag}"' if keeps_json_valid and place.is_between_values else tag
            done = end
        return "".join([*pieces, text[done:]])


class Restorer:
    """Puts the values back into one text, which may come in pieces."""

    def __init__(self, tags: Tags) -> None:
        self.count = 0
        self._tags, self._place = tags, JsonPlace()
        self._context = self._held = ""

    def feed(self, piece: str) -> str:
        """All that is settled by now. Only what may be the start of a tag is held back."""
        text, start = self._context + self._held + piece, len(self._context)
        labels = self._tags.labels_in_use
        return self._release(text, spellings_of(labels).unfinished_from(text, start) if labels else len(text))

    def finish(self, piece: str = "") -> str:
        text = self._context + self._held + piece
        return self._release(text, len(text))

    def _release(self, text: str, limit: int) -> str:
        pieces: list[str] = []
        done = len(self._context)
        for start, end, label, number in self._tags.mentions(text, done):
            if end > limit:
                limit = min(limit, start)
                break
            if value := self._tags.values.get((label, number)):
                self._place.advance(text[done:start])
                self._place.skip_tag()
                pieces += text[done:start], value.written(self._place.level)
                done, self.count = end, self.count + 1
        self._place.advance(text[done:limit])
        self._context, self._held = text[max(limit - CONTEXT_CHARS, 0) : limit], text[limit:]
        return "".join([*pieces, text[done:limit]])
