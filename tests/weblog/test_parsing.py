import gzip
import json
from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import veilkit
from veilkit import InputError, PolicyError
from veilkit.weblog import blocks
from veilkit.weblog.kernels import NO_TIME
from veilkit.weblog.sessionizing import SessionOptions, split_lines
from veilkit.weblog.spans import Spans
from veilkit.weblog.times import read_times

STAMP = "01/Mar/2024:17:30:00 +0800"
COMMON = f'192.0.2.7 - - [{STAMP}] "GET /a?x=1 HTTP/1.1" 200 512'
COMBINED = COMMON + ' "http://example.org/" "Web 1"'
WHEN = pd.Timestamp("2024-03-01 09:30", tz="UTC")
W3C = (
    "#Fields: date time c-ip cs-method cs-uri-stem cs-uri-query sc-status sc-bytes\n"
    "2024-03-01 09:30:00 192.0.2.7 GET /a x=1 200 512"
)
BALANCER = (
    "2024-03-01T09:30:00.000000Z shop 192.0.2.7:4410 10.0.0.1:80 0.1 0.2 0.1 200 200 0 512 "
    '"GET https://example.org:443/a?x=1 HTTP/1.1"'
)
HAPROXY = (
    "::ffff:192.0.2.7:4410 [01/Mar/2024:09:30:00.000] www~ app/one 0/0/1/2/3 200 +512 - - ---- 1/1/0/0/0 0/0 "
    '"GET /a?x=1 HTTP/1.1"'
)
NGINX_JSON = {
    **{"time_local": STAMP, "remote_addr": "192.0.2.7", "request": "GET /a?x=1 HTTP/1.1"},
    **{"status": "200", "body_bytes_sent": "512", "request_time": "0.1"},
}
CADDY = {
    **{"ts": 1709285400.0, "size": 512, "status": 200},
    "request": {"remote_ip": "192.0.2.7", "method": "GET", "uri": "/a?x=1", "headers": {"Accept": ["*/*"]}},
}
LOGSTASH = {
    **{"@timestamp": "2024-03-01T09:30:00.000Z", "clientip": "192.0.2.7", "verb": "GET"},
    **{"request": "/a?x=1", "response": 200, "bytes": 512},
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "access.log"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return veilkit.sessionize(path, mask=False, **options)

    return read


def assert_is_the_request(log):
    (row,) = log.requests().itertuples()
    assert row.user.split("\t")[0] == "192.0.2.7"
    assert (row.time, row.method, row.path, row.query) == (WHEN, "GET", "/a", "x=1")
    assert (row.status, row.bytes) == (200, 512)


@pytest.mark.parametrize(
    "content",
    [
        COMMON,
        COMBINED,
        COMMON + " 1234",
        COMBINED + ' "-" rt=0.1',
        COMBINED.replace("Web 1", r"Web \"1\\"),
        COMBINED.replace("- -", "- ann lee"),
        COMBINED.replace("192.0.2.7", "192.0.2.7:51234"),
        COMBINED.replace(STAMP, "2024-03-01T17:30:00+08:00"),
        COMBINED.replace(" HTTP/1.1", ""),
        "example.org:443 " + COMBINED,
        "example.org " + COMMON,
        W3C,
        W3C.replace(" ", "\t").replace("Fields:\t", "Fields: "),
        W3C.replace("192.0.2.7", '"192.0.2.7"'),
        "#Date: 2024-03-01 00:00:00\n" + W3C.replace("date ", "").replace("2024-03-01 ", ""),
        *map(json.dumps, (NGINX_JSON, CADDY, LOGSTASH)),
        json.dumps(NGINX_JSON | {"http_user_agent": "@"}).replace("@", r"\x22"),
        (COMBINED + "\r\n").encode("utf-16"),
        (COMBINED + "\r").encode("utf-8-sig"),
        b"\0" * 200_000 + COMBINED.encode(),
        gzip.compress(COMBINED.encode(), mtime=0),
        BALANCER,
        BALANCER + ' "Web 1" - -',
        "h2 " + BALANCER + ' "Web 1" - - arn:aws:x "Root=1-2" "-" "-" 0',
        f'5e1 b [{STAMP}] 192.0.2.7 - 3F REST.GET.OBJECT a "GET /a?x=1 HTTP/1.1" 200 - 512 512 9 8 "-" "W"',
        HAPROXY,
        "Mar  1 09:30:01 lb haproxy[8]: " + HAPROXY.replace(' "GET', ' {example.org|Web 1} {} "GET'),
        COMBINED.replace("192.0.2.7", "192.0.2.7, 10.0.0.9"),
        COMBINED.replace("192.0.2.7", "192.0.2.7 10.0.0.9"),
        COMBINED.replace("192.0.2.7", "- 192.0.2.7"),
        COMBINED.replace("192.0.2.7", "10.0.0.9") + ' "unknown, 192.0.2.7, 10.0.0.8"',
        COMBINED.replace("192.0.2.7", "198.51.100.1") + " 192.0.2.7",
        COMBINED + ' "192.168.1.5"',
        "203.0.113.1:443 " + COMBINED,
    ],
    ids=lambda content: str(len(content)),
)
def test_forms_are_recognised(read, content):
    assert_is_the_request(read(content))


WRAPPERS = [
    "web-1  | ".__add__,
    "\x1b[36mweb_1  |\x1b[0m ".__add__,
    "web-1  | 2024-03-01T09:30:00.123456789Z ".__add__,
    "2024-03-01T09:30:00.1Z ".__add__,
    "2024-03-01T09:30:00.1Z stdout F ".__add__,
    "[pod/web-7d/nginx] ".__add__,
    "<190>Mar  1 09:30:00 host nginx: ".__add__,
    "2024-03-01T09:30:00.1+00:00 host docker/3f2a[81]: ".__add__,
    '<134>1 2024-03-01T09:30:00Z host nginx 81 - [meta id="1"] '.__add__,
    lambda line: json.dumps({"log": line + "\n", "stream": "stdout", "time": "2024-03-02T00:00:00Z"}),
    lambda line: json.dumps({"host": "node1", "@timestamp": "2024-03-02T00:00:00Z", "message": line}),
]


@pytest.mark.parametrize("wrap", WRAPPERS)
def test_wrapped_lines_are_read(read, wrap):
    for line in (COMBINED, HAPROXY, json.dumps(CADDY)):
        assert_is_the_request(read(wrap(line)))
    assert_is_the_request(read(wrap(COMMON), log_format='%h %l %u %t "%r" %s %b'))


def test_the_other_messages_of_containers_are_counted_but_are_no_log_by_themselves(read):
    messages = "db-1   | checkpoint complete\n" * 3
    assert read(f"{messages}web-1  | {COMBINED}").tally.dropped == {"other message": 3}
    with pytest.raises(InputError, match="3 of 3 lines"):
        read(messages)


@given(st.lists(st.sampled_from([COMBINED, HAPROXY, BALANCER, "junk"]), max_size=4), st.data())
def test_every_line_is_accounted_for_however_it_is_cut_and_wrapped(lines, data):
    lines = [data.draw(st.sampled_from(WRAPPERS))(line)[: data.draw(st.integers(1, 400))] for line in lines]
    log = split_lines([*lines, COMBINED], SessionOptions(mask=False))
    assert log.tally.lines == len(lines) + 1 == len(log.requests()) + len(log.dropped())


@pytest.mark.parametrize(
    ("layout", "line"),
    [
        (r'LogFormat "%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\"" combined', COMBINED),
        ("%a|%{%F %T}t|%m|%U%q|%s|%O|%D", "192.0.2.7|2024-03-01 09:30:00|GET|/a?x=1|200|512|77"),
        (
            '%h %{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t "%r" %s %b',
            '192.0.2.7 01/Mar/2024 17:30:00.000 +0800 "GET /a?x=1 HTTP/1.1" 200 512',
        ),
        ("%{msec}t %h %r %s %b", "1709285400000 192.0.2.7 GET /a?x=1 HTTP/1.1 200 512"),
        (
            "log_format x '$time_local $remote_addr $upstream_addr '\n '$request_method $uri$is_args$args "
            "$status ${body_bytes_sent}B';",
            f"{STAMP} 192.0.2.7 10.0.0.1:80, 10.0.0.2:80 GET /a?x=1 200 512B",
        ),
        ("combined", COMBINED),
        ("%h | %t | %r | %s | %b", f"192.0.2.7 | [{STAMP}] | GET /a?x=1 HTTP/1.1 | 200 | 512"),
    ],
)
def test_format_strings(read, layout, line):
    assert_is_the_request(read(line, log_format=layout))


@pytest.mark.parametrize("layout", ["%h %r", "%h%t%s%b", "%h %{%Q}t"])
def test_a_format_that_cannot_work_is_refused(read, layout):
    with pytest.raises(PolicyError, match="log format"):
        read(COMMON, log_format=layout)


def test_w3c_fields_change_in_the_middle(read):
    later = "#Fields: cs-uri-stem time date c-ip\n/b 09:31:00 2024-03-01 192.0.2.7\n/c 09:32:00 2024-03-01"
    log = read(f"{W3C}\n{later}")
    assert log.requests().path.tolist() == ["/a", "/b"]
    assert log.tally == (5, 2, {"blank or comment": 2, "unparsable": 1}, 1, 1)


def test_w3c_without_a_time_of_day(read):
    with pytest.raises(InputError, match="line 1: has no time of day"):
        read("#Fields: date c-ip\n2024-03-01 192.0.2.7")


def test_the_zone_is_only_for_times_without_one(read):
    lines = [COMMON, COMMON.replace(" +0800", ""), COMMON.replace(STAMP, "2024-03-01T09:30:00Z")]
    assert set(read("\n".join(lines), timezone="Asia/Shanghai").requests().time) == {WHEN}


def test_bytes_that_are_not_utf8(read):
    line = COMMON.replace("/a", "/首页").encode("gbk")
    assert read(line).requests().path[0] == "/%CA%D7%D2%B3"
    assert read(line, encoding="gbk").requests().path[0] == "/首页"


@pytest.mark.parametrize("bad", ["secret words", f"an unknown prefix {COMMON}", COMBINED[:-1]])
def test_a_file_that_mostly_fails_names_the_first_line_but_not_its_text(read, bad):
    with pytest.raises(InputError, match="line 2: 2 of 3 lines") as error:
        read("\n".join([COMMON, bad, bad]))
    assert bad not in str(error.value)


def test_a_line_without_end(read, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_LINE_BYTES", 1 << 20)
    with pytest.raises(InputError, match="more than 1 MB"):
        read(b"x" * (2 << 20))


def test_rotated_files_come_oldest_first_and_once(tmp_path):
    for name in ("a.log", "a.log.1", "a.log.2.gz", "a.log.10.gz"):
        (tmp_path / name).touch()
    files = blocks.log_files([tmp_path, tmp_path / "a.log*"])
    assert [file.rpartition("a.")[2] for file in files] == ["log.10.gz", "log.2.gz", "log.1", "log"]


@given(st.datetimes(datetime(1000, 1, 2), datetime(9999, 1, 1)), st.integers(-1439, 1439))
def test_apache_times_agree_with_datetime(moment, offset):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=offset)))
    expected = (moment - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1)
    assert read_times(Spans.of([f"{moment:%d/%b/%Y:%H:%M:%S %z}"] * 2)).tolist() == [expected] * 2


