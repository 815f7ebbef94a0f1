"""Fuzz one target with atheris: python fuzz/run.py TARGET FOLDER [libFuzzer's options].

FOLDER keeps the inputs that reached new code, and any that broke a promise.
"""

import os
import random
import re
import sys
from importlib import import_module
from pathlib import Path

import atheris

WORD = re.compile(rb"[\w.@%+-]+|[\x80-\xff]+|\S")
EDGES = [b"", b"9" * 30, b"9" * 5000, *b"0 -1 0.5 1e999 .nan null true [] {} ''".split()]


def mutator(seeds):
    """Random bytes rarely spell a keyword, so half of the changes swap in a word of the seeds."""
    words = sorted({word for seed in seeds for word in WORD.findall(seed)})

    def mutate(data, max_size, number):
        chance, places = random.Random(number), list(WORD.finditer(data))
        if not places or chance.random() < 0.5:
            return atheris.Mutate(data, max_size)
        place, word = chance.choice(places), chance.choice(chance.choice([words, EDGES]))
        return (data[: place.start()] + word + data[place.end() :])[:max_size]

    return mutate


def main(name, folder, *options):
    corpus = Path(folder, name)
    corpus.mkdir(parents=True, exist_ok=True)
    # numba cannot compile instrumented code, but it can check every index.
    os.environ |= {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(Path(folder, "numba"))}
    compiled = ["veilkit.weblog.kernels"]
    with atheris.instrument_imports(include=["veilkit"], exclude=compiled, enable_loader_override=False):
        targets = import_module("targets")
        seeds = targets.seeds(name)
        for number, seed in enumerate(seeds):
            (corpus / f"seed-{number}").write_bytes(seed)
            targets.TARGETS[name](seed)  # which also makes the late imports
    defaults = [f"-artifact_prefix={corpus}-", "-max_len=8192", "-timeout=20", "-print_final_stats=1"]
    atheris.Setup(
        [sys.argv[0], str(corpus), *defaults, *options], targets.TARGETS[name], custom_mutator=mutator(seeds)
    )
    atheris.Fuzz()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
