"""The English names of the months. Those of `calendar` would follow the program's locale."""

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
MONTH_NUMBERS = {name.lower()[:cut]: number for number, name in enumerate(MONTHS, 1) for cut in (3, None)}
"""By a month's name in lower case, whole or cut to three letters."""
