import re

import pytest

from veilkit import Veil

MASKED = [
    r"MSH|^~\&|ADT|WARD|LAB|WARD|202403010915||ADT^A01|M42|P|2.5",
    "PID|1||<RECORD_ID>^^^WARD^MR~<RECORD_ID>^^^WARD^PI||<PERSON>^<PERSON>^^JR^^^L||<BIRTH_DATE>|F|||"
    "<ADDRESS>^^SALEM^MA^<POSTCODE>||^PRN^PH^^^978^<PHONE>||||||<US_SSN>",
    "NK1|1|<PERSON>^<PERSON>|SPO",
    "PV1|1|I|W2^12|||||<RECORD_ID>^<PERSON>^<PERSON>^^^^MD",
    "OBX|1|NM|2345-7^Glucose^LN||98|mg/dL",
]
VALUES = {
    "RECORD_ID": "55310842",
    "PERSON": "QUYLL",
    "BIRTH_DATE": "198403090930",
    "ADDRESS": "7&MILL",
    "POSTCODE": "01970",
    "PHONE": "5550123",
    "US_SSN": "219447731",
}


@pytest.mark.parametrize("segment_end", ["\r", "\n", "\r\n", "\\r", "<CR>", "#015"])
def test_personal_fields_are_masked_and_the_rest_stays(segment_end):
    masked = "10:00 received " + segment_end.join(MASKED)
    message = re.sub(r"<(\w+)>", lambda tag: VALUES.get(tag[1], tag[0]), masked)
    assert Veil(ner=False).mask(message) == masked
