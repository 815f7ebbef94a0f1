"""What a file is for. An address in a licence is a credit; in a CSV it is a leak."""

import re
from enum import Enum
from pathlib import PurePath

from veilkit.formats.compression import split_suffixes
from veilkit.formats.encodings import WIDE_MARKS, is_binary
from veilkit.formats.registry import format_by_content, format_by_signature, format_by_suffix


class Role(Enum):
    DATA = "data"
    SOURCE = "source code or documentation"
    SETTINGS = "settings"
    CREDITS = "licence, metadata or lock file"
    DOCUMENT = "Word, PowerPoint or PDF file"
    OPAQUE = "image or compiled file"


def _suffixes(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


_SOURCE = _suffixes(
    """
    py pyi pyx pxd pxi tp in js jsx mjs cjs ts tsx mts cts vue svelte map java kt kts scala groovy gradle go
    rs c h cc cpp cxx hpp hh hxx inc cu cuh cs fs vb swift m mm rb erb php pl pm t lua r jl dart ex exs erl
    hs ml clj el f f77 f90 f95 pyf s asm zig sh bash zsh fish ps1 bat cmd cmake mk am ac m4 bzl build proto
    thrift graphql css scss sass less svg html htm xhtml jinja jinja2 j2 tpl tmpl hbs ejs jsp xsl xslt xsd
    dtd md mdx markdown rst adoc tex bib pod rdoc patch diff sty cls
    psm1 psd1 g g4 y l pas vim nix sol
    """
)
_SETTINGS = _suffixes("yaml yml toml ini cfg conf config cnf properties env tf tfvars hcl plist csproj iml")
_CREDITS = _suffixes("po pot lock sum cff gemspec podspec nuspec cabal spdx spec")
# These are zip files that hold a document or a program, not data.
_OPAQUE = _suffixes("odt odp odg epub jar war aar apk whl egg npz")
_DATA = _suffixes(
    """
    csv tsv tab psv txt text log out json jsonl ndjson geojson har ipynb xml sql pgsql mysql dump dmp bak
    backup export db sqlite sqlite3 mdb accdb rdb bson xls xlsx xlsm xlsb ods parquet orc avro feather arrow
    sav dta sas7bdat pkl pickle zip tar 7z rar eml mbox vcf ldif
    """
)
# Most of these must be in capitals, since `credits.log` and `driver_licenses.txt` are data.
_CREDITS_DOCUMENT = re.compile(
    r"""(?: (?:[\w.-]{0,100}[-_.])?
            (?:LICEN[CS]ES?|COPYING|COPYRIGHT|NOTICES?|AUTHORS|CONTRIBUTORS|MAINTAINERS|THANKS|CREDITS)
            (?:[-_][\w-]++|\.[A-Z0-9][\w-]*+)*
          | (?i:licen[cs]e|copying|copyright|third[-_]?party[-_]?notices)
          | (?i:authors|contributors)(?=\.(?:md|rst))
          | METADATA|PKG-INFO|RECORD|DESCRIPTION|CITATION|(?:CODE)?OWNERS )
        (?:\.(?:txt|md|rst|html|python))?""",
    re.VERBOSE,
)
_METADATA_NAME = re.compile(
    r"""\.mailmap|\.zenodo\.json|\.all-contributorsrc|.*[-.]lock\.(?:json|yaml)|.*\.(?:cdx|spdx)\.json
      | (?:package|composer|bower|codemeta|npm-shrinkwrap)\.json|pyproject\.toml|cargo\.toml|setup\.cfg
      | pom\.xml|chart\.yaml|pubspec\.yaml""",
    re.VERBOSE,
)
_TRANSLATIONS_FOLDER = re.compile(r"_?locales?|i18n|l10n|langs?|languages|translations|values(?:-[\w-]+)?")
_TEMPLATE = re.compile(rb'":[ ]*\{\{|^[ ]*\{%', re.MULTILINE)
_SOURCE_NAME = re.compile(
    r"""(?:readme|changelog|changes|history|news|install|todo|contributing|security|release[-_]?notes?|cmakelists
         |(?:.*[-_])?requirements|constraints|robots|entry_points|top_level|sources)(?:[-_.][\w.-]*)?\.txt
      | readme|changelog|changes|history|news|install|todo|makefile|dockerfile(?:\..*)?|jenkinsfile
      | gemfile|rakefile|vagrantfile|procfile|build|configure
      | \.(?:git|docker|npm|eslint|prettier)[a-z-]+|\.editorconfig""",
    re.VERBOSE,
)
_SETTINGS_NAME = re.compile(r"\.env(?:\..*)?|\.\w+rc(?:\.json)?|[jt]sconfig.*\.json|.*\.schema\.json")
_DOCUMENTATION_FOLDER = re.compile(r"docs?|requirements|.*\.(?:egg|dist)-info")
_SAMPLE_FOLDER = re.compile(
    r"t|_{0,2}tests?_{0,2}|testing|testdata|specs?|fixtures|docs?|examples?|samples?|demos?|tutorials?"
)
_SAMPLE_NAME = re.compile(
    r"test_.*|tests\..*|conftest\.py|(?>.*[_.](?:test|spec)\.).*|.*\.(?:md|rst|example|sample)"
)
_IMAGE = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_DOCUMENT = (b"%PDF", b"{\\rtf", b"%!PS", *_IMAGE)
_MANUAL = (b'.\\"', b".TH ", b".Dd ", b"'\\\"")


def role_of(path: PurePath, head: bytes) -> Role:
    name, folders = path.name.lower(), path.parent.parts
    suffix = split_suffixes(_without_rotation(name.removesuffix(split_suffixes(name)[1] or "")))[0]
    if format_ := format_by_signature(head, suffix):
        return Role.DOCUMENT if format_.is_document else Role.OPAQUE if suffix in _OPAQUE else Role.DATA
    if not _is_text(head):
        is_data = (
            (suffix in _DATA or _is_declared_data(suffix)) and not head.startswith(_IMAGE)
        ) or head.startswith(b"PGDMP")
        return Role.DATA if is_data else Role.OPAQUE
    is_credits = _CREDITS_DOCUMENT.fullmatch(path.name) and suffix not in _DATA - {".txt"}
    if is_credits or suffix in _CREDITS or _METADATA_NAME.fullmatch(name):
        return Role.CREDITS
    if suffix in _SETTINGS or _SETTINGS_NAME.fullmatch(name):
        return Role.SETTINGS
    if suffix in _SOURCE or _SOURCE_NAME.fullmatch(name) or head.startswith((b"#!/", *_MANUAL)):
        return Role.SOURCE
    if suffix in (".txt", ".xml") and any(map(_DOCUMENTATION_FOLDER.fullmatch, folders)):
        return Role.SOURCE
    if suffix in (".json", ".xml") and (
        any(map(_TRANSLATIONS_FOLDER.fullmatch, folders)) or _TEMPLATE.search(head)
    ):
        return Role.SOURCE
    is_data = (
        suffix in _DATA
        or suffix in ("", ".dat", ".data")
        or format_by_content(head).name in ("csv", "json", "sql")
        or _is_declared_data(suffix)
    )
    return Role.DATA if is_data else Role.SETTINGS


def holds_samples(path: PurePath) -> bool:
    """True for tests, examples and manuals, which make up people and passwords."""
    is_in_samples = any(map(_SAMPLE_FOLDER.fullmatch, path.parent.parts))
    return is_in_samples or bool(_SAMPLE_NAME.fullmatch(path.name.lower()))


def _without_rotation(name: str) -> str:
    """
    >>> _without_rotation("app.log.2026-03-09.old~")
    'app.log'
    """
    while True:
        shorter = (
            name.rstrip("0123456789-._~").removesuffix(".old").removesuffix(".orig").removesuffix(".tmp")
        )
        if shorter == name:
            return name
        name = shorter


def _is_declared_data(suffix: str) -> bool:
    format_ = format_by_suffix(suffix)
    return format_ is not None and not format_.is_document


def _is_text(head: bytes) -> bool:
    if head.startswith(_DOCUMENT):
        return False
    return head.startswith(WIDE_MARKS) or not is_binary(head.decode("latin-1"))
