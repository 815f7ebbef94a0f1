"""Check digits that numbers of many kinds and countries share."""

_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not bytes([code]).isalnum())
_DOUBLED = bytes.maketrans(b"0123456789", b"0246813579")


def compact(text: str) -> str:
    """ASCII letters and digits alone, in upper case."""
    return text.encode("ascii", "ignore").translate(None, _NOT_ALPHANUMERIC).decode().upper()


def luhn_digit(body: str) -> str:
    """The Luhn check digit (ISO/IEC 7812).

    >>> luhn_digit("411111111111111")
    '1'
    """
    digits = body.encode()
    total = sum(digits[::-2].translate(_DOUBLED)) + sum(digits[-2::-2]) - ord("0") * len(digits)
    return str(-total % 10)


def iban_digits(country: str, account: str) -> str:
    """The two check digits of an IBAN (ISO 13616).

    >>> iban_digits("GB", "WEST12345698765432")
    '82'
    """
    number = "".join(str(int(char, 36)) for char in f"{account}{country}00")
    return f"{98 - int(number) % 97:02}"
