import copy
import io
from collections import OrderedDict, namedtuple
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError, Veil
from veilkit.formats.memory import arrow
from veilkit.formats.memory import pandas as pandas_format
from veilkit.formats.tabular.text_dtype import STR

KEY = bytes(range(7, 250, 7))
VEIL = Veil(key=KEY, ner=False)
PHONE, OTHER = "13800138000", "13900139000"
FAKE, OTHER_FAKE = VEIL.mask({"phone": [PHONE, OTHER]})["phone"]


def test_containers_keep_their_types_and_the_input_is_untouched():
    Row = namedtuple("Row", "phone size")

    @dataclass(frozen=True)
    class Card:
        phone: int

    data = [OrderedDict(phone={PHONE}), (Row(PHONE, 1.5),), Card(int(PHONE)), {"ok": True, 7: None}]
    before = copy.deepcopy(data)
    masked = VEIL.mask(data)
    assert masked == [OrderedDict(phone={FAKE}), (Row(FAKE, 1.5),), Card(int(FAKE)), {"ok": True, 7: None}]
    assert [type(each) for each in masked] == [type(each) for each in before]
    assert data == before
    assert FAKE != PHONE


def test_dates_and_numbers_keep_their_types():
    masked = VEIL.mask({"dob": datetime(1990, 5, 6, 7, 8), "phone": float(PHONE), "total": Decimal("12.50")})
    assert masked["dob"].date() != date(1990, 5, 6)
    assert masked["dob"].hour == 7
    assert (masked["phone"], str(masked["total"])) == (float(FAKE), "12.50")


def test_what_cannot_be_inspected_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(InputError, match="contains itself"):
        VEIL.mask(loop)
    with pytest.raises(InputError, match="object cannot be inspected"):
        VEIL.mask({"a": object()})
    with pytest.raises(TypeError, match="decode"):
        VEIL.mask(PHONE.encode())


@pytest.mark.parametrize(
    "dtype", [STR, "string", "string[python]", "object", "category", pd.ArrowDtype(pa.string())]
)
def test_pandas_text_keeps_its_dtype_nulls_and_index(dtype):
    frame = pd.DataFrame({"phone": [PHONE, None, OTHER], "n": [1, 2, 3]}, index=[9, 9, 4]).astype(
        {"phone": dtype}
    )
    before = frame.copy(deep=True)
    masked = VEIL.mask(frame)
    assert masked["phone"].dropna().tolist() == [FAKE, OTHER_FAKE]
    assert masked["phone"].isna().tolist() == [False, True, False]
    assert list(map(str, masked.dtypes)) == list(map(str, frame.dtypes))
    assert masked.index.tolist() == [9, 9, 4]
    assert PHONE not in repr(masked["phone"].dtype)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("dtype", ["float64", "Int64", "Float64", "int64[pyarrow]"])
def test_pandas_numbers_as_phones(dtype):
    masked = VEIL.mask(pd.Series([int(PHONE), None], name="手机", dtype=dtype))
    pd.testing.assert_series_equal(masked, pd.Series([int(FAKE), None], name="手机", dtype=dtype))


@pytest.mark.parametrize("zone", [None, "Asia/Shanghai"])
def test_pandas_birth_dates(zone):
    born = pd.Series(pd.to_datetime(["1962-02-18", None]), name="birth_date").dt.tz_localize(zone)
    masked = VEIL.mask(born)
    assert masked.dtype == born.dtype
    assert masked[0].date() == VEIL.mask({"dob": date(1962, 2, 18)})["dob"]
    assert masked.isna().tolist() == [False, True]


def test_a_harmless_frame_comes_back_equal():
    frame = pd.DataFrame(
        {
            "size": pd.Categorical(["s", "l"], ["s", "m", "l"], ordered=True),
            "at": pd.period_range("2024-01", periods=2, freq="M"),
            "band": pd.cut([1, 5], 2),
            "wait": pd.to_timedelta([1, 2], "s"),
            "mixed": [1, [np.float32(2), pd.NA]],
            "sparse": pd.arrays.SparseArray([0, 1]),
            7: [np.inf, 0.1],
        },
        index=pd.date_range("2024-01-01", periods=2),
    )
    pd.testing.assert_frame_equal(VEIL.mask(frame), frame)
    pd.testing.assert_frame_equal(VEIL.mask(frame.iloc[:0]), frame.iloc[:0])


