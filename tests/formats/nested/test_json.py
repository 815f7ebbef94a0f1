import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.nested import json as json_format
from veilkit.formats.streams import as_source
from veilkit.formats.table import MAX_DEPTH, Kind, Options


class Shouter:
    """Puts every string in capitals, and drops the members called `x`."""

    def __init__(self, drops=False):
        self.seen, self._drops = [], drops

    def is_field_name(self, text):
        return False

    def drops(self, column):
        return self._drops and column.name.rpartition(".")[2] == "x"

    def edit_text(self, texts, line, names=True):
        return [text.upper() for text in texts]

    def edit(self, batch):
        edits = {}
        for at, (column, cells) in enumerate(zip(batch.columns, batch.cells, strict=True)):
            if column.kind is not Kind.NAMES:
                self.seen += [
                    (column.name, cell, batch.rows[at][n], batch.line(at, n)) for n, cell in enumerate(cells)
                ]
            if column.kind is Kind.TEXT:
                edits[at] = [cell.upper() for cell in cells]
        return edits


def rewrite(text, editor=None, block_bytes=1 << 20):
    sink = io.BytesIO()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_format, "TextReader", lambda source, _: TextReader(source, "utf-8", block_bytes))
        patch.setattr(json_format, "_BATCH_CHARS", block_bytes)
        patch.setattr(json_format, "_MAX_BATCH_CHARS", block_bytes)
        json_format.rewrite(
            as_source(io.BytesIO(text.encode()), "t.json"), sink, editor or Shouter(), Options()
        )
    return sink.getvalue().decode()


def shouted(value, drops):
    if isinstance(value, dict):
        return {key: shouted(inner, drops) for key, inner in value.items() if not (drops and key == "x")}
    if isinstance(value, list):
        return [shouted(inner, drops) for inner in value]
    return value.upper() if isinstance(value, str) else value


SCALARS = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.text('a"\\/\n:,{中😀', max_size=5)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["x", "y", "z", '"', ""]), inner)
    ),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VALUES, st.sampled_from([None, 1]), st.booleans(), st.booleans(), st.sampled_from([1, 5, 1000]))
def test_agrees_with_the_json_module_at_any_block_size(value, indent, ascii_only, drops, block_bytes):
    edited = rewrite(json.dumps(value, indent=indent, ensure_ascii=ascii_only), Shouter(drops), block_bytes)
    assert json.loads(edited) == shouted(value, drops)
    if not drops:
        assert edited == json.dumps(shouted(value, False), indent=indent, ensure_ascii=ascii_only)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VALUES, st.data())
def test_a_document_cut_short_is_refused(value, data):
    text = json.dumps([value])
    with pytest.raises(InputError):
        rewrite(text[: data.draw(st.integers(1, len(text) - 1))])


def test_numbers_escapes_and_comments_keep_their_spelling():
    text = '// a\n{"n" :12.50e0,"s":"a\\/b\\u003C\\u4E2D", /* b */ "l":[NaN,],}'
    assert rewrite(text) == '// A\n{"n" :12.50e0,"s":"A\\/B\\u003C\\u4E2D", /* B */ "l":[NaN,],}'


def test_paths_rows_and_lines():
    editor = Shouter()
    rewrite('{"a": {"b": ["p", "q"]}}\n\n{"ann@mailbox.org": {"c": 1}}\n', editor)
    assert editor.seen == [("a.b", "p", 0, 1), ("a.b", "q", 0, 1), ("*.c", "1", 1, 3)]


@pytest.mark.parametrize(
    "bad",
    ['{"a" 1}', '{"a": 1 "b": 2}', "[1}", '["a": 1]', "{1}", "[01]", "[,1]", "{'a': 1}", '"a\nb"', "oops"],
)
def test_a_malformed_line_is_refused_with_its_number(bad):
    with pytest.raises(InputError, match=r"t\.json, line 2: is not valid JSON"):
        rewrite('{"a": 1}\n' + bad + '\n{"a": 1}\n')


def test_nesting_has_a_limit():
    assert rewrite("[" * MAX_DEPTH + "]" * MAX_DEPTH)
    with pytest.raises(InputError, match="nested more than"):
        rewrite("[" * 100_000)
