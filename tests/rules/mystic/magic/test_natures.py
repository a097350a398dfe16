import pytest

from dropleaf import Refusal


@pytest.mark.parametrize(
    ("trait", "spell"),
    [
        ("fear_competent", "fear"),
        ("natural_immunity", "fever"),
        ("mind_shielded", "charm"),
        ("mind_shielded", "mind_link"),
    ],
)
def test_a_trait_gives_immunity_and_keeps_its_name_from_players(coven, trait, spell):
    coven.teach(spell)
    coven.grant(trait, coven.foe)
    coven.land(spell)
    assert not coven.tags(coven.foe)
    assert "immune to" in coven.log()
    assert not coven.ada.has_received("immune to")


def test_a_spell_for_mages_does_nothing_to_the_mundane(coven):
    coven.teach("tangle_magic")
    coven.land("tangle_magic")
    assert "no aptitude" in coven.log()


def test_the_mind_shielded_are_teleported_only_if_willing(coven):
    coven.teach("teleport")
    coven.grant("mind_shielded", coven.foe)
    coven.cast("teleport", [coven.foe], range="short", dice=[1])
    coven.gm.answer(answer="resist")
    assert "is teleported" not in coven.log()
    coven.land("teleport")
    assert "is teleported" in coven.log()


def test_the_susceptible_save_on_aptitude_alone(coven):
    assert coven.total("Magic save") == 40
    coven.grant("magic_susceptible")
    assert coven.total("Magic save (susceptible)") == 15


def test_a_bard_gains_by_memory_and_needs_a_voice(coven):
    coven.gm.do("mystic.set_traditions", character=coven.mage, first="bard")
    coven.grant("phonographic_memory")
    assert coven.quote("light")["Spellcasting"] == 85
    coven.grant("mute")
    with pytest.raises(Refusal, match="is mute"):
        coven.cast("light")


@pytest.mark.parametrize(("cell", "copies", "amount"), [(6, 1, -15), (7, 1, -10), (12, 2, -15)])
def test_an_amplifier_adds_a_rank_within_thirty_feet_a_copy(coven, cell, copies, amount):
    coven.place(mage=0, foe=1, fencer=cell)
    for _ in range(copies):
        coven.grant("magic_amplifier", coven.fencer)
    coven.land("hex")
    assert coven.total("Prowess", coven.foe) == 20 + amount


def test_a_dampener_cancels_a_spell_of_the_first_rank(coven):
    coven.place(mage=0, foe=1)
    coven.grant("magic_dampener", coven.foe)
    coven.cast("hex", [coven.foe], dice=[1])
    assert (coven.gm.prompts, coven.energy()) == ([], 32)
    coven.land("fire_bolt", 1, 1)
    assert coven.htk() == 30 - (2 + 6 - 2)
    assert not coven.ada.has_received("dampens")


def become(coven, who, race, **more):
    coven.gm.do("mystic.set_body", character=who, race=race, **more)


def test_an_elf_cannot_be_put_to_sleep(coven):
    become(coven, coven.foe, "high_elf", height=62)
    coven.land("sleep")
    assert (coven.tags(coven.foe), "immune to sleep" in coven.log()) == (set(), True)


def test_a_dwarf_adds_hardiness_unless_susceptible(coven):
    def save():
        coven.cast("hex", [coven.foe], range="short", dice=[1])
        return coven.gm.prompts[-1]["fields"][0]["options"][0]["breakdown"]["total"]

    become(coven, coven.foe, "dwarf", height=50)
    assert save() == 14 + 20
    coven.grant("magic_susceptible", coven.foe)
    assert save() == 0


def test_a_lycanthrope_in_animal_form_can_only_release_hung_spells(coven):
    become(coven, coven.mage, "were_feline")
    coven.cast("ward", art="hang", dice=[1])
    coven.wait(900)
    coven.table.script(1)
    coven.ada.do("mystic.shift", character=coven.mage, form="animal")
    with pytest.raises(Refusal, match="In animal form"):
        coven.cast("ward")
    coven.ada.do("magic.release", stored=coven.rows("stored_spells")["Ward"]["id"])
    assert "Ward: 1 round" in coven.tags(coven.mage)


def test_the_mindless_are_not_asked_and_make_no_save(coven):
    switch = coven.gm.widget(coven.foe, "Mindless")["edit"]
    coven.gm.do(switch["command"], **switch["args"], value=True)
    coven.cast("hex", [coven.foe], range="short", duration="minute", dice=[1])
    assert (coven.gm.prompts, coven.tags(coven.foe)) == ([], {"Hex: 10 rounds"})
    assert not coven.ada.has_received("indless")


def test_the_lethargic_need_ten_hours_of_sleep(coven):
    def chance():
        return coven.ben.preview("check.roll", character=coven.fencer, ability="light_swords")[0]["breakdown"]["total"]

    coven.grant("lethargic", coven.fencer)
    coven.ben.do("magic.sleep", character=coven.fencer, hours=9)
    assert chance() == 115
    coven.wait(9 * 3600)
    button = coven.ben.widget(coven.fencer, "Sleep")
    coven.ben.do(button["command"], **button["args"], hours=button["fields"][0]["value"])
    assert chance() == 125
