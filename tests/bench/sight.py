"""A move on a dark scene of 2,000 walls, 20 lights, 200 tokens and six players, one with a torch.

Run it with `python -m tests.bench.sight`. It times the engine: running the command, and every seat's update.
"""

import gc
import random
import statistics
import time

from dropleaf import Refusal
from dropleaf.testing import PlayTable

SIDE, ROOM, MOVES = 72, 6, 2000


def lay_out(chance):
    table = PlayTable("freeform")
    gc.freeze()  # As the server does, once its code is loaded.
    gm, players = table.gm, [table.join(f"Player {number}") for number in range(6)]
    scene = gm.make("scene.create", name="Maze", columns=SIDE, rows=SIDE, vision=True, dark=True)
    walls = []
    for line in range(0, SIDE + 1, ROOM):
        for along in (each for each in range(SIDE) if each % ROOM not in (2, 3)):
            walls += [(line, along, line, along + 1), (along, line, along + 1, line)]
    while len(walls) < 2000:
        x, y = chance.randrange(SIDE), chance.randrange(SIDE)
        walls.append((x, y, x + chance.uniform(0.1, 0.4), y + chance.uniform(0.1, 0.4)))
    gm.do("wall.create_many", scene=scene, walls=[dict(zip(("x1", "y1", "x2", "y2"), w, strict=True)) for w in walls])

    def anywhere():
        return {"scene": scene, "x": chance.randrange(SIDE) + 0.5, "y": chance.randrange(SIDE) + 0.5}

    for _ in range(20):
        gm.do("light.create", **anywhere(), radius=10)
    for number in range(194):
        gm.do("token.create", **anywhere(), name=f"Foe {number}")
    tokens = [gm.make("token.create", **anywhere(), name="Hero", owner=player.id) for player in players]
    gm.do("token.update", token=tokens[0], light_feet=30)
    gm.do("scene.show", scene=scene)
    return list(zip(players, tokens, strict=True))


def main():
    chance = random.Random(1)
    heroes, times = lay_out(chance), []
    while len(times) < MOVES:
        player, token = chance.choice(heroes)
        step = {axis: player.entities[token][axis] + chance.randint(-3, 3) for axis in "xy"}
        start = time.process_time()
        try:
            player.do("token.move", token=token, **step)
        except Refusal:
            continue
        times.append(1000 * (time.process_time() - start))
        for each, _ in heroes:
            each.received.clear()
    print(
        f"{MOVES} moves: median {statistics.median(times):.1f} ms, p99 {statistics.quantiles(times, n=100)[98]:.1f} ms"
    )


if __name__ == "__main__":
    main()
