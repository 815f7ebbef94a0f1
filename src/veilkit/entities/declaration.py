"""The record that holds all that the code needs to know of one type of value."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Comparison(Enum):
    """Which spellings are one value. Stored hashes and pseudonyms depend on a type's choice."""

    EXACT = auto()
    IGNORING_CASE = auto()
    LETTERS_AND_DIGITS = auto()
    PHONE_NUMBER = auto()


class InSourceCode(Enum):
    """How the commit hook weighs a value that stands outside a data file."""

    PRIVATE = auto()
    """Seldom published, so a label before it or another detail beside it stops a commit."""
    OFTEN_PUBLISHED = auto()
    """Authors put their own in credits and headers, so it counts only in a record or a list."""
    HARMLESS = auto()
    """It never stops a commit."""
    OTHER = auto()


class Code(NamedTuple):
    """The layout of a valid code, from which the pseudonym masker makes another valid one."""

    pattern: str
    """Matches its letters and digits, in capitals. Group 1 is kept, and group 2 is permuted."""
    with_check: Callable[[str], str] = str
    """Puts the check digit right, or returns "" where no digit is right."""
    written: str = "[0-9A-Za-z ().-]+"
    """Matches the code with its separators."""


def check_digit_last(digit_of: Callable[[str], str | None]) -> Callable[[str], str]:
    """A `Code.with_check` for a code whose last character checks all the others."""
    return lambda code: code[:-1] + digit if (digit := digit_of(code[:-1])) else ""


class Entity(NamedTuple):
    """One type of value. The defaults describe a type that a user's rule or list introduces."""

    name: str
    identifies_person: bool = False
    """Only people have one, so a table with such a column is a table of people."""
    is_document: bool = False
    """The number of an identity document, or one that a state gives to a person."""
    is_contact: bool = False
    """It reaches somebody, who may be a person or a firm."""
    is_place: bool = False
    """It is personal only where the place is a person's."""
    is_proper_name: bool = False
    """The tagger finds it."""
    is_quasi_identifier: bool = False
    """It narrows down who somebody is, and many people share each value."""
    is_secret: bool = False
    is_impersonal: bool = False
    """A value says nothing of a person by itself."""
    on_request: bool = False
    """It is looked for only if the policy enables it."""
    is_distinctive: bool = True
    """Where a hidden value stands again, it is the same thing and no coincidence."""
    needs_context: bool = False
    """No rule knows one by its shape alone, so a row's notes are searched for the row's own value."""
    is_valid: Callable[[str], bool] | None = None
    """Its check digit or the like. A rule asks for it by the type's name in lower case."""
    is_never_chance: bool = False
    """Its checks are so strict that a match counts even in a column of other numbers."""
    shape: str | None = None
    """A loose pattern of a whole value, for a column whose name has several meanings."""
    has_any_shape: bool = False
    """A value may look like one of any other type, as a password may look like a phone number."""
    is_number: bool = False
    """A column of it may be named with "no" or "number" at the end."""
    is_vague_heading: bool = False
    """A column named for it often holds a more exact type, as an `address` may hold e-mail addresses."""
    shares_columns: bool = False
    """A column named for it often has some cells of other types, such as phone numbers among logins."""
    column_kinds: tuple[str, ...] = ()
    """The declared kinds of column, besides text and numbers, that can hold it: date, uuid or network."""
    unlike: str | None = None
    """A pattern that is found in no value of this type. Such a cell holds something else."""
    examples: str | None = None
    """A pattern of the values that standards reserve for examples, and which are nobody's.

    Codes and phone numbers are matched without their separators.
    """
    comparison: Comparison = Comparison.EXACT
    pseudonym: tuple[Code | str, ...] = ("hexadecimal",)
    """The one-to-one schemes to try in turn: a `Code`, or the name of one in `maskers.pseudonym`.

    No value may be valid under two of them. Users store pseudonyms, so a released list never changes.
    """
    stand_in: str | None = None
    """The name of a one-way scheme in `maskers.pseudonym`, which takes the place of those for text."""
    pseudonyms_may_collide: bool = False
    """Two values may get one pseudonym, unless their column has to stay unique."""
    in_source_code: InSourceCode = InSourceCode.OTHER

    def __repr__(self) -> str:
        return f"Entity({self.name!r})"


def document(
    name: str,
    *,
    pseudonym: tuple[Code | str, ...],
    is_valid: Callable[[str], bool] | None = None,
    needs_context: bool = False,
    is_never_chance: bool = False,
    shape: str | None = None,
    examples: str | None = None,
) -> Entity:
    """Declare the number of an identity document, or one that a state gives to a person."""
    return Entity(
        name,
        identifies_person=True,
        is_document=True,
        needs_context=needs_context,
        is_valid=is_valid,
        is_never_chance=is_never_chance,
        shape=shape,
        examples=examples,
        comparison=Comparison.LETTERS_AND_DIGITS,
        pseudonym=pseudonym,
        in_source_code=InSourceCode.PRIVATE,
    )
