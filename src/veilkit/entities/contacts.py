"""How somebody is reached, and where they are."""

from veilkit.entities.declaration import Comparison, Entity, InSourceCode
from veilkit.entities.machines import EXAMPLE_DOMAIN
from veilkit.entities.people import EMAIL_OR_NUMBER

PHONE = Entity(
    "PHONE",
    is_number=True,
    is_contact=True,
    shape=r"(?!\d{4}-\d\d-)\D{0,3}(\d[ .()-]{0,2}){7,15}(\D.*)?",
    # The North American plan's 555-01xx, and Ofcom's numbers for drama.
    examples=r"(?:1?[2-9]\d\d)?55501\d\d|(?:440?|0)(?:7700900|2079460|1[1-6]\d4960|1632960)\d{3}",
    comparison=Comparison.PHONE_NUMBER,
    pseudonym=("phone",),
    in_source_code=InSourceCode.PRIVATE,
)
EMAIL = Entity(
    "EMAIL",
    is_contact=True,
    shape=r"[^@\n]*@.*",
    unlike=r"^[^@]*$",
    examples=rf"(?i).*@{EXAMPLE_DOMAIN}|(?:no-?reply|do-?not-?reply)@.*",
    comparison=Comparison.IGNORING_CASE,
    stand_in="email",
    in_source_code=InSourceCode.OFTEN_PUBLISHED,
)
ACCOUNT = Entity(
    "ACCOUNT",
    needs_context=True,
    has_any_shape=True,
    shares_columns=True,
    is_contact=True,
    shape=r"[^\W\d]\S+|@\w+",
    unlike=EMAIL_OR_NUMBER,
    stand_in="account",
    in_source_code=InSourceCode.HARMLESS,
)
ADDRESS = Entity(
    "ADDRESS",
    needs_context=True,
    is_vague_heading=True,
    is_contact=True,
    shape=r"(?=.*\d)(?=.*[^\W\d]).*|(?=.*[路街巷村楼栋室]).*",
    unlike=EMAIL_OR_NUMBER,
    comparison=Comparison.IGNORING_CASE,
    stand_in="address",
    pseudonyms_may_collide=True,
    in_source_code=InSourceCode.OFTEN_PUBLISHED,
)
POSTCODE = Entity(
    "POSTCODE",
    is_place=True,
    is_quasi_identifier=True,
    is_distinctive=False,
    shape=r"(?=.*\d)[\w -]{3,10}",
    in_source_code=InSourceCode.HARMLESS,
)
COORDINATE = Entity(
    "COORDINATE",
    is_place=True,
    is_quasi_identifier=True,
    is_impersonal=True,
    is_distinctive=False,
    shape=r"(?i)[^\d]{0,20}\d{1,3}[.,°]\d.*",
    pseudonym=("coordinate",),
    in_source_code=InSourceCode.HARMLESS,
)
LOCATION = Entity(
    "LOCATION",
    is_proper_name=True,
    is_impersonal=True,
    on_request=True,
    comparison=Comparison.IGNORING_CASE,
    stand_in="location",
    pseudonyms_may_collide=True,
)
