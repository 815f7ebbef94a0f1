"""`veilkit normalize`."""

import argparse
from collections.abc import Iterator

from veilkit.cli.options import add_policy_option, policy_of
from veilkit.cli.table_options import COLUMNS
from veilkit.core.errors import OutputError, PolicyError
from veilkit.core.messages import say
from veilkit.core.wording import counted
from veilkit.formats.compression import split_suffixes
from veilkit.formats.streams import STDIO, open_source
from veilkit.masking.veil import Veil
from veilkit.normalizing import files
from veilkit.normalizing.tokens import read_lines, tokenizer_for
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
    if not args.column and (args.keep or args.sheet or args.header is not None):
        raise PolicyError("--keep, --sheet and --header are for a table, and need --column")
    tokenizer = _tokenizer(args)
    if args.column:
        from veilkit.formats.tabular import ReadOptions, read_table

        table = read_table(
            args.path, ReadOptions(encoding=args.encoding, sheet=args.sheet, header=args.header)
        )
        for note in table.notes:
            say(f"{table.name}: {note}")
        documents = files.table_documents(table, args.column, args.keep, tokenizer)
    else:
        documents = files.Documents(_lines(args, tokenizer), {})
    if suffix == ".npz":
        rows, terms = files.write_tfidf(documents, args.output, args.min_df, args.max_features, args.ngrams)
        say(f"wrote {counted(rows, 'document')} by {counted(terms, 'term')}")
    else:
        files.write_documents(documents, args.output)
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


def _lines(args: argparse.Namespace, tokenizer: Tokenizer) -> Iterator[str]:
    with progress_bar([args.path]) as progress, open_source(args.path, progress) as source:
        yield from files.text_documents(source, tokenizer, args.encoding, args.whole)
