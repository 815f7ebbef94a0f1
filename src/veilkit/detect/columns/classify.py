"""Weigh a column's name, its table, its neighbours and its values against each other."""

import re
from functools import lru_cache
from typing import NamedTuple

from veilkit.detect.columns import values
from veilkit.detect.columns.comments import first_clause, with_comment
from veilkit.detect.columns.names import (
    PLACE_TYPES,
    Meaning,
    column_meaning,
    ends_in,
    is_nameless,
    is_of_works,
    may_number_a_person,
    meaning_in,
    mentions,
    names_a_document,
    qualifier,
    refers_to_person,
    table_subject,
)
from veilkit.detect.columns.values import Sample
from veilkit.detect.columns.verdict import ColumnVerdict, Tagging
from veilkit.entities import types_where
from veilkit.formats.table import Column, Kind

FEATURE = "features.properties."
"""Where GeoJSON has its columns."""

_MOST = 0.6
_SOME = 0.3
_ENOUGH_VALUES = 3

_ALWAYS_WEAK = ("COORDINATE", "DEVICE_ID")
_BROAD = ("ID_NUMBER", "ADDRESS", "PERSON")
_ANY_SHAPE = ("SECRET", "DEVICE_ID", "RECORD_ID", "ACCOUNT")
_WORDS_NOT_NUMBERS = ("PERSON", "ADDRESS", "EMAIL")
_ONLY_PEOPLE_HAVE = types_where(lambda type: type.identifies_person)
_CONTACTS = types_where(lambda type: type.is_contact)
_TYPES_OF_KIND = {
    Kind.DATE: ("BIRTH_DATE",),
    Kind.UUID: ("DEVICE_ID", "SECRET", "RECORD_ID"),
    Kind.NETWORK: ("IP", "MAC"),
    Kind.FIXED: (),
}
_LARGEST_INT = 2**32
_LAST_DIGITS = re.compile(
    r"(?i)(?:(?:^|\.|card|cc|pan|pm|acct|account|bank|number|phone|ssn)[ _-]?last[ _-]?(?:4|four)"
    r"(?:[ _-]?digits)?|后[四4]位|[卡机]号?尾号)$"
)


class Company(NamedTuple):
    """What the names of all the columns of a table, or the keys of an object, say about its rows."""

    is_personal: bool = False
    has_contacts: bool = False
    refers_to_person: bool = False
    has_name_parts: bool = False
    has_login: bool = False
    has_traits: bool = False
    names_someone: bool = False
    has_bank: bool = False
    has_care: bool = False
    reached: frozenset[tuple[str, ...]] = frozenset()
    """What stands before the names of its phones and e-mail addresses."""

    @property
    def concerns_people(self) -> bool:
        return self.is_personal or self.has_contacts or self.refers_to_person

    @classmethod
    @lru_cache(maxsize=256)
    def of(cls, names: frozenset[str]) -> "Company":
        meanings = [meaning_in("", name) for name in names]
        has_traits = any(ends_in(name, "traits") for name in names)
        types = {meaning.type for meaning in meanings if not meaning.weak or meaning.type == "PHONE"}
        return cls(
            bool(types & _ONLY_PEOPLE_HAVE) or has_traits,
            bool(types & _CONTACTS),
            any(map(refers_to_person, names))
            or any(m.role == "people" or m.owner == "person" for m in meanings),
            sum(ends_in(name, "name_parts") and not _is_line(name) for name in names) > 1,
            bool(types & {"ACCOUNT", "EMAIL"}),
            has_traits or bool(types & {"BIRTH_DATE", "CN_ID"}),
            "PERSON" in types or any(m.role in ("names", "people") and m.owner == "person" for m in meanings),
            any(mentions(name, "banking") for name in names),
            any(mentions(name, "care") for name in names),
            frozenset(qualifier(name) for name in names if column_meaning(name).type in ("PHONE", "EMAIL")),
        )


def meaning_of(column: Column) -> Meaning:
    """What the name says or, where it says little, the schema's comment."""
    meaning = meaning_in(column.table, column.name)
    if column.comment:
        meaning = with_comment(meaning, column)
    if (
        column.name.lower() == "id"
        and column_meaning(column.table.removesuffix("s") + " id").type == "DEVICE_ID"
    ):
        return Meaning("type", "DEVICE_ID")  # as the columns that refer to it are
    if _LAST_DIGITS.search(column.name):
        meaning = Meaning("type", "RECORD_ID")
    if meaning.type and meaning.type not in _TYPES_OF_KIND.get(column.kind, (meaning.type,)):
        return Meaning("labels")
    return meaning


