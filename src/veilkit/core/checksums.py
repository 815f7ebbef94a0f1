"""Check digits of identifiers, for the detectors that test them and the maskers that forge them."""

from operator import mul

USCC_ALPHABET = "0123456789ABCDEFGHJKLMNPQRTUWXY"

_NOT_ALPHANUMERIC = bytes(code for code in range(256) if not bytes([code]).isalnum())
_DOUBLED = bytes.maketrans(b"0123456789", b"0246813579")
_TW_LETTERS = "ABCDEFGHJKLMNPQRSTUVXYWZIO"


def compact(text: str) -> str:
    """ASCII letters and digits alone, in upper case."""
    return text.encode("ascii", "ignore").translate(None, _NOT_ALPHANUMERIC).decode().upper()


def luhn_digit(body: str) -> str:
    """ISO/IEC 7812.

    >>> luhn_digit("411111111111111")
    '1'
    """
    digits = body.encode()
    total = sum(digits[::-2].translate(_DOUBLED)) + sum(digits[-2::-2]) - ord("0") * len(digits)
    return str(-total % 10)


def cn_id_digit(body: str) -> str:
    """GB 11643-1999, for the first 17 digits."""
    # The weights are powers of 2 modulo 11, and so are the place values of base 13.
    return "10X98765432"[2 * int(body, 13) % 11]


def uscc_digit(body: str) -> str:
    """GB 32100-2015, for the first 17 characters."""
    return USCC_ALPHABET[-sum(USCC_ALPHABET.index(char) * 3**place for place, char in enumerate(body)) % 31]


def hk_id_digit(body: str) -> str:
    """For one or two letters and six digits. A missing first letter counts as 36."""
    values = [36] * (8 - len(body)) + [int(char, 36) for char in body]
    return "0123456789A"[-sum(map(mul, values, range(9, 1, -1))) % 11]


def tw_id_digit(body: str) -> str:
    """For the letter and the first eight digits."""
    digits = f"{_TW_LETTERS.index(body[0]) + 10}{body[1:]}"
    return str(-sum(map(mul, map(int, digits), (1, 9, 8, 7, 6, 5, 4, 3, 2, 1))) % 10)


def nhs_digit(body: str) -> str | None:
    """For the first nine digits; None where no number is issued with them."""
    digit = -sum(map(mul, map(int, body), range(10, 1, -1))) % 11
    return str(digit) if digit < 10 else None


def iban_digits(country: str, account: str) -> str:
    """ISO 13616.

    >>> iban_digits("GB", "WEST12345698765432")
    '82'
    """
    number = "".join(str(int(char, 36)) for char in f"{account}{country}00")
    return f"{98 - int(number) % 97:02}"
