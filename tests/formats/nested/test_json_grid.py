import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.formats.decoding import TextReader
from veilkit.formats.nested import json as json_format
from veilkit.formats.nested.json_grid import edit_as_grid

VALUES = st.sampled_from(
    [None, True, 7, -1.5, 13800138000, "", "a@qq.com", "张三", 'say "13800138000"\n', '{"a":1}']
)
RECORDS = st.fixed_dictionaries(
    {
        "id": VALUES,
        "phone": VALUES,
        "user": st.fixed_dictionaries({"name": VALUES, "email": VALUES}),
        "note": VALUES,
    }
)


@pytest.fixture(scope="module")
def mask(rules_only, tmp_path_factory):
    """Gives the output, and what the reader of grids made of each part."""
    source, target = (tmp_path_factory.getbasetemp() / name for name in ("grid.jsonl", "masked.jsonl"))

    def run(text, reader):
        parts = []
        source.write_bytes(text.encode())
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(TextReader.__init__, "__defaults__", (None, 300))
            patch.setattr(json_format, "SAMPLE_ROWS", 2)
            patch.setattr(json_format, "edit_as_grid", lambda *part: parts.append(reader(*part)) or parts[-1])
            counts = rules_only.mask_file(source, target)
        return (target.read_bytes(), counts), parts

    return run


@settings(max_examples=25)
@given(
    st.lists(RECORDS, min_size=4, max_size=8),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([(",", ":"), (", ", ": ")]),
    st.booleans(),
)
def test_a_grid_gives_what_the_parser_does(mask, records, line_end, separators, escapes):
    text = "".join(
        json.dumps(one, separators=separators, ensure_ascii=escapes, sort_keys=True) + line_end
        for one in records * 5
    )
    (as_grid, parts), (parsed, _) = mask(text, edit_as_grid), mask(text, lambda *_: None)
    assert as_grid == parsed and any(parts)


@pytest.mark.parametrize("bad", ['{"a":1,"b":{"c":2}', '{"a":1,"b":,"c":2}}', '{"a":1,"b":{"c":02}}'])
def test_lines_that_are_all_broken_alike_are_still_an_error(mask, bad):
    with pytest.raises(InputError):
        mask('{"a":1,"b":{"c":2}}\n' * 30 + f"{bad}\n" * 90, edit_as_grid)
