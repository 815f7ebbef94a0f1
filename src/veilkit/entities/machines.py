"""What names a machine or a device, and what unlocks one."""

from veilkit.core.checksums import luhn_digit
from veilkit.entities.declaration import Code, Comparison, Entity, InSourceCode, check_digit_last

# RFC 2606 and RFC 6761.
EXAMPLE_DOMAIN = r"(?:[\w-]+\.)*(?:example\.(?:com|net|org)|example|test|invalid|localhost)"
_IMEI = Code(r"(\d\d)(\d{12})\d", check_digit_last(luhn_digit))

IP = Entity(
    "IP",
    column_kinds=("network",),
    shape=r"[\d.]{7,}(/\d+)?|[^:\n]*:[^:\n]*:.*",
    # Loopback, then RFC 5737 and RFC 3849.
    examples=r"(?i)(?:::ffff:)?(?:127\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.).*"
    r"|(?:::|(?:0+:){7})0*1|2001:0?db8:.*",
    pseudonym=("ip",),
    in_source_code=InSourceCode.HARMLESS,
)
MAC = Entity(
    "MAC",
    column_kinds=("network",),
    shape=r"[0-9A-Fa-f:.-]{12,17}",
    # RFC 7042, and the null and broadcast addresses.
    examples=r"00005E0053..|0{12}|F{12}",
    comparison=Comparison.LETTERS_AND_DIGITS,
    pseudonym=("mac",),
    in_source_code=InSourceCode.HARMLESS,
)
HOSTNAME = Entity(
    "HOSTNAME",
    examples=f"(?i){EXAMPLE_DOMAIN}",
    comparison=Comparison.IGNORING_CASE,
    stand_in="hostname",
    in_source_code=InSourceCode.HARMLESS,
)
DEVICE_ID = Entity(
    "DEVICE_ID",
    needs_context=True,
    has_any_shape=True,
    column_kinds=("uuid",),
    shape=r"(?=.*\d)\S{8,}",
    pseudonym=("hexadecimal", _IMEI),
    in_source_code=InSourceCode.HARMLESS,
)
SECRET = Entity(
    "SECRET",
    has_any_shape=True,
    column_kinds=("uuid",),
    is_secret=True,
    shape=r"(?=.*\d)(?=.*[^\d.])\S{6,}|[A-Za-z]{16,}|(Basic|Bearer) \S{8,}",
    examples=r".*EXAMPLE(?:KEY)?",
    stand_in="token",
    pseudonyms_may_collide=True,
)
