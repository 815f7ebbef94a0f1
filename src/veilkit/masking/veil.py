"""The public face of scanning and masking."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast

from veilkit.core.finding import Finding
from veilkit.core.garbage import collecting_rarely
from veilkit.core.hit import Hit, count_by_type
from veilkit.detect.copies.finder import FinderOfCopies
from veilkit.formats.libraries import is_row_stream, is_spark_frame, library_of, spark_adapter
from veilkit.formats.streams import PathLike, open_source
from veilkit.maskers.keys import Keys
from veilkit.masking import files
from veilkit.masking.files import FileJob, FileOptions
from veilkit.masking.policy import Policy, PolicySource
from veilkit.masking.runs import mask_file
from veilkit.masking.second_look import SecondLook
from veilkit.masking.splicing import Splicer
from veilkit.masking.tables.tally import BINARY
from veilkit.masking.unmasking import TOKEN_TYPE, Unmasker

if TYPE_CHECKING:
    from veilkit.masking.audit import Audit
    from veilkit.masking.conversation.conversation import Conversation
    from veilkit.masking.parts import TableVeil
    from veilkit.masking.verifying.verification import Verification

Data = TypeVar("Data")


class Veil:
    """Finds and masks personal data by one policy. Reusable, picklable and thread-safe.

    `policy` is a YAML file, a preset's name or a dict. `ner=False` leaves out the search for
    names in running text, which is the slow part.

    >>> Veil(ner=False).mask("电话13800138000请回")
    '电话<PHONE>请回'
    """

    def __init__(
        self, policy: PolicySource = None, key: str | bytes | Keys | None = None, ner: bool = True
    ) -> None:
        self.policy = Policy(policy, key if isinstance(key, Keys) else Keys(key))
        self.scanner = self.policy.scanner(ner)
        encrypts = TOKEN_TYPE in self.policy.maskers
        self.masking_scanner = self.policy.scanner(ner, markers=True) if encrypts else self.scanner
        self.finder = FinderOfCopies(self.scanner, self.policy.kept_types)
        self.masking_finder = FinderOfCopies(self.masking_scanner, self.policy.kept_types)

    def scan(self, text: str) -> list[Finding]:
        """The findings in order, without overlaps, with offsets into `text`."""
        if not isinstance(text, str):
            raise TypeError(
                f"scan takes a str, not {type(text).__name__}; a Veil has scan_table and scan_file"
            )
        return self.finder.find((text,))[0]

    def scan_table(self, data: Any) -> list[Hit]:
        """What `mask` would replace in a pandas, Polars or Arrow table, or in records, by column and type."""
        from veilkit.masking.tables.passes import scan_data

        return scan_data(self.policy, self.scanner, data)

    def mask(self, data: Data) -> Data:
        """Mask a str, Python objects, or a pandas, Polars, Arrow or Spark table, into one of its type.

        A generator, a cursor or any other iterator gives an iterator, which reads as far as it is asked to.
        """
        if not isinstance(data, str):
            return cast(Data, self._mask_table(data))
        findings = self.masking_finder.find((data,))[0]
        return Splicer(self.policy).splice(data, findings) if findings else data  # type: ignore[return-value]

    def conversation(self, saved: str | None = None, *, brackets: str = "<>") -> "Conversation":
        """Masks prompts for a language model and restores its replies. `saved` is from its `save`."""
        from veilkit.masking.conversation.conversation import Conversation

        return Conversation(self.policy, self.scanner, saved, brackets)

    def mask_chunks(self, chunks: Iterable[Data]) -> Iterator[Data]:
        """Mask the chunks of one table as they come, as `mask` would mask them joined."""
        from veilkit.masking.parts import mask_chunks

        return mask_chunks(self.policy, self.masking_scanner, chunks)

    def for_table(self, sample: Any) -> "TableVeil":
        """Classify a table's columns once, on its first rows, to mask its parts in any thread or process."""
        from veilkit.masking.parts import TableVeil, plan_table

        policy, scanner = self.policy, self.masking_scanner
        return TableVeil(policy, scanner, plan_table(policy, scanner, sample))

    def unmask(self, data: Data) -> Data:
        """Bring back encrypted values, and the reversible pseudonyms of the columns that the policy names."""
        if isinstance(data, str):
            return cast(Data, Unmasker(self.policy.keys).text(data))
        from veilkit.formats.memory import rewrite_data
        from veilkit.masking.tables.unmasking import UnmaskEditor

        return cast(Data, rewrite_data(data, UnmaskEditor(self.policy, FileOptions().of_format)))

    @collecting_rarely()
    def mask_file(
        self,
        source: PathLike,
        target: PathLike,
        *,
        encoding: str | None = None,
        input_format: str | None = None,
        schema: PathLike | None = None,
        dialect: str | None = None,
        jobs: int = 1,
        in_place: bool = False,
        audit: PathLike | None = None,
    ) -> Counter[str]:
        """Write a masked copy, whole or not at all, and return the count for each type."""
        record = self.start_audit(audit, "mask", [source], [target, schema])
        options = FileOptions(
            encoding, input_format, schema, jobs, dialect=dialect, lists_sensitive=bool(record)
        )
        look = SecondLook.first(self.policy, self.masking_scanner)
        masked = mask_file(FileJob(source, target, in_place), options, look)
        if record:
            record.add_masked(source, masked)
            record.write()
        return masked.counts

    def unmask_file(
        self,
        source: PathLike,
        target: PathLike,
        *,
        encoding: str | None = None,
        input_format: str | None = None,
        schema: PathLike | None = None,
        dialect: str | None = None,
        in_place: bool = False,
    ) -> int:
        """Write an unmasked copy, whole or not at all, and return how many values were brought back."""
        options = FileOptions(encoding, input_format, schema, dialect=dialect)
        return files.unmask_file(self.policy, source, target, options, in_place)

    @collecting_rarely()
    def scan_file(
        self,
        source: PathLike,
        *,
        encoding: str | None = None,
        input_format: str | None = None,
        schema: PathLike | None = None,
        dialect: str | None = None,
        jobs: int = 1,
        audit: PathLike | None = None,
    ) -> list[Hit]:
        record = self.start_audit(audit, "scan", [source], [schema])
        hits: list[Hit] = []
        with open_source(source) as opened:
            options = FileOptions(
                encoding, input_format, schema, jobs, dialect=dialect, lists_sensitive=bool(record)
            )
            sensitive = files.scan_source(self.policy, self.scanner, opened, options, hits.append)
        if record:
            counts = count_by_type(hits)
            record.add(source, "findings" if counts.keys() - {BINARY} else "clean", counts, hits, sensitive)
            record.write()
        return hits

    def verify(
        self,
        original: Any,
        masked: Any,
        *,
        encoding: str | None = None,
        input_format: str | None = None,
        schema: PathLike | None = None,
        dialect: str | None = None,
    ) -> "Verification":
        """Which of the original's personal values are still in its masked copy. Both are paths, or tables."""
        from veilkit.masking.verifying.verification import verify

        return verify(
            self.policy,
            self.scanner,
            original,
            masked,
            FileOptions(encoding, input_format, schema, dialect=dialect),
        )

    def start_audit(
        self,
        path: PathLike | None,
        action: str,
        inputs: Iterable[PathLike],
        others: Iterable[PathLike | None],
    ) -> "Audit | None":
        """The record of a run that is about to start, if a `path` was given for one."""
        if path is None:
            return None
        from veilkit.masking.audit import Audit

        return Audit(path, action, self.policy, self.scanner.has_ner, inputs, others)

    def _mask_table(self, data: Any) -> Any:
        from veilkit.masking.tables.passes import mask_data

        if is_spark_frame(data):
            return spark_adapter().mask_frame(self.policy, self.masking_scanner, data)
        if library_of(data) == "polars" and hasattr(data, "collect"):
            from veilkit.masking.lazy_frames import mask_lazy_frame

            return mask_lazy_frame(self.policy, self.masking_scanner, data)
        if is_row_stream(data):
            from veilkit.masking.parts import mask_rows

            return mask_rows(self.policy, self.masking_scanner, data)
        return mask_data(self.policy, self.masking_scanner, data)
