"""The United States."""

from veilkit.entities.declaration import Code, document

# One column often holds both kinds of number, so both types have both schemes.
_SSN_OR_ITIN = (
    Code(r"()((?!000|666|9)\d{3}(?!00)\d\d(?!0000)\d{4})"),
    Code(r"(9)(\d\d(?:7\d|8[0-8]|9[0-24-9]|5\d|6[0-5])\d{4})"),
)

US_SSN = document("US_SSN", examples=r"123456789|98765432\d|078051120|(\d)\1{8}", pseudonym=_SSN_OR_ITIN)
US_ITIN = document("US_ITIN", pseudonym=_SSN_OR_ITIN)
