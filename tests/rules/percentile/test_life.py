"""Making a character, money, aging, and skills that rise by use."""

from typing import get_args

import pytest

from dropleaf import DAY, Aspect, Character, Refusal, Sense
from dropleaf.tabletop.borrowing import collect_stats
from dropleaf.tabletop.sight.lights import collect_senses
from dropleaf.testing import PlayTable
from dropleaf_plugins.aging import age_of
from dropleaf_rules.percentile.character.skills import SKILLS, Skills
from dropleaf_rules.percentile.life.tables import BANDS, TIERS, band_at


def choose(duel, character, **choices):
    for key, value in choices.items():
        duel.ada.do("creation.choose", character=character, key=key, value=value)


def finish(duel, character):
    duel.ada.do("creation.finish", character=character)
    duel.gm.do("character.approve", character=character)


def text(duel, character, label):
    return duel.gm.widget(character, label)["text"]


def test_a_player_builds_within_the_budget(duel):
    mira = duel.ada.make("character.create", name="Mira")
    choose(duel, mira, age=30, on_accuracy=30, on_action=20, on_wealth=5, specialism="bow")
    assert duel.ada.widget(mira, "Skill points")["breakdown"]["total"] == 70
    for illegal, why in (
        ({"on_lore": 71}, "overspent by 1"),
        ({"on_accuracy": 76}, "0 to 75"),
        ({"age": 9}, "from 10"),
    ):
        with pytest.raises(Refusal, match=why):
            choose(duel, mira, **illegal)
    finish(duel, mira)
    assert [duel.rating(mira, skill) for skill in ("Accuracy", "Action", "Looks", "Lore")] == [55, 40, 20, 25]
    assert [text(duel, mira, label) for label in ("Age", "Money", "Specialist")] == ["30", "300 coins", "Bow"]
    assert duel.ada.widget(mira, "Hit points")["max"] == 25


def test_the_very_ancient_roll_repeats_until_it_fails(duel):
    sage = duel.ada.make("character.create", name="Sage")
    choose(duel, sage, age=95)
    with pytest.raises(Refusal, match="still to roll"):
        finish(duel, sage)
    duel.table.script(10, 3, 1, 1, 11)
    duel.ada.do("creation.roll", character=sage, key="very_ancient")
    assert duel.ada.widget(sage, "Skill points")["breakdown"]["total"] == 200 + 50 + 100
    finish(duel, sage)
    assert text(duel, sage, "Age") == "135"


@pytest.mark.parametrize("seed", range(2))
def test_random_npcs_spend_exactly_their_points(seed):
    table = PlayTable("percentile", seed=seed)
    for index, band in enumerate(BANDS.rows.values()):
        tier = list(TIERS.rows.values())[(index + seed) % 4]
        npc = table.gm.make("creation.random", choices={"band": band.id, "tier": tier.id, "best": "lore"})
        ctx = table.look()
        character = ctx.get(Character, npc)
        ratings = ctx.data(character, Skills).ratings
        spent = {skill: ratings.get(skill, 25) - band.base(skill) for skill in SKILLS.rows}
        extra = sum(spent.values()) - band.points - tier.npc
        assert extra == 0 or (band.id == "ancient" and extra > 0 and extra % 50 == 0)
        assert min(spent.values()) == 0
        assert spent["lore"] >= band.package[0]
        assert band_at(age_of(ctx, character).years, BANDS.rows) == band
        if not tier.npc and not extra:
            assert sorted(filter(None, spent.values()), reverse=True) == band.package


def test_an_npc_from_the_gms_own_figures(duel):
    choices = {"figures": "Melee 90; stamina: 70%", "weapon": "axe", "armour": "mail"}
    ogre = duel.press(duel.gm, "NPC to order", choices=choices)["id"]
    assert (duel.rating(ogre, "Melee"), duel.hp(ogre), text(duel, ogre, "Torso")) == (90, 70, "4 (mail)")
    assert duel.item(ogre, "axe").equipped
    for figures in ("magic 50", "melee", "melee 101", "melee -5", "50"):
        with pytest.raises(Refusal, match=r"such as|from 1 to 100"):
            duel.press(duel.gm, "NPC to order", choices={"figures": figures})


def test_mail_is_made_to_order_and_leather_is_not(duel):
    duel.gm.do("money.adjust", character=duel.hero, amount=5)
    assert text(duel, duel.hero, "Money") == "100 coins"
    mail, cap = (duel.ada.make("shop.buy", character=duel.hero, ware=w) for w in ("mail_torso", "leather_head"))
    with pytest.raises(Refusal, match="costs 100 coins"):
        duel.ada.do("shop.buy", character=duel.hero, ware="plate_head")
    duel.ada.do("item.equip", item=cap, value=True)
    duel.wait(7 * DAY - 1)
    with pytest.raises(Refusal, match="Ready in 1 day"):
        duel.ada.do("item.equip", item=mail, value=True)
    duel.wait(1)
    duel.ada.do("item.equip", item=mail, value=True)
    assert (text(duel, duel.hero, "Torso"), text(duel, duel.hero, "Money")) == ("4 (mail)", "50 coins")


def test_a_player_pays_to_have_a_dent_mended(duel):
    duel.hero = duel.table.sample("spearbearer", owner=duel.ada)
    duel.be_struck(1)
    duel.answer(22, defence="shield")
    duel.press(duel.ada, "Mend for 10 coins", free=True)  # That is only for the GM to say.
    duel.be_struck(1)
    assert (duel.defences()["shield"], text(duel, duel.hero, "Money")) == (33, "75 coins")


