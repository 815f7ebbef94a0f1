"""Who somebody is: names, birth dates, and numbers that no one country defines."""

from veilkit.entities.countries import china, hong_kong, taiwan, united_states
from veilkit.entities.declaration import Code, Comparison, Entity, InSourceCode, document

EMAIL_OR_NUMBER = r"@|^[\d ()+.X-]{7,}$"

PERSON = Entity(
    "PERSON",
    needs_context=True,
    is_vague_heading=True,
    identifies_person=True,
    is_proper_name=True,
    shape=r"[\u3400-\u9fff]{2,3}|[\u3400-\u9fff]+[·•][\u3400-\u9fff·•]+"
    r"|[A-ZÀ-Þ][^\W\d]*([ ,.'’-]+[^\W\d]+){0,3}\.?",
    unlike=EMAIL_OR_NUMBER,
    comparison=Comparison.IGNORING_CASE,
    stand_in="person",
    pseudonyms_may_collide=True,
    in_source_code=InSourceCode.OFTEN_PUBLISHED,
)
ORG = Entity(
    "ORG",
    is_proper_name=True,
    is_impersonal=True,
    on_request=True,
    comparison=Comparison.IGNORING_CASE,
    stand_in="organisation",
    pseudonyms_may_collide=True,
)
BIRTH_DATE = Entity(
    "BIRTH_DATE",
    column_kinds=("date",),
    identifies_person=True,
    is_quasi_identifier=True,
    is_distinctive=False,
    shape=r"(?>.*?\d{4})(?>.*?\d).*|(?>.*?\d).*\d{4}|\d\d?[-/.]\d\d?[-/.]\d\d",
    pseudonym=("birth_date",),
    in_source_code=InSourceCode.PRIVATE,
)
BIRTH_DAY = Entity(
    "BIRTH_DAY",
    is_quasi_identifier=True,
    is_distinctive=False,
    pseudonym=("birth_day",),
    in_source_code=InSourceCode.HARMLESS,
)
"""The day or the month of a birth date, in a column of its own."""
DATE = Entity("DATE", on_request=True, is_distinctive=False, in_source_code=InSourceCode.HARMLESS)
ID_NUMBER = document(
    "ID_NUMBER",
    needs_context=True,
    shape=r"(\D*\d){5}.*",
    # A new country's scheme must not be added here: it would change pseudonyms that users have stored.
    pseudonym=(
        *china.CN_ID.pseudonym,
        *hong_kong.HK_ID.pseudonym,
        *taiwan.TW_ID.pseudonym,
        *united_states.US_SSN.pseudonym,
    ),
)._replace(is_number=True, is_vague_heading=True, shares_columns=True)
PASSPORT = document("PASSPORT", needs_context=True, pseudonym=(Code(r"([A-Z]{1,2})(\d{6,9})"),))
RECORD_ID = Entity(
    "RECORD_ID",
    needs_context=True,
    is_number=True,
    has_any_shape=True,
    column_kinds=("uuid",),
    identifies_person=True,
    shape=r"(?=.*\d)(?=.*[A-Za-z]).{3,}|[\d -]{6,}",
    in_source_code=InSourceCode.HARMLESS,
)
"""The number that an organisation gives to a person or to their case."""
LICENSE_PLATE = Entity(
    "LICENSE_PLATE",
    is_number=True,
    shape=r"(?=.*\d)(?=.*[A-Z]).{5,10}",
    pseudonym=(china.PLATE,),
    in_source_code=InSourceCode.PRIVATE,
)
