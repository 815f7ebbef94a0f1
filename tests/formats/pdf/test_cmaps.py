import pikepdf
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.formats.pdf import cmaps

pdf = pikepdf.new()


@settings(max_examples=30)
@given(st.dictionaries(st.binary(min_size=2, max_size=2), st.text(min_size=1, max_size=3), max_size=120))
def test_a_table_of_texts_is_read_as_it_was_written(texts):
    read = cmaps.read_to_unicode(pdf.make_stream(cmaps.write_to_unicode(texts)))
    assert read == {int.from_bytes(code): text for code, text in texts.items()}


def test_a_range_counts_up_or_lists_its_texts():
    ranges = b"2 beginbfrange <01> <02> <4e00> <05> <06> [<00660069> <0041>] endbfrange"
    assert cmaps.read_to_unicode(pdf.make_stream(ranges)) == {1: "一", 2: "丁", 5: "fi", 6: "A"}


def test_an_embedded_encoding_may_mix_codes_of_one_and_two_bytes():
    split, cid = cmaps.read_encoding(
        pdf.make_stream(
            b"2 begincodespacerange <00> <80> <8140> <fefe> endcodespacerange "
            b"1 begincidchar <41> 7 endcidchar 1 begincidrange <8140> <8145> 100 endcidrange"
        )
    )
    assert [cid(code) for code in split(b"A\x81\x41A")] == [7, 101, 7]
