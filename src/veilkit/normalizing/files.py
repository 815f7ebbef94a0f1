"""Read documents from a text file or a table, and write their tokens as text, a table or a matrix."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from veilkit.core.errors import InputError
from veilkit.formats.compression import split_suffixes
from veilkit.formats.output.atomic import open_sink
from veilkit.formats.streams import Source
from veilkit.normalizing.tokens import column_tokens, file_tokens
from veilkit.text.tokenizer import Tokenizer

if TYPE_CHECKING:
    from veilkit.formats.tabular import Table

_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".ndjson", ".parquet", ".xlsx")
_TOKENS = "tokens"


class Documents(NamedTuple):
    texts: Iterable[str]
    """Each document's tokens, joined by spaces."""
    kept: Mapping[str, Any]
    """Columns of the input that are copied beside them."""


def text_documents(source: Source, tokenizer: Tokenizer, encoding: str | None, whole: bool) -> Iterator[str]:
    if source.suffix in _TABLES:
        raise InputError("is a table; name the column of text with --column", source.name)
    for batch in file_tokens(source, tokenizer, encoding, whole):
        yield from map(" ".join, batch)


def table_documents(table: "Table", column: str, keep: Sequence[str], tokenizer: Tokenizer) -> Documents:
    from veilkit.formats.tabular import as_text

    kept = {str(name): table.frame[name] for name in table.columns(keep)}
    if _TOKENS in kept:
        raise InputError(f"a column called {_TOKENS} cannot be kept: the output has its own", table.name)
    tokens = column_tokens(as_text(table.frame[table.column(column)]), tokenizer)
    return Documents(map(" ".join, tokens), kept)


def write_documents(documents: Documents, path: str) -> None:
    """As a table if columns are kept or the name asks for one, and otherwise one document a line."""
    if not documents.kept and split_suffixes(path)[0] not in _TABLES:
        with open_sink(path) as sink:
            sink.writelines(f"{text}\n".encode() for text in documents.texts)
        return

    import pandas as pd

    from veilkit.formats.tabular import write_table
    from veilkit.formats.tabular.text_dtype import STR

    write_table(pd.DataFrame({**documents.kept, _TOKENS: pd.array(list(documents.texts), STR)}), path)


def write_tfidf(
    documents: Documents, path: str, min_df: int, max_features: int | None, ngrams: int
) -> tuple[int, int]:
    """Returns the numbers of documents and of terms."""
    from veilkit.formats.sparse import NamedMatrix, write_matrix
    from veilkit.text.transformers import fit_tfidf

    tfidf, values = fit_tfidf(
        documents.texts, min_df=min_df, max_features=max_features, ngram_range=(1, ngrams)
    )
    rows = {
        name: json.loads(cells.to_json(orient="values", date_format="iso"))
        for name, cells in documents.kept.items()
    }
    write_matrix(path, NamedMatrix(values, tfidf.get_feature_names_out().tolist(), rows))
    return values.shape[0], values.shape[1]
