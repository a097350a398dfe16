"""Times a ten-year skip for six player characters under Mystic Earth, with the book's switches.

Run it with `python tests/bench/time_skip.py`; add `--profile` to see where the time goes. Each character starts
wounded, with a job and weekly bills. The time is the processor's, for running the command and working out every seat's
update. Storage and sockets are left out.
"""

import cProfile
import pstats
import statistics
import sys
import time

from dropleaf.testing import PlayTable

RUNS = 5
PARTY = ("fencer", "detective", "paramedic", "mage", "fencer", "detective")


def campaign(seed):
    table = PlayTable("mystic", seed=seed)
    party = [table.sample(sample, owner=table.join(f"Player {place}")) for place, sample in enumerate(PARTY, 1)]
    for character in party:
        table.gm.do("combat.harm", character=character, damage="4")
    return table


def skip(table):
    start = time.process_time()
    table.gm.do("clock.advance", amount=10, unit="year", unattended=True)
    return time.process_time() - start


if __name__ == "__main__":
    if "--profile" in sys.argv:
        table = campaign(0)
        with cProfile.Profile() as profile:
            skip(table)
        pstats.Stats(profile).sort_stats("cumulative").print_stats(45)
    else:
        times = [skip(campaign(seed)) for seed in range(RUNS)]
        print(f"Ten years for six: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s of {RUNS} runs")
