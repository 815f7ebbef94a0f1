import json
import random
import re
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pytest

import veilkit
from veilkit import InputError, PolicyError, Veil
from veilkit.maskers.keys import generate_key

KEY = generate_key()
START = datetime(2024, 3, 1, tzinfo=UTC)


def customer(row):
    # `c1` is known only by most of its values, so a partition of the last rows alone would be let through.
    return {
        "id": row,
        "c1": f"u{row}@qq.com" if row < 50 else f"okoye{row}",
        "mobile": None if row == 7 else 13800130000 + row,
        "姓名": ("张三", "李四", "欧阳岚")[row % 3],
        "note.text": f"欧阳岚 asked for 1390013{row % 9:04}",
        "data": json.dumps({"c2": f"v{row}@qq.com" if row < 50 else f"ruiz{row}"}),
        "contact": {"emails": [f"w{row}@qq.com"] * (row % 3), "born": date(1980, 1, 1) + timedelta(row)},
        "seen": START + timedelta(hours=row),
        "amount": Decimal(row) / 4,
        "ann@qq.com": row % 2 == 0,
    }


CUSTOMERS = pa.Table.from_pylist(list(map(customer, range(60)))).append_column(
    "extra", pa.array([[("email", f"x{row}@qq.com")] for row in range(60)], pa.map_(pa.string(), pa.string()))
)


@pytest.fixture(scope="module")
def veil():
    return Veil(key=KEY, ner=False)


def rows(frame):
    return frame.toArrow().to_pylist()


@pytest.mark.parametrize("partitions", [1, 4])
def test_masks_equal_those_of_one_machine(spark, veil, partitions):
    frame = spark.createDataFrame(CUSTOMERS)
    masked = veil.mask(frame.repartitionByRange(partitions, "id"))
    assert [field.dataType for field in masked.schema] == [field.dataType for field in frame.schema]
    assert rows(masked.orderBy("id")) == veil.mask(CUSTOMERS).to_pylist()
    assert "okoye55" not in str(veil.mask(CUSTOMERS).to_pylist())


def test_the_default_key_and_the_name_model_reach_the_executors(spark):
    table = pa.table({"phone": ["13800138000"], "note": ["昨天刘晓燕把合同交给了陈志强"]})
    assert rows(veilkit.mask(spark.createDataFrame(table))) == veilkit.mask(table).to_pylist()


def test_a_column_with_few_values_is_in_the_sample():
    from veilkit.integrations.spark.sampling import _sample

    def sample(order, size):
        table = pa.table({"a": [{"b": "x" * (row > 4990)} for row in order], "hash": order})
        return _sample(table.to_batches(size))[0]["hash"].to_pylist()

    wanted = [*range(1000), *range(4991, 5000)]
    assert sample(range(5000), 700) == sample(range(4999, -1, -1), 1900) == wanted


def test_repeated_names_dropped_columns_and_no_rows(spark):
    frame = spark.sql("select 'ann@qq.com' a, 'bo@qq.com' a, 'x' secret")
    veil = Veil({"columns": {"secret": "drop"}, "maskers": {"default": "tag"}}, KEY, ner=False)
    assert list(map(tuple, veil.mask(frame).collect())) == [("<EMAIL>", "<EMAIL>")]
    empty = veil.mask(frame.limit(0))
    assert (empty.columns, empty.collect()) == (["a", "a"], [])


@pytest.mark.parametrize(
    ("policy", "cell", "error", "cause"),
    [
        ({"columns": {"mobil": "drop"}}, "1", PolicyError, "did you mean `mobile`"),
        ({"maskers": {"default": "numbered"}}, "1", PolicyError, "numbered"),
        (None, "array(parse_json('1'))", InputError, "variants"),
    ],
)
def test_what_cannot_be_done_is_refused_at_the_call(spark, policy, cell, error, cause):
    with pytest.raises(error, match=cause):
        Veil(policy, KEY, ner=False).mask(spark.sql(f"select {cell} mobile"))


def test_tokens_equal_those_of_one_machine(spark, veil, tmp_path):
    (tmp_path / "stop.txt").write_text("call\n")
    texts = ["<p>訂單沒有發貨，I'm calling 13800138000</p>", None, "The mice weren't running"]
    frame = spark.createDataFrame(pa.table({"id": [1, 2, 3], "text": texts}))
    steps = {"mask": veil, "extra_stop_words": tmp_path / "stop.txt"}
    tokens = veilkit.normalize(frame, column="text", **steps).toArrow()
    assert tokens.to_pydict() == {"id": [1, 2, 3], "text": veilkit.normalize(texts, **steps)}
    with pytest.raises(InputError, match="name one of the 2 columns"):
        veilkit.normalize(frame)


