"""Making a mage, and what experience buys one."""

import json
from contextlib import suppress

import pytest

from dropleaf import Refusal

HOUR = 3600
WHOLE_GAME = True


class Builder:
    def __init__(self, coven):
        self.seat = coven.ada
        self.id = self.seat.make("character.create", name="Morgan")
        self.choose(aptitude=15, spellcasting=5)

    def choose(self, **choices):
        for key, value in choices.items():
            self.seat.do("creation.choose", character=self.id, key=key, value=value)

    def take(self, key, offer, count=1):
        self.seat.do("creation.take", character=self.id, key=key, offer=offer, value=count)


def test_the_builder_sells_spells_by_aptitude_and_rank(coven):
    builder = Builder(coven)
    builder.take("spells", "charm")
    builder.take("spells", "teleport", 4)
    with pytest.raises(Refusal, match="Wiccan spells: overspent by 1"):
        builder.take("spells", "heal", 2)
    builder.take("advantages", "additional_spells")
    builder.take("spells", "heal", 2)
    with pytest.raises(Refusal, match="cannot also be a Technomage"):
        builder.choose(second_tradition="technomage")
    builder.choose(second_tradition="bard")
    builder.take("second_spells", "illusion", 4)
    with pytest.raises(Refusal, match="overspent"):
        builder.take("second_spells", "illusion", 5)
    assert coven.ada.has_received("A Bard needs the skill Singing")
    with pytest.raises(Refusal, match=r"Aptitude of at least 1|overspent"):
        builder.choose(aptitude=0)


def test_a_built_mage_has_its_capacity_and_can_cast(coven):
    builder = Builder(coven)
    builder.choose(token_theme="Herbs")
    builder.take("spells", "hex", 2)
    builder.take("skills", "religion")
    for section in list(coven.ada.entities[builder.id]["sheet"]):
        with suppress(Refusal):
            coven.ada.do("creation.roll_step", character=builder.id, step=section.removeprefix("step:"))
    coven.gm.do("creation.finish", character=builder.id, override=True)
    lines = coven.ada.widget(builder.id, "Capacity")["breakdown"]["modifiers"]
    assert [line["amount"] for line in lines[:2]] == [30, 5]
    assert {"spell", "token"} <= set(coven.arts(builder.id))


def test_a_random_mage_has_spells(coven):
    stranger = coven.gm.make("creation.random", choices={"calling": "mage"})
    assert coven.rows("spells", stranger)


def test_a_file_carries_spells_and_hung_spells(coven):
    coven.cast("sleep", art="hang", dice=[1])
    coven.wait(HOUR)
    text = coven.ada.do("character.export", character=coven.mage)["text"]
    twin = coven.gm.make("character.import", file=text)
    assert (coven.rows("spells", twin), coven.energy(twin)) == (coven.rows("spells"), 29)
    assert set(coven.rows("stored_spells", twin)) == {"Sleep"}
    file = json.loads(text)
    file["data"]["mystic.magic"]["spells"]["wish"] = {}
    with pytest.raises(Refusal, match='no spell called "wish"'):
        coven.gm.do("character.import", file=json.dumps(file))


def test_experience_buys_capacity_and_ranks(coven):
    coven.award(750)
    for advance in ("magic_capacity", "spell_rank::hex"):
        coven.ada.do("experience.spend", character=coven.mage, advance=advance)
    assert (coven.total("Capacity"), coven.quote("hex")["Time"], coven.experience()) == (36, "2 rounds", 0)


@pytest.mark.parametrize(("linked", "hours"), [(False, 4), (True, 3)])
def test_a_lessons_length_follows_teacher_and_pupil(coven, linked, hours):
    teacher = coven.table.sample("mage", owner=coven.ada, name="Teacher")
    coven.stat("intuition", 32, teacher)  # With that, the two of them come to 97.
    coven.teach("frost", who=teacher)
    coven.award(500)
    if linked:
        coven.teach("apprentice_link")
        coven.cast("apprentice_link", [teacher], duration="hour", dice=[1])
        coven.ada.answer(answer="accept")
    lesson = {"character": coven.mage, "advance": "spell:wiccan:frost"}
    with pytest.raises(Refusal, match="does not know"):
        coven.gm.do("experience.spend", **lesson, teacher=coven.fencer)
    coven.ada.do("experience.spend", **lesson, teacher=teacher)
    coven.gm.do("clock.advance", seconds=hours * HOUR - 1, unattended=True)
    assert "Frost" not in coven.rows("spells")
    coven.wait(1)
    assert ("Frost" in coven.rows("spells"), coven.experience(teacher)) == (True, 50)


def test_a_new_tradition_needs_its_skills_and_a_teacher(coven):
    teacher = coven.table.sample("mage", owner=coven.ada, name="Teacher")
    coven.gm.do("mystic.set_traditions", character=teacher, first="bard")
    coven.award(5000)
    lesson = {"character": coven.mage, "advance": "tradition:bard", "teacher": teacher}
    with pytest.raises(Refusal, match="needs the skill Singing"):
        coven.ada.do("experience.spend", **lesson)
    coven.skill("singing", 1)
    coven.ada.do("experience.spend", **lesson)
    coven.wait(200 * HOUR)
    assert coven.ada.widget(coven.mage, "Traditions")["text"] == "Wiccan, Bard"
