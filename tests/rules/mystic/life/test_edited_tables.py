"""The GM's changes to races and traits count in the builder and in play."""

import pytest

from dropleaf import Character, Query, Refusal, tally

pytestmark = pytest.mark.dropleaf("mystic")
RACES, ADVANTAGES, DISADVANTAGES = "mystic.races", "mystic.traits.advantages", "mystic.disadvantages.disadvantages"


def points(seat, character):
    lines = seat.widget(character, "Construction points")["breakdown"]["modifiers"]
    return {line["label"]: line["amount"] for line in lines}


def test_the_builder_charges_the_tables_own_prices(gm, player):
    gm.do("rules.edit", table=RACES, row="half_elf", values={"cost": 1, "free_skill": "no such skill"})
    gm.do("rules.edit", table=ADVANTAGES, row="ambidextrous", values={"cost": 7})
    flaw = gm.make("rules.edit", table=DISADVANTAGES, row="asthma", values={"name": "Gout", "cost": -9}, as_new=True)
    mine = player.make("character.create")
    player.do("creation.choose", character=mine, key="race", value="half_elf")
    player.do("creation.take", character=mine, key="advantages", offer="ambidextrous", value=1)
    player.do("creation.take", character=mine, key="disadvantages", offer=flaw, value=1)
    assert points(player, mine).items() >= {"Half-Elf": -1, "Ambidextrous": -7, "Gout": 9}.items()


def test_a_new_advantage_counts_in_a_save(table, gm, hero):
    values = {"name": "Blubber", "saves": '{"cold": 30}'}
    own = gm.make("rules.edit", table=ADVANTAGES, row="subnormal_temperature", values=values, as_new=True)
    gm.do("trait.add", character=hero, trait=own)
    ctx = table.look()
    lines = tally(ctx, Query("save", ctx.get(Character, hero), frozenset({"cold", "hardiness"}))).modifiers
    assert ("Blubber", 30) in [(line.label, line.amount) for line in lines]


def test_a_new_race_ages_in_its_own_way_and_stays_while_in_use(gm, hero):
    gm.do("plugin.enable", plugin="mystic.aging")
    values = {"name": "Mayfly", "brackets": "2", "aging": '{"prowess": -4}'}
    own = gm.make("rules.edit", table=RACES, row="human", values=values, as_new=True)
    before = gm.widget(hero, "Prowess")["breakdown"]["total"]
    gm.do("mystic.set_body", character=hero, race=own)
    assert gm.widget(hero, "Prowess")["breakdown"]["total"] == before - 4
    with pytest.raises(Refusal, match="in use"):
        gm.do("rules.reset", table=RACES, row=own)


@pytest.mark.parametrize("name", [RACES, ADVANTAGES, DISADVANTAGES])
def test_an_exported_sheet_comes_back_unchanged(gm, name):
    sheet = gm.do("rules.export_sheet", table=name)["text"]
    assert gm.do("rules.import_sheet", table=name, file=sheet) == {"added": [], "changed": []}
