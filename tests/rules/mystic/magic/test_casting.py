import pytest

from dropleaf import Refusal
from dropleaf_rules.mystic.character import SKILLS
from dropleaf_rules.mystic.magic.lore import KLUTZES, SPELLS, TRADITIONS
from dropleaf_rules.mystic.magic.options.spell_tools import KINDS


def test_a_spell_cast_across_three_rounds_lasts_for_five(coven):
    quote = coven.quote("hex", [coven.foe], range="medium", duration="five_rounds")
    assert (quote["Cost"], quote["Time"], quote["Chance"]) == (8, "3 rounds", "75%")
    assert "Prowess is halved" in quote["notes"]
    coven.fight()
    coven.cast("hex", [coven.foe], range="medium", duration="five_rounds")
    card = next(key for key, message in coven.ada.messages.items() if message["text"] == "Mage casts Hex")
    coven.next_turn()
    assert ("Casting" in coven.tags(coven.mage, coven.ben), coven.total("Prowess"), coven.energy()) == (True, 50, 35)
    coven.next_turn(75)
    assert (coven.total("Prowess"), coven.energy(), coven.experience()) == (100, 27, 8)
    assert coven.gm.prompts[0]["fields"][0]["options"][0]["breakdown"]["total"] == 14
    coven.answer(coven.gm, 15, answer="resist")
    assert "Duellist: Hex -10, for 5 rounds" in [line["text"] for line in coven.ada.messages[card]["card"]["lines"]]
    assert coven.total("Prowess", coven.foe) == 10
    with pytest.raises(Refusal, match="already acted"):
        coven.cast("light")
    for left in ("4 rounds", "3 rounds", "2 rounds", "1 round"):
        coven.next_turn()
        assert f"Hex: {left}" in coven.tags(coven.foe, coven.ben)
    coven.next_turn()
    assert (coven.tags(coven.foe), coven.total("Prowess", coven.foe)) == (set(), 20)
    assert coven.ada.prompts[0]["title"] == "Mage: Hex has run out"
    coven.next_turn()
    assert not coven.ada.prompts


def test_a_failure_costs_energy_and_earns_nothing_and_a_save_negates(coven):
    coven.cast("hex", [coven.foe], range="short", dice=[76])
    assert (coven.energy(), coven.experience(), coven.gm.prompts) == (31, 0, [])
    coven.cast("hex", [coven.foe, coven.fencer], range="short", dice=[1])
    assert coven.energy() == 31 - (3 + 1 + 5)
    coven.answer(coven.ben, 19, answer="resist")
    coven.answer(coven.gm, 14, answer="resist")
    assert (coven.tags(coven.foe), coven.tags(coven.fencer)) == (set(), {"Hex: 1 round"})


@pytest.mark.parametrize(("touch", "hexed"), [([95], False), ([10, 1], False), ([10, 90, 90], True)])
def test_an_unwilling_target_must_be_touched(coven, touch, hexed):
    coven.cast("hex", [coven.foe], dice=[1])
    coven.answer(coven.gm, *touch, answer="resist")
    if coven.gm.prompts:
        coven.gm.answer()
    assert (bool(coven.tags(coven.foe)), coven.htk()) == (hexed, 30)


def test_what_the_rules_forbid_is_explained(coven):
    coven.teach("full_heal")
    coven.place(mage=0, foe=7)
    for spell, options, reason in (
        ("full_heal", {"range": "medium"}, "above Mage's Magical Aptitude of 15"),
        ("hex", {"range": "short"}, "35 ft away"),
        ("hex", {"range": "sight", "duration": "hour"}, "costs 38 energy, and Mage has 35"),
        ("fire_bolt", {"range": "medium", "duration": "hour"}, "cannot be made to last"),
        ("fire_bolt", {"range": "medium", "rank": 5}, "at rank 4"),
    ):
        assert reason in coven.quote(spell, [coven.foe], **options)["notes"]
        with pytest.raises(Refusal, match=reason):
            coven.cast(spell, [coven.foe], **options)


