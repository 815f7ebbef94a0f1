import io
import json
import random
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import veilkit
from veilkit import InputError, PolicyError, Veil
from veilkit.cli.main import main
from veilkit.formats.sparse import read_matrix
from veilkit.reduce import PCA
from veilkit.weblog import blocks, splitting, store
from veilkit.weblog import log as log_module
from veilkit.weblog.splitting import Splitting

KEY = "vk1_3f9a1c7e5b2d8046a9e1f3c5b7d902468ace13579bdf0246813579acebdf0f1e"
SECONDS = [0, 600, 1800, 1801, 3000, 3601, 3602, 7200]


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("VEILKIT_KEY", KEY)


def line(second=0, url="/", address="192.0.2.7", agent="Web", **fields):
    fields = {"login": "-", "method": "GET", "status": 200, "referrer": "-", "extra": "-"} | fields
    moment = datetime(2024, 3, 1, tzinfo=UTC) + timedelta(seconds=second)
    head = f"{address} - {fields['login']} [{moment:%d/%b/%Y:%H:%M:%S %z}]"
    tail = f'"{fields["referrer"]}" "{agent}" "{fields["extra"]}"'
    return f'{head} "{fields["method"]} {url} HTTP/1.1" {fields["status"]} 10 {tail}\n'


@pytest.fixture
def write(tmp_path):
    def write(*lines):
        (tmp_path / "access.log").write_text("".join(lines), "utf-8")
        return str(tmp_path / "access.log")

    return write


def test_the_two_rules(write):
    path = write(*map(line, SECONDS))
    assert veilkit.sessions(path).session.tolist() == [1, 1, 1, 2, 2, 2, 3, 4]
    assert veilkit.sessions(path, rule="gap").session.tolist() == [1] * 7 + [2]
    assert veilkit.sessions(path, timeout=timedelta(hours=1)).session.tolist() == [1] * 5 + [2] * 3


@settings(max_examples=200)
@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-9, 9))), st.sampled_from(splitting.RULES))
def test_splitting_agrees_with_a_plain_walk(events, rule):
    opened, anchors = {}, {}
    for user, second in sorted(set(events)):
        if user not in anchors or second > anchors[user] + 3:
            anchors[user], current = second, (user, second)
        if rule == "gap":
            anchors[user] = second
        opened[user, second] = current
    numbers = {}
    expected = [numbers.setdefault(opened[event], len(numbers) + 1) for event in events]
    users, seconds = np.array(events, np.int64).reshape(-1, 2).T
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(splitting, "_PART", 4)
        sessions, count = Splitting(rule, "3s").split(users, seconds * 10**6)
    assert (sessions.tolist(), count) == (expected, len(anchors))


def test_a_line_is_dropped_for_its_first_reason(write):
    path = write(
        line(method="POST", status=500),
        line(url="/a.png", status=404),
        line(url="/A.PNG?v=1", agent="bot"),
        line(agent="BaiduSpider"),
        line(url="/health"),
        line(address="-", agent="-"),
        "junk\n\n",
        line(url="/view?file=a.png", status=399),
    )
    log = veilkit.sessionize(path, exclude="^/health")
    reasons = ["method", "status", "static", "robot", "excluded", "no user", "unparsable", "blank or comment"]
    assert log.dropped().reason.tolist() == reasons
    assert log.requests().path.tolist() == ["/view"]
    assert veilkit.sessionize(path, methods="", statuses=(), suffixes=None, robots=[]).tally.kept == 6
    assert veilkit.sessions(path, methods="post", statuses="404,5xx").status.tolist() == [500]


@pytest.mark.parametrize(
    ("user", "expected"),
    [
        (None, [1, 2, 1, 3]),
        ("address,agent", [1, 2, 3, 1]),
        ("address", [1, 1, 2, 1]),
        ("login", [1, 2, 1, 3]),
        ("cookie:sid", [1, 2, 1, 2]),
        ("forwarded", [1, 2, 1, 2]),
    ],
)
def test_user_keys(write, user, expected):
    path = write(
        line(login="ann", extra="203.0.113.5, 10.0.0.1"),
        line(agent="App", extra="a=1; sid=7"),
        line(address="192.0.2.8", login="ann", extra="unknown, 203.0.113.5:443"),
        line(extra="sid=7; xsid=8"),
    )
    assert veilkit.sessions(path, user=user).session.tolist() == expected


