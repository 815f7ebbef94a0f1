import pytest

from veilkit.detect.ner.homonyms import is_no_person


@pytest.mark.parametrize(
    ("passage", "name", "expected"),
    [
        ("Hugo builds the site and Travis runs the pipeline.", "Travis", True),
        ("Ask Cassandra to deploy the Django service.", "Cassandra", False),
        ("Julia and Hugo are coming to dinner.", "Julia", False),
        ("Ruby restarted the server.", "Ruby", False),
        ("审批通过后，方可使用。", "方可", True),
        ("(X11; Linux i686; hu-HU) Presto", "hu-HU", True),
        ("Ask Ji-Ho.", "Ji-Ho", False),
        ("方可欣来了。", "方可欣", False),
        ("Her NINO is on file.", "NINO", True),
        ("Lunch at Wendy's #4412", "Wendy", True),
        ("TRADER JOE'S SEATTLE", "JOE", True),
        ("Wendy's SSN is on file.", "Wendy", False),
        ("The bag is Wendy's.", "Wendy", False),
        ("Nino is on file.", "Nino", False),
    ],
)
def test_words_that_only_look_like_names(passage, name, expected):
    assert is_no_person(passage, passage.index(name), passage.index(name) + len(name)) is expected
