"""A program logs the same few messages again and again, so text with no finding is remembered."""

from collections.abc import Container, Iterable

_MOST, _LONGEST = 30_000, 200


class HarmlessTexts:
    def __init__(self) -> None:
        self._texts: set[str] = set()

    def others(self, texts: Iterable[str]) -> list[str]:
        """Each distinct text that is not known to be harmless."""
        return [text for text in dict.fromkeys(texts) if text and text not in self._texts]

    def remember(self, searched: Iterable[str], with_findings: Container[str]) -> None:
        if len(self._texts) > _MOST:
            self._texts.clear()
        self._texts.update([text for text in searched if len(text) <= _LONGEST and text not in with_findings])
