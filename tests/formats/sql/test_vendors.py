"""Scripts of SQL Server and Oracle, and how a script's server is told."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from veilkit.formats.registry import format_by_content
from veilkit.formats.sql.dates import read_binary_date, read_written_date
from veilkit.formats.sql.dialect import find_dialect

from .test_syntax import Swapper, cells_of, rewrite, seeded

SQLSERVER = "SET NOCOUNT ON\nGO\n"
ORACLE = "SET DEFINE OFF\n"

EVERYWHERE = [
    ORACLE + "ALTER TRIGGER a ENABLE;\nREM it's OLD\nexit",
    SQLSERVER + "MERGE t USING s ON 1 = 1 WHEN NOT MATCHED THEN INSERT (a, b) VALUES (s.a, 'OLD');",
    SQLSERVER
    + "print 'OLD' raiserror('OLD', 0, 1) with log\ngo 2\nsp_help 'OLD'\n  GO -- OLD\n:setvar a OLD\n",
    SQLSERVER + "INSERT [a b].[t]]] ([it's], [2]) VALUES (N'C:\\OLD\\', CAST(N'OLD' AS NVarChar(9)))\nGO",
    SQLSERVER
    + "IF 1 = 1 INSERT #t WITH (TABLOCK) VALUES ($1.50, 'OLD') ELSE UPDATE t SET a = 'OLD' /* /* ' */ */",
    SQLSERVER + "CREATE PROC p @a int AS\nl: SELECT 'OLD'; INSERT t VALUES (@a, x, 'OLD')\nGO\nDBCC x('OLD')",
    SQLSERVER + "INSERT t VALUES (CONVERT(varchar(9), 'OLD', 1), 'OLD' + CHAR(13) + 'OLD')\nSET a ON\n",
    ORACLE + "REM it's OLD\nPROMPT don't; OLD\n@@a.sql\nCOLUMN a -\n HEADING OLD\nexec p('OLD')\nEXIT\n",
    ORACLE + "Insert into T (A#,B) values (q'[it's OLD]',nq'!a]'OLD!');\nUPDATE t\nSET a = q'{OLD}'\n/\n",
    ORACLE
    + "DECLARE a t.b%TYPE := 'OLD';\nBEGIN\n x.y(a => 'OLD');\n INSERT INTO t VALUES (a, 'OLD');\nEND;\n/\n",
    ORACLE + "CREATE OR REPLACE PACKAGE BODY p AS\n c CONSTANT x := 'OLD';\nEND p;\n/\nSHOW ERRORS\n",
    ORACLE
    + "INSERT ALL INTO t (a) VALUES ('OLD') INTO u VALUES (TO_CLOB('OLD') || 'OLD') SELECT * FROM dual;",
    "SET client_encoding = 'UTF8';\nINSERT INTO t VALUES (U&'\\OLD' UESCAPE '!', 'OLD');",
]


@pytest.mark.parametrize("script", EVERYWHERE)
def test_all_text_is_seen_wherever_a_block_ends(script):
    for block_bytes in (*range(32, len(script), 3), 1 << 20):
        assert rewrite(script, block_bytes=block_bytes) == script.replace("OLD", "NEW"), block_bytes


@pytest.mark.parametrize(
    ("script", "cells"),
    [
        (
            SQLSERVER + "CREATE TABLE t (n int IDENTITY(1,1), a text, b AS (n + 1))\n"
            "ALTER TABLE t ADD c text\nINSERT t VALUES ('x', 'y') INSERT t VALUES ('z', NULL)",
            {"t.a": ["x", "z"], "t.c": ["y"]},
        ),
        (
            SQLSERVER + "CREATE TABLE t (a date)\nINSERT t VALUES ('12/25/1980'),"
            "(CAST(0x0000781C00000000 AS DateTime))",
            {"t.a": ["1980-12-25", "1984-03-09"]},
        ),
        (
            ORACLE + "INSERT INTO t (a, b) VALUES (to_date('09-3月 -84','DD-MON-RR'),"
            "to_timestamp('84.03.09 1','YY.MM.DD HH'));",
            {"t.a": ["1984-03-09"], "t.b": ["1984-03-09"]},
        ),
        (
            ORACLE + "CREATE TYPE kin AS OBJECT (a VARCHAR2(9), b NUMBER);\n/\n"
            "CREATE TYPE l AS VARRAY(5) OF CLOB;\n/\n"
            "CREATE TABLE t (k kin, m l);\nINSERT INTO t VALUES (kin('x', 1), l('y', 'z'));",
            {"t.k.a": ["x"], "t.k.b": ["1"], "t.m": ["y", "z"]},
        ),
        (
            ORACLE + "INSERT ALL INTO t (a) VALUES ('x') INTO u (b) VALUES ('y') SELECT 1 FROM dual;",
            {"t.a": ["x"], "u.b": ["y"]},
        ),
        (
            "SET client_encoding = 'UTF8';\nINSERT INTO t (a) VALUES (U&'!5F20\\!!' UESCAPE '!');",
            {"t.a": ["张\\!"]},
        ),
    ],
)
def test_values_go_to_their_columns(script, cells):
    assert cells_of(script) == cells


def test_a_replacement_cannot_close_a_q_string():
    script = ORACLE + "INSERT INTO t VALUES (q'[OLD]');"
    assert rewrite(script, Swapper("a]'b")) == ORACLE + "INSERT INTO t VALUES ('a]''b');"


@pytest.mark.parametrize(
    ("script", "name"),
    [
        ("/* Source Server Type : MySQL */\nINSERT INTO t VALUES ('C:\\', 1);", ""),
        ("-- ENGINE=InnoDB) ENGINE=x AUTO_INCREMENT\n-- it's `a`\nSET search_path = a;", "postgres"),
        ("INSERT INTO t VALUES ('a\nGO\nb AUTO_INCREMENT');\nPRAGMA x;", "sqlite"),
        ("CREATE TABLE [t] (a int)\ngo\n", "sqlserver"),
        ("CREATE TABLE [t] (a int);\n", "sqlite"),
        ("-- PostgreSQL database dump\nCREATE TABLE t (a VARCHAR2(3));", "oracle"),
        ("CREATE TABLE t (\nprompt text,\nremark json);", ""),
        ("raiserror('a', 0, 1)\n", "sqlserver"),
    ],
)
def test_only_statements_tell_the_server(script, name):
    assert find_dialect(script).name == name


@pytest.mark.parametrize(
    "start", ["rem by hand\nSET FEEDBACK 1\n", "USE [shop]\r\nGO\r\n", ORACLE, SQLSERVER]
)
def test_a_script_is_recognised_without_its_suffix(start):
    assert format_by_content(start.encode()).name == "sql"


def test_a_named_dialect_overrules_the_script(mask):
    script = "INSERT INTO t (a, email) VALUES ('x\\', y', 'ann@fernway.org');"
    assert "fernway" not in mask(script, dialect="mysql")


@pytest.mark.parametrize(
    "statement",
    [
        "SET search_path = a;\nALTER ROLE a SET app.jwt_secret = {};\nALTER ROLE a SET app.db_pass TO '{}';",
        "PRAGMA key = '{}';\nATTACH 'a.db' AS a KEY '{}';",
        "SET NAMES utf8;\nCHANGE REPLICATION SOURCE TO SOURCE_USER='repl', SOURCE_PASSWORD = '{}';",
        "SET NAMES utf8;\nSET PASSWORD FOR 'app'@'%' = '{}';",
        "SET search_path = a;\nALTER DATABASE d SET app.signing_key = '{}';\n"
        "SET password_encryption = 'md5';",
        "SET search_path = a;\nSELECT set_config('app.api_token', '{}', false);",
        "SET search_path = a;\nCREATE USER MAPPING FOR a SERVER b OPTIONS (\"user\" 'a', secret_key '{}');",
        SQLSERVER + "EXEC sp_addlinkedsrvlogin @rmtsrvname=N'a', @rmtpassword='{}'\n"
        "CREATE LOGIN a WITH PASSWORD = N'{}'",
        ORACLE
        + 'CREATE USER a IDENTIFIED BY {};\nALTER USER a IDENTIFIED BY "{}";\nCONNECT a/{}@db\nCONN a/&1\n',
    ],
)
def test_the_passwords_of_a_server_are_masked(mask, statement):
    assert mask(statement.replace("{}", "maplewindow")) == statement.replace("{}", "REDACTED")


def test_a_birth_date_keeps_its_layout(mask):
    masked = mask(
        ORACLE + "INSERT INTO staff (birth_date) VALUES (TO_DATE('19-MAR-84 10.30','DD-MON-RR HH.MI'));"
    )
    text = masked.split("'")[1]
    assert (
        text != "19-MAR-84 10.30" and text.endswith(" 10.30") and read_written_date(text)[0].startswith("198")
    )


@seeded
@given(st.dates(date(1950, 1, 1), date(2049, 12, 31)), st.sampled_from(["%d-%b-%y", "%m/%d/%Y", "%B %d, %Y"]))
def test_a_written_date_is_read_back(day, layout):
    _, spell = read_written_date(day.replace(2001, 11, 12).strftime(layout))
    assert spell(day.isoformat()) == day.strftime(layout)
    assert read_written_date(day.strftime(layout))[0] == day.isoformat()
    for type_name, size in (("DATETIME", 8), ("SMALLDATETIME", 4), ("DATE", 3), ("DATETIME2", 9)):
        stored = read_binary_date(bytes(size), type_name)[1](day.isoformat())
        assert read_binary_date(stored, type_name)[0] == day.isoformat()


def test_a_year_too_long_for_any_calendar_is_no_date():
    assert read_written_date("17-JUN-" + "9" * 20, "DMY") is None
