import base64
import re
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, Veil

VEIL = Veil(key=sha256(b"directory").digest(), ner=False)
GUID = base64.b64encode(bytes(range(200, 216))).decode()
DIRECTORY = f"""\
version: 1

dn: cn=Quyll\\, Ann,ou=sales,dc=fernway,dc=org
objectClass: inetOrgPerson
cn: Quyll, Ann
sn:: {base64.b64encode("欧阳".encode()).decode()}
uid: aq
mobile: 139073
 10042
userPassword:: {base64.b64encode(b"{SSHA}madeup").decode()}
jpegPhoto:: /9j/4AAQ
 SkZJRg==
objectGUID:: {GUID}

dn: cn=sales team,ou=groups,dc=fernway,dc=org
objectClass: groupOfNames
cn: sales team
member: cn=Quyll\\2C Ann,ou=sales,dc=fernway,dc=org
member: uid=aq,ou=sales,dc=fernway,dc=org
"""


def masked(folder, text, name="in.ldif"):
    (folder / name).write_bytes(text.encode())
    VEIL.mask_file(folder / name, folder / "out")
    return (folder / "out").read_bytes().decode()


@pytest.mark.parametrize(("name", "line_end"), [("in.ldif", "\n"), ("export.txt", "\r\n")])
def test_people_are_masked_and_their_entries_still_refer_to_each_other(tmp_path, name, line_end):
    text = masked(tmp_path, DIRECTORY.replace("\n", line_end), name).replace(line_end, "\n")
    values = dict(re.findall(r"(?m)^(\w+)::? (.*)", text.split("\n\n")[1]))
    decoded = base64.b64decode(values["sn"]).decode() + base64.b64decode(values["userPassword"]).decode()
    assert not re.search("Quyll|欧阳|aq\\b|10042|madeup|9j/|SkZJ", text + decoded)
    assert values["dn"].replace("\\", "") == f"cn={values['cn']},ou=sales,dc=fernway,dc=org"
    assert f"member: {values['dn']}\nmember: uid={values['uid']},ou=sales" in text
    assert values["objectGUID"] == GUID and "cn: sales team" in text and "dn: cn=sales team," in text


def test_a_value_that_is_not_base64_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 2: has a value that is not valid Base64"):
        masked(tmp_path, "dn: dc=org\nsn:: Quyll, Ann\n")


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*"b=,+\\#- \r\n", "dn: ", "ou: ", "ou:: Yg==\n"])).map("".join))
def test_lines_with_nothing_to_mask_keep_their_bytes(tmp_path_factory, text):
    assert masked(tmp_path_factory.mktemp("ldif"), text) == text
