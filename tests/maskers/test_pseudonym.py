import random
import re
from collections import Counter
from datetime import date
from ipaddress import ip_address, ip_network
from uuid import UUID

import phonenumbers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stdnum import iban, imei, luhn
from stdnum.cn import uscc
from stdnum.gb import nhs
from stdnum.iso7064 import mod_11_2
from stdnum.us import itin, ssn

from veilkit.core.errors import PolicyError
from veilkit.entities import entity, types_where
from veilkit.entities.countries.china import cn_id_digit
from veilkit.maskers import Context, Keys, build_masker
from veilkit.maskers.keys import generate_key
from veilkit.maskers.pseudonym import Pseudonym
from veilkit.maskers.spelling import plain

STAND_INS = sorted(types_where(lambda type: type.stand_in))
PERMUTED = sorted(types_where(lambda type: not type.stand_in) - {"BIRTH_DAY"})


def layout(text):
    return re.sub("[A-Z]", "A", re.sub("[0-9]", "0", text))


def is_resident_id(number):
    return mod_11_2.is_valid(number) and date(1940, 1, 1) <= date.fromisoformat(number[6:14]) < date(
        2000, 1, 1
    )


@pytest.fixture(scope="module")
def masker(keys):
    return Pseudonym(keys)


@pytest.mark.parametrize(
    ("type", "value", "is_valid"),
    [
        ("CN_ID", "11010519491231002X", is_resident_id),
        ("CN_ID", "110105491231002", entity("CN_ID").is_valid),
        ("ID_NUMBER", "11010519491231002X", is_resident_id),
        ("BANK_CARD", "4111 1111 1111 1111", lambda card: luhn.is_valid(card.replace(" ", ""))),
        ("BANK_CARD", "6200000000000000000", luhn.is_valid),
        ("IBAN", "GB82 WEST 1234 5698 7654 32", iban.is_valid),
        ("US_SSN", "536-90-4399", ssn.is_valid),
        ("US_ITIN", "912-90-3456", lambda number: itin.is_valid(number) or "50" <= number[4:6] <= "65"),
        ("UK_NHS", "943 476 5919", nhs.is_valid),
        ("CN_USCC", "91350100M000100Y43", uscc.is_valid),
        ("HK_ID", "A123456(3)", entity("HK_ID").is_valid),
        ("TW_ID", "A123456789", entity("TW_ID").is_valid),
        ("DEVICE_ID", "490154203237518", imei.is_valid),
        ("RECORD_ID", "550e8400-e29b-41d4-a716-446655440000", lambda text: UUID(text).version == 4),
        ("MAC", "00:1A:2B:3C:4D:5E", re.compile("[0-9A-F]0(:[0-9A-F]{2}){5}").fullmatch),
        ("LICENSE_PLATE", "粤BD1234A", re.compile("粤B[A-HJK][0-9]{4}[A-HJ-NP-Z]").fullmatch),
        ("IP", "10.1.2.3", lambda text: ip_address(text) in ip_network("10.0.0.0/8")),
        ("IP", "198.51.0.0/16", ip_network),
        ("IP", "2001:db8::1", lambda text: ip_address(text) in ip_network("2000::/3")),
        ("BIRTH_DATE", "1964-02-29", lambda text: date.fromisoformat(text).year // 10 == 196),
        ("BIRTH_DATE", "03/04/1980", re.compile(r"(0[1-9]|1[0-2])/(0[1-9]|1[0-2])/198\d").fullmatch),
        ("COORDINATE", "-89.5000", lambda text: -90 <= float(text) <= 0),
    ],
)
def test_a_valid_value_stays_valid_and_can_be_reversed(masker, type, value, is_valid):
    for _ in range(50):
        new = masker(value, Context(type))
        assert new != value and is_valid(new)
        assert masker.reverse(new, Context(type)) == value
        value = new


def example_phones():
    kinds = (phonenumbers.PhoneNumberType.MOBILE, phonenumbers.PhoneNumberType.FIXED_LINE)
    regions = "CN HK TW US CA GB IE DE FR IT ES NL SE PL RU BR MX AR AU JP KR IN SG ZA".split()  # noqa: SIM905
    for region in regions:
        for kind in kinds:
            number = phonenumbers.example_number_for_type(region, kind)
            yield phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.INTERNATIONAL), None
            if region in ("CN", "US", "GB"):
                yield phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL), region


