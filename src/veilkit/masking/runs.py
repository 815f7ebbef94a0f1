"""Mask one file or many, and read again each one in which the second look finds a copy."""

import os
import shutil
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO, cast

from veilkit.core.errors import InputError, MissingExtraError, OutputError, VeilkitError
from veilkit.core.parallel import ordered_map
from veilkit.detect.scanner import Scanner
from veilkit.formats.output.atomic import open_sink, together
from veilkit.formats.output.holding import HeldOutputs, Written, held_back
from veilkit.formats.rereading import HeldBytes, rereadable
from veilkit.formats.streams import STDIO, PathLike, file_size
from veilkit.masking.files import FileJob, FileOptions, Masked, mask_once
from veilkit.masking.policy import Policy
from veilkit.masking.routes import Route
from veilkit.masking.second_look import MOST_READINGS, NEVER_SETTLES, Notes, SecondLook

Outcome = Masked | VeilkitError

_NAMES = -1
"""The place, for the second look, of the names of the outputs."""
_LARGEST_FILE_FOR_A_WORKER = 1 << 30
"""A worker hands back in memory what it left of its file. Larger files are cut into parts instead."""


def mask_file(job: FileJob, options: FileOptions, look: SecondLook) -> Masked:
    """Input from a pipe is kept so that it can be read again, unless it may be a stream that never ends."""
    if job.can_be_read_again:
        return _mask_until_no_copy_is_left(job, options, look)
    with job.open(options) as pipe:
        is_dump = options.format_of(pipe).has_keys
        if _is_stream(job.target) and not is_dump:
            masked = mask_once(job._replace(open_pipe=pipe), options, look.onwards())
            return masked._replace(output=job.target)
        with rereadable(pipe) as (replay, _):
            return _mask_until_no_copy_is_left(job._replace(replay=replay), options, look)


def _is_stream(target: PathLike) -> bool:
    return target == STDIO or (Path(target).exists() and not Path(target).is_file())


def _mask_until_no_copy_is_left(job: FileJob, options: FileOptions, look: SecondLook) -> Masked:
    """Nothing reaches the target before then."""
    for _ in range(MOST_READINGS):
        held = HeldBytes() if _is_stream(job.target) else None
        with together() as drafts:
            masked = mask_once(job, options, look, cast(BinaryIO | None, held))
            if masked.schema is None and not look.places_to_redo():
                if held:
                    with open_sink(job.target) as sink:
                        shutil.copyfileobj(held.reader(), sink)
                return masked._replace(output=job.target)
            drafts.discard()
        job, options = job._replace(schema=masked.schema or job.schema), options._replace(progress=None)
        look = look.next_reading()
    raise InputError(NEVER_SETTLES, os.fspath(job.source))


