import io
import json
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from veilkit.cli.main import main

SURVEY = """\
id,name,phone,age,price,city,joined
000123,Ann Lee,13800138000,30,12.50,Leeds,01/02/2024
000124,Bo Chen,,NA,10.00,Leeds,02/03/2024
000125,"Cy, Jr",13900139000,50,,York,
000123,Ann Lee,13800138000,30,12.50,Leeds,01/02/2024
000126,,13700137000,200,7.10,,03/04/2024
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(text, arguments, name="in.csv", code=0):
        if text is not None:
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        assert main(["clean", name, *arguments.split()]) == code
        return capsys.readouterr()

    return run


def column(out, at):
    return [line.split(",")[at] for line in out.splitlines()[1:]]


def test_without_a_step_it_only_profiles(run, tmp_path):
    out, err = run(SURVEY, "-o out.csv")
    assert "5 rows, 7 columns, 1 duplicate row" in out
    assert "--drop-duplicates" in out and "--impute median" in out and "--date-order" in out
    assert "1380" not in out and "Ann" not in out and "e+" not in out
    assert "not written" in err and not (tmp_path / "out.csv").exists()


def test_only_the_reported_cells_change(run, tmp_path):
    out, err = run(SURVEY, "--drop-duplicates --outliers age=0..120 --impute median --changes changes.csv")
    assert out.splitlines()[1:] == [
        "000123,Ann Lee,13800138000,30,12.50,Leeds,01/02/2024",
        "000124,Bo Chen,,40,10.00,Leeds,02/03/2024",
        '000125,"Cy, Jr",13900139000,50,10.00,York,',
        "000126,,13700137000,40,7.10,,03/04/2024",
    ]
    changes = pd.read_csv(tmp_path / "changes.csv").fillna("")
    assert changes[["line", "column"]].values.tolist() == [
        [3, "age"],
        [4, "price"],
        [5, ""],
        [6, "age"],
        [6, "age"],
    ]
    assert "phone: 1 cell still missing" in err and "--impute city=mode" in err


@pytest.mark.parametrize("method", ["mode", "random", "hot-deck", "model"])
def test_no_name_or_number_is_invented_for_a_person(run, tmp_path, method):
    run(SURVEY, f"--impute {method} -o out.csv")
    gaps = pd.read_csv(tmp_path / "out.csv").isna().sum()
    assert gaps[gaps > 0].to_dict() == {"name": 1, "phone": 1, "joined": 1}


def test_a_mean_among_sums_of_money_is_written_as_one(run, tmp_path):
    run('a,pay\nx,"22,000.00"\ny,\nz,"14,000.10"\nw,"19,000.00"\n', "--impute mean -o out.csv")
    assert 'y,"18,333.37"' in (tmp_path / "out.csv").read_text()


def test_the_file_keeps_its_separator_encoding_and_notation(run, tmp_path):
    text = "城市;金额;比例\r\n北京;1.000,50;10%\r\n上海;;\r\n北京;2,00;15%\r\n"
    run(text.encode("gbk"), "--impute mean -o out.csv")
    assert (tmp_path / "out.csv").read_bytes() == text.replace(";;", ";501,25;12,5%").encode("gbk")


@pytest.mark.parametrize(
    ("action", "last"),
    [("missing", "b,"), ("clip", "b,5"), ("mean", "b,1.5"), ("flag", "b,9,true"), ("drop", "a,2")],
)
def test_outlier_actions(run, action, last):
    out, _ = run("kind,x\na,1\na,2\nb,9\n", f"--outliers x=..5 --outlier-action {action}")
    assert out.splitlines()[-1] == last


@pytest.mark.parametrize("rule", ["3sigma", "iqr", "cluster", "y=regression"])
def test_each_rule_finds_a_wild_value_and_spares_identifiers_and_flags(run, rule):
    rows = [
        f"{9999 if n == 7 else n},{int(n == 3)},{n % 10},{900 if n == 5 else n % 10 * 2}" for n in range(60)
    ]
    out, _ = run("\n".join(["user_id,vip,x,y", *rows]), f"--outliers {rule} --outlier-action drop")
    assert out.splitlines()[1:] == rows[:5] + rows[6:]


def test_classes_constants_and_dropping(run):
    text = "team,pay,note\na,1,x\na,3,x\nb,10,\na,,x\nb,,y\n"
    assert column(run(text, "--impute mean --by Team").out, 1) == ["1", "3", "10", "2", "10"]
    assert column(run(text, "--impute constant:0 --impute note=constant:a=b").out, 2)[2] == "a=b"
    assert column(run(text, "--impute drop --impute pay=constant:0").out, 1) == ["1", "3", "0", "0"]


def test_a_word_among_numbers_is_reported_and_kept(run):
    out, err = run("kind,x\na,1\na,2\na,3\na,4\na,ten\na,\n", "--impute mean")
    assert column(out, 1) == ["1", "2", "3", "4", "ten", "2.5"]
    assert "x: 1 cell not a number, left as typed (see --missing): line 6" in err


def test_near_duplicates_need_equal_identifiers(run):
    text = "name,email\nJohn Smith,jsmith@example.com\n"
    text += "jon  smith,JSmith@example.com\nJohn Smith,ksmith@example.com\n"
    assert column(run(text, "--drop-near-duplicates").out, 1) == ["jsmith@example.com", "ksmith@example.com"]


def test_json_and_parquet_keep_their_types(run, tmp_path):
    out, _ = run(
        '{"x": 1.50, "s": "7", "t": [1]}\n{"x": null, "s": "7", "t": []}\n', "--impute x=mean", "in.jsonl"
    )
    assert out.splitlines()[1] == '{"x": 1.50, "s": "7", "t": []}' and json.loads(out.splitlines()[0])[
        "t"
    ] == [1]
    columns = {"n": [1, None, 3], "ok": [True, None, True], "cost": [Decimal("1.50"), None, Decimal("2.01")]}
    table = pa.table(columns | {"id": [2**60 + 1, None, 5], "tags": [["a"], None, []]})
    pq.write_table(table, tmp_path / "in.parquet")
    run(None, "--impute mean --impute ok=mode --drop-duplicates -o out.parquet", "in.parquet")
    result = pq.read_table(tmp_path / "out.parquet")
    assert result.schema.types == table.schema.types and result["id"] == table["id"]
    assert result.slice(1, 1).select(["n", "ok"]).to_pylist() == [{"n": 2, "ok": True}]


@pytest.mark.parametrize(
    "text", ["kind,x\n", "kind,x\na,1\n", "kind,x\na,\nb,\n", "kind,x\na,inf\na,\n", "kind,x\na,2\na,\na,2\n"]
)
@pytest.mark.parametrize(
    "steps", ["", "--drop-near-duplicates --outliers iqr --impute hot-deck", "--impute mean"]
)
def test_tiny_and_empty_tables(run, text, steps):
    assert "x" in run(text, steps).out


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        (SURVEY, "--impute agee=mean", "has no column agee; did you mean age?"),
        (SURVEY, "--impute city=mean", "line 2: column city has a cell that is not a number"),
        (SURVEY, "--by city", "--by needs"),
        (SURVEY, "--impute mean --changes in.csv", "a file of its own"),
        ('kind,x\na,"1,234"\na,\n', "--impute mean", "line 2: column x can be read in two ways"),
        ("kind,x\na,\nb,\n", "--impute x=mean", "column x has no value"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(run, tmp_path, text, arguments, message):
    assert message in run(text, arguments + " -o out.csv", code=2).err
    assert not (tmp_path / "out.csv").exists()


def test_the_input_is_not_overwritten(run, tmp_path):
    assert "also an input" in run(SURVEY, "--drop-duplicates -o in.csv", code=2).err
    assert (tmp_path / "in.csv").read_text() == SURVEY


def test_no_gap_gets_the_commonest_name_or_comment(run):
    rows = ["Dana Whitlock,Great!,red", "Raj Patel,Too slow,red", "Helen Prescott,Great!,blue"] * 4
    done = run(
        "\n".join(["Who served you?,Any comments?,colour,n", *(f"{row},1" for row in rows), ",,,1"]),
        "--impute mode",
    )
    assert done.out.splitlines()[-1] == ",,red,1"
    assert "--impute 'Any comments?=constant:VALUE'" in done.err


def test_a_line_of_dashes_below_the_header_is_no_row(run):
    assert "3 rows" in run("name,age\n,-\nAnn,30\nBo,40\nCy,50\n", "").out


TIERED = """\
随访表,,,,,,
姓名,基本信息,,血压,,复查,
,性别,出生日期,高,低,高,低
王建国,男,1950-03-04,120,80,121,81
李晓燕,女,1961-05-06,130,85,131,86
陈志强,男,1972-07-08,140,90,141,91
合计,,,390,255,393,258
,,,,,,
注：数据截至三月,,,,,,
制表：周丽华,,,审核：赵明,,,
"""


@pytest.mark.parametrize("name", ["in.csv", "in.xlsx"])
def test_a_header_of_two_rows_and_notes_below(name, run, tmp_path):
    if name == "in.xlsx":
        rows = [line.split(",") for line in TIERED.splitlines()]
        pd.DataFrame(rows).to_excel(tmp_path / name, header=False, index=False)
    lines = run(TIERED if name == "in.csv" else None, "--drop-duplicates", name).out.splitlines()
    assert lines == ["姓名,性别,出生日期,血压 高,血压 低,复查 高,复查 低", *TIERED.splitlines()[3:6]]


def test_spellings_and_sentinels_are_reported_and_mended(run):
    towns = ["Bristol"] * 6 + ["bristol ", "Bristl", "São Paulo", "Sao-Paulo"] + ["Zambia"] * 5 + ["Gambia"]
    ages = [-999, 999, *range(30, 44)]
    rows = [
        f"{town},{age},{at - 8},{'A-' if at else 'A+'}"
        for at, (town, age) in enumerate(zip(towns, ages, strict=True))
    ]
    text = "\n".join(["origin,age,change,blood", *rows])
    profile = run(text, "").out
    assert "origin: another spelling of a category in lines 8, 9, 11\n" in profile
    assert profile.count("seems to stand for a gap") == 2 and "age: -999 seems" in profile
    mended = pd.read_csv(io.StringIO(run(text, "--merge-spellings --empty-sentinels --impute median").out))
    assert mended["origin"].unique().tolist() == ["Bristol", "São Paulo", "Zambia", "Gambia"]
    assert mended["age"].between(30, 43).all()
    assert (mended["change"].min(), mended["blood"].nunique()) == (-8, 2)


@pytest.mark.parametrize(
    "steps", ["--outliers 3sigma --impute median", "--outliers iqr --outlier-action drop", "--impute mode"]
)
def test_no_column_is_made_constant(run, steps):
    text = "\n".join(["claims,smoker", *["0,"] * 30, "0,x", "0,x", "850,"])
    mended = pd.read_csv(io.StringIO(run(text, steps).out))
    assert mended.nunique(dropna=False).tolist() == [2, 2]


@pytest.mark.parametrize(
    "pair",
    [
        ("a fracture was seen on the second scan", "no fracture was seen on the second scan"),
        ("she can climb the stairs to her flat", "she can't climb the stairs to her flat"),
        ("the child was febrile through the night", "the child was afebrile through the night"),
        ("the dose was increased after the visit", "the dose was decreased after the visit"),
        ("复查结果显示抗体为阳性需要随访", "复查结果显示抗体为阴性需要随访"),
        ("患者自述夜间有明显胸闷气短", "患者自述夜间无明显胸闷气短"),
    ],
)
def test_a_sentence_is_no_near_duplicate_of_its_opposite(run, pair):
    slip = pair[0][:5] + pair[0][6] + pair[0][5] + pair[0][7:]
    assert run("\n".join(["note", *pair, slip]), "--drop-near-duplicates").out.splitlines()[1:] == [*pair]


def test_a_release_is_read_as_it_is(run):
    text = "age,code\n" + "30,1\n" * 8 + "30..40,1|2\n,2\n*,2\n50,2\n"
    assert "not a number" not in run(text, "").out
    assert run(text, "--impute median").out == text.replace("\n,2", "\n30,2")
