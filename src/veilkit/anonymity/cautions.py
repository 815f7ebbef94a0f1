"""What the maker of a release should know before sharing it. No cell's value is shown."""

from collections.abc import Hashable, Iterable, Iterator, Mapping

from veilkit.anonymity.exposure import Exposure
from veilkit.anonymity.planning import ReleasePlan
from veilkit.anonymity.request import Request
from veilkit.anonymity.risk import Risk
from veilkit.core.wording import counted, printable


def cautions(exposure: Exposure, request: Request, plan: ReleasePlan, risk: Risk) -> Iterator[str]:
    table = exposure.table
    yield from (f"{table.name}: {note}" for note in table.notes)
    if unprotected := [name for name in risk.suggested if name not in (*risk.qi, *plan.generalised_too)]:
        yield f"not in --qi, though others may know them of a person: {listed(unprotected)}"
    for name, sources in plan.restating.items():
        if name not in plan.generalised_too:
            yield f"{listed([name])} restates {listed(sources)} and is not generalised, which undoes k"
    if linking := [name for name in plan.kept if name in plan.roles.identifiers]:
        yield f"kept as asked, though they identify people or link to other exports: {listed(linking)}"
    for name in exposure.qi:
        if name not in exposure.categorical and len(strays := table.strays(name)):
            cause = f"{listed([name])} has words in {counted(len(strays), 'cell')} among its numbers"
            yield str(table.error(f"{cause}; --missing makes them gaps", strays[0]))
    if isinstance(request.hierarchies, Mapping):
        columns = {str(name).strip().casefold() for name in table.frame}
        if unused := [name for name in request.hierarchies if str(name).strip().casefold() not in columns]:
            yield f"these hierarchies are named after no column, so were not used: {listed(unused)}"
    if risk.l is not None and risk.l < 2:
        yield "some class has a single sensitive value, which gives it away; -l 2 prevents that"


def listed(names: Iterable[Hashable]) -> str:
    return ", ".join(printable(" ".join(str(name).split())) or '""' for name in names)
