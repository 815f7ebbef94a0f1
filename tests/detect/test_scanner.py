import pytest

from veilkit import Veil

CHAT = "12/03/2024, 09:15 - Quyll Marsh: see you\n12/03/2024, 09:16 - Tove Arkwright: bring it\n"
TABLE = "id,username,shelf\n1,qmarsh,top\n2,tarkw,low\n"


@pytest.mark.parametrize("text", [CHAT, TABLE])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_line_ends_make_no_difference(text, line_end):
    veil = Veil(ner=False)
    masked = veil.mask(text)
    assert masked.count("<") == 2
    assert veil.mask(text.replace("\n", line_end)) == masked.replace("\n", line_end)
