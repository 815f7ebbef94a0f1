import base64
import pickle
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.detect.copies import hashes
from veilkit.detect.copies.keys import key_of
from veilkit.detect.copies.memory import HiddenValues, Origin


def found(text, value, type_):
    hidden = HiddenValues()
    hidden.add([value], Origin(type_))
    return list(dict.fromkeys(text[copy.start : copy.end] for copy in hidden.copies(text)))


@pytest.mark.parametrize(
    ("value", "type_", "copy"),
    [
        ("kbrandt42", "ACCOUNT", "KBrandt42"),
        ("kbrandt42", "ACCOUNT", "ｋｂｒａｎｄｔ４２"),
        ("kbrandt42", "ACCOUNT", "kbrandt%2D42"),
        ("kbrandt42", "ACCOUNT", base64.b64encode(b"u=kbrandt42;").decode()),
        ("zhou_yanqiu", "ACCOUNT", "zhouyanqiu"),
        ("Ingrid Halvorsen", "PERSON", "ingrid-halvorsen"),
        ("Ingrid Halvorsen", "PERSON", "Halvorsen, Ingrid"),
        ("Élodie Brûlé", "PERSON", "ÉLODIE BRÛLÉ"),
        ("Élodie Brûlé", "PERSON", "elodie-brule"),
        ("周砚秋", "PERSON", quote("周砚秋")),
        ("周砚秋", "PERSON", quote("周砚秋", encoding="gbk")),
        ("周砚秋", "PERSON", "\\u5468\\u781a\\u79cb"),
        ("kbrandt42@fernway.org", "EMAIL", "kbrandt42"),
        ("+44 7911 204816", "PHONE", "7911-204-816"),
        ("4155208193", "PHONE", "(415) 520-8193"),
        ("(415) 520-8193", "PHONE", "14155208193"),
        ("137 8820 4416", "PHONE", "8613788204416"),
        ("07911 204816", "PHONE", "447911204816"),
        ("4155208193", "PHONE", b"4155208193".hex()),
        ("Plover-Gate71!", "SECRET", "Plover-Gate71!"),
        ("81.23.4.56", "IP", "81-23-4-56"),
        ("81.23.4.56", "IP", "081023004056"),
        ("1979-03-22", "BIRTH_DATE", "1979/03/22"),
    ],
)
def test_a_copy_is_found_in_another_spelling(value, type_, copy):
    assert copy in found(f"ref {copy} end", value, type_)


@pytest.mark.parametrize(
    ("value", "type_", "text"),
    [
        ("image", "ACCOUNT", "an image of a lake"),
        ("nagios", "ACCOUNT", "nagios is up"),
        ("quillmaild", "ACCOUNT", "host quillmaild[311]: started"),
        ("ntpdate", "ACCOUNT", "Mar  3 09:11:52 gate ntpdate: adjust time"),
        ("fernlabs", "ACCOUNT", "at com.fernlabs.Main"),
        ("order1042", "ACCOUNT", "order 1042 shipped"),
        ("kbrandt", "ACCOUNT", "kbrandt2 and xkbrandt"),
        ("商品管理员", "ACCOUNT", "角色 商品管理员"),
        ("482193", "RECORD_ID", "sent 482193 bytes"),
        ("20210103", "RECORD_ID", "backup 20210103"),
        ("4155208193", "PHONE", "0.4155208193 and 94155208193 and 4155,208193"),
        ("12345678", "SECRET", "count 12345678"),
        ("81.23.4.56", "IP", "8.123.45.6 and 1.81.23.4.56.7 and 8123456"),
        ("127.0.0.1", "IP", "http://127.0.0.1:8080"),
        ("Steve Murray", "PERSON", "David Murray, Steve Harris; Murray/Steve"),
        ("Mary", "PERSON", "the Queen Mary sails"),
        ("王珂", "PERSON", "国王珂珞"),
        ("杭州市", "ADDRESS", "杭州市"),
        ("201203", "POSTCODE", "took 201203 ms"),
    ],
)
def test_what_is_the_same_by_chance_is_no_copy(value, type_, text):
    assert found(text, value, type_) == []


@pytest.mark.parametrize(
    "host",
    [
        "56.4.23.81.dsl.fernnet.net",
        "host56.81.23.4.fernnet.net",
        "ec2-81-23-4-56.net",
        "ip51170438.fernnet.net",
    ],
)
def test_a_host_name_may_spell_an_address_in_any_of_the_usual_orders(host):
    assert found(host, "81.23.4.56", "IP")


WORDS = st.lists(st.sampled_from(["ab", "cde", "7", "42", "王", "é", "fghijklmn"]), min_size=1, max_size=9)


@settings(max_examples=150)
@given(st.lists(WORDS, min_size=1, max_size=8), WORDS, st.integers(3, 40))
def test_the_hashed_search_finds_what_a_plain_one_does_wherever_the_blocks_end(values, words, block):
    keys = {key for value in values if len(key := key_of("".join(value))) >= hashes.SHORTEST_KEY}
    table = hashes.HashedKeys()
    for key in keys:
        table.add(key, [1], [1], b"\1")
    words = [*words, *values[0], *words]
    text, starts = " ".join(words), [len(" ".join([*words[:at], ""])) for at in range(len(words))]
    expected = {
        (starts[first], starts[last] + len(words[last]))
        for first in range(len(words))
        for last in range(first, len(words))
        if key_of("".join(words[first : last + 1])) in keys
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hashes, "_BLOCK_CHARS", block)
        spans = {(start, end) for start, end, _ in table.occurrences(text)}
    assert expected <= spans
    assert all(key_of(text[start:end]) in keys for start, end in spans)


def test_nothing_is_forgotten_among_many_and_no_value_is_kept():
    hidden, logins = HiddenValues(), [f"quill{number:07}x" for number in range(0, 600_000, 3)]
    for start in range(0, len(logins), 7000):
        worker = HiddenValues()
        worker.add(logins[start : start + 7000], Origin("ACCOUNT"))
        assert worker.version if start % 3 else worker
        hidden.absorb(pickle.loads(pickle.dumps(worker)))
    text = " ".join(f"quill{number:07}x" for number in range(0, 600_000, 1000))
    assert len(hidden.copies(text)) == 200
    assert b"quill" not in pickle.dumps(hidden)


def test_a_full_name_is_found_inside_a_name_in_camel_case():
    assert found("cvIngridHalvorsenFinal.pdf", "Ingrid Halvorsen", "PERSON") == ["IngridHalvorsen"]
    assert found("FernlabsApplication.java", "fernlabs", "ACCOUNT") == []
