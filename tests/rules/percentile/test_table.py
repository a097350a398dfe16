"""Sheets, switches and secrets."""

import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from dropleaf_rules.percentile import book
from dropleaf_rules.percentile.samples import READY_MADE

SKULL, CHEST, ARM = 1, 17, 41


def test_only_the_gm_edits_a_rating_and_rolls_follow_it(duel):
    edit = duel.gm.widget(duel.hero, "Lore rating")["edit"]
    with pytest.raises(Refusal):
        duel.ada.do(edit["command"], **edit["args"], value=70)
    for bad in (0, 101):
        with pytest.raises(Refusal):
            duel.gm.do(edit["command"], **edit["args"], value=bad)
    duel.gm.do(edit["command"], **edit["args"], value=70, was=25)
    button = duel.ada.widget(duel.hero, "Lore")["roll"]
    verdicts = []
    for face in (7, 8, 70, 71):
        duel.table.script(face)
        duel.ada.do(button["command"], **button["args"])
        verdicts.append(duel.ben.card["lines"][0]["verdict"])
    assert verdicts == ["Critical", "Success", "Success", "Failure"]
    said = duel.ada.make("chat.send", text="/r @lore+1", character=duel.hero)
    assert duel.ben.messages[said]["roll"]["total"] == 71


def test_a_modifier_to_a_rating_counts_once_and_a_secret_one_does_not_show(duel):
    terms = {"character": duel.hero, "target": "rating:stamina"}
    duel.gm.do("modifier.add", label="Tonic", amount=5, **terms)
    duel.gm.do("modifier.add", label="Hex", amount=-20, secret=True, **terms)
    assert [seat.widget(duel.hero, "Stamina")["breakdown"]["total"] for seat in (duel.ada, duel.gm)] == [50, 30]
    assert duel.ada.widget(duel.hero, "Hit points")["max"] == 50
    assert not duel.ada.has_received("Hex")


def test_noticing_takes_distance_and_light_and_stays_with_the_gm(duel):
    terms = {"character": duel.hero, "feet": 126, "light": "dark"}
    assert duel.gm.preview("percentile.notice", **terms)[0]["breakdown"]["total"] == 25 - 10 - 20
    duel.gm.do("percentile.set_dark_sight", character=duel.hero, value=True)
    before = len(duel.ada.received)
    duel.gm.do("percentile.notice", **terms)
    assert duel.gm.card["lines"][0]["breakdown"]["total"] == 15
    assert not any(update.get("messages") for update in duel.ada.received[before:])


def test_ready_made_heroes_have_spent_a_young_characters_points():
    for hero in (row for row in READY_MADE.rows.values() if not row.foe):
        assert sum(rating - 25 for rating in hero.ratings.values()) == 100, hero.id


@pytest.mark.parametrize("sample", READY_MADE.rows)
def test_every_ready_made_character_can_attack_and_be_copied(duel, sample):
    duel.foe = duel.gm.make("character.duplicate", character=duel.table.sample(sample))
    duel.be_struck(1)
    assert duel.ada.prompts
    assert duel.hp(duel.foe) == READY_MADE[sample].ratings["stamina"]


def numbers_in(value):
    if isinstance(value, dict | list):
        return {n for inner in (value.values() if isinstance(value, dict) else value) for n in numbers_in(inner)}
    return {value} if isinstance(value, int) else set()


def test_a_foes_numbers_never_reach_a_player(duel):
    players = duel.ada, duel.ben
    duel.rate(duel.foe, melee=83, stamina=96, action=39, might=71, will=67)
    duel.gm.do("combat.start")
    duel.strike(1)
    duel.answer(100, CHEST, 2, defence="parry")
    duel.be_struck(1)
    duel.table.script(100, ARM, 1)
    duel.ada.answer(defence="parry")
    assert (duel.hp(duel.foe), duel.hp(duel.hero)) == (74, 37)
    for player in players:
        assert not numbers_in(player.received) & {83, 96, 39, 71, 67, 74}
        assert not player.has_received("→ 74")
        assert not player.entities[duel.foe]["sheet"]
    assert numbers_in(duel.gm.received) >= {83, 96, 39, 71, 67, 74}


