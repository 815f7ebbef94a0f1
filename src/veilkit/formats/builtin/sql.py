"""SQL dumps and scripts."""

import re

from veilkit.formats.declaration import Format

_SQL_BANNER = (
    r"--[ \t]+(PostgreSQL database|MySQL dump|MariaDB dump|phpMyAdmin SQL)|/\*M?!\d{5}|[ \t]*Navicat "
)
_SQL_STATEMENT = r"""(
      (CREATE|DROP) \s+ (\w+\s+){0,3}? (TABLE|DATABASE|SCHEMA) \s+ (IF\s+(NOT\s+)?EXISTS\s+)? [^\s(;]+ \s*
        ([(;,]|/\*|CASCADE|DEFAULT|CHARACTER|WITH\s+[A-Z]+\s*=)
    | (INSERT|REPLACE) \s+ (\w+\s+){0,2}? INTO \s+ [^\s(]+ \s* (\(|VALUES|SET\s|OVERRIDING)
    | COPY \s+ \S+ \s+ (\(|FROM\s+stdin) | LOCK\s+TABLES\s+\S+\s+WRITE | PRAGMA\s+\w+\s*= | USE\s+\S+;
    | (BEGIN|START)(\s+TRANSACTION)?\s*; | SET\s+(NAMES\s|[@\w.]+\s*=[^\n]*;)
    | USE \s+ \S+ \s+ GO\b
    | SET \s+ (ANSI_NULLS|NOCOUNT|QUOTED_IDENTIFIER|IDENTITY_INSERT\s+\S+|DEFINE) \s+ O[NF]
    | SET \s+ (ECHO|VERIFY|FEEDBACK|SCAN|SERVEROUTPUT|NUMWIDTH|LINESIZE|PAGESIZE) \s+ (ON|OFF|\d+)\b
    | INSERT \s+ \[[^\n]*\bVALUES | ALTER \s+ SESSION \s+ SET\s | WHENEVER \s+ SQLERROR\s
)"""
_SQL_COMMENTS = r"(?:\s+|--[^\n]*|\#[^\n]*|\\\w[^\n]*|(?:REM|PROMPT)\b[^\n]*|/\*.*?\*/;?)*+"


def _starts_with_sql(text: str) -> bool:
    return bool(
        re.search(f"^({_SQL_BANNER})", text[:512], re.MULTILINE)
        or re.match(_SQL_COMMENTS + _SQL_STATEMENT, text, re.IGNORECASE | re.VERBOSE | re.DOTALL)
    )


def _may_become_sql(text: str) -> bool:
    """True for comments and a dump tool's warnings, with at most the start of a statement after them."""
    start = r"(?:/\*.*|(?:CREATE|DROP|INSERT|REPLACE|COPY|LOCK|USE|SET)\s[\w\s.`\"\[\]]{0,200})?"
    warnings = r"(?:(?:mysqldump|mariadb-dump|pg_dump|Warning: Using a password)[^\n]*\n)*+"
    return bool(re.fullmatch(warnings + _SQL_COMMENTS + start, text, re.IGNORECASE | re.DOTALL))


FORMAT = Format(
    "sql",
    "veilkit.formats.sql",
    suffixes=(".sql", ".pgsql", ".mysql", ".ddl"),
    looks_like=_starts_with_sql,
    may_become=_may_become_sql,
    order=1,
    has_keys=True,
    has_fixed_names=True,
)
