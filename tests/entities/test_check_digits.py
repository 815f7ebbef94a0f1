from hypothesis import given
from hypothesis import strategies as st
from stdnum import iban, luhn
from stdnum.cn import ric, uscc
from stdnum.gb import nhs

from veilkit.core import checksums
from veilkit.entities.countries import china, united_kingdom


def digits(count):
    return st.text("0123456789", min_size=count, max_size=count)


@given(st.integers(1, 18).flatmap(digits))
def test_luhn_agrees_with_stdnum(body):
    assert checksums.luhn_digit(body) == luhn.calc_check_digit(body)


@given(digits(17))
def test_resident_id_agrees_with_stdnum(body):
    assert china.cn_id_digit(body) == ric.calc_check_digit(body + "0")


@given(st.text(china.USCC_ALPHABET, min_size=17, max_size=17))
def test_credit_code_agrees_with_stdnum(body):
    assert china.uscc_digit(body) == uscc.calc_check_digit(body)


@given(digits(9))
def test_nhs_number_agrees_with_stdnum(body):
    valid = [digit for digit in "0123456789" if nhs.is_valid(body + digit)]
    assert united_kingdom.nhs_digit(body) == (valid[0] if valid else None)


@given(digits(18))
def test_iban_agrees_with_stdnum(account):
    assert checksums.iban_digits("DE", account) == iban.calc_check_digits(f"DE00{account}")