def is_worth_reading(column: Column) -> bool:
    """False where the declared type and the name together rule out anything personal."""
    meaning = meaning_of(column)
    if meaning.type or (column.kind is Kind.INTEGER and _is_contact(column)):
        return True
    if column.kind is Kind.INTEGER and ends_in(column.name, "birth_parts"):
        return True
    if column.kind in (Kind.INTEGER, Kind.DECIMAL):
        return meaning.role != "figures" and (column.maximum or _LARGEST_INT) >= _LARGEST_INT
    return column.kind not in (Kind.DATE, Kind.UUID, Kind.FIXED)


def classify(column: Column, company: Company, sample: Sample) -> ColumnVerdict:
    if column.name.startswith(FEATURE):  # whose it is, the file's name or the values must say
        table = column.table if table_subject(column.table) == "person" else "features"
        column = column._replace(table=table, name=column.name.removeprefix(FEATURE))
    meaning = meaning_of(column)
    of_table = table_subject(column.table, meaning.type in PLACE_TYPES)
    subject = meaning.owner if meaning.owner in ("person", "thing") else of_table
    if not sample.values:
        type_ = meaning.type if not meaning.weak and meaning.type not in PLACE_TYPES else None
        return ColumnVerdict(type_, "its name" if type_ else "no values yet", tagging=Tagging.FULL_NAMES)
    if _is_part_of_birth_date(column, sample):
        return ColumnVerdict("BIRTH_DAY", "its name")
    if company.has_name_parts and ends_in(column.name, "name_parts") and not _is_line(column.name):
        meaning = Meaning("type", "PERSON", weak=True)
    elif column_meaning(column.name).type == "PERSON" and (company.has_contacts or company.has_traits):
        meaning = column_meaning(column.name)  # a passenger's fname, though in `flights`
    elif _is_password(column, meaning, sample, subject, company):
        meaning = Meaning("type", "SECRET")
    elif subject == "person" and ends_in(column.name, "sites") and not _is_party(column):
        meaning = Meaning("type", "ACCOUNT") if sample.share(values.SITE) >= _MOST else meaning
    elif _is_contact(column) and sample.share(values.LOOKS["PHONE"]) >= _MOST:
        meaning = Meaning("type", "PHONE")
    elif _may_be_a_position(column, meaning) and sample.share(values.POINT) >= _MOST:
        meaning = Meaning("type", "COORDINATE")
        subject = table_subject(column.table, of_place=True)
    elif company.has_bank and ends_in(column.name, "bank_accounts") and sample.are_issued:
        meaning = Meaning("type", "BANK_CARD")
    elif _is_insured(column, company, sample) or sample.share(values.BILLED_CUSTOMER) >= _MOST:
        return ColumnVerdict("RECORD_ID", "numbers that an insurer or a payment service gave")

    found, share = sample.commonest
    by_values = f"{share:.0%} of {len(sample.values)} sampled values"
    if meaning.type and _bears_out(meaning, column, sample, subject, company):
        is_sure = len(sample.values) >= _ENOUGH_VALUES or meaning.type in _BROAD
        if found and share >= _MOST and is_sure and meaning.type not in (found, *_ANY_SHAPE):
            return ColumnVerdict(found, by_values, may_hold_other_types=True)
        evidence = f"its name, and {by_values}" if found == meaning.type else "its name"
        return ColumnVerdict(
            meaning.type, evidence, may_hold_other_types=meaning.type in ("ACCOUNT", "ID_NUMBER")
        )
    if meaning.type in PLACE_TYPES:
        return ColumnVerdict(None, "a place, but not a person's", impersonal_type=meaning.type)
    is_about_people = of_table == "person" or (not of_table and company.has_traits)
    if is_about_people and not (found and share >= 0.5) and _numbers_people(column, sample):
        return ColumnVerdict("RECORD_ID", "distinct long numbers, in a table of people")
    if not (found and share >= _MOST):
        if type_ := _type_by_shape(column, meaning, sample):
            return ColumnVerdict(type_, "the shape of its values", may_hold_other_types=True)
        if (
            (is_about_people or company.concerns_people)
            and names_a_document(column.name)
            and sample.are_issued
        ):
            return ColumnVerdict(
                "ID_NUMBER", "a document's name, and numbers that are no series", may_hold_other_types=True
            )
    is_text = meaning.role == "prose" or (meaning.role == "descriptions" and subject != "thing")
    is_text |= column.name.endswith(("?", "？")) and sample.share(values.LABEL) < 0.5
    is_figure = meaning.role == "figures" or sample.share(values.FRACTION) >= 0.5
    if is_figure and not (found and share >= _MOST and sample.share(values.FIGURE) < _MOST):
        return ColumnVerdict(
            None, "figures", tagging=Tagging.SENTENCES_ONLY, serial_lengths=sample.figure_lengths(0.1)
        )
    if found and share >= 0.5 and len(sample.values) >= _ENOUGH_VALUES and not is_text:
        return ColumnVerdict(found, by_values, may_hold_other_types=True)
    if person := _as_person(meaning, column, sample, subject, company):
        return person

    by_chance = len(sample.values) >= 10 and share <= _SOME
    figures = sample.figure_lengths(_SOME) if by_chance else frozenset()
    if is_text:
        return ColumnVerdict(None, "its name: free text", tagging=Tagging.EVERY_NAME)
    if ends_in(column.name, "devices") or (
        ends_in(column.name, "echoes") and subject != "thing" and (is_about_people or company.is_personal)
    ):
        return ColumnVerdict(
            None, "its name: it may repeat a person's", tagging=Tagging.SURE_NAMES, serial_lengths=figures
        )
    if meaning.role in ("names", "descriptions") and is_of_works(column.table):
        return ColumnVerdict(None, "its name or table: labels", impersonal_type="ADDRESS")
    if meaning.role in ("labels", "things", "figures") or (subject == "thing" and meaning.role != "people"):
        is_written = meaning.role in ("descriptions", "") and mentions(column.table, "happenings")
        sentences = is_written or (meaning.role == "labels" and subject != "thing")
        return ColumnVerdict(
            None, "its name or table: labels", tagging=Tagging(sentences), serial_lengths=figures
        )
    if sample.share(values.LINK) >= _MOST:
        return ColumnVerdict(None, "links")
    if meaning.role in ("", "names") and subject != "person" and sample.are_places:
        return ColumnVerdict(None, "names of places", tagging=Tagging.SENTENCES_ONLY)
    is_impersonal = subject != "person" and not (company.is_personal or _is_party(column))
    is_category = (
        not (meaning.role or company.has_bank) and sample.repeats and sample.share(values.LABEL) == 1
    )
    if (meaning.role == "names" or is_category) and is_impersonal and sample.are_hardly_people:
        return ColumnVerdict(
            None, "names, but not of people", tagging=Tagging.SENTENCES_ONLY, serial_lengths=figures
        )
    terse = meaning.role != "people" and sample.share(values.LABEL) >= 0.8
    return ColumnVerdict(
        None,
        "nothing in its name or first values",
        tagging=Tagging.SURE_NAMES if terse else Tagging.FULL_NAMES,
        serial_lengths=figures,
    )


