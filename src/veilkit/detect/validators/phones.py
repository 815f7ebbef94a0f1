"""Phone numbers, against the numbering plans in `phonenumbers`."""

from functools import lru_cache


def international(value: str) -> bool:
    """A real country code and a length that is used there; new ranges open too often to ask for more."""
    return _fits_plan("+" + value.removeprefix("+").removeprefix("00"), None, assigned=False)


def north_american(value: str) -> bool:
    return _fits_plan(value, "US", assigned=True)


def in_service(digits: str) -> bool:
    """Bare digits in a range that is given out: North American, a UK mobile, or with a country code."""
    if len(digits) == 10 or digits.startswith("07"):
        return _fits_plan(digits, "GB" if digits[0] == "0" else "US", assigned=True)
    return _fits_plan(f"+{digits}", None, assigned=True)


def uk(value: str) -> bool:
    return _fits_plan(value, "GB", assigned=False)


def unordered_pairs(value: str) -> bool:
    """Five pairs of digits in rising order are a lottery draw, and seldom a French number."""
    pairs = [value[start : start + 2] for start in range(0, len(value), 3)]
    return pairs != sorted(pairs)


@lru_cache(maxsize=4096)
def _fits_plan(value: str, region: str | None, assigned: bool) -> bool:
    import phonenumbers

    try:
        number = phonenumbers.parse(value, region)
    except phonenumbers.NumberParseException:
        return False
    if assigned:
        return phonenumbers.is_valid_number(number)
    return phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
