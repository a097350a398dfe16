import asyncio
import json

import aiohttp
import pytest
from click.testing import CliRunner

from dropleaf.cli import main
from dropleaf.simulation.plan import Fought, Job, Reply, SimulationOrder
from dropleaf.simulation.tallies import Tallies
from dropleaf.simulation.worker import play
from dropleaf.testing import PlayTable
from tests.browser.tables import Demo


def job(table, **order):
    characters = table.gm.all("character")
    side, against = ([each["id"] for each in characters if each["party"] == party][:2] for party in (True, False))
    state = table.engine.state
    order = SimulationOrder(side=side, against=against, **order)
    return Job(order=order, seq=state.seq, entities=state.entities, plugin_dir=None)


@pytest.mark.parametrize("ruleset", ["mystic", "percentile", "micea", "almeta", "norns"])
def test_every_game_fights_to_an_end_and_a_seed_repeats_it(ruleset):
    table = PlayTable(ruleset, demo=True)
    table.gm.do("combat.start")
    before = json.dumps(table.engine.state.entities)
    fights = [reply.variants["As it is"] for reply in play(job(table, fights=3))]
    assert any(fight.won is not None for fight in fights)
    [third] = play(job(table, fights=3).model_copy(update={"first": 2}))
    assert third.variants["As it is"] == fights[2]
    assert json.dumps(table.engine.state.entities) == before


def test_a_rule_is_compared_with_and_without():
    table = PlayTable("mystic", demo=True)
    condition = {"1": {"fact": "party"}}
    rule = table.gm.make("house_rule.save", name="Butterfingers", target="damage", amount=-500, conditions=condition)
    replies = list(play(job(table, fights=3, rule=rule)))
    assert any(reply.variants["Without"].won for reply in replies)
    assert not any(reply.variants["With"].won for reply in replies)


def test_the_intervals_are_the_textbooks():
    tallies = Tallies(100)
    for number in range(100):
        fought = Fought(won=number < 20, rounds=2 + 2 * (number % 2), deaths=0, kills=0)
        tallies.add(
            Reply(variants={"Without": fought, "With": fought.model_copy(update={"rounds": fought.rounds + 1})})
        )
    won, rounds, *_ = tallies.report().measures
    assert (won.estimates[0].low, won.estimates[0].high) == pytest.approx((13.34, 28.88), abs=0.01)
    assert (rounds.estimates[0].low, rounds.estimates[0].high) == pytest.approx((2.803, 3.197), abs=0.001)
    assert (rounds.difference.low, rounds.difference.high) == (1, 1)
    assert (won.difference.low, won.difference.high) == pytest.approx((-1.92, 1.92), abs=0.01)


def test_the_command_line_charts_a_fight_and_names_a_mistake():
    fight = ["simulate", "--ruleset", "mystic", "--side", "Fencer", "--fights", "4", "--against"]
    assert "Chance to win\n  As it is   ####" in CliRunner().invoke(main, [*fight, "thug"]).output
    assert 'no fighter called "troll". Choose from: fencer' in CliRunner().invoke(main, [*fight, "troll"]).output
    assert 'Did you mean "hit locations"?' in CliRunner().invoke(main, [*fight, "thug", "--rule", "location"]).output


async def test_reports_firm_up_over_http_and_hanging_up_ends_the_workers(server, monkeypatch):
    started, start = [], asyncio.create_subprocess_exec

    async def noting(*args, **options):
        started.append(await start(*args, **options))
        return started[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    demo = await Demo.lay(server, "mystic")
    order = {"side": [demo.character("Fencer")["id"]], "against": [demo.character("Thug")["id"]], "fights": 100_000}
    address, seq = f"{server.url}/api/tables/{demo.table['table']}/simulations", demo.gm.events[0][1]["seq"]
    async with aiohttp.request(
        "POST", address, json=order, headers={"Authorization": f"Bearer {demo.gm_token}"}
    ) as answer:
        first, second = [json.loads(await answer.content.readline()) for _ in range(2)]
    assert 0 < first["played"] <= second["played"] < 100_000
    async with asyncio.timeout(30):
        assert all([await process.wait() for process in started])
    assert (await demo.gm.send("chat.send", text="Still here"))["seq"] == seq + 1