def test_ranks_quicken_and_strengthen_and_armour_and_a_second_tradition_hinder(coven):
    quote = coven.quote("fire_bolt", [coven.foe])
    assert (quote["Time"], quote["Damage"]) == ("2 rounds", "2d10+9")
    assert coven.quote("fire_bolt", [coven.foe], rank=1)["Damage"] == "2d10"
    coven.gm.do("mystic.set_traditions", character=coven.mage, first="wiccan", second="mentalist")
    coven.teach("hold")
    coven.teach("acid_splash")
    coven.gm.do("item.add", character=coven.mage, ware="flak_jacket", equipped=True)
    chances = [coven.quote(spell, [coven.foe])["Spellcasting"] for spell in ("hex", "hold", "acid_splash")]
    assert chances == [75 - 8, 75 - 20, 75 - 40 - 8]


@pytest.mark.parametrize("how", ["wound", "attack", "abandon", "distract"])
def test_an_interrupted_casting_loses_only_time(coven, how):
    coven.fight()
    coven.cast("sleep", [coven.foe], range="short")
    coven.next_turn()
    if how == "wound":
        coven.harm(coven.mage, 1)
    elif how == "attack":
        coven.table.script(95)
        coven.ada.do("combat.attack", attacker=coven.mage, target=coven.foe)
    else:
        coven.gm.do(f"magic.{how}", character=coven.mage)
    assert "stops casting Sleep" in coven.log(coven.ben)
    coven.wait(60)
    assert ("Casting" in coven.tags(coven.mage), coven.energy(), coven.gm.prompts) == (False, 35, [])


def test_sleep_meditation_and_the_nights_of_a_skip_restore_energy(coven):
    coven.ada.do("magic.set_pool", character=coven.mage, pool="energy", value=0)
    coven.ada.do("magic.sleep", character=coven.mage, hours=7)
    assert coven.energy() == 13
    with pytest.raises(Refusal, match="already resting"):
        coven.ada.do("magic.sleep", character=coven.mage, hours=8)
    coven.wait(7 * 3600)
    coven.table.script(1)
    coven.ada.do("mystic.meditate", character=coven.mage, hours=1)
    assert coven.energy() == 17
    coven.gm.do("clock.advance", amount=1, unit="day")
    assert coven.energy() == 32
    coven.gm.do("clock.advance", amount=3, unit="day")
    assert coven.energy() == 35


@pytest.mark.parametrize(
    ("dice", "seen"),
    [
        ([25], "Fizzle"),
        ([38], "Mage: resist the spell?"),
        ([50], "It becomes Reversed Hex"),
        ([65, 1], "It becomes Stray Light"),
        ([85, 7], "Energy 31 → 24"),
        ([93, 2], "Mage: stunned for 2 rounds"),
        ([100, 6], "HTK 28 → 22"),
    ],
)
def test_klutzes(coven, dice, seen):
    coven.cast("hex", [coven.foe], range="short", dice=[96, *dice])
    assert coven.ada.has_received(seen)
    assert coven.experience() == 4


def test_a_delayed_klutz_goes_off_later(coven):
    coven.cast("ward", dice=[96, 75, 3])
    coven.wait(17)
    assert not coven.ada.prompts
    coven.wait(1)
    coven.ada.answer()
    assert coven.tags(coven.mage) == {"Ward: 1 round"}


def test_the_tables_agree_with_each_other():
    assert max(row.up_to for row in KLUTZES.rows.values()) == 100
    for spell in SPELLS.rows.values():
        assert set(spell.traditions) <= set(TRADITIONS.rows)
        assert spell.opposite in {"", *SPELLS.rows}
    for tradition in TRADITIONS.rows.values():
        assert set(tradition.skills) <= set(SKILLS.rows)
        assert set(tradition.tools) <= set(KINDS.rows)


def test_every_spell_but_one_changes_its_target(coven):
    coven.stat("aptitude", 500)
    coven.stat("aptitude", 1, coven.foe)
    coven.place(mage=0, foe=1)
    coven.harm(coven.foe, 5)
    ruled, idle = set(), set()
    for spell in SPELLS.rows.values():
        coven.teach(spell.id)
        before, start = coven.gm.entities[coven.foe]["status"], len(coven.log())
        coven.cast(spell.id, [coven.foe], dice=[1], spot={"scene": coven.gm.all("scene")[-1]["id"], "x": 9.0, "y": 5.0})
        coven.gm.answer(answer="accept")
        if "The GM rules" in coven.log()[start:]:
            ruled.add(spell.id)
        elif coven.gm.entities[coven.foe]["status"] == before:
            idle.add(spell.id)
        coven.gm.do("table.undo")
    assert ruled == {"mind_speech"}
    assert idle == {"waken", "detect_magic", "dispel", "teleport", "astral_key"}  # Each is tested below.


