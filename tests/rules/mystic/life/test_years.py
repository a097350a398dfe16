"""Money, work, age and experience as time passes, and each switch off and on."""

import pytest

from dropleaf import Refusal
from dropleaf_plugins.aging import age_of
from dropleaf_plugins.experience import experience_of
from dropleaf_plugins.wealth import account_of, lines_of
from dropleaf_rules.mystic.traits.held import held_by


def earned(life, character=None):
    return life.read(experience_of, character).balance


def test_a_lost_job_brings_benefit_and_a_hunt(life):
    hero = life.hero
    life.script(1, 75)  # 1 + 3 certified + 10 teacher level: laid off.
    life.skip(1, "year")
    assert life.shown("Benefit").startswith("$166.66 a week")
    life.script(90)  # 90 + 3 + 5 - 1 week out: an offer at one more Wealth.
    life.skip(1, "week")
    assert (life.read(account_of).work.job.title, life.person(hero).wealth) == ("Fencing coach", 27)


@pytest.mark.parametrize(("on", "wealth"), [(True, 31), (False, 26)])
def test_reviews_follow_their_switch(life, on, wealth):
    life.switch("mystic.jobs", on)
    hero = life.hero
    life.script(100)
    life.skip(1, "year")
    assert life.person(hero).wealth == wealth


@pytest.mark.parametrize(("weeks_off", "offered"), [(0, True), (1, False)])
def test_an_interview_helps_for_one_week(life, weeks_off, offered):
    hero = life.hero
    life.script(30, 50)  # With 18 for the trade and for having a job: an interview, then 68 without its 10.
    for hunting, weeks in ((True, 1), (False, weeks_off), (True, 1)):
        life.ada.do("job.hunt", character=hero, value=hunting)
        life.skip(weeks, "week")
    assert life.ada.has_received("A job is offered") == offered


def test_the_dead_have_no_birthdays(life):
    life.gm.do("condition.add", character=life.hero, condition="dead")
    life.skip(1, "year")
    assert life.shown("Age") == "28"


def test_weeks_missed_count_against_one_review(life):
    life.gm.do("mystic.set_weeks_missed", character=life.hero, value=1)
    life.script(48, 47)  # With 13 for the trade, and 1 for the second year, 61 is a raise.
    life.skip(1, "year")
    assert (life.person().wealth, life.shown("Weeks of work missed")) == (26, 0)
    life.skip(1, "year")
    assert life.person().wealth == 27


@pytest.mark.parametrize(("on", "rapier"), [(True, 123), (False, 125)])
def test_age_follows_its_switch(life, on, rapier):
    life.switch("mystic.aging", on)
    life.gm.do("age.set", character=life.hero, years=39)
    life.skip(1, "year")
    assert (life.shown("Age"), life.shown("Light Swords")) == ("40", rapier)


@pytest.mark.parametrize("on", [True, False])
def test_monthly_events_follow_their_switch(life, on):
    life.switch("mystic.monthly_events", on)
    life.give("distant_relative", "wanted_home")
    life.script(5, 5, 4)
    life.skip(1, "month")
    assert any(line.amount == 200_00 for line in life.read(lines_of)) == on
    assert ("distant_relative" in life.read(held_by)) != on
    assert (life.gm.has_received("to the authorities"), life.ada.has_received("to the authorities")) == (on, False)


@pytest.mark.parametrize("on", [True, False])
def test_the_switches_of_creation(life, on):
    for name in ("random_race", "past_bonds", "advanced_npcs", "previous_play", "disadvantages"):
        life.switch(f"mystic.{name}", on)
    life.gm.do("experience.award", characters=[life.hero], amount=10)
    life.gm.do("experience.end_session")
    draft, npc = life.begin(), life.begin(life.gm)
    assert ("race" in draft.rows("origin"), "past_bond" in draft.rows("life")) == (on, on)
    changes = [
        (lambda: draft.choose(replaces=life.hero), draft, 1),
        (lambda: draft.take("disadvantages", lame=1), draft, 5),
        (lambda: npc.choose(npc_years=3), npc, 30),
        (lambda: draft.roll("race", *[88] * on), draft, -5 - 5),  # A vasharu, whose least Aptitude is 5.
    ]
    for change, changed, points in changes:
        before = changed.left()
        if on:
            change()
        else:
            with pytest.raises(Refusal, match="nothing called"):
                change()
        assert changed.left() - before == points * on
    assert life.shown("Age", npc.finish()) == str(20 + 3 * on)


def test_a_child_is_born_and_grows(life):
    with pytest.raises(Refusal):
        life.gm.do("mystic.birth", mother=life.hero)
    life.switch("mystic.childbirth", True)
    life.script(3, 5, 6, 84, 84, 50)  # 20 + 30 HTK + 34 for being 28.
    life.gm.do("mystic.birth", mother=life.hero, name="Kit")
    child = life.gm.all("character")[-1]["id"]
    life.skip(3, "month")
    life.gm.do("mystic.grow", character=child, stat="hardiness", points=3)
    assert (life.person(child).hardiness, life.person(child).aptitude) == (4, 0)


