"""The published accuracy figures rest on this conversion and this scoring."""

import runpy
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parent.parent / "benchmarks"
converted = runpy.run_path(str(BENCHMARKS / "convert_names.py"))["converted"]
scoring = runpy.run_path(str(BENCHMARKS / "scoring.py"))


@pytest.mark.parametrize(
    ("content", "text", "names"),
    [
        ("Ask\tO\nAnn\tB-person\nLee\tI-person\n!\tO\n\n", "Ask Ann Lee!", ["Ann Lee"]),
        ("0\tAnn\tB-PER\n1\tBo\tB-PER\n2\t#\tO\n", "Ann Bo #", ["Ann", "Bo"]),
        (
            "# text = 问林小瑶\n1\t问\tO\t-\t-\n2\t林\tB-PER\t-\tx\n3\t小瑶\tI-PER\t-\tx\n",
            "问林小瑶",
            ["林小瑶"],
        ),
        ("林 B-NAME\n小 M-NAME\n瑶 E-NAME\n说 O\n", "林小瑶说", ["林小瑶"]),
        ("小0\tB-PER.NAM\n瑶1\tI-PER.NAM\n妈0\tB-PER.NOM\n", "小瑶妈", ["小瑶"]),
        ('{"text": "问林小瑶", "label": {"name": {"林小瑶": [[1, 3]]}}}\n', "问林小瑶", ["林小瑶"]),
    ],
)
def test_each_layout_of_a_corpus_is_converted(content, text, names):
    (document,) = converted(content)
    assert document["text"] == text
    assert [text[span["start"] : span["end"]] for span in document["spans"]] == names


def test_half_a_name_is_not_recalled():
    documents = [{"text": "Ask Ann Lee", "spans": [{"start": 4, "end": 11, "type": "PERSON"}]}] * 2
    scores = scoring["name_scores"](documents, [[(4, 7, "PERSON")], [(0, 3, "PERSON"), (4, 11, "PERSON")]])
    assert (scores["recall"], scores["precision"], scores["over"]) == (1 / 2, 2 / 3, 1 / 2)


def test_a_document_is_clean_only_if_every_direct_identifier_is_covered():
    documents = [{"text": "Ann in Leeds, 42", "spans": [[0, 3, "NAME*"], [7, 12, "TOWN"], [14, 16, "CODE*"]]}]
    scores = scoring["identifier_scores"](documents, lambda text: [(0, 3), (14, 15)])
    assert (scores["direct"], scores["none left"], scores["unlabelled masked"]) == (1 / 2, 0, 0)