def _type_by_shape(column: Column, meaning: Meaning, sample: Sample) -> str | None:
    """What no rule would find in one cell, and a whole column makes plain."""
    if len(sample.values) >= _ENOUGH_VALUES and sample.share(values.RESIDENT_ID) >= _MOST:
        return "CN_ID"
    is_key = column.references or ends_in(column.name, "keys")
    if meaning.role != "figures" and not is_key and sample.are_phones:
        return "PHONE"
    if is_nameless(column.name) and table_subject(column.table) != "thing":
        return "BIRTH_DATE" if sample.are_birth_dates else "PERSON" if sample.are_name_parts else None
    return None


def _is_part_of_birth_date(column: Column, sample: Sample) -> bool:
    return (
        ends_in(column.name, "birth_parts")
        and sample.share(values.DAY_OR_MONTH) >= _MOST
        and sample.share(values.SWITCH) < 1
    )


def _is_insured(column: Column, company: Company, sample: Sample) -> bool:
    is_in_care = company.has_care or mentions(f"{column.table} {column.name}", "care")
    return is_in_care and ends_in(column.name, "insured") and sample.are_scattered


def _is_password(column: Column, meaning: Meaning, sample: Sample, subject: str, company: Company) -> bool:
    if (
        not (
            ends_in(column.name, "passwords")
            or (meaning.type == "SECRET" and mentions(column.name, "passwords"))
        )
        or sample.share(values.FLAG) == 1
    ):
        return False
    if meaning.role == "figures":  # a commit has an author's address and a hash, too
        return subject == "person" and meaning.owner != "other"
    return subject == "person" or company.has_login


def _may_be_a_position(column: Column, meaning: Meaning) -> bool:
    return not meaning.type and (meaning.role != "things" or ends_in(column.name, "places"))


def _is_line(name: str) -> bool:
    """`addr_ln_2` is no last name."""
    return mentions(name, "personal_tables") and ends_in(name, "decorations")


def _is_contact(column: Column) -> bool:
    return not column.references and ends_in(column.name, "reachable")


def _numbers_people(column: Column, sample: Sample) -> bool:
    """Whether it holds the numbers of a document, by a name that we may not know. Keys stay, to join on."""
    return (
        not (column.key or column.references)
        and may_number_a_person(first_clause(column) or column.name)
        and sample.share(values.IDENTIFIER) >= 0.5
        and not sample.repeats
    )


