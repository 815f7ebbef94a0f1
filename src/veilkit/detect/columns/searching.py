"""Search the cells of a column that is not wholly of one type, as closely as its evidence calls for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress

from veilkit.core.finding import Finding
from veilkit.detect.columns.case import Case
from veilkit.detect.columns.guesses import Guess
from veilkit.detect.columns.names import is_of_works
from veilkit.detect.columns.scorer import Score
from veilkit.detect.columns.values import FIGURE, FRACTION, LABEL, LINK, ONE_LATIN_WORD, SERIAL, SURE
from veilkit.detect.columns.verdict import ColumnVerdict, Tagging
from veilkit.detect.columns.vocabulary import ends_in, mentions, word_list
from veilkit.detect.dictionary import DICTIONARY_RULE
from veilkit.detect.scanner import Scanner
from veilkit.detect.validators.people import is_word_and_no_name
from veilkit.entities import entity

_SENTENCE = re.compile(
    r" [a-z]{2,} [A-Z][a-z]|[a-z] [a-z]{2,} [a-z]"
    # A long Chinese label, such as the name of a disease, has no particle and asks for nothing.
    r"|(?=[\u3400-\u9fff，]{8})[\u3400-\u9fff]{0,13}(?:[，的了是在给和与由请已让说找]|联系|确认|通知|处理|回访)"
    r"|[\u3400-\u9fff]{14}"
)
# These stand for every machine, for none, or for a whole network, and a version number may look like one.
_NOBODYS_IP = re.compile(r"127\.[\d.]+|255\.[\d.]+|\d+\.\d+\.0\.0|::1")
# One in ten of these passes a check digit. Hardly any card has 19 digits but UnionPay's, which start with 62.
_GENERATED_KEY = re.compile(r"(?!62)\d{19}|1\d{17}")
_NUMBERED_WORD = re.compile(r"[A-Za-z]+ \d\d?")  # "Flat 6" is an engine too
_PERMISSION = re.compile(r"[a-z]+:(?:list|view|read|query|add|create|edit|update|write|del|delete)")
_PERMISSIONS = re.compile(r"[a-z]+(:[A-Za-z*]+){1,3}(,.*)?")
_MOST, _SOME, _FEW = 0.6, 0.3, 0.1
_ENOUGH_FOR_A_SERIES = 10


def plan_search(case: Case, rejected: Mapping[Guess, Score]) -> ColumnVerdict:
    """The verdict on a column for which the scorer has `rejected` every guess."""
    reason, tagging = _as_text(case) or _as_labels(case) or _as_unknown(case)
    impersonal_type = next((guess.type for guess in rejected if entity(guess.type).is_place), None)
    if impersonal_type:
        reason, tagging = "a place, but not a person's", Tagging.NEVER
    elif _is_catalogue_text(case):
        impersonal_type = "ADDRESS"  # a title such as "10 Cloverfield Lane"
    elif ":" in case.sample.values[0] and case.sample.share(_PERMISSIONS) >= _MOST:
        impersonal_type = "ACCOUNT"  # `user:status` reads like a label and a login
    confidence = 1.0
    if rejected:
        guess, closest = max(rejected.items(), key=lambda pair: pair[1].log_odds)
        confidence = closest.confidence
        if confidence < 0.99 and closest.reasons:
            reason = f"not {guess.type}: {'; '.join(closest.reasons)}"
    lengths = frozenset() if tagging is Tagging.EVERY_NAME else _serial_lengths(case)
    return ColumnVerdict(
        None,
        reason,
        confidence,
        tagging=tagging,
        impersonal_type=impersonal_type,
        holds_choices=_holds_choices(case),
        names_things=tagging < Tagging.SURE_NAMES and _names_things(case),
        serial_lengths=lengths,
    )


def _as_text(case: Case) -> tuple[str, Tagging] | None:
    heading, name = case.heading, case.heading.column.name
    role = heading.meaning.role
    if _are_figures(case):
        return "figures", Tagging.SENTENCES_ONLY
    if _holds_choices(case):
        return "a list of choices", Tagging.NEVER
    is_answer = name.endswith(("?", "？")) and case.sample.share(LABEL) < 0.5
    if role == "prose" or (role == "descriptions" and heading.subject != "thing") or is_answer:
        return "its name: free text", Tagging.EVERY_NAME
    is_of_people = heading.table_subject == "person" or case.neighbours.are_of_people
    if ends_in(name, "devices") or (ends_in(name, "echoes") and heading.subject != "thing" and is_of_people):
        return "its name: it may repeat a person's", Tagging.SURE_NAMES
    return None


def _as_labels(case: Case) -> tuple[str, Tagging] | None:
    heading, reason = case.heading, "its name or table: labels"
    role, is_of_things = heading.meaning.role, heading.subject == "thing"
    if _is_catalogue_text(case):
        return reason, Tagging.NEVER
    if role in ("labels", "things") or (is_of_things and role != "people"):
        is_written = role in ("descriptions", "") and mentions(heading.column.table, "happenings")
        if is_written and role:
            return "its name: free text", Tagging.SURE_NAMES
        has_sentences = is_written or (role == "labels" and not is_of_things)
        return reason, Tagging.SENTENCES_ONLY if has_sentences else Tagging.NEVER
    return ("links", Tagging.NEVER) if case.sample.share(LINK) >= _MOST else None


def _as_unknown(case: Case) -> tuple[str, Tagging]:
    heading, sample = case.heading, case.sample
    role, is_a_persons = heading.meaning.role, heading.subject == "person"
    if role in ("", "names") and not is_a_persons and sample.are_places:
        return "names of places", Tagging.SENTENCES_ONLY
    may_be_customers = mentions(f"{heading.column.table} {heading.column.name}", "parties")
    is_impersonal = not (is_a_persons or case.neighbours.are_of_people or may_be_customers)
    is_category = not (role or case.neighbours.has_bank) and sample.repeats and sample.share(LABEL) == 1
    if (role == "names" or is_category) and is_impersonal and sample.are_hardly_people:
        return "names, but not of people", Tagging.SENTENCES_ONLY
    are_labels = role != "people" and sample.share(LABEL) >= 0.8
    return "nothing in its name or first values", Tagging.SURE_NAMES if are_labels else Tagging.FULL_NAMES


def _holds_choices(case: Case) -> bool:
    return mentions(case.heading.column.table, "lookup_tables") and not case.neighbours.are_of_people


def _names_things(case: Case) -> bool:
    """False for keys and links, and for what people name after themselves, such as files and devices."""
    heading, column = case.heading, case.heading.column
    role = heading.meaning.role
    if ends_in(column.name, "references") or ends_in(column.name, "echoes"):
        return False
    if role in ("labels", "things") and not mentions(column.name, "belongings"):
        return True
    is_of_things = heading.subject == "thing" or _holds_choices(case)
    is_owned = any(mentions(f"{column.table} {column.name}", each) for each in ("belongings", "happenings"))
    is_a_title = role == "descriptions" and case.sample.share(LABEL) >= _MOST
    return (role == "names" or is_a_title) and is_of_things and not is_owned


def _is_catalogue_text(case: Case) -> bool:
    return case.heading.meaning.role in ("names", "descriptions") and is_of_works(case.heading.column.table)


def _are_figures(case: Case) -> bool:
    return case.heading.meaning.role == "figures" or case.sample.share(FRACTION) >= 0.5


def _serial_lengths(case: Case) -> frozenset[int]:
    """In a column of figures or keys, and in any long one, a few numbers pass a check digit by chance."""
    sample, column = case.sample, case.heading.column
    if _are_figures(case):
        return sample.common_lengths(_FEW)
    is_key = column.key or column.references or ends_in(column.name, "keys")
    is_series = len(sample.values) >= _ENOUGH_FOR_A_SERIES and sample.found[1] <= _SOME
    return sample.common_lengths(_SOME) if is_key or is_series else frozenset()


def search_cells(
    verdict: ColumnVerdict, values: Sequence[str], scanner: Scanner
) -> Iterator[tuple[str, list[Finding]]]:
    """Each of the distinct `values` that holds something personal, with its findings."""
    found = scanner.find(values, verdict.looks_for_names)
    if verdict.tagging is Tagging.SENTENCES_ONLY and scanner.has_ner and _SENTENCE.search("\n".join(values)):
        places = [at for at, value in enumerate(values) if _SENTENCE.search(value)]
        for at, findings in zip(places, scanner.find([values[at] for at in places]), strict=True):
            found[at] = findings
    for value, findings in compress(zip(values, found, strict=True), found):
        if len(findings) == 1 or verdict.holds_choices:
            findings = [found for found in findings if not _is_chance(value, found, verdict)]
        if findings := [found for found in findings if not _is_too_weak(value, found, verdict)]:
            yield value, findings


def _is_too_weak(cell: str, found: Finding, verdict: ColumnVerdict) -> bool:
    """True for a finding that a sentence might bear out, and that a label or a link does not."""
    value = cell[found.start : found.end]
    if found.rule.startswith("ner"):
        return not value.isascii() and value in word_list("things")
    if verdict.tagging is Tagging.EVERY_NAME:
        return False
    if found.type == "IP":
        is_in_a_tree_path = value != cell and FIGURE.fullmatch(cell)
        return bool(is_in_a_tree_path or _NOBODYS_IP.fullmatch(value))
    if found.type == "ACCOUNT":
        return is_word_and_no_name(value) and found.rule != DICTIONARY_RULE
    if found.type == "ADDRESS":
        return verdict.names_things and bool(_NUMBERED_WORD.fullmatch(value))
    may_be_a_key = found.type == "CN_USCC" or (found.type == "BANK_CARD" and LINK.fullmatch(cell))
    return bool(may_be_a_key and _GENERATED_KEY.fullmatch(value))


def _is_chance(cell: str, found: Finding, verdict: ColumnVerdict) -> bool:
    """True for one of a series of numbers that passes a check, a word that is also a name, or `user:list`."""
    value = cell.strip()
    if found.type == verdict.impersonal_type or _PERMISSION.fullmatch(value):
        return True
    kind = entity(found.type)
    is_loosely_found = kind.is_contact and (kind.has_any_shape or kind.is_vague_heading)
    if verdict.holds_choices and is_loosely_found and found.rule != DICTIONARY_RULE:
        return True
    if cell[: found.start].endswith(".") and FRACTION.fullmatch(value):
        return True  # the digits after a decimal point
    if found.rule.startswith("ner") and verdict.tagging < Tagging.EVERY_NAME and found.type != "PERSON":
        # The tagger reads a code by the words around it. Of a code alone, the column says more.
        return value.isascii() and " " not in value and not kind.is_proper_name
    if found.rule.startswith("ner") and verdict.tagging < Tagging.EVERY_NAME:
        is_doubtful = verdict.tagging is Tagging.SURE_NAMES and found.score < SURE and LABEL.fullmatch(value)
        return bool(is_doubtful or ONE_LATIN_WORD.fullmatch(value))
    is_of_series = len(value) in verdict.serial_lengths and bool(SERIAL.fullmatch(value))
    return is_of_series and not kind.is_never_chance