def test_a_personal_index_and_personal_labels_are_masked():
    index = pd.MultiIndex.from_tuples([(1, PHONE)], names=["id", "phone"])
    masked = VEIL.mask(pd.DataFrame([[1, 2, 3]], index, ["a", "a", OTHER]))
    assert (masked.index.tolist(), masked.index.names) == ([(1, FAKE)], ["id", "phone"])
    assert masked.columns.tolist() == ["a", "a", OTHER_FAKE]


def test_batches_and_chunks_agree_with_one_call(monkeypatch):
    frame = pd.DataFrame(
        {"name": [f"Ann Lee{'a' * n}" for n in range(9)], "email": [f"u{n}@qq.com" for n in range(9)]}
    )
    frame["extra"] = [{"phone": PHONE, "note": f"ask {name}"} for name in frame["name"]]
    whole = VEIL.mask(frame)
    assert whole["extra"][3] == {"phone": FAKE, "note": "ask <PERSON>"}
    pd.testing.assert_frame_equal(pd.concat([VEIL.mask(frame[at : at + 1]) for at in range(9)]), whole)
    monkeypatch.setattr(pandas_format, "BATCH_ROWS", 2)
    pd.testing.assert_frame_equal(VEIL.mask(frame), whole)


def nested(phone, other):
    return {
        "phones": pa.array([[phone, None], None, [other]], pa.large_list(pa.string())),
        "tel": pa.array([[phone], [other], None], pa.list_(pa.string(), 1)),
        "who": pa.array([{"mobile": int(phone), "age": 3}, None, {"mobile": None, "age": 4}]),
        "tags": pa.array(
            [[("phone", phone), ("x", "y")], None, [(other, "z")]], pa.map_(pa.string(), pa.string())
        ),
        "fax": pa.array([phone, None, phone]).dictionary_encode(),
        "cell_phone": pa.array([Decimal(phone), None, None], pa.decimal128(11, 0)),
        "at": pa.array([datetime(2024, 1, 2, tzinfo=UTC)] * 3),
    }


def test_nested_arrow_types(monkeypatch):
    monkeypatch.setattr(arrow, "BATCH_ROWS", 2)
    table, expected = pa.table(nested(PHONE, OTHER)), pa.table(nested(FAKE, OTHER_FAKE))
    masked = VEIL.mask(table)
    assert (masked.schema, masked.to_pylist()) == (table.schema, expected.to_pylist())
    assert VEIL.mask(table.to_batches()[0]).to_pylist() == expected.to_pylist()
    assert VEIL.mask(pa.array([PHONE])) == pa.array([FAKE])


def test_polars():
    def frame(phone):
        columns = {
            "phone": [phone, None],
            "fax": [phone, None],
            "tel": [int(phone), None],
            "size": ["s", "s"],
        }
        kinds = {"phone": pl.Categorical, "fax": pl.Enum([phone]), "size": pl.Enum(["s", "l"])}
        return pl.DataFrame({**columns, "who": [{"mobile": [phone]}, None]}, schema_overrides=kinds)

    masked = VEIL.mask(frame(PHONE))
    assert (masked.schema, masked.rows()) == (frame(FAKE).schema, frame(FAKE).rows())
    assert VEIL.mask(frame(PHONE)["tel"]).to_list() == [int(FAKE), None]
    assert VEIL.mask(frame(PHONE).lazy()).collect().rows() == masked.rows()


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table, dict])
def test_a_dropped_column_is_left_out(make):
    masked = Veil({"columns": {"b": "drop"}}, KEY, ner=False).mask(make({"a": [1], "b": [2]}))
    assert str(masked) == str(make({"a": [1]}))


