import io
import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from veilkit import PolicyError, Veil
from veilkit.masking import parts

ROWS = 60
# `c1` and `data.c2` are known only by most of their values, so their last cells alone would be let through.
TABLE = pd.DataFrame(
    {
        "c1": [f"u{row}@qq.com" if row < 50 else f"none, said caller {row}" for row in range(ROWS)],
        "mobile": [None if row == 7 else 13800130000 + row for row in range(ROWS)],
        "姓名": ["张三", "李四", "欧阳岚"] * 20,
        "note": [f"欧阳岚 asked for 1390013{row % 9:04}" for row in range(ROWS)],
        "data": [
            json.dumps({"c2": f"v{row}@qq.com" if row < 50 else f"not given on form {row}"})
            for row in range(ROWS)
        ],
        "late": [f"w{row}@qq.com" if row > 40 else None for row in range(ROWS)],
        "amount": [row / 4 for row in range(ROWS)],
    }
)
CSV = TABLE.astype({"mobile": "Int64"}).to_csv(index=False)


def slices(table, size):
    return [table[start : start + size] for start in range(0, len(table), size)]


def test_separate_calls_would_differ(rules_only):
    whole, last = rules_only.mask(TABLE), rules_only.mask(TABLE[50:])
    assert "caller 55" in last.to_csv() and "form 55" in last.to_csv()
    assert "caller 55" not in whole.to_csv() and "form 55" not in whole.to_csv()


@settings(max_examples=8)
@given(st.integers(1, ROWS))
def test_chunks_from_pandas_equal_one_call(rules_only, size):
    whole = rules_only.mask(pd.read_csv(io.StringIO(CSV)))
    chunks = list(rules_only.mask_chunks(pd.read_csv(io.StringIO(CSV), chunksize=size)))
    assert len(chunks[0]) == size
    pd.testing.assert_frame_equal(pd.concat(chunks), whole, check_dtype=False)


def test_chunks_of_other_kinds(rules_only):
    arrow, records = pa.table(TABLE), pa.table(TABLE).to_pylist()
    assert pa.Table.from_batches(rules_only.mask_chunks(arrow.to_reader(7))) == rules_only.mask(arrow)
    chunks = rules_only.mask_chunks(slices(records, 7))
    assert [record for chunk in chunks for record in chunk] == rules_only.mask(records)


def test_chunks_are_read_only_a_window_ahead(rules_only, monkeypatch):
    monkeypatch.setattr(parts, "SURVEY_ROWS", 20)
    source = iter(slices(TABLE, 10))
    masked = rules_only.mask_chunks(source)
    first = next(masked)
    assert source.__length_hint__() == 4
    pd.testing.assert_frame_equal(pd.concat([first, *masked]), rules_only.mask(TABLE))


def test_numbers_run_on_through_chunks_and_are_refused_for_separate_parts():
    veil = Veil({"maskers": {"PHONE": "numbered"}}, ner=False)
    notes = TABLE[["note"]]
    assert pd.concat(veil.mask_chunks(slices(notes, 4))).equals(veil.mask(notes))
    assert_frame_equal(veil.mask(pl.LazyFrame(notes)).collect(), veil.mask(pl.DataFrame(notes)))
    with pytest.raises(PolicyError, match="numbered"):
        veil.for_table(notes)


def test_a_mistyped_column_is_refused_before_anything_comes_out():
    veil = Veil({"columns": {"mobil": "drop"}}, ner=False)
    for start in (lambda: next(veil.mask_chunks([TABLE])), lambda: veil.for_table(TABLE)):
        with pytest.raises(PolicyError, match="did you mean `mobile`"):
            start()


@pytest.mark.parametrize("chunks", [TABLE, ["13800138000"], [{"a": 1}], [1]])
def test_what_is_not_chunks_is_refused(rules_only, chunks):
    with pytest.raises(TypeError, match="a part of a table"):
        list(rules_only.mask_chunks(chunks))


@pytest.mark.parametrize(
    "pool",
    [lambda: ThreadPoolExecutor(4), lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))],
)
def test_threads_and_processes_equal_one_call(pool):
    veil = Veil()
    with pool() as workers:
        masked = list(workers.map(veil.for_table(TABLE).mask, slices(TABLE, 10)))
    pd.testing.assert_frame_equal(pd.concat(masked), veil.mask(TABLE))


def test_a_column_that_was_empty_in_the_sample_is_still_masked(rules_only):
    assert "w55@qq.com" not in rules_only.for_table(TABLE[:10]).mask(TABLE[50:]).to_csv()


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_a_lazy_frame_equals_an_eager_one(engine):
    veil = Veil({"columns": {"amount": "drop"}}, ner=False)
    frame = pl.DataFrame(TABLE).with_columns(pl.col("姓名").cast(pl.Categorical), pl.struct("c1").alias("in"))
    lazy, eager = veil.mask(pl.concat([part.lazy() for part in slices(frame, 10)])), veil.mask(frame)
    assert_frame_equal(lazy.collect(engine=engine), eager)
    assert_frame_equal(lazy.select("note").tail(3).collect(engine=engine), eager.select("note").tail(3))
    assert lazy.filter(pl.col("c1") == "u1@qq.com").collect(engine=engine).is_empty()


def test_a_lazy_frame_is_read_when_it_is_collected(rules_only, tmp_path):
    path = tmp_path / "in.csv"
    path.write_text(CSV, "utf-8")
    lazy = rules_only.mask(pl.scan_csv(path))
    path.write_text(CSV + CSV.partition("\n")[2], "utf-8")
    lazy.sink_parquet(tmp_path / "out.parquet")
    assert_frame_equal(pl.read_parquet(tmp_path / "out.parquet"), rules_only.mask(pl.read_csv(path)))
