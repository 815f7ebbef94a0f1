import gzip
import json
from datetime import datetime

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from veilkit import InputError, Veil

VEIL = Veil(key=bytes(range(7, 250, 7)), ner=False)
FRAME = pd.DataFrame(
    {"email": ["ann@qq.com", None], "amount": [12.5, None], "photo": [b"\xff\xd8", None]}, [5, 3]
)


def test_schema_codec_and_index_are_kept_and_no_value_is(tmp_path):
    FRAME.to_parquet(tmp_path / "a.parquet", compression="none")
    counts = VEIL.mask_file(tmp_path / "a.parquet", tmp_path / "b.parquet")
    assert counts == {"EMAIL": 1, "BINARY": 1}
    assert b"ann@qq.com" not in (tmp_path / "b.parquet").read_bytes()
    assert pq.read_schema(tmp_path / "b.parquet").equals(
        pq.read_schema(tmp_path / "a.parquet"), check_metadata=True
    )
    assert pq.read_metadata(tmp_path / "b.parquet").row_group(0).column(0).compression == "UNCOMPRESSED"
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "b.parquet"), VEIL.mask(FRAME))


def test_a_compressed_file_is_scanned(tmp_path):
    (tmp_path / "a.parquet.gz").write_bytes(gzip.compress(FRAME.to_parquet()))
    assert ("a.email", "EMAIL", 1) in [
        (h.field, h.type, h.line) for h in VEIL.scan_file(tmp_path / "a.parquet.gz")
    ]


def test_an_empty_table_keeps_its_columns(tmp_path):
    pq.write_table(pa.schema([("email", pa.string())]).empty_table(), tmp_path / "a.parquet")
    VEIL.mask_file(tmp_path / "a.parquet", tmp_path / "b.parquet")
    assert pq.read_table(tmp_path / "b.parquet").column_names == ["email"]


def test_a_file_cut_short_leaves_no_output(tmp_path):
    (tmp_path / "a.parquet").write_bytes(FRAME.to_parquet()[:-20])
    with pytest.raises(InputError, match="cut short"):
        VEIL.mask_file(tmp_path / "a.parquet", tmp_path / "b.parquet")
    assert [path.name for path in tmp_path.iterdir()] == ["a.parquet"]


def masked(folder, table, **options):
    pq.write_table(table, folder / "a.parquet", compression="none", **options)
    VEIL.mask_file(folder / "a.parquet", folder / "b.parquet")
    schema = pq.read_schema(folder / "b.parquet")
    everything = (folder / "b.parquet").read_bytes() + schema.serialize().to_pybytes()
    assert not [value for value in (b"quyll", b"13907310042", b"tulip9") if value in everything]
    return folder / "b.parquet"


def test_names_and_metadata_are_masked_at_every_depth(tmp_path):
    comment = {"comment": "ask quyll@fernway.org", "PARQUET:field_id": "7"}
    inner = pa.struct([pa.field("size", pa.int64(), metadata=comment), ("quyll@fernway.org", pa.int64())])
    spark = {"type": "struct", "fields": [{"name": "boxes", "type": "long", "metadata": comment}]}
    metadata = {"spark": json.dumps(spark), "call 13907310042": "x", "password": "tulip9garden"}
    schema = pa.schema([pa.field("boxes", pa.list_(inner), metadata=comment)], metadata)
    table = pq.read_table(masked(tmp_path, pa.table([[[{"size": 3}], None]], schema=schema)))
    assert [list(box.values()) for box in table["boxes"][0].as_py()] == [[3, None]]
    assert json.loads(table.schema.metadata[b"spark"])["fields"][0]["metadata"]["comment"] == "ask <EMAIL>"


@pytest.mark.parametrize("label", ["quyll@fernway.org", 13907310042])
@pytest.mark.filterwarnings("ignore")
def test_pandas_reads_a_frame_whose_labels_index_and_attrs_were_personal(tmp_path, label):
    frame = pd.DataFrame({label: [38, 40]}, pd.RangeIndex(13907310042, 13907310044, name="phone"))
    frame.attrs = {"contact": {"tel": 13907310042}, "unit": "hours"}
    read = pd.read_parquet(masked(tmp_path, pa.Table.from_pandas(frame)))
    assert read.to_numpy().tolist() == [[38], [40]]
    assert read.attrs["unit"] == "hours"


def test_categories_that_no_row_uses_go_if_they_are_personal(tmp_path):
    frame = pd.DataFrame({"owner": pd.Categorical(["shared"], ["quyll@fernway.org", "shared"])})
    frame["size"] = pd.Categorical(["M"], ["S", "M", "L"], ordered=True)
    assert list(pd.read_parquet(masked(tmp_path, pa.Table.from_pandas(frame)))["size"].cat.categories) == [
        *"SML"
    ]


@pytest.mark.parametrize(
    "moments",
    [pa.array([datetime(9999, 12, 31), datetime(1, 1, 1), None]), pa.array([1, None, 3], pa.timestamp("ns"))],
)
def test_int96_timestamps_keep_their_type_and_value(tmp_path, moments):
    table = pa.table({"phone": ["13907310042"] * 3, "valid_to": moments})
    target = masked(tmp_path, table, use_deprecated_int96_timestamps=True, store_schema=False)
    assert pq.ParquetFile(target).schema.column(1).physical_type == "INT96"
    assert (
        pq.read_table(target, coerce_int96_timestamp_unit=moments.type.unit)["valid_to"].chunk(0) == moments
    )


@pytest.mark.parametrize("where", [("-o", "out"), ("--in-place",)])
def test_no_checksum_file_of_spark_goes_stale(command, tmp_path, where):
    (tmp_path / "in").mkdir()
    pq.write_table(pa.table({"phone": ["13907310042"]}), tmp_path / "in/part-0.parquet")
    (tmp_path / "in/.part-0.parquet.crc").write_bytes(b"crc\0\0\0\2\0abcd")
    assert command("mask", "in", "--no-ner", *where).returncode == 0
    assert [path.name for path in (tmp_path / ("out" if "-o" in where else "in")).iterdir()] == [
        "part-0.parquet"
    ]
