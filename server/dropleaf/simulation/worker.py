"""Run as a process: reads a job from standard input, and writes a line for each fight."""

import gc
import os
import sys
from collections.abc import Iterator

from dropleaf.dice import DiceError, SeededDice
from dropleaf.engine.archive import Archive
from dropleaf.engine.errors import PluginFault, Refusal, invalid
from dropleaf.engine.limits import Limits
from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import ANY_GM
from dropleaf.engine.table import Request, Setup, Table, finish
from dropleaf.engine.watchdog import CORE, Watchdog
from dropleaf.simulation.plan import Fought, Job, Reply, SimulationOrder
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.bouts import TABLE_EDITS, Bout, BoutResult, decide_bout
from dropleaf.tabletop.characters import Character

_FIGHT_SECONDS = 30
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_LEFT_OUT = ("token", "prompt")


def _variant(setup: Setup, job: Job, entities: dict[str, Json], *, on: bool) -> Table:
    rule = job.order.rule
    if rule == TABLE_EDITS:
        return Table(setup, job.seq, {key: each for key, each in entities.items() if on or each["kind"] != rule})
    table = Table(setup, job.seq, dict(entities))
    if entities.get(rule, {}).get("kind") == "house_rule":
        request = Request(None, "house_rule.switch", {"rule": rule, "value": on})
    else:
        request = Request(None, "plugin.enable" if on else "plugin.disable", {"plugin": rule})
    table.apply(finish(table.run(request, Archive(entries=[], complete=True), at=0)), ())
    if on and request.type == "plugin.enable" and rule not in table.rules.manifests:
        raise Refusal("That rule is dormant here. Switch on what it needs first.")
    return table


def _fight(table: Table, order: SimulationOrder, number: int) -> BoutResult:
    """Each variant meets the same dice, which makes their difference firmer."""
    ctx = table.as_seat(ANY_GM)
    ctx.run.dice, ctx.run.unattended = SeededDice(f"{order.seed}:{number}"), True
    ctx.run.archive = Archive(entries=[], complete=True)
    bout = Bout(*([ctx.get(Character, key) for key in side] for side in (order.side, order.against)))
    with ctx.run.watchdog:
        result = ctx.run.watchdog.call(CORE, "a simulation", decide_bout, ctx, bout)
    if result is None:
        raise Refusal("No rule that is on at this table can play a fight.")
    return result


def play(job: Job) -> Iterator[Reply]:
    order = job.order
    if len({*order.side, *order.against}) < len(order.side) + len(order.against):
        raise invalid("Each character can fight only once, on one side.")
    catalog = load_catalog(job.plugin_dir)
    setup = Setup(catalog, SeededDice(order.seed), Limits(), Watchdog(_FIGHT_SECONDS))
    entities = {key: each for key, each in job.entities.items() if each["kind"] not in _LEFT_OUT}
    variants = {"As it is": Table(setup, job.seq, entities)}
    if order.rule:
        variants = {name: _variant(setup, job, entities, on=name == "With") for name in ("Without", "With")}
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for number in range(job.first, order.fights, job.step):
        reply = Reply()
        for name, table in variants.items():
            end = _fight(table, order, number)
            reply.variants[name] = Fought(won=end.won, rounds=end.rounds, deaths=end.deaths, kills=end.kills)
            reply.tactics = end.tactics
        yield reply


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)  # Tables at play come first.
    replies, sys.stdout = sys.stdout, sys.stderr  # A plugin may print.
    try:
        for reply in play(Job.model_validate_json(sys.stdin.buffer.read())):
            print(reply.model_dump_json(), file=replies, flush=True)
    except (Refusal, PluginFault, DiceError) as error:
        print(Reply(problem=str(error)).model_dump_json(), file=replies, flush=True)


if __name__ == "__main__":
    main()