def _bears_out(meaning: Meaning, column: Column, sample: Sample, subject: str, company: Company) -> bool:
    """Whether the values, and for a place its owner, allow what the name says."""
    type_ = meaning.type or ""
    # A number in a column that is declared as text was typed in, and is no key or flag.
    is_typed_in = column.kind is Kind.TEXT and not (
        meaning.weak or column.references or ends_in(column.name, "keys")
    )
    if sample.share(values.SWITCH if is_typed_in else values.FLAG) == 1:
        return is_typed_in and type_ == "SECRET"
    if type_ in _WORDS_NOT_NUMBERS and sample.share(values.KEY) == 1:
        return is_typed_in and sample.share(values.NUMBER) == 1
    if ends_in(column.name, "ledger_names"):
        if sample.share(values.ORGANISATION) >= _SOME:
            return False
        if not company.is_personal and subject != "person":
            return sample.things < _MOST
    if type_ == "BANK_CARD" and sample.share(values.SERIAL) == 1:
        return False
    if type_ in ("ADDRESS", "PHONE") and sample.share(values.LINK) >= _MOST:
        return False
    if type_ == "PHONE" and meaning.owner and subject != "person" and not sample.share(values.WITH_DIGIT):
        return False  # template_mobile
    if type_ in PLACE_TYPES and (subject == "thing" or not (subject == "person" or company.concerns_people)):
        return False
    if type_ == "RECORD_ID" and sample.share(values.NUMBER) == 1:
        # A number that a database counted out is a key, like any `id`.
        is_counted = column.kind is Kind.INTEGER or sample.share(values.SERIAL) == 1
        is_key = is_counted and ends_in(column.name, "counted")
        return not is_key and (not meaning.weak or sample.share(values.LOOKS[type_]) >= _SOME)
    if (meaning.weak or type_ in _ALWAYS_WEAK) and type_ in values.LOOKS:
        return sample.share(values.LOOKS[type_]) >= _SOME
    return True


def _is_party(column: Column) -> bool:
    """Whether it names customers or the like, who may be firms."""
    return mentions(f"{column.table} {column.name}", "parties")


def _as_person(
    meaning: Meaning, column: Column, sample: Sample, subject: str, company: Company
) -> ColumnVerdict | None:
    if meaning.role not in ("names", "people", "") or sample.share(values.FLAG) == 1:
        return None
    is_their_name = meaning.role == "names" and subject == "person" and meaning.owner != "other"
    if sample.share(values.KEY) >= _MOST and not (is_their_name and column.kind is Kind.TEXT):
        return None
    owner = meaning.owner
    if sample.share(values.ORGANISATION) >= _MOST:
        return None  # customers may be companies; the search still finds the people among them
    if meaning.role == "names":
        if not company.has_traits and (subject != "person" or _is_party(column)) and sample.are_things:
            return None
        if owner == "person":
            return ColumnVerdict("PERSON", "its name", may_hold_other_types=True)
        if not owner and subject == "person":
            return ColumnVerdict("PERSON", "its name, in a table of people", may_hold_other_types=True)
        if owner == "thing":
            return None
        if not owner and not subject and (company.is_personal or company.has_contacts):
            return ColumnVerdict("PERSON", "its name, beside personal columns", may_hold_other_types=True)
        if owner == "other" and qualifier(column.name) in company.reached - {()}:
            return ColumnVerdict(
                "PERSON", "its name, beside a phone or e-mail of that name", may_hold_other_types=True
            )
        if company.has_traits and company.has_contacts and not company.names_someone and not owner:
            return ColumnVerdict("PERSON", "its name, beside a person's traits", may_hold_other_types=True)
    elif meaning.role == "people" and owner == "person" and not ends_in(column.name, "logins"):
        return ColumnVerdict("PERSON", "its name", may_hold_other_types=True)

    # What is left to the values needs more of them the less its name says.
    if meaning.role == "":
        needed = _MOST if len(sample.values) >= _ENOUGH_VALUES else 2
    elif meaning.role == "names" and subject == "thing":
        needed = _MOST if company.is_personal or company.has_contacts or owner else 2
    else:
        needed = _SOME if meaning.role == "people" or subject == "person" else _MOST if owner else 0.5
    may_be_login = meaning.role == "people" and ends_in(column.name, "logins")
    if may_be_login and sample.share(values.LOGIN) >= _MOST > sample.share(values.NAME):
        return ColumnVerdict("ACCOUNT", "its name, and the shape of its values", may_hold_other_types=True)
    is_likely = meaning.role == "people" or (meaning.role == "names" and subject != "thing" and not owner)
    if needed <= 1 and (people := sample.people(is_likely)) >= needed:
        return ColumnVerdict(
            "PERSON",
            f"{people:.0%} of {len(sample.values)} sampled values are names",
            may_hold_other_types=True,
        )
    if may_be_login and (owner == "person" or sample.share(values.LOGIN) >= _MOST):
        return ColumnVerdict(
            "PERSON" if owner == "person" else "ACCOUNT", "its name", may_hold_other_types=True
        )
    return None
