"""The public face of a conversation."""

import re
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator
from threading import Lock
from typing import Any, TypeVar, cast

from veilkit.core.errors import InputError, PolicyError
from veilkit.core.finding import Finding
from veilkit.detect.scanner import Scanner
from veilkit.masking.conversation.finding import TurnFinder
from veilkit.masking.conversation.messages import Edit, Place, edited_messages
from veilkit.masking.conversation.spellings import label_of
from veilkit.masking.conversation.tags import LOOKALIKE, Restorer, Tags, Value
from veilkit.masking.policy import Policy

Data = TypeVar("Data")

_PROSE_KEYS = {"content", "text", "system", "instructions", "input", "output", "arguments"}
_ANY_TAG = re.compile(r"<([A-Z][A-Z0-9_]{0,60})_(\d{1,9})>")


class Conversation:
    """Gives each personal value a short tag that stays the same in every call. `Veil.conversation` makes one.

    It holds the real values, so it cannot be pickled: `save` encrypts them. Threads may share it.
    """

    def __init__(self, policy: Policy, scanner: Scanner, saved: str | None, brackets: str) -> None:
        if brackets not in ("<>", "[]"):
            raise PolicyError('`brackets` must be "<>" or "[]"')
        self._policy, self._lock = policy, Lock()
        self._tags = Tags(frozenset(map(label_of, policy.types)), brackets)
        self._finder = TurnFinder(policy, scanner)
        if saved is not None:
            self._load(saved)

    def __repr__(self) -> str:
        return f"<Conversation with {self.tag_count} tags>"

    @property
    def tag_count(self) -> int:
        return len(self._tags.values)

    def mask(self, data: Data) -> Data:
        """Mask a str, the messages of a chat API, or other dicts and lists, into a copy of the same shape."""
        with self._lock:
            # All texts are searched first, since a later one may show what an earlier one holds.
            found: dict[tuple[str, Place], list[Finding]] = {}

            def detect(text: str, place: Place) -> str:
                found[text, place] = self._detect(text, place)
                return text

            self._edited(data, detect)
            masked = self._edited(data, lambda text, place: self._masked(text, place, found[text, place]))
        return cast(Data, masked)

    def unmask(self, reply: Data) -> Data:
        """Put the values back into a str, or into each str in dicts, lists and the objects of an SDK."""
        return cast(Data, self._edited(reply, lambda text, _: self.restorer().finish(text), is_reply=True))

    def unmask_stream(self, pieces: Iterable[str | None]) -> Iterator[str]:
        """Restore a reply as it comes. A piece may be None, as the last of an SDK's stream often is."""
        restorer = self.restorer()
        yield from filter(None, (restorer.feed(piece or "") for piece in pieces))
        if rest := restorer.finish():
            yield rest

    async def aunmask_stream(self, pieces: AsyncIterable[str | None]) -> AsyncIterator[str]:
        restorer = self.restorer()
        async for piece in pieces:
            if settled := restorer.feed(piece or ""):
                yield settled
        if rest := restorer.finish():
            yield rest

    def restorer(self) -> Restorer:
        """For pieces that arrive in a callback: `feed` each of them, and then `finish`."""
        return Restorer(self._tags)

    def unknown_tags(self, reply: Any) -> list[str]:
        """The tags in a reply that stand for nothing here, and that `unmask` therefore leaves as they are."""
        tags: list[tuple[str, int]] = []

        def collect(text: str, _: Place) -> str:
            found = [(mention.start, mention[2:]) for mention in self._tags.mentions(text)]
            found += ((match.start(), (match[1], int(match[2]))) for match in _ANY_TAG.finditer(text))
            tags.extend(tag for _, tag in sorted(found) if tag not in self._tags.values)
            return text

        self._edited(reply, collect, is_reply=True)
        return [f"<{label}_{number}>" for label, number in dict.fromkeys(tags)]

    def save(self) -> str:
        """The tags and their values, encrypted under the key. `Veil.conversation` takes this to go on."""
        from veilkit.masking.conversation.saving import sealed

        with self._lock:
            return sealed(self._tags, self._policy.keys)

    def _load(self, saved: str) -> None:
        from veilkit.masking.conversation.saving import load_into

        try:
            load_into(self._tags, saved, self._policy.keys)
        except InputError as error:
            raise InputError(error.cause, "the conversation") from None
        values = (value for value in self._tags.values.values() if value.type != LOOKALIKE)
        self._finder.remember((value.plain, value.type) for value in values)

    def _edited(self, data: Any, edit: Edit, is_reply: bool = False) -> Any:
        if isinstance(data, str):
            return edit(data, Place())
        return edited_messages(data, edit, is_reply or self._policy.keeps_binary)

    def _detect(self, text: str, place: Place) -> list[Finding]:
        if place.is_speaker:
            self._finder.remember([(text, "PERSON")])
            return []
        if not place.key or place.key in _PROSE_KEYS:
            return self._finder.detect(text)
        # The rules read a key as the label of its value.
        label = f'"{place.key}": "'
        found = self._finder.detect(f'{label}{text}"')
        spans = ((max(one.start - len(label), 0), min(one.end - len(label), len(text))) for one in found)
        return [one.moved_to(span) for one, span in zip(found, spans, strict=True) if span[0] < span[1]]

    def _masked(self, text: str, place: Place, findings: list[Finding]) -> str:
        if place.is_speaker:
            return self._tags.name_for(Value.of("PERSON", text))
        findings = self._finder.with_copies(text, findings)
        if place.is_from_model:
            # The model's own messages may be sent back as it wrote them, with our tags in them.
            ours = [mention for mention in self._tags.mentions(text) if mention[2:] in self._tags.values]
            spans = [f[:3] for f in findings if not any(m.start <= f.start and f.end <= m.end for m in ours)]
        else:
            spans = [finding[:3] for finding in findings]
            spans = sorted([*spans, *self._tags.lookalikes(text, spans)])
        return self._tags.put_in(text, spans, keeps_json_valid=place.key == "arguments")
