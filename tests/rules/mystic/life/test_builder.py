import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from dropleaf_plugins.inventory import carried
from dropleaf_rules.mystic.character import RACES
from dropleaf_rules.mystic.creation.random import CALLINGS
from dropleaf_rules.mystic.traits.held import held_by


def test_the_defaults_make_a_legal_character(life):
    made = life.begin().finish()
    assert (life.shown("Age", made), life.shown("Money", made)) == ("20", "$600")
    assert life.person(made).skills["first_aid"] == 1


def test_matched_dice_are_rolled_again_and_there_is_no_second_try(life):
    made = life.ada.make("character.create")
    life.script(4, 4, 7, 7, 2)
    life.ada.do("creation.roll", character=made, key="points")
    assert life.gm.card["lines"][-1]["verdict"] == "174 points"
    with pytest.raises(Refusal, match="no second try"):
        life.ada.do("creation.roll", character=made, key="points")


def test_a_fencer_pays_for_a_certificate_from_wealth(life):
    draft = life.begin()
    draft.choose(prowess=25, wealth=29)
    draft.take("skills", light_swords=10)
    draft.choose(trade="light_swords")
    made = draft.finish()
    assert [life.shown(label, made) for label in ("Light Swords", "Wealth")] == [125, 26]
    assert life.shown("Pay", made).startswith("$500 a week")


@pytest.mark.parametrize(("history", "capacity", "money"), [(28, 35, 375), (70, 45, 375)])
def test_a_mage_has_capacity_and_practice_adds_to_it(life, history, capacity, money):
    draft = life.begin()
    draft.choose(aptitude=15, wealth=13, spellcasting=5, living="part_time")
    draft.take("skills", religion=1, meditation=1)
    draft.roll("history", history)
    made = draft.finish()
    assert (life.shown("Capacity", made), life.balance(made)) == (capacity, money * 100)


def test_what_is_illegal_is_refused_with_the_reason(life):
    draft = life.begin()
    draft.take("disadvantages", bloodlust=1, one_arm=1)
    before = draft.left()
    for change, reason in [
        (lambda: draft.take("disadvantages", pacifist=1), "Cannot be combined with Bloodlust"),
        (lambda: draft.choose(education=200), "overspent by"),
        (lambda: draft.choose(prowess=26), "from 3 to 25"),
        (lambda: draft.take("skills", climbing=1), "One Arm rules it out"),
        (lambda: draft.choose(student=True), "A student has time only"),
    ]:
        with pytest.raises(Refusal, match=reason):
            change()
    draft.take("skills", driving=3)
    assert (draft.left(), draft.left("Education for skills")) == (before, 24)


def test_a_third_mastery_and_the_clergy_need_certificates(life):
    draft = life.begin()
    draft.choose(education=40, clergy="paid")
    draft.take("skills", golf=10, bowling=10, dance=10)
    with pytest.raises(Refusal, match=r"Certify 1 more.*clergy need 3 ranks"):
        draft.finish()
    draft.take("skills", religion=3, philosophy=3)
    draft.take("certificates", golf=1)
    person = life.person(draft.finish())
    assert (person.wealth, person.skills["familiarity_faith"]) == (11, 3)


def test_an_orphan_inherits_and_the_past_is_applied(life):
    draft = life.begin()
    # Two siblings, one older and living; no parents; eight rolls; a phobia of fire; a poor school.
    draft.roll_step("youth", 1, 1, 70, 3, 30, 90, 90, 1, 1, 1, 85, 95, 95, 95, 95, 85, 5, 95)
    assert draft.rows("youth")["inheritance"]["detail"].startswith("+15 Wealth")
    # Fitness of 6; stock, stock again, a condo, a weapon; a bond.
    draft.roll_step("life", 36, 6, 58, 58, 68, 22, 60)
    made = draft.finish()
    assert (life.shown("Wealth", made), life.shown("Maximum HTK", made)) == (35, 26)
    assert life.read(held_by, made) == {"phobia": 1}
    assert len(life.read(carried, made)) == 1
    assert life.balance(made) == (35 * 25 + 350) * 100
    payments = {each["label"]: each["amount"] for each in life.ada.all("recurring")}
    assert payments == {"Upkeep": -5000, "Fees on the home": -350000, "Dividend": 35000}


