"""`veilkit rules`."""

import argparse
from pathlib import Path

from veilkit.cli.options import add_policy_option, policy_of
from veilkit.core.messages import complain, say
from veilkit.core.wording import counted
from veilkit.detect.rules.checking import failed_examples
from veilkit.detect.rules.packs import read_pack
from veilkit.masking.policy import Policy


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "examples:\n  veilkit rules\n  veilkit rules --check staff-rules.yaml"
    parser.add_argument(
        "packs", nargs="*", metavar="PACK", help="default: the built-in and the policy's rules"
    )
    parser.add_argument("--check", action="store_true", help="run the rules' examples; implied by PACK")
    add_policy_option(parser)


def run(args: argparse.Namespace) -> int:
    rules = [rule for pack in args.packs for rule in read_pack(Path(pack))]
    if not args.packs:
        rules = Policy(policy_of(args)).rules
    if not args.check:
        id_width = max((len(rule.id) for rule in rules), default=0)
        type_width = max((len(rule.type) for rule in rules), default=0)
        for rule in rules:
            print(f"{rule.id:{id_width}}  {rule.type:{type_width}}  {rule.description}".rstrip())
        if not args.packs:
            return 0
    failures = list(failed_examples(rules))
    for failure in failures:
        complain(failure)
    if untested := [rule.id for rule in rules if not rule.examples]:
        say(f"no examples to check in {', '.join(untested)}")
    examples = sum(len(rule.examples) for rule in rules)
    passed = examples - len(failures)
    say(f"{passed} of {counted(examples, 'example')} passed, in {counted(len(rules), 'rule')}")
    return 2 if failures else 0