def is_valid_phone(text, region):
    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(text, region))
    except phonenumbers.NumberParseException:
        return False


@pytest.mark.parametrize(("value", "region"), list(example_phones()))
def test_a_phone_stays_valid_unless_it_is_to_be_undialable(masker, mask, value, region):
    undialable = mask("pseudonym", dialable=False)
    for _ in range(20):
        new = masker(value, Context("PHONE"))
        assert new != value and layout(new) == layout(value) and is_valid_phone(new, region)
        assert masker.reverse(new, Context("PHONE")) == value
        assert not is_valid_phone(undialable(value, "PHONE"), region)
        value = new


@pytest.mark.parametrize(
    ("type", "spellings", "tail"),
    [
        (
            "PHONE",
            [
                "13800138000",
                "+86 138-0013-8000",
                "１３８００１３８０００",
                "0086 13800138000",
                "8613800138000",
            ],
            11,
        ),
        ("PHONE", ["(415) 555-2671", "+14155552671", "1-415-555-2671", "415.555.2671"], 10),
        ("PHONE", ["020 7946 0958", "+44 (0)20 7946 0958", "+442079460958"], 10),
        ("PHONE", ["0755-26012345", "+86 755 2601 2345", "（0755）26012345"], 11),
        ("CN_ID", ["11010519491231002X", "110105 19491231 002x"], 18),
        ("BANK_CARD", ["4111111111111111", "4111-1111-1111-1111"], 16),
        ("MAC", ["00:1A:2B:3C:4D:5E", "001a.2b3c.4d5e", "001A2B3C4D5E"], 12),
        ("IP", ["2001:db8::1", "2001:0DB8:0:0:0:0:0:1"], 32),
        ("EMAIL", ["ann@mail.example", "Ann@MAIL.example", "ann＠mail.example"], 30),
        ("PERSON", ["Ann Lee", "ANN  LEE", "Ann+Lee"], 30),
        ("PERSON", ["张三", "张 三", "张\u3000三"], 3),
        ("RECORD_ID", ["AB-12345", "ab12345"], 7),
    ],
)
def test_spellings_are_one_identity(pseudonym, type, spellings, tail):
    assert len({re.sub(r"\W", "", plain(pseudonym(one, type))).upper()[-tail:] for one in spellings}) == 1


def test_old_and_new_resident_ids_stay_one_person(pseudonym):
    new = pseudonym("11010519491231002X", "CN_ID")
    assert pseudonym("110105491231002", "CN_ID") == new[:6] + new[8:17]


@pytest.mark.parametrize(
    ("type", "make"),
    [
        ("PHONE", lambda n: f"138001{n:05}"),
        ("PHONE", lambda n: f"+49 30 1{n:05}"),
        ("CN_ID", lambda n: (body := f"1101{n // 1000:02}19800229{n % 1000:03}") + cn_id_digit(body)),
        ("BANK_CARD", lambda n: f"41111111111{n:05}"),
        ("EMAIL", lambda n: f"user{n}@mail.example"),
        ("ACCOUNT", lambda n: f"user{n}"),
        ("POSTCODE", lambda n: f"{n:05}"),
        ("RECORD_ID", lambda n: str(n + 1)),
        ("RECORD_ID", lambda n: str(n + 100_000)),
    ],
)
def test_identifiers_never_collide_or_survive(pseudonym, type, make):
    values = [make(number) for number in range(20_000)]
    news = [pseudonym(value, type) for value in values]
    assert len(set(news)) == len(values)
    assert not any(map(str.__eq__, values, news))


@settings(derandomize=True, deadline=None, max_examples=1500)
@given(st.sampled_from(PERMUTED), st.text(alphabet="0011289+-./:, ()AXxf京é", max_size=24))
def test_any_text_is_permuted(masker, type, value):
    new = masker(value, Context(type))
    back = masker.reverse(new, Context(type))
    # An address, a date or a hex number may come back in another spelling.
    assert back == value or masker(back, Context(type)) == new
    assert new != value or not any(char.isalnum() and char != "0" for char in value) or type == "IP"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.sampled_from([*PERMUTED, *STAND_INS]), st.text(), st.sampled_from(["gbk", "cp1252", "big5", "utf-8"])
)
def test_a_pseudonym_fits_the_encoding_of_its_value(pseudonym, type, text, encoding):
    value = text.encode(encoding, "ignore").decode(encoding)
    assert pseudonym(value, type).encode(encoding).decode(encoding) or not value


