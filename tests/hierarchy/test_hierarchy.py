from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit import InputError
from veilkit.hierarchy import Hierarchy, admin_codes, bands, dates, prefixes, read_hierarchy, write_hierarchy

LABELS = st.text('ab北;,|"\t 1', min_size=1, max_size=4).map(str.strip).filter(bool)


@given(st.dictionaries(LABELS, st.lists(LABELS, max_size=3), min_size=1))
def test_a_written_hierarchy_reads_back(tmp_path_factory, ancestors):
    tree = Hierarchy([leaf, *labels] for leaf, labels in ancestors.items())
    write_hierarchy(tree, path := tmp_path_factory.getbasetemp() / "tree.csv")
    assert read_hierarchy(path) == tree


@pytest.mark.parametrize(
    "content",
    [
        "深圳;广东;*\n苏州;江苏;*".encode(),
        "深圳,广东,*\r\n\r\n苏州,江苏,*\r\n,,\r\n".encode("gbk"),
        "city;province;all\n深圳;广东;*;checked\n苏州;江苏;*".encode("utf-8-sig"),
        '"深圳"\t"广东"\n苏州 \t 江苏\t\n'.encode("utf-16"),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "city.csv").write_bytes(content)
    assert dict(read_hierarchy(tmp_path / "city.csv")) == {
        "深圳": ("深圳", "广东", "*"),
        "苏州": ("苏州", "江苏", "*"),
    }


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is no hierarchy"), ("a;x\nb;x\na;y", "row 3 .* other ancestors")]
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(InputError, match=f"bad.csv: {cause}"):
        read_hierarchy(tmp_path / "bad.csv")


def test_an_open_quote_does_not_swallow_the_rows_after_it(tmp_path):
    (tmp_path / "bad.csv").write_text('a;x;*\nb;"x;*\nc;y;*\n')
    with pytest.raises(InputError, match="line 2: has a quote"):
        read_hierarchy(tmp_path / "bad.csv")


def test_a_short_row_keeps_its_leaf():
    assert Hierarchy([["a", "x", "top"], ["b", "top"]])["b"] == ("b", "b", "top", "*")


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1)
    | st.lists(st.floats(-1e6, 1e6).map(lambda x: round(x, 4)), min_size=1)
)
def test_bands_hold_their_values_and_nest(values):
    tree = bands(values)
    links = {((at, path[at]), path[at + 1]) for path in tree.values() for at in range(tree.height)}
    assert len(links) == len(dict(links)), "a label has several parents"
    for value in values:
        for label in tree[str(value)][1:-1]:
            low, high = map(float, label.split(".."))
            assert low <= value <= high


def test_builders():
    assert dates([date(1999, 12, 31), None])["1999-12-31"][2:4] == ("1999-Q4", "1999")
    assert prefixes(["LS1 4AP", "M1 1AE"]).level(4) == {"LS1 4AP": "LS1****", "M1 1AE": "M1 ***"}
    assert admin_codes([440305001, 440306]).level(2) == {"440305001": "4403*****", "440306": "4403**"}
    for build, values in ((bands, ["x"]), (dates, ["soon"]), (admin_codes, ["44030"])):
        with pytest.raises(InputError):
            build(values)
