"""The types that a column could be. A guess is cheap and often wrong; the scorer decides on it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from veilkit.detect.columns.case import Case
from veilkit.detect.columns.heading import can_hold, is_attribute
from veilkit.detect.columns.names import (
    Meaning,
    column_meaning,
    is_nameless,
    may_number_a_person,
    names_a_document,
    qualifier,
)
from veilkit.detect.columns.values import FIGURE, IDENTIFIER, LOGIN, MANY, NAME, SURE
from veilkit.detect.columns.vocabulary import ends_in, mentions, word_list
from veilkit.detect.validators.national import column_type as national_type
from veilkit.entities import entity
from veilkit.formats.table import Kind

_NEARLY_ALL, _MOST, _HALF, _SOME = 0.7, 0.6, 0.5, 0.3
_ENOUGH_VALUES, _FIRST_FEW = 3, 5
_AS_LONG_AS_A_PHONE = re.compile(r"(?!1[2-9]\d{8}$)\+?(?:\(?\d[ )-]{0,2}){10,12}")  # and no Unix time
_HAS_DIGITS = re.compile(r"(?!\d{4}-\d\d-\d\d\b)(\D*\d){5}").match
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d[\d:.+Z -]*")
_NAMES_A_SERVICE = re.compile(
    r"(?i)\b(?:shipping|delivery|express|rate|ups|fedex|dhl|usps)\b|快递|速运|物流|配送"
).search

# Columns that are known by their values alone, though no rule would report one such cell.
_TELLING_PATTERNS = {
    # Whatever the check digit, a whole column does not have birth dates at that place by chance.
    "resident IDs": (
        "CN_ID",
        re.compile(r"[1-68][0-7]\d{4}(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])\d{3}[\dXx]"),
    ),
    # Two numbers below 4 would be a point in the sea, and are more likely an interval.
    "points on a map": (
        "COORDINATE",
        re.compile(
            r"(?i)(SRID=\d+;)?(POINT ?)?[(\[]?(?!-?[0-3]\.\d+[, ]+-?[0-3]\.)"
            r"-?\d{1,3}\.\d{3,}[, ]+-?\d{1,3}\.\d{3,}[)\]]?"
        ),
    ),
    "logins with a domain": ("ACCOUNT", re.compile(r"[A-Za-z][\w-]{2,14}\\{1,2}[a-z][a-z.-]+\d*")),
    # As Stripe, Mollie and Paddle write them. They lead to the person in a system that was not masked.
    "a payment service's customers": ("RECORD_ID", re.compile(r"(cus|cst|ctm)_(?=.*[A-Z\d])[A-Za-z\d]{10,}")),
}
_NAME_SHAPES = frozenset(
    {
        "capitalised words",
        "capitalised phrases",
        "short Chinese words",
        "lists of Chinese words",
        "words of another script",
    }
)
_WHOSE_NAMES = {
    "": "names",
    "person": "a person's name",
    "thing": "a thing's name",
    "other": "the name of something unknown",
}
PLURALS = {"person": "people", "thing": "things"}
_TYPE_OF_UNEXPLAINED = {
    "dates": "BIRTH_DATE",
    **dict.fromkeys(
        ("lower-case words", "words with a number", "words joined by a dot"),
        "ACCOUNT",
    ),
    **dict.fromkeys(
        (
            *("numbers of 6 to 9 digits", "numbers of 10 to 12 digits", "longer numbers", "digits in groups"),
            *("codes", "short mixed strings", "random strings", "hashes", "password hashes"),
        ),
        "RECORD_ID",
    ),
    **dict.fromkeys(("short phrases", "capitals"), "PERSON"),
    "phrases with numbers": "ADDRESS",
}


class Guess(NamedTuple):
    type: str
    ground: str
    """What suggested the type, in words."""
    may_hold_other_types: bool = True
    is_from_hint: bool = False
    is_precaution: bool = False
    """Nothing speaks for the type itself. It counts only in rows of people, and no neighbour goes by it."""
    is_tentative: bool = False
    """The values are too few to speak for the cells to come, which are searched. Neighbours go by it."""
    is_certain: bool = False
    """The name has no other meaning and the values bear it out, which no other sign may outweigh."""


def guesses(case: Case) -> Iterator[Guess]:
    """In the order of precedence: where the scorer accepts several, the first gives the type."""
    return (guess for guess in _in_order(case) if _is_possible(guess, case))


def _is_possible(guess: Guess, case: Case) -> bool:
    """A replacement must load, and a made-up street in place of a link would break the application."""
    column = case.heading.column
    if guess.type == "ADDRESS" and case.sample.shapes.keys() <= {"links or files", "fractions"}:
        return False
    # A field inside an object such as `cookies` takes that object's type, unless it plainly holds times.
    if guess.type in ("SECRET", "ADDRESS") and case.sample.share(_TIMESTAMP) == 1:
        return False
    if guess.type == "ID_NUMBER" and ends_in(column.name, "keys") and case.sample.shape == "generated keys":
        return False
    return can_hold(column, guess.type)


def _in_order(case: Case) -> Iterator[Guess]:
    named = [*_from_hints(case, overruling=True), *_from_name(case)]
    values_first = not named or _do_values_overrule(named[0].type, case)
    yield from () if values_first else named
    yield from _from_rules(case)
    yield from named if values_first else ()
    is_of_people = case.heading.table_subject == "person" or case.neighbours.has_traits
    yield from _from_numbering(case) if is_of_people else ()
    for source in (_from_patterns, _from_documents, _from_role):
        yield from source(case)
    yield from _from_hints(case, overruling=False)
    yield from _from_resemblance(case)
    # A login alone, such as that of whoever made the row, does not make an order a person.
    if is_of_people or case.neighbours.has_identities or case.neighbours.has_phone_or_email:
        yield from () if is_of_people else _from_numbering(case)
        yield from _from_digits(case)
    yield from _from_nothing(case)


def _do_values_overrule(named_type: str, case: Case) -> bool:
    named = entity(named_type)
    if named.has_any_shape or not (len(case.sample.values) >= _ENOUGH_VALUES or named.is_vague_heading):
        return False
    found, share = case.sample.found
    return share >= _MOST and found != named_type


def _from_name(case: Case) -> Iterator[Guess]:
    meaning, by_name = case.heading.meaning, case.heading.by_name
    for each in dict.fromkeys((meaning, by_name)):
        if each.type:
            source = "its name" if each is by_name else "its comment"
            ground = f"{source}, which has other meanings too" if each.weak else source
            is_certain = each is meaning is by_name and _is_borne_out(each, case)
            yield Guess(each.type, ground, entity(each.type).shares_columns, is_certain=is_certain)


def _is_borne_out(meaning: Meaning, case: Case) -> bool:
    """True where a name has no other meaning, and its values are of that type or were typed in for a test."""
    declared, column, subject = entity(meaning.type), case.heading.column, case.heading.subject
    if meaning.weak or (is_attribute(column) and mentions(column.table, "lookup_tables")):
        return False
    if declared.is_place and (subject == "thing" or not (subject or case.neighbours.are_of_people)):
        return False
    if column.kind is Kind.TEXT and not is_attribute(column) and case.sample.shape == "small numbers":
        return True
    is_counted = column.key or column.references or ends_in(column.name, "counted")
    if case.sample.shape == "numbers of 3 to 5 digits" and declared.is_number and not declared.is_contact:
        return not is_counted
    is_vague = declared.is_vague_heading and (not declared.is_proper_name or subject == "thing")
    return not is_vague and case.sample.share(declared.shape or "(?!)") >= _MOST


def _from_resemblance(case: Case) -> Iterator[Guess]:
    if type_ := case.heading.resembles:
        yield Guess(type_, "its name is close to that of personal data", entity(type_).shares_columns)


def _from_hints(case: Case, overruling: bool) -> Iterator[Guess]:
    for hint in case.heading.hints:
        if (
            hint.overrules_name == overruling
            and (not hint.values or case.sample.share(hint.values) >= _HALF)
            and (not hint.near or case.is_near(hint))
        ):
            ground = f"its name may mean {hint.what}"
            yield Guess(
                hint.type,
                ground,
                entity(hint.type).shares_columns,
                is_from_hint=True,
                is_precaution=hint.among_people,
            )


def _from_rules(case: Case) -> Iterator[Guess]:
    found, share = case.sample.found
    if found and share >= _HALF:
        is_tentative = len(case.sample.values) < _ENOUGH_VALUES and not case.heading.meaning.type
        yield Guess(found, "what the rules find in its values", is_tentative=is_tentative)


def _from_numbering(case: Case) -> Iterator[Guess]:
    """Numbers that may be those of a person's papers, under a name that is not listed."""
    heading = case.heading
    # A name such as `stu_id` is a key's, unless its comment says which number it is.
    is_key = ends_in(heading.column.name, "keys") and not column_meaning(heading.comment).type
    if (
        any(map(_HAS_DIGITS, case.sample.values[:_FIRST_FEW]))
        and not is_key
        and may_number_a_person(heading.comment or heading.column.name)
        and case.sample.share(IDENTIFIER) >= _HALF
    ):
        yield Guess("RECORD_ID", "long numbers in a table of people", False, is_precaution=True)


