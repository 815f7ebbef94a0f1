"""Cards and bank accounts."""

from veilkit.core.checksums import compact, iban_digits, luhn_digit
from veilkit.entities.declaration import Code, Comparison, Entity, InSourceCode, check_digit_last


def passes_luhn(value: str) -> bool:
    number = compact(value)
    return number.isdigit() and luhn_digit(number[:-1]) == number[-1]


def _with_iban_digits(code: str) -> str:
    return code[:2] + iban_digits(code[:2], code[4:]) + code[4:]


def _is_iban(value: str) -> bool:
    number = compact(value)
    return 15 <= len(number) <= 34 and _with_iban_digits(number) == number


def _is_wallet(value: str) -> bool:
    """Base58Check, as Bitcoin, Litecoin and Tron use it. Other forms are known by their prefix alone."""
    if value.lower().startswith(("0x", "bc1", "ltc1")):
        return True
    from hashlib import sha256

    from stdnum.bitcoin import b58decode

    data = b58decode(value)
    return sha256(sha256(data[:-4]).digest()).digest()[:4] == data[-4:]


BANK_CARD = Entity(
    "BANK_CARD",
    is_number=True,
    is_valid=passes_luhn,
    shape=r"[\d *-]{8,}|[A-Z]{5}\d{4}[A-Z]",
    # The test cards that payment gateways publish.
    examples=r"41{15}|(?:42){8}|40000\d{11}|4012888888881881|42{12}|5{12}4444|5105105105105100"
    r"|378282246310005|371449635398431|6011111111111117|6011000990139424|3530111333300000"
    r"|30569309025904|620{13}5",
    comparison=Comparison.LETTERS_AND_DIGITS,
    pseudonym=(Code(r"(\d{4})(\d{7,14})\d", check_digit_last(luhn_digit)),),
    in_source_code=InSourceCode.PRIVATE,
)
IBAN = Entity(
    "IBAN",
    is_valid=_is_iban,
    examples=r"GB82WEST12345698765432|GB29NWBK60161331926819|DE89370400440532013000",
    comparison=Comparison.LETTERS_AND_DIGITS,
    pseudonym=(Code(r"([A-Z]{2})\d\d(\w{11,30})", _with_iban_digits),),
    in_source_code=InSourceCode.PRIVATE,
)
WALLET = Entity("WALLET", is_valid=_is_wallet, in_source_code=InSourceCode.HARMLESS)
"""The address of a cryptocurrency wallet."""
