import regex
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from veilkit.detect.rules.prefilter import loose_pattern, searcher

ATOMS = st.sampled_from(
    [
        *"aB1林 -.#",
        r"\d",
        r"\w",
        r"\s",
        r"\W",
        r"\.",
        "[a-c]",
        r"[^a\d]",
        r"[\w-]",
        r"\p{Han}",
        r"\u6797",
        "aB",
        "[]a]",
    ]
)
ANCHORS = st.sampled_from(
    ["^", "$", r"\b", r"\B", "(?<![a-z])", "(?![0-9])", r"(?<!\w)", r"(?!\d)", "(?=a)", "(?<=1)", r"(?![\W])"]
)
COUNTS = st.sampled_from(["", "", "?", "*", "+", "{2}", "{1,3}", "{,30}", "+?", "*+"])
GROUPS = st.sampled_from(["(", "(?:", "(?i:", "(?-i:", "(?>", "(?x:", "(?a:"])
PATTERNS = st.recursive(
    st.builds("{}{}".format, ATOMS, COUNTS) | ANCHORS,
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("{}|{}".format, inner, inner)
        | st.builds("{}{}){}".format, GROUPS, inner, COUNTS)
    ),
    max_leaves=6,
)


@settings(max_examples=500)
@given(
    st.sampled_from(["", "(?i)", "(?a)", "(?x)"]),
    PATTERNS,
    st.lists(st.text("aAbB1٣林é -._#]\t", max_size=5), min_size=8, max_size=8),
)
def test_the_loose_pattern_matches_no_later_than_the_rule(flags, pattern, lines):
    try:
        rule = regex.compile(flags + pattern, regex.MULTILINE)
    except regex.error:
        assume(False)
    search = searcher(loose_pattern(flags + pattern, trusted=False))
    for line in lines:
        if match := rule.search(line):
            assert search(line.encode()).start() <= len(line[: match.start()].encode())
