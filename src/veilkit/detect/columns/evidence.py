"""The signs for and against a guess. Each is a short phrase that shows no value, and each has a weight.

A sign that the shipped weights do not know counts for nothing, so train again after changing one.
"""

import re
from collections.abc import Iterator

from veilkit.detect.columns.case import Case, Surroundings
from veilkit.detect.columns.guesses import PLURALS, Guess
from veilkit.detect.columns.heading import Heading, heading_of, is_attribute, once_per_column
from veilkit.detect.columns.names import Meaning, column_meaning, is_nameless, is_of_works, qualifier
from veilkit.detect.columns.values import MANY, SURE, Sample
from veilkit.detect.columns.vocabulary import ends_in, mentions, singulars, words_of
from veilkit.entities import entity
from veilkit.formats.table import Column, Kind
from veilkit.text.word_lists import ordinary_words

Signs = Iterator[str]

_ROLES = {
    "": "is unknown",
    "type": "is that of personal data",
    "names": "says names",
    "people": "says people",
    "prose": "says free text",
    "figures": "says figures",
    "descriptions": "says descriptions",
    "labels": "says labels",
    "things": "says things",
}
_OWNERS = {"": "", "person": " of a person", "thing": " of a thing", "other": " of something unknown"}
_NAME_ENDINGS = {
    "keys": "it is named like a key",
    "logins": "its name may mean a login",
    "ledger_names": "its name may mean a ledger's account",
    "counted": "its name may mean a serial number",
    "links": "it is named like a link",
    "full_names": "its name says a full name",
}
_AGENT = re.compile(r"[a-z]{3}(?:er|or|ist|ee|ian|ant)(?: ?name)?$")
_SHORT_NUMBERS = frozenset({"yes or no", "small numbers", "numbers of 3 to 5 digits"})
_WORDY_SHAPES = ("words", "phrases", "capitals", "program", "mixed", "dot")


def first_signs(case: Case) -> tuple[str, ...]:
    """The signs that are quick to read, and are the same for every guess."""
    return (
        *_of_heading(case.heading.column),
        *_of_neighbours_names(case),
        *(
            ["the values stand in for real ones"]
            if _stands_in(case)
            else (*_of_values(case.sample), *_of_fit(case))
        ),
    )


def signs_of_guess(case: Case, guess: Guess) -> Signs:
    """How well the values and the comment fit the type that was guessed."""
    sample, heading = case.sample, case.heading
    if (shape := entity(guess.type).shape) and not _stands_in(case):
        yield f"{_how_many(sample.share(shape))} values have the shape of the type"
    found, share = sample.found
    if found:
        which = "the" if found == guess.type else "another"
        yield f"the rules find {which} type in {_how_many(share)} values"
    if heading.comment and column_meaning(heading.comment).type == guess.type:
        yield "its comment names the type"
    if heading.meaning.type not in (None, guess.type):
        yield "its name says another type"


def closer_signs(case: Case, guess: Guess, around: Surroundings) -> Signs:
    """The signs that cost more: what the tagger sees, and what the other columns turn out to be."""
    yield from _of_surroundings(around)
    sample = case.sample
    if guess.type == "PERSON" and sample.scanner.has_ner and _is_wordy(sample) and not _stands_in(case):
        count = "many" if len(sample.values) >= MANY else "a few"
        yield f"the tagger sees people in {_how_many(sample.tagged_share('PERSON'))} values"
        sure = _how_many(sample.tagged_share("PERSON", SURE))
        yield f"the tagger is sure of people in {sure} of {count} values"
        if sample.tagged_share("LOCATION") + sample.tagged_share("ORG") >= 1 / 3:
            yield "the tagger sees places or firms"


@once_per_column
def _of_heading(column: Column) -> tuple[str, ...]:
    heading = heading_of(column)
    readers = (_of_name, _of_words, _of_comment, _of_declaration, _of_table, _of_path)
    return tuple(sign for read in readers for sign in read(heading))


def _of_name(heading: Heading) -> Signs:
    name = heading.column.name
    if is_nameless(name):
        yield "it has no name"
        return
    yield f"its name {_in_words(heading.by_name)}"
    yield from (sign for list_name, sign in _NAME_ENDINGS.items() if ends_in(name, list_name))
    if mentions(f"{heading.column.table} {name}", "parties"):
        yield "customers may be firms"
    if heading.meaning.owner != "thing" and _AGENT.search(" ".join(words_of(name))):
        yield "it is named like someone who does something"
    if heading.meaning.owner == "other" and (before := qualifier(name)):
        is_a_word = before[-1] in ordinary_words() and len(before[-1]) > 3
        if any(before[-1] in singulars(word) for word in words_of(heading.column.table)[-1:]):
            yield "its name starts with its table's"
        yield f"its name starts with {'an ordinary word' if is_a_word else 'a short form'}"


def _of_words(heading: Heading) -> Signs:
    """The words themselves. Only those that several applications use have a weight."""
    *before, last = words_of(heading.column.name.rpartition(".")[2]) or ("",)
    if len(last) > 1:
        yield f"its name ends in `{last}`"
    yield from (f"its name has `{word}`" for word in before if len(word) > 1)


def _of_comment(heading: Heading) -> Signs:
    if heading.comment:
        yield f"its comment {_in_words(column_meaning(heading.comment))}"
        if not heading.comment.isascii():
            yield f"its comment ends in `{heading.comment[-2:]}`"
        if heading.by_name.type and not heading.meaning.type:
            yield "its comment gives its name another meaning"


