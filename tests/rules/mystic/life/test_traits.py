import pytest

from dropleaf import Character, Context, Model, Plugin, Refusal
from dropleaf.tabletop.sight.lights import collect_senses
from dropleaf_plugins.advantages import grant
from dropleaf_rules.mystic.character import RACES
from dropleaf_rules.mystic.traits.held import held_by
from dropleaf_rules.mystic.traits.table import book_traits

house = Plugin("house", title="House", description="Every trait in one command.")


class Whose(Model):
    character: str


@house.command("house.give_every_trait", "Give every trait")
def give_every_trait(ctx: Context, args: Whose):
    for key in book_traits():
        grant(ctx, ctx.get(Character, args.character), key)


def harm(life, tags, damage="10"):
    before = life.shown("HTK")
    life.gm.do("combat.harm", character=life.hero, damage=damage, tags=tags)
    while life.gm.prompts:
        life.script(1, 1, 1)
        life.gm.answer()
    return before - life.shown("HTK")


def test_every_trait_and_race_can_be_on_a_sheet(new_life):
    life = new_life(plugins=[house])
    for race in RACES.rows.values():
        life.become(race.id, race.heights[0])
        assert life.shown("Race").startswith(race.name)
    life.gm.do("house.give_every_trait", character=life.hero)
    life.skip(2, "month")
    assert len(life.read(held_by)) > 110


@pytest.mark.parametrize(
    ("trait", "ability", "change"),
    [
        ("firearm_competent", "pistols", 10),
        ("lost_eye", "bows", -20),
        ("asthma", "light_swords", -10),
        ("hyper_metabolism", "against_disease", 20),
        ("subnormal_temperature", "against_heat", -5),
        ("magnetic_presence", "persuasion", 5),
        ("firearm_competent", "bows", 0),
    ],
)
def test_a_trait_adds_its_line(life, trait, ability, change):
    before = life.chance(ability)
    life.give(trait)
    assert life.chance(ability) - before == change


def test_some_traits_settle_a_roll(life):
    life.give("perfect_balance", "natural_immunity", "unalertness")
    assert [life.roll(ability, 99) for ability in ("prowess", "against_disease")] == ["Success"] * 2
    assert [life.roll("alertness", face) for face in (5, 6)] == ["Success", "Failure"]
    life.become("dwarf", 50)
    assert [life.roll("against_poison", 99, face) for face in (90, 91)] == ["Success", "Failure"]


def test_damage_is_changed_by_traits_and_race(life):
    life.give("fireproof")
    assert (harm(life, "fire"), harm(life, "fire spell")) == (0, 5)
    life.become("were_canine")
    assert harm(life, "silver", "2") == 4


def test_a_binge_lasts_three_days(life):
    life.give("alcoholic")
    life.script(90)
    life.ada.do("mystic.trait_save", character=life.hero, trait="alcoholic")
    assert life.chance("light_swords") == 100
    life.skip(3, "day")
    assert life.chance("light_swords") == 125


def test_stress_can_bring_a_seizure(life):
    life.give("epilepsy")
    life.script(90, 4)
    life.gm.do("trait.circumstance", character=life.hero, circumstance="Under stress", value=True)
    assert [each["type"] for each in life.gm.all("condition")] == ["seizure"]
    life.skip(4, "minute")
    assert not life.gm.all("condition")


def test_withdrawal_runs_on_the_clock(life):
    life.give("drug_addiction")
    before = life.balance()
    life.skip(1, "week")
    assert life.balance() - before == (500 - 150 - 150) * 100
    life.gm.do("trait.circumstance", character=life.hero, circumstance="Going without the drug", value=True)
    life.script(3)
    life.skip(5, "week")
    assert (life.chance("light_swords"), life.shown("Maximum HTK")) == (85, 25)
    life.skip(1, "week")
    assert (life.chance("light_swords"), life.read(held_by)) == (125, {})


def test_a_fight_freezes_the_paralysed_until_they_are_hurt(life):
    life.give("combat_paralysis")
    life.table.sample("thug")
    life.script(10, 1, 90)
    life.gm.do("combat.start")
    assert life.shown("Prowess") == 0
    harm(life, "", "1")
    assert life.shown("Prowess") == 25


def test_a_conscience_and_a_charming_foe_can_stop_a_blow(life):
    hero, foe = life.hero, life.table.sample("gunman")
    life.give("charismatic", to=foe)
    life.script(90)
    life.ada.do("combat.attack", attacker=hero, target=foe)
    assert not life.gm.prompts
    life.give("aversion_to_killing")
    life.script(1, 40)
    life.ada.do("combat.attack", attacker=hero, target=foe)
    life.script(10, 90)
    life.gm.answer(defence="none")
    assert life.shown("HTK", foe) == 16