def test_robots_are_dropped_and_phones_are_not(write):
    phone = "Mozilla/5.0 (Linux; Android 12; {}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile"
    people = [phone.format("CUBOT P60"), phone.format("Talbot Reader 2"), "Firefox", "-"]
    robots = [
        *("curl/8.4.0", "okhttp/4.9", "kube-probe/1.29", "ELB-HealthChecker/2.0", "Mozilla/5.0 zgrab/0.x"),
        *(
            "Mozilla/5.0+(compatible;+Yahoo!+Slurp)",
            phone.format("Nexus 5X") + " (compatible; Googlebot/2.1)",
        ),
    ]
    path = write(*(line(agent=agent) for agent in people + robots))
    assert veilkit.sessionize(path).dropped().line.tolist() == list(range(5, 12))
    assert veilkit.sessionize(path, robots="curl").tally.dropped == {"robot": 1}
    assert veilkit.sessionize(path, robots="known,firefox").tally.dropped == {"robot": 8}


@pytest.mark.parametrize("clock", ["", "09", "0930", "093000", "093000250"])
def test_dates_written_as_digits(clock):
    clicks = pd.DataFrame(
        {"user": "ann", "time": [day + clock for day in ("20250131", "20250201", "20250201")]}
    )
    assert veilkit.sessions(clicks, timeout="23h").session.tolist() == [1, 2, 2]
    assert veilkit.sessions(clicks, timeout="25h").session.tolist() == [1, 1, 1]


@pytest.mark.parametrize("days", [[250131, 250201], [31012025, 1022025], [202501, 202502]])
def test_digits_that_may_be_dates_in_another_order_are_refused(days):
    with pytest.raises(InputError, match="column time may hold seconds, or dates"):
        veilkit.sessions(pd.DataFrame({"user": "ann", "time": days}))


def test_a_key_that_no_request_has(write):
    with pytest.raises(InputError, match="no request has a value for cookie:sid"):
        veilkit.sessions(write(line()), user="cookie:sid")


@pytest.mark.parametrize(
    "options", [{"timeout": 30}, {"rule": "idle"}, {"statuses": "ok"}, {"exclude": "("}, {"timezone": "Mars"}]
)
def test_bad_options(write, options):
    with pytest.raises(PolicyError):
        veilkit.sessions(write(line()), **options)


def test_pseudonyms_never_change_and_depend_on_the_key(write):
    path = write(line())
    assert veilkit.sessions(path).user[0] == "u0f28f3a74ad8ed3f"
    assert veilkit.sessions(path, mask=Veil(key=KEY[:-1] + "0")).user[0] != "u0f28f3a74ad8ed3f"


def test_no_output_holds_a_personal_value(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(
        line(
            url="/u/13800138000?to=ann%40fernway.org&q=Maria+Okafor",
            referrer="http://192.0.2.7/?password=hunter22",
        ),
        line(url="/~aruiz/?tel=139+0013+9000", login="aruiz", agent="App (ann@fernway.org)"),
        line(url="/whois?h=dial-7.fernway.org", address="dial-7.fernway.org"),
    )
    outputs = ["-o", "r.csv", "--sessions", "s.jsonl", "--summary", "s.json", "--plot", "p.svg"]
    assert main(["sessions", path, "--agents", "--matrix", "m.npz", *outputs]) == 0
    written = "".join((tmp_path / name).read_text("utf-8") for name in outputs[1::2])
    written += str(tuple(read_matrix("m.npz")))
    for value in ("13800138000", "fernway", "Okafor", "192.0.2.7", "hunter22", "aruiz", "0013+9000"):
        assert value not in written
    assert "/u/<PHONE>,to=<EMAIL>&q=<PERSON>" in written


def test_session_rows_and_matrix(write):
    path = write(
        line(90, "/b?x"), line(0, "/a", referrer="http://example.org/"), line(5, "/b"), line(4000, "/c")
    )
    log = veilkit.sessionize(path)
    rows = log.sessions()
    assert rows[["duration", "pages", "bytes", "entry", "exit"]].values.tolist() == [
        [90, 3, 30, "/a", "/b"],
        [0, 1, 10, "/c", "/c"],
    ]
    assert (rows.start[0], rows.referrer[0]) == (pd.Timestamp("2024-03-01", tz="UTC"), "http://example.org/")
    matrix = log.matrix()
    assert (matrix.columns, matrix.rows["entry"]) == (["/a", "/b", "/c"], ["/a", "/c"])
    assert matrix.values.toarray().tolist() == [[1, 2, 0], [0, 0, 1]]
    assert PCA(n_components=1).fit_transform(matrix.values).shape == (2, 1)


def test_working_in_parts_changes_nothing(write, tmp_path, monkeypatch):
    rng = random.Random(1)
    path = write(
        *(line(rng.randrange(9000), f"/{n % 7}", f"192.0.2.{rng.randrange(40)}") for n in range(3000))
    )
    whole = veilkit.sessionize(path)
    expected = whole.requests(), whole.sessions(), whole.matrix().values.toarray()
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1)
    monkeypatch.setattr(store, "IN_MEMORY_BYTES", 1)
    monkeypatch.setattr(log_module, "_PART", 500)
    parts = veilkit.sessionize(path)
    assert len(list(parts.request_parts())) > 1 < len(list(parts.session_parts()))
    pd.testing.assert_frame_equal(parts.requests(), expected[0])
    pd.testing.assert_frame_equal(parts.sessions(), expected[1])
    assert (parts.matrix().values.toarray() == expected[2]).all()
    readers = {"csv": pd.read_csv, "parquet": pd.read_parquet, "json": pd.read_json}
    for suffix, reader in (readers | {"jsonl": lambda file: pd.read_json(file, lines=True)}).items():
        parts.write_requests(tmp_path / f"r.{suffix}")
        back = reader(tmp_path / f"r.{suffix}")
        assert back[["user", "session", "path"]].equals(expected[0][["user", "session", "path"]])
        assert (pd.to_datetime(back.time, utc=True) == expected[0].time).all()


