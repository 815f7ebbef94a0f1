"""What a column's collation and checks ask of its replacements."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Any

from veilkit.entities import entity
from veilkit.formats.relations import Ignored
from veilkit.formats.table import CellCheck, Column
from veilkit.maskers import Context, Masker
from veilkit.maskers.encrypt import Encrypt
from veilkit.maskers.keys import Keys
from veilkit.maskers.protocol import hides_all
from veilkit.maskers.pseudonym import Pseudonym
from veilkit.masking.tables.column_limits import fits
from veilkit.masking.tables.refitting import refit, walked

_OTHER_PSEUDONYMS = 8


def differences_to_remove(ignores: Ignored, type_: str, masker: Masker, has_foreign_key: bool) -> Ignored:
    """Of what a column ignores, what this masker would tell apart.

    Most pseudonyms already are equal where their values are, and so can keep the case of their value.
    """
    if not has_foreign_key:
        ignores &= ~Ignored.ACCENTS
    if isinstance(masker, Pseudonym):
        tells_case = type_ == "ACCOUNT" or (has_foreign_key and entity(type_).is_secret)
    else:
        # A token is to give back its value as it was spelled, unless a foreign key depends on it.
        tells_case = hides_all(masker) and (has_foreign_key or not isinstance(masker, Encrypt))
    return ignores if tells_case else ignores & ~Ignored.CASE


def normal_spellings(values: list[str], removed: Ignored, ignores: Ignored) -> list[str]:
    """The spellings to mask in place of the values, so that values which the server holds equal stay equal.

    In a foreign key, a value beyond ASCII also loses its case, as its pseudonym might otherwise depend on
    that.
    """
    if removed & Ignored.CASE:
        return list(map(removed.normal, values))
    text = "\0".join([*values, ""])
    if removed & Ignored.ACCENTS and not text.isascii():
        return [(removed if value.isascii() else ignores).normal(value) for value in values]
    return list(map(removed.normal, values)) if removed & Ignored.PADDING and " \0" in text else values


def padded_like(new: str | None, old: str, width: int | None) -> str | None:
    padding = old[len(old.rstrip(" ")) :]
    return (new + padding)[: width and max(width, len(new))] if new and padding else new


class Checks:
    """The checks of a column and of all that foreign keys join to it, so that each refits a value alike."""

    def __init__(self, checks: Sequence[CellCheck], column: Column, width: int | None, keys: Keys) -> None:
        self._checks, self._declared, self._width, self._keys = checks, column, width, keys
        self._tests = [check.cell_test() for check in checks]

    def __bool__(self) -> bool:
        return bool(self._checks)

    @cached_property
    def _column(self) -> Column:
        return self._declared._replace(width=self._width, checks=tuple(self._checks))

    def allow(self, old: str, new: Any) -> bool:
        return all(test(old, new) for test in self._tests)

    def unmet(self, old: str, new: Any) -> str:
        pairs = zip(self._checks, self._tests, strict=True)
        return next(check.description for check, test in pairs if not test(old, new))

    def refitted(self, old: str, new: str, attempt: int) -> str | None:
        """A replacement in the layout of `old` that they allow, or None."""
        allows = partial(self.allow, old)
        refitted: str | None = refit(self._keys, self._column, old, new, allows, attempt)
        return refitted

    def other_pseudonym(
        self, old: str, normal: str, make: Masker, is_reversible: bool, context: Context
    ) -> str | None:
        """Another pseudonym that the checks allow, or None. It is made from `normal`, the normal spelling."""

        def allows(new: str) -> bool:
            is_alike = ("@" in new) == ("@" in old)  # a narrow pseudonym of an address may be a bare token
            return is_alike and fits(new, old, self._column, context.width) and self.allow(old, new)

        if is_reversible:
            return None if context.attempt else walked(lambda value: make(value, context), normal, allows)
        first = (context.attempt + 1) * _OTHER_PSEUDONYMS
        attempts = range(first, first + _OTHER_PSEUDONYMS) if context.attempt else range(1, _OTHER_PSEUDONYMS)
        others = [context._replace(width=len(old)), *(context._replace(attempt=one) for one in attempts)]
        return next(filter(allows, (make(normal, other) for other in others)), None)
