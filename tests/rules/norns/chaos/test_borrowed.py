"""Chaos shaping and essences at every other game's table."""

import pytest

from dropleaf import WEEK, Character, Plugin
from dropleaf.extensions.discovery import discover
from dropleaf_plugins import combat
from dropleaf_plugins.checks import collect_abilities, prepare
from dropleaf_rules.norns.chaos.things import die_for
from tests.rules.norns.chaos.workshop import Workshop

HOSTS = [
    each.id for each in discover() if isinstance(each, Plugin) and each.manifest.rulesets == [each.id] != ["norns"]
]


def borrow(host, rule):
    game = Workshop(None, host, None)
    for plugin in ("checks", "combat", "inventory", "magic", "norns.powers", rule):
        game.gm.do("plugin.enable", plugin=plugin)
    return game


def damage(game, who):
    ctx = game.table.look()
    return ctx.data(ctx.get(Character, who), combat.Wounds).damage


def settle(game):
    while game.gm.prompts:
        defends = any(field["name"] == "defence" for field in game.gm.prompts[0]["fields"])
        game.gm.answer(**({"defence": "none"} if defends else {}))


@pytest.mark.parametrize("host", HOSTS)
def test_a_shaping_is_made_and_wounds_a_foe(host):
    game = borrow(host, "norns.chaos_shaping")
    assert not game.button(game.ada, "Teach chaos shaping")
    game.press(game.gm, "Teach chaos shaping", skill=90)
    game.press(game.ada, "Design a shaping", name="Fang", dice=3)
    game.add("Projection", points=40)
    game.press(game.ada, "Begin: Fang")
    game.answer(answer="yes")
    game.wait(3 * WEEK - 1)
    game.wait(1, 1, 1, 1, *[10] * 6)
    assert game.rows()["POW 3, 40 points"] == "Bound."
    game.add("Projection", seat=game.gm, points=200, subject="air")
    game.give("Armour", extra=100)
    game.table.script(20)
    game.ada.do("combat.attack", attacker=game.hero, target=game.foe, weapon=game.weapon("blue air"))
    settle(game)
    assert damage(game, game.foe) > 0
    game.table.script(5)
    game.harm(5, armour=True)
    assert damage(game, game.hero) == 0
    assert game.rows(on=game.copy_by_file()) == game.rows()


@pytest.mark.parametrize("host", HOSTS)
def test_essences_defend_and_sharpen_the_hosts_own_rolls(host):
    game = borrow(host, "norns.essences")
    game.press(game.gm, "Teach invoking essences")
    game.edit(game.gm, "Set holiness", 40)
    game.pick(game.ada, "Invoke an essence", "Invoke Defence", 1, 1, 1, 1, 1, 1, 1, 10)
    game.harm(4, armour=True)
    assert damage(game, game.hero) == 0

    def rating():
        ctx = game.table.look()
        hero = ctx.get(Character, game.hero)
        return prepare(ctx, hero, skills[0]).breakdown.total, die_for(ctx, hero, skills[0])

    if len(skills := [each.id for each in collect_abilities(game.table.look())]) > 1:
        before, sides = rating()
        game.pick(
            game.ada,
            "Invoke an essence",
            "Invoke Knowledge",
            1,
            1,
            1,
            4,
            4,
            10,
            subject=skills[0],
            second_skill=skills[1],
        )
        assert rating()[0] == before + round(sides / 5)


@pytest.mark.parametrize("host", [host for host in HOSTS if host != "freeform"])
def test_an_essence_becomes_one_of_the_hosts_weapons(host):
    game = borrow(host, "norns.essences")
    game.press(game.gm, "Teach invoking essences")
    game.edit(game.gm, "Set holiness", 10)
    game.pick(game.ada, "Invoke an essence", "Invoke Attack, for skill", 1, 1, 1, 1, 6, 6, 6, 10)
    for item in game.ada.all("item"):
        if item["equipped"] or "(essence)" in item["name"]:
            game.gm.do("item.equip", item=item["id"], value=not item["equipped"])
    shown = game.ada.preview("combat.attack", attacker=game.hero, target=game.foe, weapon=game.weapon("(essence)"))
    assert any(
        each["label"] == "The essence's INT" and each["amount"] > 0 for each in shown[0]["breakdown"]["modifiers"]
    )