@pytest.mark.parametrize(
    ("race", "faces", "child"),
    [
        ("vasharu", [80], "vasharu"),
        ("vasharu", [81], "human"),
        ("changeling", [11], "human"),
        ("nymph", [100], "nymph"),
    ],
)
def test_a_child_of_two_races(life, race, faces, child):
    life.switch("mystic.childbirth", True)
    mother, father = life.hero, life.table.sample("thug")
    life.gm.do("mystic.set_body", character=father, race=race, height=62)
    life.script(3, 5, 6, 1, 1, 100, *faces)
    life.gm.do("mystic.birth", mother=mother, father=father)
    assert life.person(life.gm.all("character")[-1]["id"]).race == child


@pytest.mark.parametrize(
    "plugin", ["creation", "advantages", "wealth", "aging", "experience", "inventory", "combat", "checks", "magic"]
)
def test_a_table_works_without_a_subsystem_and_keeps_its_data(life, plugin):
    life.give("lame", "alcoholic")
    life.become("were_feline")
    before = life.ada.entities[life.hero]["sheet"]
    life.switch(plugin, False)
    if plugin != "creation":
        life.gm.do("character.delete", character=life.gm.make("creation.random"))
    life.gm.do("clock.advance", amount=1, unit="hour")
    life.switch(plugin, True)
    assert life.ada.entities[life.hero]["sheet"] == before


def test_the_builder_works_with_the_other_subsystems_off(life):
    for plugin in ("advantages", "wealth", "aging", "experience", "magic"):
        life.switch(plugin, False)
    assert life.shown("Prowess", life.begin().finish()) == 20


def test_experience_comes_by_itself(life):
    life.roll("acrobatics", 10)
    life.roll("acrobatics", 10, modifier=-20)
    life.roll("acrobatics", 90)
    life.roll("light_swords", 10)
    life.roll("acrobatics", 10, mode="blind")
    life.skip(2, "day")
    assert earned(life) == 1 + 20 + 10
    foe = life.table.sample("duellist")
    life.script(40)
    life.ada.do("combat.attack", attacker=life.hero, target=foe)
    life.script(1)
    life.gm.answer(defence="none")
    life.gm.do("experience.mark", character=life.hero, category="Daring", value=13)
    life.gm.do("mystic.set_role", character=foe, value="minor")
    life.gm.do("experience.end_session")
    assert (earned(life), earned(life, foe)) == (31 + 9 + 650 + 1, 70)


def test_experience_buys_ranks_stats_and_lessons(life):
    hero, pupil = life.hero, life.table.sample("detective", owner=life.ada)
    life.gm.do("experience.award", characters=[hero, pupil], amount=2500)
    for advance in ("rank:acrobatics", "stat:hardiness", "htk"):
        life.ada.do("experience.spend", character=hero, advance=advance)
    assert (life.person().skills["acrobatics"], life.shown("Maximum HTK"), earned(life)) == (4, 32, 250)
    with pytest.raises(Refusal, match="25 at most"):
        life.ada.do("experience.spend", character=hero, advance="stat:prowess")
    with pytest.raises(Refusal, match="takes ten ranks"):
        life.ada.do("experience.spend", character=pupil, advance="skill:acrobatics", teacher=hero)
    life.ada.do("experience.spend", character=pupil, advance="skill:light_swords", teacher=hero)
    life.skip(13, "day")
    assert (life.person(pupil).skills["light_swords"], earned(life)) == (1, 250 + 250 + 13 * 5)


def test_prices_rent_and_certificates(life):
    life.become("human", 80)
    life.give("roommate", "wanted_home")
    before = life.balance()
    life.ada.do("shop.buy", character=life.hero, ware="outfit")
    life.ada.do("mystic.certify", character=life.hero, skill="first_aid")
    with pytest.raises(Refusal, match="wanted"):
        life.ada.do("shop.buy", character=life.hero, ware="revolver_38")
    life.skip(1, "week")
    assert life.balance() - before == (-78 - 3000 + 500 - 50 - 50) * 100
    life.gm.do("mystic.set_means", character=life.hero, field="student", value=True)
    life.skip(1, "week")
    assert {line.label: line.amount for line in life.read(lines_of)[-3:]}.keys() == {"Pay", "Upkeep", "Student aid"}


def test_a_bill_that_cannot_be_met_is_put_to_the_gm(life):
    life.ada.do("job.quit", character=life.hero)
    life.gm.do("clock.advance", amount=2, unit="month")
    assert (life.gm.prompts[0]["title"], life.ada.prompts) == ("Fencer cannot pay: Upkeep", [])


@pytest.mark.parametrize("seed", range(3))
def test_a_ledger_balances_over_any_skips(new_life, seed):
    life = new_life(seed)
    life.give("drug_addiction", "distant_relative")
    for days in (1 + 37 * seed, 400, 3, 900 - 61 * seed):
        life.skip(days, "day")
        lines = life.read(lines_of)
        assert sum(line.amount for line in lines) == lines[-1].balance == life.balance()


def test_ten_years_at_once_are_the_same_as_120_months(new_life):
    ends = []
    for amount, times in ((120, 1), (1, 120)):
        life = new_life(3)
        life.give("distant_relative")
        life.gm.do("age.set", character=life.hero, years=35, month=2, day=29)
        for _ in range(times):
            life.skip(amount, "month")
        ends.append(
            [life.table.look().now, *(life.read(each) for each in (age_of, lines_of, experience_of)), life.person()]
        )
    assert ends[0] == ends[1]
    assert ends[0][1].years == 45
