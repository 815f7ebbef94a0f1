"""`veilkit.anonymize`: a table in which each person hides among k."""

import warnings
from dataclasses import fields, replace
from typing import Any

from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.hierarchies import Given
from veilkit.anonymity.job import Job
from veilkit.anonymity.planning import plan_release
from veilkit.anonymity.release import Release, ReleaseWarning
from veilkit.anonymity.request import Names, Request, RiskRequest
from veilkit.formats.libraries import is_spark_frame, spark_adapter
from veilkit.formats.tabular import Table, as_table, like


def anonymize(table: Any, qi: Names, k: int = 5, hierarchies: Given = None, **options: Any) -> Release:
    """Release a pandas, Polars, Arrow or Spark table, or a file, so that `k` people share any `qi` cells.

    The options are those of the command, such as `person`, `linked`, `sensitive`, `l`, `keep` and `policy`.

    >>> people = {"age": [31, 58, 33, 52], "job": ["nurse", "pilot", "nurse", "cook"]}
    >>> anonymize(people, qi=["age", "job"], k=2).table.sort_index().values.tolist()[:2]
    [['30..33', 'nurse'], ['52..60', 'cook|pilot']]
    """
    request = Request([] if qi is None else qi, k=k, hierarchies=hierarchies, **options)
    release: Release
    if is_spark_frame(table):
        release = spark_adapter().release_frame(table, request)
    else:
        release = prepare(as_table(table), request).release
        release = replace(release, table=like(release.table, table))
    for warning in release.warnings:
        warnings.warn(warning, ReleaseWarning, stacklevel=2)
    return release


def prepare(table: Table, request: Request) -> Job:
    """Decide what becomes of each column, and make the table ready for the search."""
    return Job(table, request, plan_release(table, request))


def trial_job(exposure: Exposure) -> Job:
    """A quick release with the default model, to show what one would cost."""
    options = {option.name: getattr(exposure.request, option.name) for option in fields(RiskRequest)}
    request = Request(**options, effort="low", seed=0)
    return Job(exposure.table, request, plan_release(exposure.table, request, exposure.roles))
