import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from veilkit.clean.table.cleaning import Plan, Step, clean_table
from veilkit.formats.tabular import Table

ROWS = st.tuples(
    st.sampled_from(["007", "008", ""]),
    st.sampled_from(["1", "2.50", " 3 ", "900", "", "NA"]),
    st.sampled_from(["Leeds", "York", ""]),
)
PLANS = st.builds(
    lambda **steps: Plan(**steps),
    drop_duplicates=st.booleans(),
    outliers=st.sampled_from([[], [Step("iqr")], [Step("range", (), (0, 100))]]),
    outlier_action=st.sampled_from(["missing", "clip", "mean", "drop"]),
    impute=st.lists(
        st.sampled_from(["mean", "median", "mode", "random", "hot-deck", "drop"]).map(Step), max_size=2
    ),
)


@settings(max_examples=60)
@given(st.lists(ROWS, min_size=1, max_size=12), PLANS)
def test_every_change_is_recorded_and_nothing_else_changes(rows, plan):
    before = pd.DataFrame(rows, columns=["id", "size", "city"], dtype="str")
    cleaned = clean_table(Table(before.copy()), plan)
    gone = {row for change in cleaned.changes if "dropped" in change.what for row in change.rows}
    assert list(cleaned.frame.index) == [row for row in before.index if row not in gone]
    recorded = {(row, change.column) for change in cleaned.changes for row in change.rows}
    for name, cells in cleaned.frame.items():
        assert all(cell == before[name][row] or (row, name) in recorded for row, cell in cells.items())
