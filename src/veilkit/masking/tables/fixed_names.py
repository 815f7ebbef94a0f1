"""Copies of a masked value in the names of SQL tables and columns, which cannot change."""

from collections.abc import Iterator, Sequence

from veilkit.core.errors import OutputError
from veilkit.core.splices import spliced
from veilkit.detect.copies.distinctive import PROGRAM_WORDS, TextKind
from veilkit.entities import entity
from veilkit.masking.second_look import SecondLook
from veilkit.text.word_lists import ordinary_words
from veilkit.text.words import split_words


def names_with_copies(names: Sequence[str], look: SecondLook) -> Iterator[tuple[str, str]]:
    """Each such name, with a tag in place of the value, and the value's type."""
    for at, copies in look.copies(names, {}, TextKind.CODES).items():
        for start, end, origin, _ in copies:
            if _is_nothing_else(names[at][start:end], origin.type):
                yield spliced(names[at], [(start, end, f"<{origin.type}>")]), origin.type
                break


def refuse_copies_in(names: Sequence[str], look: SecondLook, path: str) -> None:
    for name, _ in names_with_copies(names, look):
        cause = (
            f"the name `{name}` holds a value that is masked elsewhere, and cannot itself be masked; "
            "rename it in the source, or list the value under `allow` in the policy"
        )
        raise OutputError(cause, path)


def _is_nothing_else(value: str, type_: str) -> bool:
    """A login of letters alone is often the application's name, with which its tables start."""
    words = split_words(value)
    if not entity(type_).is_distinctive or not words or words[0].lower() in PROGRAM_WORDS:
        return False
    # Demonstration data repeats the names of its columns, such as `address1`, and so does a stored query.
    if words[0].lower() in ordinary_words() and sum(map(str.isdigit, value)) == 1:
        return False
    return any(map(str.isdigit, value)) or (entity(type_).is_proper_name and not value.isalpha())