def test_waking_detecting_and_dispelling(coven):
    coven.stat("aptitude", 50)
    coven.teach("waken")
    coven.land("sleep", duration="hour")
    assert coven.tags(coven.foe, coven.ben) == {"Asleep"}
    coven.cast("hex", [coven.foe], duration="hour", dice=[1])
    coven.cast("detect_magic", [coven.foe], dice=[1])
    assert "Magic about Duellist: Asleep; Hex" in coven.log(coven.ada)
    assert not coven.ben.has_received("Magic about")
    coven.cast("waken", [coven.foe], dice=[1])
    assert set(coven.rows("effects", coven.foe)) == {"Hex"}
    coven.land("dispel")
    assert not coven.tags(coven.foe)


def test_wards_healing_regeneration_and_the_kiss_of_life(coven):
    coven.stat("aptitude", 100)
    coven.land("quench", duration="hour")
    coven.land("fire_bolt", 2, 2)
    assert coven.htk() == 30 - (13 - 2 - 10)
    coven.harm(coven.foe, 19)
    coven.land("heal", 3)
    assert coven.htk() == 17
    coven.teach("regeneration")
    coven.land("regeneration", duration="minute")
    coven.wait(30)
    assert coven.htk() == 22
    coven.teach("kiss_of_life")
    coven.harm(coven.foe, 50)
    coven.cast("kiss_of_life", [coven.foe], dice=[1])
    assert (coven.htk(), "Dead" in coven.tags(coven.foe)) == (1, False)


def test_a_charm_stays_a_hand_until_a_blow_to_the_head_breaks_it(coven):
    coven.land("charm", duration="hour")
    with pytest.raises(Refusal, match="is charmed"):
        coven.gm.do("combat.attack", attacker=coven.foe, target=coven.mage)
    coven.table.script(10)
    coven.ben.do("combat.attack", attacker=coven.fencer, target=coven.mage, options={"aim": "head"})
    coven.answer(coven.ada, 1, defence="none")
    assert not coven.tags(coven.foe)


def test_a_teleport_moves_a_token_but_not_across_planes(coven):
    coven.stat("aptitude", 50)
    scene = coven.place(mage=0, foe=1)
    for spell in ("teleport", "astral_key"):
        coven.teach(spell)
    coven.land("teleport", spot={"scene": scene, "x": 4.5, "y": 0.5})
    token = next(each["id"] for each in coven.gm.all("token") if each.get("character") == coven.foe)
    assert coven.ada.entities[token]["x"] == 4.5
    coven.gm.do("mystic.set_plane", character=coven.foe, plane="astral")
    with pytest.raises(Refusal, match="cannot cross planes"):
        coven.land("teleport", spot={"scene": scene, "x": 2.5, "y": 0.5})
    coven.land("astral_key", spot={"scene": scene, "x": 2.5, "y": 0.5})
    assert coven.ada.entities[token]["x"] == 2.5


def test_the_gm_adds_a_spell(coven):
    values = {"name": "Stone Skin", "base_cost": 2, "does": "ward", "amount": 7, "tags": "earth"}
    added = coven.gm.make("rules.edit", table="mystic.magic.spells", row="ward", values=values, as_new=True)
    coven.teach(added)
    coven.cast(added, duration="minute", dice=[1])
    coven.gm.do("combat.harm", character=coven.mage, damage="10", armour=True)
    assert (coven.htk(coven.mage), coven.energy()) == (25, 30)


@pytest.mark.parametrize("subsystem", ["combat", "experience", "advantages", "inventory"])
def test_casting_works_with_another_subsystem_off(coven, subsystem):
    coven.switch(subsystem, False)
    coven.land("fire_bolt")
    coven.cast("hex", [coven.foe], dice=[1], range="short")
    coven.answer(coven.gm, 90, answer="resist")
    assert (coven.energy(), "Hex: 1 round" in coven.tags(coven.foe)) == (25, True)


@pytest.mark.parametrize(("cells", "casting"), [(6, True), (7, False)])
def test_a_caster_may_walk_but_not_run(coven, cells, casting):
    coven.place(mage=0, foe=20)
    coven.fight()
    coven.cast("ward")
    coven.next_turn()
    token = next(each for each in coven.ada.all("token") if each["character"] == coven.mage)
    coven.ada.do("token.move", token=token["id"], x=cells + 0.5, y=0.5)
    assert ("Casting" in coven.tags(coven.mage)) is casting
