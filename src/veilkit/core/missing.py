"""The ways in which files say that a value is missing."""

NULLS = frozenset(
    {
        *("", "?", "\\N", "NA", "N/A", "n/a", "#N/A", "<NA>"),
        *("NULL", "Null", "null", "(null)", "NaN", "nan", "NaT"),
    }
)
"""What programs write for a missing value. These are never a value."""

NO_ANSWERS = frozenset(
    {
        *("-", "--", "---", "—", "–", ".", "..", "/", "N.A.", "n.a.", "nil"),
        *("None", "none", "Unknown", "unknown", "UNKNOWN", "Missing", "missing"),
        *("无", "無", "暂无", "暫無", "空", "未知", "不详", "不詳", "缺失", "未填", "未填写"),
        *("#DIV/0!", "#VALUE!", "#NUM!", "#REF!"),
    }
)
"""What people and spreadsheets write. Among names or numbers it is missing; among answers it may be one."""

_EMPTY_OF_A_TYPE = ("[]", "{}", "0000-00-00", "0000-00-00 00:00:00", "infinity", "-infinity")

MISSING_MARKERS = NULLS.union(NO_ANSWERS, _EMPTY_OF_A_TYPE)
"""Cells that hold nothing to hide. Letter case counts, since Nan, Na and Nil are people's names."""