def test_the_demos_hidden_foe_leaves_no_trace():
    table = PlayTable("percentile", demo=True)
    ada = table.join("Ada")
    [lurker] = [each for each in table.gm.all("character") if each["hidden"]]
    table.gm.do("percentile.set_rating", character=lurker["id"], skill="action", value=45)
    table.gm.do("combat.start")
    assert table.gm.has_received("roll-off")
    for _ in range(9):
        table.gm.do("combat.next")
    assert lurker["name"] == "Cutthroat"
    assert not any(map(ada.has_received, (lurker["id"], "Cutthroat", "roll-off", "omeone")))


def test_without_hit_locations_the_torsos_armour_counts_at_this_table_only(duel):
    other = type(duel)()
    duel.gm.do("plugin.disable", plugin="percentile.hit_locations")
    with pytest.raises(Refusal, match="aim"):
        duel.strike(aim="head")
    duel.wound_foe(3)
    other.wound_foe(CHEST, 3)
    assert (duel.hp(duel.foe), other.hp(other.foe)) == (35 - 12, 35 - 24)


def test_fixed_damage_rolls_no_die(duel):
    duel.gm.do("plugin.enable", plugin="percentile.fixed_damage")
    duel.wound_foe(ARM, weapon="unarmed")
    duel.wound_foe(ARM)
    assert duel.hp(duel.foe) == 35 - (5 + 11)
    assert duel.gm.widget(duel.foe, "Temporary damage")["value"] == 2 + 4


def test_a_quick_kill_spares_player_characters(duel):
    duel.gm.do("plugin.enable", plugin="percentile.quick_kill")
    duel.be_struck(1)
    duel.answer(ARM, 10, 1, defence="none")
    duel.gm.do("percentile.set_cover", character=duel.foe, material="metal", locations=["right_arm"])
    duel.wound_foe(ARM, 10, 1)
    assert (duel.tags(duel.hero), duel.tags(duel.foe)) == ({"Lightly injured"}, {"Dead"})


@pytest.mark.parametrize("subsystem", ["checks", "inventory", "combat"])
def test_a_subsystem_goes_off_and_comes_back_with_nothing_lost(fight, subsystem):
    fight.wound_foe(ARM, 1)
    before = fight.gm.entities[fight.hero], fight.gm.entities[fight.foe]
    fight.gm.do("plugin.disable", plugin=subsystem)
    with pytest.raises(Refusal):
        fight.strike(weapon="sword")
    assert fight.ada.widget(fight.hero, "Melee")["breakdown"]["total"] == 60
    newcomer = fight.table.sample("hunter")
    assert fight.table.snapshot(fight.ada)["entities"] == fight.ada.entities
    fight.gm.do("plugin.enable", plugin=subsystem)
    assert (fight.gm.entities[fight.hero], fight.gm.entities[fight.foe]) == before
    assert fight.item(newcomer, "bow").equipped


def test_the_gm_changes_the_books_figures_and_locations(duel):
    changes = {"aim_modifier": -30, "weapon_die": "2d6", "light_wound_modifier": -5, "sight_feet_per_point": 10}
    duel.gm.do("rules.edit", table="percentile.figures", row="figures", values=changes)
    duel.gm.do("rules.edit", table="percentile.body", row="head", values={"up_to": 20, "multiplier": 1})
    assert duel.target(aim="head") == 60 - 30
    duel.wound_foe(20, 1, 2)
    assert (duel.hp(duel.foe), duel.rating(duel.foe, "Melee")) == (35 - (3 + 11), 45 - 5)
    assert duel.gm.preview("percentile.notice", character=duel.hero, feet=251)[0]["breakdown"]["total"] == 25 - 10


def test_every_table_can_be_saved_from_its_form(duel):
    for table in book.tables:
        edit = duel.gm.preview("rules.browse", table=table)[-1]["rows"][0]["widgets"][0]
        values = {field["name"].removeprefix("values."): field["value"] for field in edit["fields"][1:]}
        row = duel.gm.make("rules.edit", **edit["args"], values=values)
        assert book.tables[table].at(duel.table.look())[row] == book.tables[table][row]
