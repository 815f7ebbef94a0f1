"""`veilkit normalize`."""

import argparse
import json
from collections.abc import Iterable, Iterator
from typing import Any

from veilkit.cli.options import add_policy_option, policy_of
from veilkit.cli.table_options import COLUMNS
from veilkit.core.errors import InputError, OutputError, PolicyError
from veilkit.core.messages import say
from veilkit.core.wording import counted
from veilkit.formats.compression import split_suffixes
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import STDIO, open_source
from veilkit.masking.veil import Veil
from veilkit.normalizing import column_tokens, file_tokens, read_lines, tokenizer_for
from veilkit.report.progress import progress_bar
from veilkit.text.steps import CHOICES, WORD_LISTS, Steps
from veilkit.text.tokenizer import Tokenizer

_SWITCHES = {
    "html": "leave HTML tags and entities as they are",
    "fold": "leave full-width forms, ligatures and invisible characters",
    "simplify": "leave Traditional characters",
    "lowercase": "keep letter case",
    "stop_words": "do not use the built-in stop words",
}
_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")
_TOKENS = "tokens"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit normalize reviews.txt --mask -o tokens.txt
  veilkit normalize tickets.csv --column text --keep id,topic --mask --tfidf -o tfidf.npz"""
    add = parser.add_argument
    add("path", nargs="?", default=STDIO, metavar="PATH", help="one document a line, or a table")
    add("-o", "--output", default=STDIO, metavar="OUT", help="text, a table or .npz (default: stdout)")
    add("--column", metavar="NAME", help="read a table, and normalise this column")
    add("--keep", default=[], help="columns to copy, unmasked, to the output", **COLUMNS)
    add("--whole", action="store_true", help="take the file as one document, as .html files are")
    add("--encoding", metavar="NAME", help="of the input: utf-8, gbk, big5, cp1252, ...")
    add("--sheet", metavar="NAME", help="of a workbook (default: the first)")
    add("--header", type=int, metavar="LINE", help="the line of a table's column names; 0 if there is none")

    group = parser.add_argument_group("masking")
    group.add_argument("--mask", action="store_true", help="first replace personal values by tags")
    add_policy_option(group)  # type: ignore[arg-type]
    group.add_argument("--no-ner", action="store_true", help="do not look for names (faster)")

    add = parser.add_argument_group("steps").add_argument
    for name, meaning in _SWITCHES.items():
        add(f"--no-{name.replace('_', '-')}", dest=name, action="store_false", help=meaning)
    for name, choices in CHOICES.items():
        named = [choice or "none" for choice in choices]
        add(f"--{name}", choices=named, default=getattr(Steps, name), help="(default: %(default)s)")
    add("--spacy-model", default=Steps.spacy_model, metavar="NAME", help="(default: %(default)s)")
    lists = (
        "a user dictionary in jieba's form",
        "more stop words, one a line",
        "words that are never stop words",
    )
    for name, meaning in zip(WORD_LISTS, lists, strict=True):
        add(f"--{name.replace('_', '-')}", action="append", default=[], metavar="FILE", help=meaning)

    add = parser.add_argument_group("TF-IDF").add_argument
    add("--tfidf", action="store_true", help="write a sparse matrix; implied by -o NAME.npz")
    add("--min-df", type=int, default=1, metavar="N", help="leave out terms that are in fewer documents")
    add("--max-features", type=int, metavar="N", help="keep only the commonest terms")
    add("--ngrams", type=int, choices=range(1, 6), default=1, metavar="N", help="up to N words in a row")


def run(args: argparse.Namespace) -> int:
    from veilkit.formats.output.overwriting import refuse_overwriting

    suffix = split_suffixes(args.output)[0]
    if args.tfidf and suffix != ".npz":
        raise OutputError("a TF-IDF matrix is written to a file whose name ends in .npz; pass -o NAME.npz")
    refuse_overwriting(
        [args.path, *(file for name in WORD_LISTS for file in getattr(args, name))], [args.output]
    )
    tokenizer = _tokenizer(args)
    if args.column:
        kept, documents = _from_table(args, tokenizer)
    elif args.keep or args.sheet or args.header is not None:
        raise PolicyError("--keep, --sheet and --header are for a table, and need --column")
    else:
        kept, documents = {}, _from_file(args, tokenizer)

    if suffix == ".npz":
        _write_matrix(args, kept, documents)
    elif kept or suffix in _TABLES:
        _write_table(args, kept, documents)
    else:
        with open_sink(args.output) as sink:
            sink.writelines(f"{document}\n".encode() for document in documents)
    return 0


def _tokenizer(args: argparse.Namespace) -> Tokenizer:
    steps = {name: getattr(args, name) for name in (*_SWITCHES, *CHOICES, "spacy_model")}
    steps |= {name: None for name in CHOICES if steps[name] == "none"}
    steps |= {
        name: [line for file in getattr(args, name) for line in read_lines(file)] for name in WORD_LISTS
    }
    # Naming a policy switches masking on.
    if args.mask or args.policy or args.no_ner:
        steps["mask"] = Veil(policy_of(args), ner=not args.no_ner)
    return tokenizer_for(**steps)


def _from_file(args: argparse.Namespace, tokenizer: Tokenizer) -> Iterator[str]:
    with progress_bar([args.path]) as progress, open_source(args.path, progress) as source:
        if source.suffix in _TABLES:
            raise InputError("is a table; name the column of text with --column", source.name)
        for batch in file_tokens(source, tokenizer, args.encoding, args.whole):
            yield from map(" ".join, batch)


def _from_table(args: argparse.Namespace, tokenizer: Tokenizer) -> tuple[dict[str, Any], Iterator[str]]:
    from veilkit.formats.tabular import ReadOptions, as_text, read_table

    table = read_table(args.path, ReadOptions(encoding=args.encoding, sheet=args.sheet, header=args.header))
    for note in table.notes:
        say(f"{table.name}: {note}")
    kept = {str(name): table.frame[name] for name in table.columns(args.keep)}
    if _TOKENS in kept:
        raise InputError(f"a column called {_TOKENS} cannot be kept: the output has its own", table.name)
    return kept, map(" ".join, column_tokens(as_text(table.frame[table.column(args.column)]), tokenizer))


def _write_table(args: argparse.Namespace, kept: dict[str, Any], documents: Iterable[str]) -> None:
    import pandas as pd

    from veilkit.formats.tabular import write_table
    from veilkit.formats.tabular.text_dtype import STR

    write_table(pd.DataFrame({**kept, _TOKENS: pd.array(list(documents), STR)}), args.output)


def _write_matrix(args: argparse.Namespace, kept: dict[str, Any], documents: Iterable[str]) -> None:
    from veilkit.formats.sparse import NamedMatrix, write_matrix
    from veilkit.text.transformers import fit_tfidf

    tfidf, values = fit_tfidf(
        documents, min_df=args.min_df, max_features=args.max_features, ngram_range=(1, args.ngrams)
    )
    rows = {
        name: json.loads(cells.to_json(orient="values", date_format="iso")) for name, cells in kept.items()
    }
    write_matrix(args.output, NamedMatrix(values, tfidf.get_feature_names_out().tolist(), rows))
    say(f"wrote {counted(values.shape[0], 'document')} by {counted(values.shape[1], 'term')}")
