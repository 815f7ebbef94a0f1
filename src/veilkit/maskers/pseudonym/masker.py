"""Choose the pseudonym of a value by its type, and fit it to its column."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import ClassVar

from veilkit.core.errors import PolicyError
from veilkit.entities import entity
from veilkit.maskers.keyed import Digest, Keyed, keyed_digest
from veilkit.maskers.protocol import Context
from veilkit.maskers.pseudonym.one_to_one import permuter
from veilkit.maskers.pseudonym.one_way import chooser
from veilkit.maskers.pseudonym.permutation import Permutation
from veilkit.maskers.pseudonym.phones import make_undialable
from veilkit.maskers.spelling import may_be_disguised, plain, respell

Maker = Callable[[str], str]
"""Maps a value, with its escapes undone, to its pseudonym."""

_CACHED_VALUES, _CACHED_LENGTH = 1 << 15, 100


@dataclass(frozen=True)
class Pseudonym(Keyed):
    """A value of the same type and shape, which depends on the key and the value alone."""

    dialable: bool = True
    hides_all: ClassVar[bool] = True

    def __call__(self, value: str, context: Context) -> str:
        type, _, kind, width, maximum, distinct, attempt, _ = context
        make = self._makers(type, kind, width, maximum, distinct, attempt)
        return (self._cached if len(value) < _CACHED_LENGTH else _keeping_escapes)(make, value)

    def column(self, values: Sequence[str], context: Context) -> list[str]:
        """The pseudonyms of many values. It skips the cache, so it is faster where few repeat."""
        make = self._maker(context)
        return list(
            map(partial(_keeping_escapes, make) if may_be_disguised("".join(values)) else make, values)
        )

    def is_reversible(self, type: str) -> bool:
        is_one_way = entity(type).stand_in or type == "BIRTH_DAY"  # its 31 days become 28
        return not is_one_way and (self.dialable or type != "PHONE")

    def reverse(self, value: str, context: Context) -> str:
        """The value that has this pseudonym. Any text reverses, so a wrong key goes unnoticed."""
        if not self.is_reversible(context.type):
            raise PolicyError(
                f"these pseudonyms of {context.type} are one-way; only `encrypt` could be undone"
            )
        self.keys.load(create=False)
        return _keeping_escapes(permuter(context.type, context.maximum, self._backwards), value)

    def _maker(self, context: Context) -> Maker:
        permute = permuter(context.type, context.maximum, self._forwards)
        if context.type == "PHONE" and not self.dialable:
            return lambda text: make_undialable(permute(text), context.is_numeric, context.width)
        if not entity(context.type).stand_in or context.is_numeric:
            return permute
        choose = chooser(context, self._digest)
        if context.type == "ACCOUNT":
            # An account that is a number, such as a QQ number, stays one.
            return lambda text: permute(text) if text.isdigit() else choose(text)
        return choose

    @cached_property
    def _makers(self) -> Callable[..., Maker]:
        """Cached by a context's type and limits. A whole context may hold a document's values."""
        return lru_cache(maxsize=1024)(lambda type, *limits: self._maker(Context(type, None, *limits)))

    @cached_property
    def _cached(self) -> Callable[[Maker, str], str]:
        return lru_cache(maxsize=_CACHED_VALUES)(_keeping_escapes)

    @cached_property
    def _forwards(self) -> Permutation:
        return Permutation(self.keys)

    @cached_property
    def _backwards(self) -> Permutation:
        return Permutation(self.keys, backwards=True)

    @cached_property
    def _digest(self) -> Digest:
        return keyed_digest(self.keys, "pseudonym/one-way")


def _keeping_escapes(make: Maker, value: str) -> str:
    text = plain(value)
    return make(text) if text is value else respell(make(text), text, value)