class Run:
    """The files of one command, masked into a `folder`, in place, or to one output.

    A value hidden in one is hidden in all.

    No file appears before all have been read, as an early one may hold a copy of a later one's value. The
    outputs wait in a spool until then.
    """

    def __init__(
        self,
        policy: Policy,
        scanner: Scanner,
        routes: Sequence[Route],
        options: FileOptions,
        folder: Path | None,
        in_place: bool,
    ) -> None:
        self._policy, self._options, self._folder = policy, options, folder
        self._look = SecondLook.first(policy, scanner)
        self._routes = routes
        self.targets: Sequence[PathLike] = (
            self._targets(self._look) if folder else [target for _, target in routes]
        )
        self._jobs = [
            FileJob(source, target, in_place)
            for (source, _), target in zip(routes, self.targets, strict=True)
        ]
        self._outcomes: dict[int, Outcome] = {}
        self._held = HeldOutputs()

    def outcomes(self) -> list[Outcome]:
        """Each file's counts or error. One bad file does not hold up the others."""
        if len(self._jobs) == 1 and not self._folder:
            return [_caught(partial(mask_file, self._jobs[0], self._options, self._look), self._jobs[0])]
        self._check_columns()
        look, places = self._look, set(range(len(self._jobs)))
        last_look = {_NAMES: look} if self._folder else {}
        names_hold_copies = False
        for _ in range(MOST_READINGS):
            self._read(sorted(places), look)
            last_look |= dict.fromkeys(places, look)
            self._options = self._options._replace(progress=None)
            places = self._places_to_redo(last_look)
            names_hold_copies |= _NAMES in places
            if not (places := places - {_NAMES}):
                break
            look = look.next_reading()
        else:
            for at in places:
                self._outcomes[at] = InputError(NEVER_SETTLES, os.fspath(self._jobs[at].source))
        self._publish(self._targets(self._look.onwards()) if names_hold_copies else self.targets)
        return [self._outcomes[at] for at in range(len(self._jobs))]

    def personal_names(self) -> list[PurePath]:
        """After a run in place: the masked form of each path that holds a personal value."""
        from veilkit.masking.output_names import masked_names

        paths = [PurePath(source) for source, _ in self._routes]
        masked = masked_names(paths, self._look.onwards())
        return [new for old, new in zip(paths, masked, strict=True) if new != old]

    def _check_columns(self) -> None:
        """A column that the policy names need be in only one of the files."""
        if len(self._jobs) > 1 and (self._policy.columns.rules or self._policy.tables):
            from veilkit.masking.tables.passes import check_columns

            options, paths = self._options, (job.source for job in self._jobs if job.can_be_read_again)
            check_columns(self._policy, self._look.scanner, paths, options.of_format, options.input_format)
            self._options = options._replace(checks_columns=False)

    def _read(self, places: Sequence[int], look: SecondLook) -> None:
        options, jobs = self._options, [(at, self._jobs[at]) for at in places]
        is_by_file = len(jobs) > 1 and all(
            file_size(job.source) < _LARGEST_FILE_FOR_A_WORKER for _, job in jobs
        )
        if options.jobs == 1 or not is_by_file:
            for at, job in jobs:
                self._note(at, *_read_file(job, at, options, look))
            return
        work = partial(_in_worker, options._replace(jobs=1, progress=None), look.for_workers())
        for (at, job), (outcome, written, notes) in ordered_map(work, jobs, options.jobs):
            look.absorb(notes)
            self._note(at, outcome, written)
            if options.progress:
                options.progress(file_size(job.source))

    def _note(self, at: int, outcome: Outcome, written: Written) -> None:
        self._outcomes[at] = outcome
        if isinstance(outcome, Masked):
            self._held.keep(at, written)
            self._jobs[at] = self._jobs[at]._replace(schema=outcome.schema or self._jobs[at].schema)

    def _masked_places(self) -> list[int]:
        return [at for at, outcome in sorted(self._outcomes.items()) if isinstance(outcome, Masked)]

    def _places_to_redo(self, last_look: dict[int, SecondLook]) -> set[int]:
        places = {
            at
            for look in set(last_look.values())
            for at in look.places_to_redo()
            if last_look.get(at) is look
        }
        broke_a_constraint = {
            at for at, done in self._outcomes.items() if isinstance(done, Masked) and done.schema
        }
        return (places | broke_a_constraint) & {*self._masked_places(), _NAMES}

    def _targets(self, look: SecondLook) -> list[Path]:
        from veilkit.masking.output_names import (
            masked_names,  # one text file is masked without the code for tables
        )

        assert self._folder
        look.place = _NAMES
        names = masked_names([Path(target).relative_to(self._folder) for _, target in self._routes], look)
        targets, inputs = (
            [self._folder / name for name in names],
            {Path(path).resolve() for path, _ in self._routes},
        )
        if taken := next((target for target in targets if target.resolve() in inputs), None):
            raise OutputError("would overwrite an input", str(taken))
        return targets

    def _publish(self, targets: Sequence[PathLike]) -> None:
        places = self._masked_places()
        for at in places:
            self._outcomes[at] = cast(Masked, self._outcomes[at])._replace(output=targets[at])
        moves = {at: (Path(self.targets[at]), Path(targets[at])) for at in places}
        self._held.publish(moves, self._outcomes.__setitem__)


def _read_file(job: FileJob, place: int, options: FileOptions, look: SecondLook) -> tuple[Outcome, Written]:
    look.place = place
    if job.in_place and Path(job.source).exists() and not job.can_be_read_again:
        cause = "is not a plain file, so it cannot be masked in place"
        return InputError(cause, os.fspath(job.source)), Written()
    with held_back() as written:
        own_look = look if job.can_be_read_again else look.onwards()
        return _caught(partial(mask_once, job, options, own_look), job), written


def _caught(mask: Callable[[], Masked], job: FileJob) -> Outcome:
    try:
        return mask()
    except (InputError, OutputError) as error:
        return error
    except MissingExtraError as error:
        return InputError(error.cause, os.fspath(job.source))


def _in_worker(
    options: FileOptions, new_look: Callable[[], SecondLook], task: tuple[int, FileJob]
) -> tuple[Outcome, Written, Notes]:
    look, (place, job) = new_look(), task
    return *_read_file(job, place, options, look), look.notes()