@settings(derandomize=True, deadline=None, max_examples=500)
@given(
    st.sampled_from([*PERMUTED, *STAND_INS]), st.sampled_from([127, 32767, 2**31 - 1, 2**63 - 1]), st.data()
)
def test_an_integer_column_gets_an_integer_that_fits(pseudonym, type, maximum, data):
    value = str(data.draw(st.integers(maximum // 100, maximum)))
    new = pseudonym(value, type, kind="integer", maximum=maximum)
    assert str(int(new)) == new and len(new) == len(value) and int(new) <= maximum


@pytest.mark.parametrize("type", STAND_INS)
@pytest.mark.parametrize("value", ["张三丰", "Ann Lee", "a@b.cn"])
@pytest.mark.parametrize("distinct", [False, True])
def test_width_matters_only_where_it_would_overflow(pseudonym, type, value, distinct):
    whole = pseudonym(value, type, distinct=distinct)
    for width in range(1, 45):
        new = pseudonym(value, type, width=width, distinct=distinct)
        assert 0 < len(new) <= width
        assert new == whole or width < len(whole)


def test_mail_lands_on_a_reserved_domain(pseudonym):
    assert re.fullmatch(r"\w{14}@example\.com", pseudonym("ann@mail.example", "EMAIL"))
    assert re.fullmatch(r"\w{13}@x\.test", pseudonym("ann@mail.example", "EMAIL", width=20))


def test_few_chinese_names_share_a_pseudonym(pseudonym):
    rng, characters = random.Random(0), [chr(code) for code in range(0x5B50, 0x5D50)]
    names = {rng.choice("王李张刘陈") + "".join(rng.choices(characters, k=2)) for _ in range(105_000)}
    counts = Counter(pseudonym(name, "PERSON") for name in names)
    assert len(names) >= 100_000
    assert sum(count for count in counts.values() if count > 1) < 0.05 * len(names)
    assert all(re.fullmatch("[\u4e00-\u9fa5]{3}", name) for name in counts)


def test_a_name_is_never_its_own_pseudonym(pseudonym):
    for _ in range(20):
        masker = build_masker("pseudonym", keys=Keys(generate_key()))
        assert all(
            masker(name, Context("PERSON")) != name
            for name in "王李周徐朱胡林郭何高梁宋唐曹曾彭蔡潘田董" * 2 + "袁于余杜魏程丁沈任姚"
        )


def test_attempts_and_the_distinct_form_keep_names_apart(pseudonym):
    assert len({pseudonym("王明", "PERSON", attempt=attempt) for attempt in range(300)}) == 300
    assert len({pseudonym(chr(0x4E00 + n), "PERSON", distinct=True) for n in range(2000)}) == 2000


def test_secrets_become_constants_or_distinct_tokens(pseudonym):
    assert pseudonym("hunter2", "SECRET") == "REDACTED"
    assert pseudonym("hunter2", "SECRET", distinct=True) != pseudonym("Hunter2", "SECRET", distinct=True)


@pytest.mark.parametrize("type", PERMUTED)
def test_words_around_a_value_are_hidden_too(pseudonym, type):
    new = pseudonym("张三丰 Smith 13800138000 1980-03-15", type)
    assert not any(part in new for part in ("张三丰", "Smith", "00138000", "1980-03-15"))


def test_one_way_pseudonyms_are_not_reversed(masker):
    with pytest.raises(PolicyError, match="one-way"):
        masker.reverse("Ann Lee", Context("PERSON"))


@pytest.mark.parametrize("type", [*PERMUTED, *STAND_INS])
@pytest.mark.parametrize("last", ["n/a", "１３８%200013"])
def test_a_column_gets_what_its_values_would(masker, type, last):
    values, context = ["13800138000", "张三", "", last], Context(type, width=12)
    assert masker.column(values, context) == [masker(value, context) for value in values]
