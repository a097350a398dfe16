"""Times `dropleaf simulate` on 1,000 fights of four against four: `python tests/bench/simulator.py [RULESET…]`."""

import subprocess
import sys
import time

from dropleaf.testing import PlayTable

for ruleset in sys.argv[1:] or ["mystic", "percentile", "micea", "almeta", "norns"]:
    side = ",".join(list(PlayTable(ruleset).engine.rules.samples)[:4])
    command = [sys.executable, "-m", "dropleaf", "simulate", "--ruleset", ruleset, "--side", side, "--against", side]
    began = time.perf_counter()
    subprocess.run([*command, "--fights", "1000"], check=True, stdout=subprocess.DEVNULL)
    print(f"{ruleset} ({side}): {time.perf_counter() - began:.0f} s", flush=True)
