import io
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import InputError, OutputError
from veilkit.formats import registry
from veilkit.formats.streams import as_source

ACCESS_LOG = b'81.2.69.142 - - [02/Jan/2024:10:00:00 +0000] "GET /a,b HTTP/1.1" 200 5 "-" "x (y, z)"\n' * 3


def name_of(content, name="<stdin>", asked=None):
    return registry.format_of(as_source(io.BytesIO(content), name), asked).name


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"id,name\n1,Ann\n", "csv"),
        ("姓名\t电话\n张三\t13800138000\n".encode("gbk"), "csv"),
        ("id;name\r\n1;Ann\r\n".encode("utf-16"), "csv"),
        ("id;name\r\n1;Ann\r\n".encode("utf-32"), "csv"),
        (b'{"a": 1}\n{"a": 2}\n', "json"),
        (b'[\n  {"a": 1,', "json"),
        (b"<?xml version='1.0'?><a/>", "xml"),
        (b"--\n-- PostgreSQL database dump\n--\n", "sql"),
        (b"/* a note */\nPRAGMA foreign_keys=OFF;\n", "sql"),
        (b"insert into t values (1);", "sql"),
        (b"SQLite format 3\0", "sqlite"),
        (b"", "text"),
        (ACCESS_LOG, "text"),
        (b"2024-01-02 10:00:00,123 INFO started\n2024-01-02 10:00:01,456 INFO done\n", "text"),
        (b"[INFO] started\n", "text"),
        (b'{"a": 1}\nTraceback (most recent call last):\n', "text"),
        (b"Dear Ann, thank you for the call.\nBest wishes, Bob\n", "text"),
        ("你好,我是张三\n电话,13800138000\n请回复\n".encode(), "text"),
        (b"Create table layouts for the new office by Friday.\n", "text"),
    ],
)
def test_a_pipe_is_recognised_by_its_content(content, expected):
    assert name_of(content) == expected


def test_the_flag_beats_the_suffix_and_the_suffix_the_text():
    assert name_of(b"id,name\n1,Ann\n", "a.JSON.gz") == "json"
    assert name_of(b"id,name\n1,Ann\n", "a.json", "TEXT") == "text"
    assert [name_of(b'{"a": 1}\n', name) for name in ("app.log", "app.log.1", "a.py")] == ["text"] * 3


@pytest.mark.parametrize(
    ("content", "name", "named"),
    [
        (b"\x89PNG\r\n\x1a\n", "a", "PNG"),
        (b"PK\x03\x04", "a.xlsb", "binary workbook"),
    ],
)
def test_a_format_that_we_cannot_read_is_named(content, name, named):
    with pytest.raises(InputError, match=named):
        name_of(content, name)


@pytest.fixture
def plugins(monkeypatch):
    installed = {}
    monkeypatch.setattr(registry, "load_plugin", lambda kind, name: installed.get(name))
    registry._plugin.cache_clear()
    yield installed
    registry._plugin.cache_clear()


def test_an_unknown_format_is_a_plugin_or_an_error(plugins):
    plugins["orc"] = SimpleNamespace(rewrite=print)
    assert registry.format_named("orc").load() is print
    with pytest.raises(InputError, match="avro is not one of csv, "):
        registry.format_named("avro")


def test_a_plugin_claims_only_a_suffix_that_veilkit_does_not_know(plugins):
    plugins |= dict.fromkeys((".ltsv", ".csv", ".log", ".txt"), SimpleNamespace(rewrite=print))
    names = ("a.LTSV.gz", "a.csv", "a.log", "a.txt")
    assert [name_of(b"a:1", name) for name in names] == ["ltsv", "csv", "text", "text"]


def test_no_two_formats_declare_one_name_or_suffix():
    claims = [claim for one in registry.FORMATS for claim in (one.name, *one.aliases, *one.suffixes)]
    assert len(claims) == len(set(claims))


def test_an_output_may_not_be_named_as_another_format():
    named = registry.format_named
    registry.check_target(named("csv"), "out.tsv.gz")
    registry.check_target(named("sql"), "out.txt")
    registry.check_target(named("json"), "out.log")
    with pytest.raises(OutputError, match="masking keeps the format"):
        registry.check_target(named("csv"), "out.parquet")
    with pytest.raises(OutputError, match="named as docx"):
        registry.check_target(named("xlsx"), "out.docx")


@given(
    st.lists(st.sampled_from([*'a1 ,;\t|"\n\r{}[]:<\0é', "<?xml ", "insert into t values ("])).map("".join)
)
def test_what_a_text_is_taken_for_does_not_depend_on_its_encoding(text):
    marked = ("utf-8-sig", "utf-16", "utf-32")
    assert {name_of(text.encode(encoding)) for encoding in marked} == {name_of(text.encode())}
