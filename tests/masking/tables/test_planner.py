import pytest

from veilkit import OutputError
from veilkit.formats.table import Column, Kind

LOGINS = ["annlee", "bobray", "cydunn"]
PARENT = Column("users", "username", Kind.TEXT, 10, unique=True)
CHILD = Column("posts", "slot", Kind.TEXT, 50, references=("users", "username"))


def test_a_foreign_key_is_masked_as_its_parent_is(make_editor):
    editor = make_editor()
    editor.declare([PARENT, CHILD])
    (parents,) = editor.cells({PARENT: LOGINS})
    assert not set(parents) & set(LOGINS)
    assert editor.cells({CHILD: LOGINS[::-1]}) == [parents[::-1]]


def test_a_column_that_refers_to_an_integer_key_stays(make_editor):
    editor = make_editor()
    parent, child = (
        Column("students", "id", Kind.INTEGER),
        Column("marks", "student_no", Kind.INTEGER, references=("students", "id")),
    )
    editor.cells({parent: ["20210103"]})
    assert editor.cells({child: ["20210103"]}) == [["20210103"]]


def late_foreign_key(editor):
    masked = editor.cells({CHILD._replace(references=None): LOGINS}) + editor.cells({PARENT: LOGINS})
    editor.declare([CHILD])
    return masked


def test_a_late_foreign_key_that_was_broken_is_an_error_in_a_pipe(make_editor):
    with pytest.raises(OutputError, match=r"posts\.slot and a column that a foreign key joins.*--schema"):
        late_foreign_key(make_editor())


def test_a_second_pass_keeps_a_late_foreign_key(make_editor):
    first = make_editor(broken_constraints=[])
    late_foreign_key(first)
    assert first.broken_constraints
    children, parents = late_foreign_key(make_editor(schema=first.planner.schema_for_next_reading()))
    assert children == parents
    assert not set(parents) & set(LOGINS)


def test_a_late_constraint_that_was_kept_is_no_error(make_editor):
    editor = make_editor(broken_constraints=[])
    parent, child = Column("users", "email", provisional=True), Column("posts", "email", provisional=True)
    assert (
        editor.cells({child: ["a@qq.com"] * 2})[0][0]
        == editor.cells({parent: ["a@qq.com", "b@qq.com"]})[0][0]
    )
    editor.declare([parent._replace(unique=True), child._replace(references=("users", "email"))])
    assert not editor.broken_constraints


def test_a_late_unique_constraint_that_was_broken_is_an_error(make_editor):
    editor, column = make_editor({"maskers": {"EMAIL": "tag"}}), Column("users", "email", provisional=True)
    editor.cells({column: ["a@qq.com", "b@qq.com"]})
    with pytest.raises(OutputError, match=r"users\.email is a key"):
        editor.declare([column._replace(unique=True)])


def test_mask_file_reads_a_dump_twice_where_it_must(mask_text):
    masked = mask_text(
        "-- PostgreSQL database dump\n"
        "CREATE TABLE posts (slot text);\nCREATE TABLE users (username text);\n"
        "COPY posts (slot) FROM stdin;\nannlee\n\\.\nCOPY users (username) FROM stdin;\nannlee\n\\.\n"
        "ALTER TABLE ONLY posts ADD CONSTRAINT f FOREIGN KEY (slot) REFERENCES users(username);\n",
        "dump.sql",
    ).splitlines()
    assert masked[4] == masked[7] != "annlee"
