"""`veilkit risk`."""

import argparse

from veilkit.cli.exposure_options import add_exposure_options, options_of
from veilkit.cli.table_options import table_of
from veilkit.formats.output.atomic import together
from veilkit.formats.output.overwriting import refuse_overwriting
from veilkit.formats.streams import STDIO


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = """examples:
  veilkit risk patients.csv                   # with the quasi-identifiers that it suggests
  veilkit risk patients.csv --qi age,sex,zip --sensitive diagnosis --report risk.html
  veilkit risk survey.csv --qi age,sex,zip --sampling-fraction 0.01"""
    add_exposure_options(parser, "what others may know of a person (default: suggested)", needs_qi=False)
    parser.add_argument("--format", choices=("text", "json"), default="text")


@together()
def run(args: argparse.Namespace) -> int:
    from veilkit.anonymity.exposure import Exposure
    from veilkit.anonymity.request import RiskRequest
    from veilkit.report.risk_text import risk_json, risk_text

    refuse_overwriting([args.table], [STDIO, args.report])
    request = RiskRequest(**options_of(args, RiskRequest))
    exposure = Exposure.of(table_of(args), request)
    if args.report:
        from veilkit.report.risk_page import write_risk_page

        write_risk_page(exposure, args.report)
    print(risk_json(exposure) if args.format == "json" else risk_text(exposure))
    return 0
