import json
import random

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from veilkit import InputError, Veil
from veilkit.formats import parquet
from veilkit.formats.decoding import TextReader
from veilkit.masking.tables import parallel_parts

ROWS = 2500


@pytest.fixture(autouse=True)
def small_parts(monkeypatch):
    monkeypatch.setattr(TextReader.__init__, "__defaults__", (None, 4096))
    monkeypatch.setattr(parquet, "BATCH_ROWS", 100)


def records(seed, start=0, rarity=1):
    """`extra` is a sparse column that turns from words to phones, and `meta` gains fields."""
    draw = random.Random(seed)
    for row in range(ROWS):
        phone = f"139{draw.randrange(10**8):08}"
        extra = "" if row < start or row % rarity else phone if row > start + 3 * rarity else "ask later"
        meta = {"email": f"u{row}@fernway.org"} if row > start and row % rarity == 0 else {}
        yield {
            "id": row,
            "phone": phone,
            "note": f'said "{row}",\nleft',
            "extra": extra,
            "meta": json.dumps(meta),
        }


def write(rows, path):
    table = pd.DataFrame(rows)
    if path.suffix == ".jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        (table.to_csv if path.suffix == ".csv" else table.to_parquet)(path, index=False)
    return path


def assert_jobs_change_nothing(veil, source):
    results = []
    for jobs in (1, 2):
        counts = veil.mask_file(source, target := source.with_stem("out"), jobs=jobs)
        results.append((counts, target.read_bytes(), veil.scan_file(source, jobs=jobs)))
    assert results[0] == results[1]
    assert results[0][0]["PHONE"] >= ROWS


@settings(max_examples=9, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["csv", "jsonl", "parquet"]), st.integers(900, 2000), st.integers(1, 60))
def test_jobs_change_nothing_while_columns_are_still_being_judged(tmp_path, suffix, start, rarity):
    assert_jobs_change_nothing(
        Veil(ner=False), write(records(start, start, rarity), tmp_path / f"in.{suffix}")
    )


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet"])
def test_workers_do_most_of_a_steady_table(tmp_path, monkeypatch, suffix):
    adopted, adopt = [], parallel_parts._adopt
    monkeypatch.setattr(parallel_parts, "_adopt", lambda *args: adopted.append(adopt(*args)) or adopted[-1])
    Veil(ner=False).mask_file(
        write(records(1), tmp_path / f"in.{suffix}"), tmp_path / f"out.{suffix}", jobs=2
    )
    assert sum(adopted) >= (1 if suffix == "jsonl" else 10)


@pytest.mark.parametrize("policy", [{"columns": {"phone": "numbered"}}, {"columns": {"note": "drop"}}])
def test_jobs_change_nothing_under_a_policy(tmp_path, policy):
    assert_jobs_change_nothing(Veil(policy, ner=False), write(records(2), tmp_path / "in.csv"))


def test_keys_that_are_values_stay_apart_across_parts(tmp_path):
    rows = [json.dumps({"calls": {f"138{row:08}": 1}}) for row in range(2 * ROWS)]
    (source := tmp_path / "in.jsonl").write_text("\n".join(rows))
    assert_jobs_change_nothing(Veil(ner=False), source)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("suffix", "row", "bad"), [("csv", "1,2\n", "1,2,3\n"), ("jsonl", '{"a":1}\n', '{"a"}\n')]
)
def test_an_error_in_a_late_part_names_its_line(tmp_path, suffix, row, bad, jobs):
    (source := tmp_path / f"in.{suffix}").write_text(row * 6000 + bad + row * 3000)
    with pytest.raises(InputError, match="line 6001"):
        Veil(ner=False).mask_file(source, tmp_path / f"out.{suffix}", jobs=jobs)
    assert list(tmp_path.iterdir()) == [source]
