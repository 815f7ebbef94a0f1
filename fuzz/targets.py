"""What must hold for any input. Each target takes bytes, and raises if a promise is broken."""

import csv
import io
import json
import re
import tempfile
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from xml.parsers import expat

import veilkit
from veilkit.formats.idle_editor import IdleEditor
from veilkit.formats.registry import format_named
from veilkit.formats.streams import as_source
from veilkit.formats.table import Options

TOP = Path(__file__).parent.parent
KEY = bytes(range(7, 250, 7))
PLANTED = "qzlin@fernway.org"
_PLANTED = re.escape(PLANTED)
# Where it stands alone as a value. As the name of a table or an element it would stay, as documented.
PLANTED_AS = {
    "sql": rf"(?<=[(,] )'{_PLANTED}'(?=[,)])|\n1\t{_PLANTED}\t\{{",
    "csv": rf",{_PLANTED},",
    "json": rf'"{_PLANTED}"',
    "xml": rf'>{_PLANTED}<|="{_PLANTED}"',
    "mail": rf"(?:To: Ana|Write to) <{_PLANTED}>",
    "log": rf"[?&]to={_PLANTED}(&|$)",
}


def document(name, data):
    """A file of a structured format."""
    copy = None
    with refusal():
        copy = copied(name, data)
    assert copy in (None, data), "an editor that changes nothing changed the file"

    masked = None
    with refusal(), tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, f"in.{name}"), Path(folder, "out")
        source.write_bytes(data)
        rules_only().mask_file(source, target, input_format=name)
        masked = target.read_bytes()
    if masked is not None:
        assert not re.search(PLANTED_AS[name], masked.decode("latin-1")), "the planted value survived"
        # A binary key's pseudonym need not be text, and a ragged CSV may now seem to have another header.
        if masked.isascii() and name != "csv":
            copied(name, masked)
        if name in SHAPES and (shape := shape_of(name, data)) is not None:
            assert shape_of(name, masked) == shape, "another parser sees another document"


def log(data):
    with refusal(), tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "access.log")
        source.write_bytes(data)
        result = veilkit.sessionize(source, mask=rules_only(), agents=True)
        requests, dropped = result.requests(), result.dropped()
        assert len(requests) + len(dropped) == result.tally.lines
        assert dropped["line"].is_unique
        if b"\n" in data and data.isascii() and b"\0" not in data:
            assert result.tally.lines == len(data.removesuffix(b"\n").split(b"\n")), "a line is not counted"
        assert result.sessions()["pages"].sum() == len(requests)
        queries = [f"?{query}" for query in requests["query"].dropna()]
        assert not any(re.search(PLANTED_AS["log"], query) for query in queries), "the planted value survived"


def policy(data):
    """A policy is refused, or it can be used."""
    with refusal(), tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "veilkit.yaml")
        source.write_bytes(data)
        veil = veilkit.Veil(source, key=KEY, ner=False)
        veil.mask(f"B-20417 {PLANTED} 13927460001 from 81.2.69.4, DOB: 1980-03-22 青桐计划")
        row = {"email": PLANTED, "phone": "13927460001", "age": 41, "visit": "2026-03-09", "note": None}
        veil.mask([row])


@contextmanager
def refusal():
    """Only our own errors may escape, and they show no value."""
    try:
        yield
    except veilkit.VeilkitError as error:
        assert PLANTED not in str(error), "an error shows the planted value"


@cache
def rules_only():
    return veilkit.Veil(key=KEY, ner=False)


class Idle(IdleEditor):
    """An editor that reads every cell and changes none."""

    def is_field_name(self, text):
        return text == "email"

    def reads(self, column):
        return True

    def edit(self, batch):
        for column, cells in enumerate(batch.cells):
            assert not cells or batch.line(column, len(cells) - 1) > 0
        return {}

    def edit_file(self, source, sink):
        sink.write(source.stream.read())


def copied(name, data):
    sink = io.BytesIO()
    source = as_source(io.BytesIO(data), f"in.{name}")
    format_named(name).load()(source, sink, Idle(), Options())
    return data if source.compression else sink.getvalue()


def json_shape(data):
    sizes = []
    json.loads(data, object_pairs_hook=lambda pairs: sizes.append(len(pairs)))
    return sizes


def xml_shape(data):
    parser, elements = expat.ParserCreate(), []
    parser.StartElementHandler = lambda _, attributes: elements.append(len(attributes))
    parser.Parse(data, True)
    return elements


def csv_shape(data):
    """Only where the separator is beyond doubt."""
    if re.search(rb'[\t;|]|sep=| "', data):
        return None
    return [len(row) for row in csv.reader(io.StringIO(data.decode(), newline=""), strict=True)]


SHAPES = {"json": json_shape, "xml": xml_shape, "csv": csv_shape}


def shape_of(name, data):
    """What the standard library's parser makes of it; None if it will not read it."""
    try:
        return SHAPES[name](data)
    except (ValueError, LookupError, RecursionError, csv.Error, expat.ExpatError):
        return None


TARGETS = {name: partial(document, name) for name in ("sql", "csv", "json", "xml", "mail")} | {
    "log": log,
    "policy": policy,
}


def seeds(name):
    """Those in seeds/, and the project's own samples."""
    found = [path.read_bytes() for path in sorted(TOP.glob(f"fuzz/seeds/{name}/*"))]
    if name == "sql":
        found += [path.read_bytes() for path in sorted(TOP.glob("tests/formats/sql/*.sql"))]
    if name == "policy":
        pages = (path.read_bytes() for path in sorted(TOP.glob("docs/*.md")))
        found += [block for page in pages for block in re.findall(rb"(?s)```yaml\n(.*?)```", page)]
    return found