def _from_digits(case: Case) -> Iterator[Guess]:
    """Numbers as long as a phone's, under a name that says nothing."""
    if not case.heading.meaning.role and case.sample.share(_AS_LONG_AS_A_PHONE) >= _MOST:
        yield Guess("PHONE", "its values are as long as phone numbers", is_precaution=True)


def _from_documents(case: Case) -> Iterator[Guess]:
    column, sample = case.heading.column, case.sample
    if not any(map(_HAS_DIGITS, sample.values[:_FIRST_FEW])):
        return
    if names_a_document(column.name) and sample.share(IDENTIFIER) >= _HALF:
        yield Guess("ID_NUMBER", "long numbers under a document's name")
    may_be_any = not case.heading.meaning.role or may_number_a_person(column.name)
    if type_ := national_type(column.name, sample.values, by_values_alone=may_be_any):
        yield Guess(type_, "the numbers that some country gives to people")


def _from_patterns(case: Case) -> Iterator[Guess]:
    sample = case.sample
    for what, (type_, pattern) in _TELLING_PATTERNS.items():
        if any(map(pattern.fullmatch, sample.values[:_FIRST_FEW])) and sample.share(pattern) >= _MOST:
            yield Guess(type_, f"its values look like {what}", may_hold_other_types=type_ == "CN_ID")
    if sample.are_phones:
        yield Guess("PHONE", "its values are phone numbers in service")