def _of_declaration(heading: Heading) -> Signs:
    column = heading.column
    if column.kind is not Kind.UNTYPED:
        yield f"it is declared as {column.kind}"
    if column.references:
        yield "it is a foreign key"
    elif column.key:
        yield "it is a key"


def _of_table(heading: Heading) -> Signs:
    column = heading.column
    if heading.table_subject:
        yield f"the {heading.table_or_file} is named for {PLURALS[heading.table_subject]}"
    if mentions(column.table, "lookup_tables"):
        yield "the table is a list of choices"
    if mentions(f"{column.table} {column.name}", "eponymous"):
        yield "such things are often named after people"
    if is_of_works(column.table):
        yield "the table is a catalogue of works"


def _of_path(heading: Heading) -> Signs:
    *parents, _ = heading.column.name.split(".")
    if is_attribute(heading.column) and mentions(heading.column.table, "lookup_tables"):
        yield "its label names a choice"
    if any(column_meaning(parent).type == "ADDRESS" for parent in parents):
        yield "it is inside an address"


def _of_neighbours_names(case: Case) -> Signs:
    names = case.neighbours
    signs = {
        "a neighbour is named for a person's identity": names.has_identities,
        "a neighbour is named for a person's trait": names.has_traits,
        "a neighbour is named for a contact detail": names.has_contacts,
        "a neighbour is named for a login": names.has_login,
        "a neighbour is named for a thing's trait": names.has_goods,
        "a neighbour is named for a bank": names.has_bank,
        "a neighbour points to a person": names.refers_to_person,
        "a phone or e-mail has the same prefix": qualifier(case.heading.column.name)
        in names.contact_prefixes,
    }
    return (sign for sign, holds in signs.items() if holds)


def _of_values(sample: Sample) -> Signs:
    count = len(sample.values)
    yield "one value" if count == 1 else "a few values" if count < MANY else "many values"
    if sample.repeats:
        yield "the values repeat"
    elif sample.are_distinct and count > 1:
        yield "the values are distinct"
    for shape in _common(sample.shapes):
        yield f"{'the' if sample.shapes[shape] > 0.5 else 'some'} values are {shape}"
    if _is_wordy(sample):
        for wording in _common(sample.wordings):
            yield f"{'the' if sample.wordings[wording] > 0.5 else 'some'} words are {wording}"
    elif sample.shape == "dates":
        yield from _of_dates(sample)
    elif count > 1 and len(sample.numbers) == count:
        yield "the numbers are scattered" if sample.are_scattered else "the numbers lie close together"
        if count > 2:
            yield "the numbers rise" if sample.are_rising else "the numbers are in no order"


def _of_fit(case: Case) -> Signs:
    """Values that mean something else under this heading than they would elsewhere."""
    heading, sample = case.heading, case.sample
    if sample.shapes.keys() <= _SHORT_NUMBERS:
        # A number in a column that is declared as text was typed in, and is seldom a flag or a key.
        is_typed_in = heading.column.kind is Kind.TEXT and not is_attribute(heading.column)
        yield f"short numbers, {'typed as text' if is_typed_in else 'as in a flag or a key'}"
        if ends_in(heading.column.name, "keys"):
            yield "short numbers under a key's name"
        if is_attribute(heading.column):
            yield "short numbers beside a label"


def _stands_in(case: Case) -> bool:
    """True for generated rows, whose values are the column's heading and a number, and so tell nothing."""
    heading, label = case.heading, case.sample.values[0].rstrip("0123456789").lower()
    return (
        bool(label)
        and label != case.sample.values[0].lower()
        and label in (heading.comment, heading.column.name.lower())
    )


def _of_dates(sample: Sample) -> Signs:
    if ages := sample.years_ago:
        middle = ages[len(ages) // 2]
        yield f"the dates are {'recent' if middle < 12 else 'years ago' if middle < 24 else 'a lifetime ago'}"
        if ages[-1] - ages[0] >= 15:
            yield "the dates span a generation"
        elif len(ages) > 3 and ages[-1] == ages[0]:
            yield "the dates are all of one year"
        if ages[0] < 5:
            yield "some dates are recent"
        if len(ages) > 3 and sample.are_rising:
            yield "the dates are in order"


def _of_surroundings(around: Surroundings) -> Signs:
    yield from (f"beside {type_}" for type_ in sorted(around.beside))
    if any(entity(type_).identifies_person for type_ in around.beside):
        yield "its row identifies a person"
    elif any(entity(type_).is_contact for type_ in around.beside):
        yield "its row has contact details"
    else:
        yield "nothing beside it is personal"
    if "ADDRESS" in around.further_out:
        yield "its object is beside a street address"
    if any(entity(type_).identifies_person for type_ in around.further_out):
        yield "its object is in a person's record"


def _is_wordy(sample: Sample) -> bool:
    return any(word in sample.shape for word in _WORDY_SHAPES)


def _in_words(meaning: Meaning) -> str:
    if not meaning.role or meaning.type:
        return _ROLES[meaning.role] + {"person": ", with a person", "thing": ", with a thing"}.get(
            meaning.owner, ""
        )
    return _ROLES[meaning.role] + _OWNERS[meaning.owner]


def _common(shares: dict[str, float]) -> list[str]:
    return [kind for kind, share in shares.items() if share >= 0.25]


def _how_many(share: float) -> str:
    return "all" if share >= 0.9 else "most" if share >= 0.55 else "some" if share >= 0.25 else "hardly any"
