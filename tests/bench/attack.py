"""Times an aimed attack in a fight under Mystic Earth, with every switch on.

Run it with `python tests/bench/attack.py`; add `--profile` to see where the time goes. It is timed up to the foe's
prompt, and then whole: the foe fails its save, takes a wound through its armour and rolls twice for it. "Rules" is
running the command. "Views" is redrawing what changed and working out the updates for a GM and two players. Storage
and sockets are left out.
"""

import cProfile
import pstats
import statistics
import sys
import time

from dropleaf.engine.archive import Archive
from dropleaf.engine.table import Request
from dropleaf.testing import PlayTable

ATTACKS = 100


def arena(*, whole):
    table = PlayTable("mystic")
    table.gm.do("plugin.preset", preset="everything")
    ann = table.join("Ann")
    table.join("Bo")
    fencer, duellist = table.sample("fencer", owner=ann), table.sample("duellist")
    table.script(9, 1)
    table.gm.do("combat.start")
    table.gm.do("combat.foes_answer", value=whole)
    return table, Request(ann.id, "combat.attack", {"attacker": fencer, "target": duellist, "options": {"aim": "arm"}})


def run(table, request, *, whole):
    table.script(*((42, 90, 4, 10, 10) if whole else (42,)))
    try:
        next(table.engine.run(request, Archive(), at=0))
    except StopIteration as finished:
        return finished.value
    raise AssertionError("an attack does not yield")


def measure(table, request, *, whole):
    """Each attack is applied, and then its changes are applied backwards, so that all start from the same state."""
    viewers = [table.engine.viewer(seat.id) for seat in table.seats]
    rules, views = [], []
    for _ in range(ATTACKS):
        start = time.process_time()
        outcome = run(table, request, whole=whole)
        ran = time.process_time()
        table.engine.apply(outcome, viewers)
        rules.append(ran - start)
        views.append(time.process_time() - ran)
        assert ("takes 10" if whole else "Hit") in str(outcome.messages[0].after)
        for key, change in outcome.changes.items():
            outcome.changes[key] = type(change)(change.after, change.before)
        table.engine.apply(outcome, viewers)
    return rules, views


def main():
    if "--profile" in sys.argv:
        table, request = arena(whole=True)
        with cProfile.Profile() as profile:
            for _ in range(ATTACKS):
                run(table, request, whole=True)
        pstats.Stats(profile).sort_stats("cumulative").print_stats(60)
        return
    for label, whole in (("Up to the prompt", False), ("Whole", True)):
        table, request = arena(whole=whole)
        print(f"{label}: CPU time of {ATTACKS} attacks, with {len(table.engine.rules.manifests)} plugins on")
        for name, times in zip(("Rules", "Views"), measure(table, request, whole=whole), strict=True):
            worst = statistics.quantiles(times, n=20)[-1]
            print(f"  {name}: median {statistics.median(times) * 1000:.2f} ms, 95th percentile {worst * 1000:.2f} ms")


if __name__ == "__main__":
    main()