def test_what_a_roll_depended_on_is_settled(life):
    draft = life.begin()
    draft.roll_step("youth", 1, 1, 1, 1, 99, 30, 50)
    draft.choose(wealth=30)
    for change in (
        lambda: draft.choose(wealth=31),
        lambda: draft.choose(race="giant"),
        lambda: draft.take("advantages", ageless=1),
    ):
        with pytest.raises(Refusal, match="settled"):
            change()


def test_the_ageless_keep_one_of_two_pasts(life):
    draft = life.begin()
    draft.take("advantages", ageless=1)
    assert draft.left() == 169 - 125 - 15
    draft.roll("history", 28, 1)
    draft.choose(event="steady_job")
    assert life.balance(draft.finish()) == (20 * 25 + 1500 + 3 * 50) * 100


@settings(max_examples=6, phases=[Phase.generate])
@given(
    st.integers(0, 10**6), st.sampled_from(list(RACES.rows)), st.sampled_from(list(CALLINGS.rows)), st.integers(0, 30)
)
def test_a_random_character_is_legal_and_survives_a_file(seed, race, calling, years):
    table = PlayTable("mystic", seed=seed)
    made = table.gm.make("creation.random", choices={"race": race, "calling": calling, "npc_years": years})
    file = table.gm.do("character.export", character=made)["text"]
    twin = table.gm.make("character.import", file=file)
    assert table.gm.do("character.export", character=twin)["text"] == file
    assert (
        table.gm.entities[twin]["sheet"]["skills"]["widgets"][0]["breakdown"]
        == (table.gm.entities[made]["sheet"]["skills"]["widgets"][0]["breakdown"])
    )
    stored = json.loads(file)
    assert stored["data"]["mystic"]["skills"][CALLINGS[calling].skills[0]] >= 3
    assert any(part.get("equipped") for part in stored["parts"].values())
    assert not table.gm.all("recurring")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"prowess": 40}, "Prowess is 40, and can be 25 at most"),
        ({"race": "orc"}, 'no race called "orc"'),
        ({"form": "animal"}, "has no animal form"),
        ({"race": "giant", "prowess": 10}, "from 84 to 108 inches"),
        ({"skills": {"flying": 3}}, 'no skill called "flying"'),
    ],
)
def test_an_impossible_file_is_refused(life, change, reason):
    file = json.loads(life.ada.do("character.export", character=life.hero)["text"])
    file["data"]["mystic"] |= change
    with pytest.raises(Refusal, match=reason):
        life.ada.do("character.import", file=json.dumps(file))
    assert len(life.gm.all("character")) == 1


def test_finishing_warns_of_what_is_unspent(life):
    draft = life.begin()

    def warnings():
        return [
            each["text"]
            for each in life.ada.entities[draft.id]["sheet"]["finish"]["widgets"]
            if "unspent" in each.get("text", "")
        ]

    assert [text.split(" unspent")[0] for text in warnings()] == ["Construction points: 44", "Education for skills: 30"]
    draft.choose(htk_points=44)
    draft.take("skills", bows=10, stealth=10, tracking=9, riding=1)
    assert warnings() == []


def test_a_lost_limb_travels_and_what_passes_does_not(life, new_life):
    for condition, rounds in (("lost_arm", 0), ("bleeding", 0), ("cover", 0), ("blinded", 3)):
        life.gm.do("condition.add", character=life.hero, condition=condition, rounds=rounds)
    file, other = life.ada.do("character.export", character=life.hero)["text"], new_life()
    with pytest.raises(Refusal, match="not one that a character can bring"):
        other.ada.do("character.import", file=file.replace("lost_arm", "regenerating"))
    other.ada.do("character.import", file=file)
    assert [each["label"] for each in other.gm.all("condition")] == ["Lost arm"]


def test_a_file_may_hold_a_trait_that_is_switched_off_but_not_a_misspelt_one(life):
    life.give("lame")
    life.switch("mystic.disadvantages", False)
    file = life.ada.do("character.export", character=life.hero)["text"]
    life.ada.do("character.import", file=file)
    with pytest.raises(Refusal, match='no trait called "laem"'):
        life.ada.do("character.import", file=file.replace('"lame"', '"laem"'))
