import json
from functools import partial
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import InputError, Veil
from veilkit.formats.windows import BODY_CHARS, LOOK_AHEAD, windows

KEY = "-----BEGIN PRIVATE KEY-----\n" + "bWFkZSB1cCwgbm90IGEga2V5\n" * 3 + "-----END PRIVATE KEY-----"
PIECES = ["电话13800138000 ", " ana%40fernway.org ", "\n", "\r\n", "好", " x ", " password=Made!Up9 ", KEY]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.integers(2, 60))
def test_a_file_is_masked_as_its_whole_text_would_be_wherever_it_is_cut(
    rules_only, tmp_path_factory, text, size
):
    source, target = (tmp_path_factory.getbasetemp() / name for name in ("cut.log", "masked.log"))
    source.write_bytes(text.encode())
    with (
        patch("veilkit.masking.plain_text.windows", partial(windows, body_chars=size)),
        patch.multiple("veilkit.formats.windows", LOOK_AHEAD=200, LOOK_BEHIND=40),
    ):
        counts = rules_only.mask_file(source, target, input_format="text")
        hits = rules_only.scan_file(source, input_format="text")
    findings = rules_only.scan(text)
    assert target.read_bytes().decode() == rules_only.mask(text)
    assert counts.total() == len(findings)
    assert [(hit.line, hit.column) for hit in hits] == [
        (text.count("\n", 0, f.start) + 1, f.start - text.rfind("\n", 0, f.start)) for f in findings
    ]


def test_jobs_change_nothing_even_for_numbered_tags(tmp_path):
    lines = (f"{'filler ' * 30}call 138001{number % 5000:05}\n" for number in range(15_000))
    (tmp_path / "in.log").write_text("".join(lines))
    veil = Veil({"maskers": {"default": "numbered"}}, ner=False)
    for jobs in (1, 2):
        assert veil.mask_file(tmp_path / "in.log", tmp_path / f"{jobs}.log", jobs=jobs) == {"PHONE": 15_000}
    assert (tmp_path / "1.log").read_bytes() == (tmp_path / "2.log").read_bytes()
    assert (tmp_path / "2.log").read_text().endswith("<PHONE_5000>\n")


def test_a_value_too_long_to_see_whole_is_refused_not_cut(rules_only, tmp_path):
    (tmp_path / "in.log").write_text(" " * (BODY_CHARS - 20) + "password=x" + "9" * 2 * LOOK_AHEAD)
    with pytest.raises(InputError, match="line 1: a value here is over"):
        rules_only.mask_file(tmp_path / "in.log", tmp_path / "out.log")
    assert not (tmp_path / "out.log").exists()


def test_a_value_that_a_masker_refuses_is_an_error_with_its_line(tmp_path):
    (tmp_path / "in.log").write_text("DOB: 1980-03-04\nDOB: 03/04/1980\nDOB: 1981-03-04\n")
    veil = Veil({"maskers": {"BIRTH_DATE": "date_shift"}}, ner=False)
    with pytest.raises(InputError, match=r"in\.log, line 2: "):
        veil.mask_file(tmp_path / "in.log", tmp_path / "out.log")


def test_a_number_in_logged_json_becomes_a_string(rules_only):
    record = {"phone": 13800138000, "body": json.dumps({"tel": 13900139000})}
    masked = json.loads(rules_only.mask(f"INFO {json.dumps(record)}").removeprefix("INFO "))
    assert masked == {"phone": "<PHONE>", "body": '{"tel": "<PHONE>"}'}
