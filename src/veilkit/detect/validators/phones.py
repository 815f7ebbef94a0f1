"""Phone numbers, against the numbering plans in `phonenumbers`."""

from functools import lru_cache


def international(value: str) -> bool:
    """Check only the country code and the length, since new ranges of numbers open all the time."""
    return _fits_plan("+" + value.removeprefix("+").removeprefix("00"), None, assigned=False)


def north_american(value: str) -> bool:
    return _fits_plan(value, "US", assigned=True)


def in_service(digits: str) -> bool:
    """True if the digits are an assigned North American, UK mobile or international number."""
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
