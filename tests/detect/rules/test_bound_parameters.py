"""Logged statements whose values stand apart from their columns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit.detect.rules.bound_parameters import pairs_at

INSERT = "INSERT INTO member (created, username, password, level) VALUES (now(), ?, ?, ?)"
LOGS = {
    "MyBatis": f"==>  Preparing: {INSERT}\n==> Parameters: {{0}}(String), {{1}}(String), 3(Integer)",
    "MyBatis, two threads": (
        "09:00:01 ==>  Preparing: SELECT 1 FROM member WHERE login = ? AND password = ?\n"
        "09:00:01 ==>  Preparing: SELECT 1 FROM stock WHERE sku = ?\n"
        "09:00:01 ==> Parameters: {0}(String), {1}(String)\n09:00:01 ==> Parameters: bolt-m8(String)"
    ),
    "Hibernate 5": (
        f"Hibernate: {INSERT}\n09:00:01 binding parameter [1] as [VARCHAR] - [{{0}}]\n"
        "09:00:01 binding parameter [2] as [VARCHAR] - [{1}]\n"
        "09:00:01 binding parameter [3] as [INTEGER] - [3]"
    ),
    "Hibernate 6": (
        "Hibernate:\n  select\n    m.id\n  from member m\n  where\n    m.username=?\n    and m.password=?\n"
        "09:00:01 binding parameter (1:VARCHAR) <- [{0}]\n09:00:01 binding parameter (2:VARCHAR) <- [{1}]"
    ),
    "Spring": (
        f"09:00:01 Executing prepared SQL statement [{INSERT}]\n"
        "09:00:01 parameter value: column index 1, parameter value [{0}], value class [java.lang.String]\n"
        "09:00:01 parameter value: column index 2, parameter value [{1}], value class [java.lang.String]"
    ),
    "PostgreSQL": (
        "LOG:  execute s1: UPDATE member SET \"password\" = $2, note = 'why?' WHERE username = $1\n"
        "DETAIL:  parameters: $1 = '{0}', $2 = '{1}'"
    ),
    "SQLAlchemy": f"INFO {INSERT}\nINFO [generated in 0.00012s] ('{{0}}', '{{1}}', 3)",
    "SQLAlchemy, an error": f"[SQL: {INSERT}]\n[parameters: ('{{0}}', '{{1}}', None)]",
    "Entity Framework": (
        "Executed DbCommand (3ms) [Parameters=[@__login_0='{0}' (Size = 50), @__p_1='{1}', @__p_2='3']]\n"
        "SELECT 1 FROM [m]\nWHERE [UserName] = @__login_0 AND [Password] = @__p_1 AND [Level] = @__p_2"
    ),
    "NHibernate": "INSERT INTO m (UserName, Password) VALUES (@p0, @p1);@p0 = '{0}' [String], @p1 = '{1}'",
    "Laravel": 'select * from `member` where `username` = ? and `password` = ? ["{0}","{1}"]',
    "TypeORM": 'SELECT 1 FROM "m" WHERE "username" = $1 AND "password" = $2 -- PARAMETERS: ["{0}","{1}"]',
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("log", LOGS.values(), ids=LOGS)
def test_personal_parameters_go_and_the_others_stay(rules_only, log, line_end):
    log = log.replace("\n", line_end) + line_end
    assert rules_only.mask(log.format("omarchand", "Wren#20, x")) == log.format("<ACCOUNT>", "<SECRET>")


PIECES = [INSERT, "update t set password = ", "Parameters: ", "parameters: ", "binding parameter [", "$1 = "]
PIECES += [*"?()[]'\",\n012 ", "(String)", "null", "$2", "] - [", "s] (", "x", "Parameters=[@p0=", "@p1"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_pair_lies_on_its_line(text):
    start = text.rfind("\n") + 1
    assert all(start <= first < last <= len(text) for _, (first, last) in pairs_at(text, start, len(text)))