@pytest.mark.parametrize(
    ("rule", "as_time", "masks"), [("wlp", lambda time: time, True), ("gap", str, False)]
)
def test_sessions_equal_those_of_one_machine(spark, veil, rule, as_time, masks):
    rng = random.Random(1)
    events = pa.Table.from_pylist(
        [
            {
                "bytes": row,
                "login": rng.choice(["aruiz", " aruiz", "okoye", "张三", "li", None]),
                "URL": rng.choice(["/~aruiz/", "/a?tel=13800138000", None]),
                "at": None if row % 17 == 0 else as_time(START + timedelta(minutes=rng.randrange(900))),
                "session": "old",
                "email": f"u{row % 7}@qq.com",
            }
            for row in range(150)
        ]
    )
    options = {"user": "login", "time": "at", "rule": rule, "mask": masks and veil}
    expected = veilkit.sessions(events, **options)
    found = veilkit.sessions(spark.createDataFrame(events), **options)
    assert found.columns == expected.column_names
    assert rows(found) == expected.to_pylist()
    assert 20 < max(expected["session"].to_pylist()) < len(expected)


def log_lines():
    rng = random.Random(3)
    for row in range(120):
        time = START + timedelta(minutes=7 * row)
        target = rng.choice(["/", "/a?tel=13800138000", "/logo.png"])
        agent = rng.choice(["Firefox", "Safari", "Googlebot"])
        request = f'"GET {target} HTTP/1.1" 200 5 "-" "{agent}"'
        line = f"203.0.113.{row % 3} - - [{time:%d/%b/%Y:%H:%M:%S %z}] {request}"
        yield line if row < 100 else "a partition of nothing but noise"


@pytest.mark.parametrize("options", [{}, {"agents": True, "rule": "gap"}])
def test_a_logs_lines_give_the_sessions_of_one_machine(spark, veil, tmp_path, options):
    (log := tmp_path / "access.log").write_text("\n".join(log_lines()))
    lines = spark.createDataFrame(spark.sparkContext.parallelize(list(zip(log_lines())), 6), ["value"])
    expected = pa.table(veilkit.sessions(log, mask=veil, **options))
    found = veilkit.sessions(lines, mask=veil, **options)
    assert found.columns == expected.column_names
    assert rows(found) == expected.to_pylist()
    assert 5 < max(expected["session"].to_pylist()) < len(expected)


@pytest.mark.parametrize(
    ("more", "options", "cause"),
    [
        (["noise"] * 200, {}, "220 of 320 lines are in no known form"),
        ([], {"user": "cookie:sid"}, "no request has a value for cookie:sid"),
        (["#Fields: date time c-ip"], {}, "W3C"),
    ],
)
def test_a_logs_lines_are_checked_as_a_whole(spark, veil, more, options, cause):
    with pytest.raises(InputError, match=cause):
        veilkit.sessions(spark.createDataFrame(zip([*log_lines(), *more]), ["value"]), mask=veil, **options)


def patients():
    rng = random.Random(2)
    return pa.Table.from_pylist(
        [
            {
                "n": row,
                "email": f"u{row}@qq.com",
                "age": rng.randrange(18, 90),
                "job": rng.choice(["nurse", "cook", "pilot", None]),
                "illness": rng.choice(["flu", "gout", "cold"]),
                "remark": rng.choice(["fine", "call back on 13800138000"]),
            }
            for row in range(200)
        ]
    )


def test_the_guarantee_holds_for_a_table_that_is_released_in_parts(spark, monkeypatch):
    monkeypatch.setattr("veilkit.integrations.spark.release.PART_ROWS", 60)
    frame = spark.createDataFrame(patients())
    options = {"qi": ["age", "job"], "k": 5, "sensitive": "illness", "l": 2, "ner": False, "seed": 1}
    release = veilkit.anonymize(frame.repartition(5), **options)
    table = rows(release.table)
    classes = defaultdict(list)
    for row in table:
        classes[row["age"], row["job"]].append(row["illness"])
    assert min(map(len, classes.values())) >= release.risk.k >= 5
    assert min(len(set(illnesses)) for illnesses in classes.values()) >= release.risk.l >= 2
    assert Counter(row["illness"] for row in table) == Counter(patients()["illness"].to_pylist())
    assert release.table.columns == ["age", "job", "illness", "remark"]
    assert release.dropped == {"n": "KEY", "email": "EMAIL"}
    assert {row["remark"] for row in table} == {"fine", "call back on <PHONE>"}
    assert release.risk.rows == 200 and 0 < release.loss < 0.4
    assert sorted(map(str, rows(veilkit.anonymize(frame.coalesce(1), **options).table))) == sorted(
        map(str, table)
    )
    close = veilkit.anonymize(frame, **options, t=0.1).table.toArrow()
    assert veilkit.risk(close, ["age", "job"], sensitive="illness", ner=False).t <= 0.1


