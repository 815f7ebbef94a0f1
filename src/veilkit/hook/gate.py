"""Judge each file of a scan."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from enum import StrEnum
from functools import partial
from pathlib import Path, PurePath

from veilkit.core.errors import InputError, MissingExtraError, PolicyError
from veilkit.core.hit import Hit
from veilkit.core.parallel import ordered_map
from veilkit.formats.encodings import ADVICE
from veilkit.formats.folders import repository_top
from veilkit.formats.registry import TEXT
from veilkit.formats.streams import STDIO, Source, file_size
from veilkit.hook.allowances import Allowances
from veilkit.hook.baseline import BASELINE_FILE, Baseline, digest_of, digests_in
from veilkit.hook.review import NEVER_BLOCKING_ALONE, HookReview, is_harmless_document, is_toy_fixture
from veilkit.hook.roles import Role, holds_samples, role_of
from veilkit.hook.targets import LFS_POINTER, Target
from veilkit.maskers.protocol import hides_all
from veilkit.masking.column_rules import KEEP
from veilkit.masking.files import UNDECODABLE, FileOptions, scan_source
from veilkit.masking.tables.tally import BINARY
from veilkit.masking.veil import Veil

MAX_HITS_PER_FILE = 100_000
# If a file is smaller than this, someone could guess its values and check them against its digest.
MIN_ACCEPTED_VALUES, MIN_ACCEPTED_PACKED_BYTES = 10, 256
_BYTES_OF_A_CUT_CHARACTER = 3


class Status(StrEnum):
    CLEAN = "clean"
    BLOCKED = "findings"
    ACCEPTED = "accepted"
    SKIPPED = "skipped"
    FAILED = "error"


class FileOutcome:
    def __init__(self, target: Target, status: Status = Status.CLEAN) -> None:
        self.target, self.status, self.role = target, status, Role.DATA
        self.hits: list[Hit] = []
        """The first `MAX_HITS_PER_FILE`; `counts` has them all."""
        self.counts: Counter[str] = Counter()
        self.unread_values = 0
        """How many binary cells and embedded files could not be read."""
        self.unread_cause = ""
        """Why a document could not be read whole."""
        self.sensitive: Mapping[str, str] | None = None
        """For an audit record: the columns of health, religion, pay and the like."""
        self.error: InputError | None = None

    def clear(self) -> None:
        self.status, self.hits, self.counts = Status.CLEAN, [], Counter()


class Gate:
    """Says whether each file blocks. With `strict`, every file counts as data, and examples block too."""

    def __init__(
        self, veil: Veil, options: FileOptions, baseline: Path | None = None, strict: bool = False
    ) -> None:
        self._veil, self._options, self._strict = veil, options, strict
        self._top = repository_top(Path()) or Path.cwd()
        self.baseline = Baseline(baseline or Path(os.path.relpath(self._top / BASELINE_FILE)))
        self._allowances = Allowances(veil.policy.settings.get("scan"), veil.policy.types)
        self._accepted_digests = set(self.baseline.digests.values())
        own = [rule for rule in veil.policy.rules if not rule.builtin]
        self._builtin_rules = {rule.id for rule in veil.policy.rules} - {rule.id for rule in own}
        self._name_scanner = veil.scanner.only_rules_for({"PERSON"})
        self._source_scanner = veil.scanner.only_rules_for(
            veil.policy.types - NEVER_BLOCKING_ALONE | {rule.type for rule in own}
        )

    def judge_all(self, targets: Sequence[Target]) -> Iterator[FileOutcome]:
        self._read_committed_baselines(targets)
        jobs, progress = self._options.jobs, self._options.progress
        if jobs == 1 or len(targets) == 1:
            yield from map(self.judge, targets)
            return
        worker = copy(self)
        worker._options = self._options._replace(jobs=1, progress=None)
        for target, outcome in ordered_map(worker.judge, targets, jobs):
            if progress:
                progress(file_size(target.path))
            yield outcome

    def judge(self, target: Target) -> FileOutcome:
        outcome = FileOutcome(target)
        name = self.name_of(target.path)
        try:
            if self._allowances.whole_file(name) or (
                name in self.baseline.digests and self._is_accepted(target)
            ):
                return FileOutcome(target, Status.ACCEPTED)
            if name != self.name_of(self.baseline.path):
                self._read_or_retry_as_text(name, outcome)
            if outcome.counts:
                # A file that was only renamed is still the one that was accepted.
                accepted = name not in self.baseline.digests and self._is_accepted(target)
                return FileOutcome(target, Status.ACCEPTED) if accepted else outcome
        except InputError as error:
            outcome.status, outcome.error = Status.FAILED, error
        except MissingExtraError as error:
            outcome.status, outcome.error = Status.FAILED, InputError(error.cause, target.path)
        return outcome

    def accept(self, target: Target, values: int | None = None) -> None:
        """Record a file in the baseline. `values` counts the real ones in it; a masked file has none."""
        if target.path == STDIO:
            raise InputError("only a file can be accepted, not a pipe")
        if values is not None and (
            values < MIN_ACCEPTED_VALUES or _packed_size(target) < MIN_ACCEPTED_PACKED_BYTES
        ):
            cause = (
                "is not accepted: it holds so little that its values could be guessed from a digest; "
                "mask all of it, put `veilkit:allow` on its lines, or allow its path in veilkit.yaml"
            )
            raise InputError(cause, target.path)
        with target.raw() as stream:
            self.baseline.accept(self.name_of(target.path), digest_of(stream))

    def accept_masked(self, target: Target, values: int) -> None:
        """Record a masked file. One in which the policy leaves real values must not be too small."""
        policy = self._veil.policy
        shows_values = not all(map(hides_all, filter(None, policy.named_maskers)))
        keeps_columns = any(rule.action == KEEP for rule in policy.columns.rules)
        self.accept(target, values if shows_values or keeps_columns else None)

    def name_of(self, path: str | Path) -> str:
        """The path from the top of the repository, which is the same in every clone."""
        absolute = Path(path).parent.resolve() / Path(path).name
        return (
            absolute.relative_to(self._top) if absolute.is_relative_to(self._top) else Path(path)
        ).as_posix()

    def _read_committed_baselines(self, targets: Sequence[Target]) -> None:
        """An earlier version of a file in a range of commits was accepted by the baseline of its time."""
        name = self.name_of(self.baseline.path)
        for target in targets:
            if target.blob and target.blob.commit and target.blob.path == name:
                # A damaged baseline accepts nothing.
                with target.raw() as stream, suppress(PolicyError):
                    self._accepted_digests.update(digests_in(stream.read(), target.path).values())

    def _is_accepted(self, target: Target) -> bool:
        if not self._accepted_digests or not (target.blob or Path(target.path).is_file()):
            return False
        with target.raw() as stream:
            return digest_of(stream) in self._accepted_digests

    def _read_or_retry_as_text(self, name: str, outcome: FileOutcome) -> None:
        try:
            with outcome.target.source(self._options.progress) as source:
                self._read(source, name, outcome, self._options)
        except InputError:
            # Tests keep malformed documents on purpose, and those can still be read as text.
            if self._strict or not (name.endswith((".json", ".xml")) and holds_samples(PurePath(name))):
                raise
            outcome.clear()
            with outcome.target.source() as source:
                self._read(source, name, outcome, self._options._replace(input_format=TEXT))

    def _read(self, source: Source, name: str, outcome: FileOutcome, options: FileOptions) -> None:
        scanner = self._veil.scanner
        role = outcome.role = Role.DATA if options.input_format else role_of(PurePath(name), source.head)
        if source.head.startswith(LFS_POINTER) and outcome.target.blob and role is Role.DATA:
            raise InputError("is kept in Git LFS and was not fetched; scan the file itself", source.name)
        if role is Role.OPAQUE:
            outcome.status = Status.SKIPPED
            return
        is_sample = holds_samples(PurePath(name))
        if not self._strict:
            if role is not Role.DATA:
                scanner = self._source_scanner
                options = options if role is Role.DOCUMENT else options._replace(input_format=TEXT)
            review = HookReview(
                role, is_sample, self._name_scanner, self._source_scanner, self._builtin_rules
            )
            scanner = scanner.reviewed_by(review)
        is_allowed = self._allowances.for_file(name)

        def report(hit: Hit) -> None:
            may_hide_a_name = hit.rule == UNDECODABLE and hit.values > _BYTES_OF_A_CUT_CHARACTER
            if may_hide_a_name and outcome.status is Status.CLEAN and (self._strict or role is Role.DATA):
                raise InputError(f"has {hit.values:,} bytes that do not decode; {ADVICE}", source.name)
            if hit.type == BINARY:
                outcome.unread_values += hit.values
            elif not is_allowed(hit):
                outcome.status = Status.BLOCKED
                outcome.counts[hit.type] += hit.values
                if len(outcome.hits) < MAX_HITS_PER_FILE:
                    outcome.hits.append(hit)

        scan = partial(scan_source, self._veil.policy, scanner, source, options, report)
        if role is Role.DOCUMENT and not self._strict:
            _read_document(scan, outcome)
            return
        outcome.sensitive = scan()
        if is_sample and role is Role.DATA and not self._strict and is_toy_fixture(outcome.hits):
            outcome.clear()


def _read_document(scan: Callable[[], object], outcome: FileOutcome) -> None:
    """A document that cannot be read whole is skipped, unless the part that was read blocks it."""
    try:
        scan()
    except (InputError, MissingExtraError) as error:
        outcome.unread_cause = error.cause
    if is_harmless_document(outcome.hits):
        outcome.clear()
    if outcome.unread_cause and outcome.status is Status.CLEAN:
        outcome.status, outcome.unread_values = Status.SKIPPED, 0


def _packed_size(target: Target) -> int:
    import zlib

    with target.source() as source:
        return len(zlib.compress(source.head))