def test_what_is_no_time():
    texts = [f"{day}:00:00:00 +0000" for day in ("29/Feb/2100", "31/Sep/2024", "01/Foo/2024")]
    assert (read_times(Spans.of([*texts, "01/02/2024 10:00", "2024-03-01", ""])) == NO_TIME).all()


@given(st.lists(st.text("ab-é", max_size=20), max_size=60))
def test_distinct_keeps_every_text_once(texts):
    column = Spans.of(texts).distinct()
    assert column.to_pylist() == ["" if text == "-" else text for text in texts]
    assert len(column.dictionary) == len(set(column.to_pylist()))


@given(
    st.sampled_from([COMBINED, W3C.split("\n")[1], json.dumps(CADDY)]),
    st.lists(st.tuples(st.integers(0, 150), st.integers(0, 9), st.binary(max_size=4)), max_size=6),
)
def test_every_line_of_a_damaged_log_is_accounted_for(tmp_path_factory, line, damage):
    good = line.encode()
    lines = [good] * 7 + [
        good[:at] + noise.replace(b"\n", b"") + good[at + cut :] for at, cut, noise in damage
    ]
    lines = [W3C.split("\n")[0].encode()] * line.startswith("2024") + lines
    path = tmp_path_factory.getbasetemp() / "damaged.log"
    path.write_bytes(b"\n".join(lines) + b"\n")
    log = veilkit.sessionize(path, mask=False)
    assert len(log.requests()) + len(log.dropped()) == log.tally.lines == len(lines)
    assert log.tally.kept >= 7
    assert np.all(np.diff(log.dropped().line) > 0)