def test_parts_of_a_release_share_one_classification(spark, monkeypatch):
    monkeypatch.setattr("veilkit.integrations.spark.release.PART_ROWS", 60)
    # Within each part the stage is constant, so only the whole table shows that it restates the age.
    people = [(age, ["early", "middle", "late"][age // 60]) for age in range(180)]
    release = veilkit.anonymize(spark.createDataFrame(people, ["age", "stage"]), qi="age", ner=False)
    assert release.restated == {"stage": ["age"]}
    assert Counter(row["stage"] for row in rows(release.table)) == {"early": 60, "middle": 60, "late": 60}


def test_a_table_of_one_part_has_every_model_and_its_errors(spark):
    frame = spark.createDataFrame(patients()).select("age", "illness")
    options = {"qi": "age", "sensitive": "illness", "ner": False, "method": "microaggregation"}
    release = veilkit.anonymize(frame, t=0.2, **options)
    assert veilkit.risk(release.table.toArrow(), "age", sensitive="illness", ner=False).t <= 0.2
    assert release.table.dtypes == [("age", "double"), ("illness", "string")]
    people = frame.withColumn("patient_id", frame["age"] * 7)
    linked = veilkit.anonymize(people, "age", linked=True, cells="numbers", ner=False)
    assert linked.table.dtypes == [("age", "double"), ("illness", "string"), ("patient_id", "bigint")]
    assert linked.table.toPandas().groupby("age")["patient_id"].nunique().min() >= 5
    with pytest.raises(InputError, match="500"):
        veilkit.anonymize(frame, k=500, **options)


def test_the_key_is_in_no_plan_and_no_log(spark, spark_folder, veil, capfd):
    spark.sparkContext.setLogLevel("DEBUG")
    try:
        masked = veil.mask(spark.createDataFrame(CUSTOMERS.select(["mobile"])))
        masked.collect()
        masked.explain(extended=True)
    finally:
        spark.sparkContext.setLogLevel("WARN")
    logs = [path.read_text(errors="replace") for path in spark_folder.rglob("events*") if path.is_file()]
    printed = "".join(capfd.readouterr())
    assert "MapInArrow" in printed and "MapInArrow" in "".join(logs)
    spellings = (KEY[4:24], KEY[4:24].encode().hex(), str(list(KEY[4:12].encode()))[1:-1])
    assert not any(spelling in text for spelling in spellings for text in (printed, *logs))


def test_the_example_in_the_manual(spark, tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "spark.md").read_text("utf-8")
    # Java does not follow a change of the current folder.
    example = re.sub(r'"(\w+/)"', rf'"{tmp_path}/\1"', re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    people = [(f"1380013{row:04}", 20 + row, f"0{2130 + row % 3}") for row in range(30)]
    spark.createDataFrame(people, ["phone", "age", "postcode"]).write.parquet(f"{tmp_path}/customers")
    spark.createDataFrame([("refunds to 13800138000",)], ["text"]).write.json(f"{tmp_path}/tickets")
    events = [("ann", START), ("ann", START + timedelta(hours=2))]
    spark.createDataFrame(events, ["login", "at"]).write.parquet(f"{tmp_path}/events")
    names = {"spark": spark}
    exec(example, names)

    safe = {row.phone for row in spark.read.parquet(f"{tmp_path}/safe").collect()}
    assert len(safe - {phone for phone, _, _ in people}) == 30
    assert names["tokens"].first().text == ["refund", "<PHONE>"]
    assert sorted(row.session for row in names["visits"].collect()) == [1, 2]
    classes = Counter(map(tuple, spark.read.parquet(f"{tmp_path}/release").collect()))
    assert (classes.total(), min(classes.values()) >= 10) == (30, True)
