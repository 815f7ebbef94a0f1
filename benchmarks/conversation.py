"""The time of a turn early and late in a conversation, the memory of many, and the delay of a live pipe.

python benchmarks/conversation.py [--conversations N]
"""

import argparse
import resource
import subprocess
import sys
import time
from statistics import median

from faker import Faker

from veilkit import Veil

PROMPT_BYTES, TURNS, REPEATS = 2000, 50, 7
PROSE = (
    "The parcel arrived two days late and the box was damaged on one side. We would like a replacement or a "
    "refund, whichever is quicker. Please check the order and explain what the next steps are. "
)


def prompt(fake):
    """A support request about three new people."""
    people = (
        f"{fake.name()} wrote from {fake.free_email()}, phone {fake.phone_number()}. " for _ in range(3)
    )
    return ("".join(person + PROSE * 3 for person in people) + PROSE)[:PROMPT_BYTES]


def milliseconds(function, text):
    started = time.process_time()
    function(text)
    return (time.process_time() - started) * 1000


def turns(veil, fake):
    veil.conversation().mask(prompt(fake))
    times = []
    for _ in range(REPEATS):
        chat = veil.conversation()
        times.append([milliseconds(chat.mask, prompt(fake)) for _ in range(TURNS)])
    for turn in (1, 2, TURNS):
        print(f"turn {turn}: {median(run[turn - 1] for run in times):.2f} ms")
    print(f"Veil.mask: {median(milliseconds(veil.mask, prompt(fake)) for _ in range(TURNS)):.2f} ms")


def memory(veil, conversations):
    for number in range(1, conversations + 1):
        chat = veil.conversation()
        chat.unmask(chat.mask(f"write to ann{number}@fernway.org"))
        if number % (conversations // 5) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
            print(f"{number:,} conversations: peak {peak} MB")


def live_pipe(fake):
    command = [sys.executable, "-m", "veilkit", "mask"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        time.sleep(10)
        delays = []
        for _ in range(TURNS):
            line = f"10:15:32 INFO {fake.name()} signed in from {fake.ipv4_public()}\n".encode()
            started = time.perf_counter()
            process.stdin.write(line)
            process.stdout.readline()
            delays.append(time.perf_counter() - started)
    print(f"live pipe: first {delays[0]:.3f} s, median {median(delays):.3f} s, longest {max(delays):.3f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=1_000_000)
    args = parser.parse_args()
    veil, fake = Veil(), Faker("en_US")
    fake.seed_instance(0)
    memory(Veil(ner=False), args.conversations)
    turns(veil, fake)
    live_pipe(fake)


if __name__ == "__main__":
    main()