def test_a_lycanthrope_shifts_by_a_roll_that_the_moon_sways(life):
    life.become("were_canine")
    life.gm.do("calendar.set_date", year=1995, month=3, day=17)
    preview = life.ada.preview("mystic.shift", character=life.hero, form="animal")
    assert [line["label"] for line in preview[0]["breakdown"]["modifiers"]] == ["Intuition", "Full moon"]
    life.script(28, 1)
    life.ada.do("mystic.shift", character=life.hero, form="animal")
    assert life.shown("Feet a round") == "60 acting, 120 free, 180 sprinting"
    assert life.ada.has_received('"label":"Bite"')
    life.script(96, 2)
    life.ada.do("mystic.shift", character=life.hero, form="human")
    with pytest.raises(Refusal, match="locked"):
        life.gm.do("mystic.shift", character=life.hero, form="human", forced=True)
    life.skip(2, "hour")
    life.gm.do("mystic.shift", character=life.hero, form="human", forced=True)
    assert life.person().form == "human"


def test_hindrances_slow_one_after_another(life):
    for each in ("On cluttered ground", "Moving stealthily"):
        life.gm.do("mystic.circumstance", character=life.hero, circumstance=each, value=True)
    assert life.shown("Feet a round") == "13 acting, 26 free"


def test_the_gm_rolls_an_allergy_and_a_first_meeting(life):
    life.give("allergy_internal", "charismatic")
    thug = life.table.sample("thug")
    life.script(3, 4, 90)
    life.gm.do("mystic.allergy", character=life.hero, dice=2)
    life.gm.do("mystic.first_meeting", character=life.hero, other=thug)
    assert (life.shown("HTK"), life.gm.card["lines"][-1]["text"][:18]) == (23, "Thug trusts Fencer")
    assert not life.ada.has_received("trusts")


def test_superior_potential_lets_a_stat_rise(life):
    life.give("superior_potential")
    life.gm.do("mystic.choose_potential", character=life.hero, trait="superior_potential", value="prowess", was="")
    life.gm.do("experience.award", characters=[life.hero], amount=1000)
    life.ada.do("experience.spend", character=life.hero, advance="stat:prowess")
    assert life.shown("Prowess") == 26


def test_a_venomous_bite_calls_for_a_save(life):
    draft = life.begin()
    draft.choose(race="were_serpent", **{"kind.were_serpent": "Venomous"})
    serpent, foe = draft.finish(), life.table.sample("fencer")
    life.gm.do("mystic.shift", character=serpent, form="hybrid", forced=True)
    life.script(10)
    life.ada.do("combat.attack", attacker=serpent, target=foe, weapon="bite")
    life.script(1)
    life.gm.answer(defence="none")
    life.script(90, 6)
    life.gm.answer()
    assert life.shown("HTK", foe) == 30 - 5 - 6


def test_the_undead_cannot_attack_whom_they_cannot_see(life):
    life.give("invisible_to_undead")
    thug = life.table.sample("thug")
    life.gm.do("mystic.set_body", character=thug, race="human", undead=True)
    with pytest.raises(Refusal, match="undead cannot see"):
        life.gm.do("combat.attack", attacker=thug, target=life.hero)


def test_dark_sight_and_a_flashlight(life):
    life.become("dark_elf", 60)
    life.gm.do("item.add", character=life.hero, ware="flashlight", equipped=True)
    senses = life.read(collect_senses)
    assert (max(each.dark_feet for each in senses), max(each.light_feet for each in senses)) == (120, 30)


def test_a_phobia_stops_a_blow_only_when_it_is_faced_and_the_save_fails(life):
    hero, foe = life.hero, life.table.sample("thug")
    life.give("phobia")
    for facing, faces, lands in ((True, [19], False), (True, [18, 40], True), (False, [40], True)):
        life.gm.do("trait.circumstance", character=hero, circumstance="Facing the phobia", value=facing)
        life.script(*faces)
        life.ada.do("combat.attack", attacker=hero, target=foe)
        assert (bool(life.gm.prompts), "face the fear" in str(life.ada.card)) == (lands, facing)
        life.gm.do("table.undo")


def test_fear_of_firearms_rules_out_guns_alone(life):
    hero, foe = life.hero, life.table.sample("thug")
    life.give("fear_of_firearms")
    gun = life.gm.make("item.add", character=hero, ware="revolver_38", equipped=True)
    with pytest.raises(Refusal, match="too afraid of firearms"):
        life.ada.do("combat.attack", attacker=hero, target=foe, weapon=gun)
    life.ada.do("item.drop", item=gun)
    life.script(40)
    life.ada.do("combat.attack", attacker=hero, target=foe)
    assert life.gm.prompts


@pytest.mark.parametrize(("race", "save"), [("human", 18), ("dwarf", 38)])
def test_the_sheet_and_a_called_roll_show_the_save_against_magic(life, race, save):
    life.become(race, 50)
    assert (life.shown("Magic save"), life.chance("magic_save")) == (save, save)