def nests(leaves):
    def containers(inner):
        keys = st.sampled_from(["a", "b.c", "", "*", "键"])
        return (
            st.lists(inner, max_size=3) | st.tuples(inner, inner) | st.dictionaries(keys, inner, max_size=3)
        )

    return containers(st.recursive(leaves, containers, max_leaves=8))


@given(nests(st.sampled_from([f"call {PHONE} now", "fine", "", 7, 1.5, True, None, date(2024, 3, 1)])))
def test_in_any_nest_of_objects_only_the_personal_value_changes(data):
    before = repr(data)
    assert repr(VEIL.mask(data)) == before.replace(PHONE, "<PHONE>")
    assert repr(data) == before


def arrow_cells(depth):
    """A type, and a strategy for its cells."""
    leaf = st.just((pa.string(), st.sampled_from([f"call {PHONE} now", "fine", None])))
    if not depth:
        return leaf

    def around(inner):
        kind, cell = inner
        pairs = st.dictionaries(st.sampled_from(["x", "y"]), cell).map(lambda found: list(found.items()))
        choices = [
            (pa.list_(kind), st.lists(cell, max_size=2)),
            (pa.large_list(kind), st.lists(cell, max_size=2)),
            (pa.list_(kind, 2), st.lists(cell, min_size=2, max_size=2)),
            (pa.struct({"x": kind}), st.fixed_dictionaries({"x": cell})),
            (pa.map_(pa.string(), kind), pairs),
        ]
        return st.sampled_from([(outer, st.none() | cells) for outer, cells in choices])

    return leaf | arrow_cells(depth - 1).flatmap(around)


@settings(max_examples=150)
@given(arrow_cells(3), st.data())
def test_in_any_slice_of_a_nested_arrow_column_only_the_personal_value_changes(typed, data):
    kind, cell = typed
    column = pa.array(data.draw(st.lists(cell, min_size=1, max_size=4)), kind)[data.draw(st.integers(0, 1)) :]
    masked = VEIL.mask(pa.table({"note": column}))["note"]
    assert masked.type == kind
    assert repr(masked.to_pylist()) == repr(column.to_pylist()).replace(PHONE, "<PHONE>")


@pytest.mark.parametrize("header", [0, None])
def test_a_header_that_pandas_read_as_a_row_still_names_the_columns(header, rules_only):
    table = "工号,银行卡号,出生年月,部门\nHZ00100,6214799499167279,1976年1月,研发部\n"
    table += "HZ00101,6214294359484058,1986年6月,财务部\n"
    titled = pd.read_csv(io.StringIO(f"花名册,,,\n电话13800138000,,,\n{table}"), header=header)
    masked = rules_only.mask(titled).to_csv(index=False, header=False)
    assert masked.endswith(rules_only.mask(pd.read_csv(io.StringIO(table), dtype=str)).to_csv(index=False))
    assert "电话<PHONE>" in masked
    assert "6214799499167279" not in masked


def test_the_values_of_a_pandas_column(rules_only):
    masked = rules_only.mask(pd.array(["call 13800138000 now"], STR))
    assert masked.equals(pd.array(["call <PHONE> now"], STR))


def test_a_path_is_pointed_to_mask_file(rules_only, tmp_path):
    with pytest.raises(InputError, match="mask_file"):
        rules_only.mask(tmp_path / "in.csv")


def test_scanning_a_table_names_its_columns(rules_only):
    frame = pd.DataFrame({"mobile": [13800138000, 13900139000], "note": ["fine", "write to ann@qq.com"]})
    hits = {(hit.field, hit.type, hit.line, hit.values) for hit in rules_only.scan_table(frame)}
    assert hits == {("mobile", "PHONE", 1, 2), ("note", "EMAIL", 2, 1)}


def test_the_lower_row_of_a_header_names_its_columns(rules_only):
    text = "电话,基本信息,,血压,\n,性别,出生日期,高,低\n13800138000,男,1950-03-04,120,80\n"
    text += "13900139000,女,1961-05-06,130,85\n"
    masked = rules_only.mask(pd.read_csv(io.StringIO(text), dtype=str)).to_csv()
    assert ",性别,出生日期,高,低" in masked
    assert "1950-03-04" not in masked
    assert "13800138000" not in masked