def test_a_birthday_brings_the_next_band_and_points_to_spend(duel):
    duel.rate(duel.hero, looks=3)
    duel.gm.do("clock.advance", amount=4, unit="year")
    assert [duel.rating(duel.hero, skill) for skill in ("Action", "Looks", "Melee")] == [40, 1, 60]
    duel.ada.do("experience.spend", character=duel.hero, advance="melee+5")
    assert (duel.rating(duel.hero, "Melee"), text(duel, duel.hero, "Skill points to spend")) == (65, "20")
    duel.gm.do("age.set", character=duel.hero, years=45)
    assert [duel.rating(duel.hero, skill) for skill in ("Action", "Stealth", "Melee")] == [35, 25, 60]
    assert text(duel, duel.hero, "Skill points to spend") == "45"


def test_used_skills_are_marked_and_rise_by_their_rank(duel):
    duel.rate(duel.hero, lore=20, riding=100)
    duel.strike(100)
    for skill, outcome in (("lore", "granted"), ("riding", "granted"), ("craft", "denied")):
        duel.press(duel.gm, "Rule without a roll", character=duel.hero, skill=skill, outcome=outcome)
    assert duel.ben.card["lines"][0]["verdict"] == "It cannot be done"
    duel.gm.do("percentile.notice", character=duel.hero)
    assert duel.ada.widget(duel.hero, "Used this session")["text"] == "Lore, Melee, Riding"
    duel.press(duel.gm, "End the session")
    assert {f["label"]: f["max"] for f in duel.gm.prompts[0]["fields"][1:]} == {"Lore": 5, "Melee": 2, "Perception": 4}
    with pytest.raises(Refusal, match="1 to 2"):
        duel.answer(how="chosen", by_melee=3)
    duel.answer(how="chosen", by_lore=5, by_melee=2)
    assert [duel.rating(duel.hero, skill) for skill in ("Lore", "Melee", "Perception")] == [25, 62, 26]
    duel.ada.do("check.roll", character=duel.hero, ability="lore")
    duel.press(duel.gm, "End the session")
    duel.answer(3, how="roll")
    assert [duel.rating(duel.hero, skill) for skill in ("Lore", "Melee")] == [28, 62]


def test_a_light_in_hand_lifts_the_dark_as_far_as_it_reaches(duel):
    duel.gm.do("item.add", character=duel.hero, ware="torch", equipped=True)
    shown = [duel.gm.preview("percentile.notice", character=duel.hero, feet=feet, light="dark") for feet in (30, 31)]
    assert [each[0]["breakdown"]["total"] for each in shown] == [25, 5]
    assert "Light 30 ft" in duel.tags(duel.hero)
    duel.gm.do("percentile.set_dark_sight", character=duel.hero, value=True)
    ctx = duel.table.look()
    assert collect_senses(ctx, ctx.get(Character, duel.hero)) == [Sense(dark_feet=125), Sense(light_feet=30)]


def test_a_borrowed_rule_finds_a_skill_for_every_aspect(duel):
    ctx = duel.table.look()
    hero = ctx.get(Character, duel.hero)
    found = {aspect: stat.value(ctx, hero) for stat in collect_stats(ctx) for aspect in stat.like}
    assert (set(found), found["strength"], found["endurance"]) == (set(get_args(Aspect)), 40, 45)


def test_a_character_goes_through_a_file_unchanged(duel):
    duel.strike(100)
    duel.ada.do("shop.buy", character=duel.hero, ware="mail_head")
    duel.gm.do("combat.harm", character=duel.hero, damage="3")
    saved = duel.ada.do("character.export", character=duel.hero)["text"]
    other = type(duel)()
    twin = other.ada.make("character.import", file=saved)
    other.gm.do("character.approve", character=twin)
    assert other.ada.do("character.export", character=twin)["text"] == saved
    other.wait(7 * DAY)
    other.ada.do("item.equip", item=other.item(twin, "mail_head").id, value=True)
    assert (text(other, twin, "Head"), other.hp(twin)) == ("4 (mail)", 45)
    with pytest.raises(Refusal, match="sorcery"):
        other.ada.do("character.import", file=saved.replace('"brawling"', '"sorcery"'))


def test_the_gm_can_add_a_skill_and_move_a_range(duel):
    sailing = duel.gm.make(
        "rules.edit", table="percentile.skills", row="riding", values={"name": "Sailing"}, as_new=True
    )
    mira = duel.ada.make("character.create", name="Mira")
    choose(duel, mira, **{f"on_{sailing}": 30})
    finish(duel, mira)
    assert duel.rating(mira, "Sailing") == 55
    duel.gm.do("rules.edit", table="percentile.ranges", row="far", values={"modifier": -15})
    assert duel.target(f"{duel.item(duel.hero, 'dagger').id}:ranged", range="far") == 10


@pytest.mark.parametrize("subsystem", ["creation", "wealth", "aging", "experience", "hazards", "inventory", "combat"])
def test_life_goes_on_with_a_subsystem_off(duel, subsystem):
    duel.gm.do("hazard.expose", characters=[duel.hero], hazard="starvation")
    duel.ada.do("shop.buy", character=duel.hero, ware="mail_head")
    before = duel.gm.entities[duel.hero]
    duel.gm.do("plugin.disable", plugin=subsystem)
    assert duel.gm.entities[duel.hero] != before or subsystem == "creation"
    blank = duel.ada.make("character.create", name="Blank")
    if subsystem != "creation":
        finish(duel, blank)
    duel.gm.do("plugin.enable", plugin=subsystem)
    assert duel.gm.entities[duel.hero] == before
    duel.gm.do("plugin.disable", plugin=subsystem)
    duel.wait(400 * DAY)
    assert duel.rating(blank, "Melee") == 25
    assert duel.table.snapshot(duel.ada)["entities"] == duel.ada.entities
