"""Feed blocks of text to a parser of nested documents, holding only what has not been written yet."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from veilkit.core.errors import InputError
from veilkit.formats.table import MAX_FIELD_CHARS


class BlockParser(ABC):
    def __init__(self, language: str, first_line: int = 1) -> None:
        self._language = language
        self._text, self._at, self._first_line = "", 0, first_line
        self.done = 0
        """How many characters came before `_text`."""
        self.line: Callable[[int], int] = lambda offset: self._first_line + self._text.count("\n", 0, offset)

    def _feed(self, blocks: Iterable[str]) -> Iterator[str]:
        """Yield each full batch, edited. The subclass checks and flushes what is left at the end."""
        next_try_at = 0
        for block in chain(blocks, [None]):
            self._text += block or ""
            if block is not None and len(self._text) - self._at < next_try_at:
                continue
            while self._gather(final=block is None):
                yield self._flush()
            unread = len(self._text) - self._at
            if unread > MAX_FIELD_CHARS:
                cause = (
                    f"is not valid {self._language}, or has a value of over {MAX_FIELD_CHARS:,} characters"
                )
                raise self._error(cause)
            # Doubling keeps the time linear on a value that is many blocks long.
            next_try_at = min(2 * unread, MAX_FIELD_CHARS)

    def _forget_what_was_read(self) -> None:
        self._first_line += self._text.count("\n", 0, self._at)
        self.done += self._at
        self._text, self._at = self._text[self._at :], 0

    @abstractmethod
    def _gather(self, final: bool) -> bool:
        """Read tokens until a batch is full (True), or until the next one is incomplete or invalid."""

    @abstractmethod
    def _flush(self) -> str:
        """The text up to `_at`, edited."""

    @abstractmethod
    def _error(self, cause: str) -> InputError:
        """With the line at which reading stopped."""