def _from_role(case: Case) -> Iterator[Guess]:
    """People's names, under `name`, under a word such as `author`, or under anything else."""
    heading, sample = case.heading, case.sample
    meaning, by_name = heading.meaning, heading.by_name
    if meaning.role not in ("names", "people") or (by_name.role == "people" and meaning.owner != "person"):
        meaning = by_name
    if meaning.role == "names":
        says_whose = meaning.owner in PLURALS or not heading.table_subject
        where = "" if says_whose else f", in a {heading.table_or_file} of {PLURALS[heading.table_subject]}"
        ground = f"its name says {_WHOSE_NAMES[meaning.owner]}{where}"
        is_certain = _is_addressee(case) or (heading.subject == "thing" and _are_surely_people(case))
        yield Guess("PERSON", ground, is_certain=is_certain)
    elif meaning.role == "people":
        if sample.share(FIGURE) < 1:  # figures are keys of people, or counts of them
            yield Guess("ACCOUNT" if _are_logins(case, meaning) else "PERSON", "its name may mean a person")
    elif not meaning.type and _are_shaped_like_names(case):
        if is_nameless(heading.column.name):
            yield Guess("PERSON", "it has no name, and its values are shaped like names")
        elif not meaning.role:
            yield Guess("PERSON", "its values are shaped like names")
        elif sample.are_known_names:
            yield Guess("PERSON", "its values are known names")


def _is_addressee(case: Case) -> bool:
    """`shipping_name` is a person's beside `shipping_street`. Without that, it may be the courier's."""
    prefix = qualifier(case.heading.column.name)
    if prefix not in case.neighbours.address_prefixes or "".join(prefix) not in word_list("address_roles"):
        return False
    return not any(map(_NAMES_A_SERVICE, case.sample.values[:_FIRST_FEW]))


def _are_surely_people(case: Case) -> bool:
    """A table of marks or of rooms may well list people. Brands and films are only named like them."""
    sample, column = case.sample, case.heading.column
    return (
        len(sample.values) >= _ENOUGH_VALUES
        and sample.shape in ("capitalised phrases", "short Chinese words")
        and not mentions(f"{column.table} {column.name}", "eponymous")
        and sample.wordings.get("known names", 0) >= _NEARLY_ALL
        and sample.tagged_share("PERSON", SURE) >= _NEARLY_ALL
    )


def _are_shaped_like_names(case: Case) -> bool:
    """One or two values tell something only if they are known names, and the heading says nothing else."""
    heading, sample = case.heading, case.sample
    share = sum(sample.shapes.get(shape, 0) for shape in _NAME_SHAPES)
    if share >= _NEARLY_ALL and (len(sample.values) >= _ENOUGH_VALUES or is_nameless(heading.column.name)):
        return True
    return share >= _HALF and not heading.meaning.role and sample.are_known_names


def _are_logins(case: Case, meaning: Meaning) -> bool:
    """`created_by` may hold either names or logins, and each has its own kind of pseudonym."""
    sample = case.sample
    if not ends_in(case.heading.column.name, "logins") or sample.share(LOGIN) < _MOST:
        return False
    return sample.share(NAME) < _MOST or (meaning.owner != "person" and sample.tagged_share("PERSON") < _SOME)


def _from_nothing(case: Case) -> Iterator[Guess]:
    """Text or codes that no name explains. Among a person's details, the doubt goes to the safe side."""
    heading, sample = case.heading, case.sample
    if heading.meaning.type or sample.repeats or not is_nameless(heading.column.name):
        return
    if (type_ := _TYPE_OF_UNEXPLAINED.get(sample.shape)) and not sample.are_plain_words:
        # Many dates that span a lifetime need no other column to speak for them.
        are_many_dates = type_ == "BIRTH_DATE" and len(sample.values) >= MANY
        yield Guess(type_, "nothing explains it", is_precaution=not are_many_dates)