@pytest.mark.parametrize("content", ["", line(url="/a.png")])
def test_a_log_with_no_requests_gives_empty_outputs(write, tmp_path, monkeypatch, content):
    monkeypatch.chdir(tmp_path)
    outputs = ["-o", "r.xlsx", "--sessions", "s.csv", "--dropped", "d.parquet", "--matrix", "m.npz"]
    assert main(["sessions", write(content), *outputs, "--summary", "s.json", "--plot", "p.png"]) == 0
    assert json.loads((tmp_path / "s.json").read_text())["sessions"] == 0
    assert pd.read_csv("s.csv").shape == (0, 9)


def test_the_command_prints_requests_and_spares_its_input(write, capsys):
    path = write(line(), line(url="/a.css"))
    assert main(["sessions", path]) == 0
    out, err = capsys.readouterr()
    assert len(pd.read_csv(io.StringIO(out))) == 1
    assert "2 lines: kept 1, dropped 1 (static 1); 1 user, 1 session" in err
    assert main(["sessions", path, "-o", path]) == 2
    assert "is also an input" in capsys.readouterr().err


MOMENTS = pd.Timestamp("2024-03-13") + pd.to_timedelta(SECONDS, "s")


@pytest.mark.parametrize(
    "times",
    [
        SECONDS,
        MOMENTS,
        MOMENTS.tz_localize("Asia/Shanghai"),
        MOMENTS - MOMENTS[0],
        *(MOMENTS.as_unit(unit).asi8 for unit in ("s", "ms", "us", "ns")),
        *(MOMENTS.strftime(form) for form in ("%F %T", "%d/%m/%Y %T", "%Y%m%d%H%M%S", "%d/%b/%Y:%T +0100")),
    ],
)
def test_times_of_a_table(times):
    table = pd.DataFrame({"uid": "ann", "at": times})
    assert veilkit.sessions(table, user="uid", time="at").session.tolist() == [1, 1, 1, 2, 2, 2, 3, 4]


def test_a_spreadsheets_days_are_not_taken_for_seconds():
    with pytest.raises(InputError, match="a spreadsheet's days"):
        veilkit.sessions({"user": ["ann", "ann"], "time": [45365.375, 45366.5]})


def test_a_cleaning_rule_is_not_ignored_for_a_table():
    with pytest.raises(PolicyError, match="cleaning rules are for logs"):
        veilkit.sessions({"user": ["ann"], "time": [0]}, exclude="^/health")


def test_a_table_keeps_its_rows_and_is_masked():
    table = pd.DataFrame(
        {"user": ["aruiz", None, "bo", "bo"], "time": [0, 1, None, 2], "url": ["/~aruiz?x", "/", "/", None]},
        index=list("wxyz"),
    ).assign(ip="198.18.4.7", amount=5)
    log = veilkit.sessionize(table)
    rows = log.requests()
    assert list(rows) == ["user", "session", "time", "url", "ip", "amount"]
    assert (list(rows.index), list(rows.amount), rows.url["w"]) == (["w", "z"], [5, 5], "/~<USER>?x")
    assert "aruiz" not in rows.to_csv() and "198.18.4.7" not in rows.to_csv()
    assert log.tally.dropped == {"no user": 1, "no time": 1}
    assert (log.matrix().columns, log.matrix().rows["entry"]) == (["/~<USER>"], ["/~<USER>", None])
    assert veilkit.sessions(pl.from_pandas(table), mask=False)["user"].to_list() == ["aruiz", "bo"]


def test_a_table_in_a_file(tmp_path):
    path = tmp_path / "clicks.csv"
    path.write_text("用户;时间\n甲;2024/3/1 9:00\n;2024/3/1 9:10\n甲;2024/3/1 9:31\n", "gbk")
    log = veilkit.sessionize(path, user="用户", time="时间")
    assert (log.requests().session.tolist(), log.dropped().line.tolist()) == ([1, 2], [3])
