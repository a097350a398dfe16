import pytest

from dropleaf import DAY, WEEK, Refusal
from dropleaf_plugins.aging import age_of
from dropleaf_plugins.combat import combatant_of
from dropleaf_plugins.experience import experience_of


def notes(play, character):
    return play.true(lambda ctx, who: who.notes, character)


def learn_to_swim(play, **more):
    play.do("experience.award", characters=[play.hero], amount=10)
    play.do("experience.spend", character=play.hero, advance="swim", **more)


def test_collect_trait_lists(play):
    play().do("trait.add", character=play.hero, trait="tall")
    assert "Sees far." in play.shown(play.hero)


def test_collect_trait_objections(play):
    with pytest.raises(Refusal, match="born with that"):
        play("collect_trait_lists").do("trait.add", character=play.hero, trait="tall")


def test_react_circumstance_changed(play):
    play("collect_trait_lists").do("trait.add", character=play.hero, trait="tall")
    play.do("trait.circumstance", character=play.hero, circumstance="Indoors", value=True)
    assert "Has to stoop" in play.log


def test_react_trait_changed(play):
    play("collect_trait_lists").do("trait.add", character=play.hero, trait="tall")
    assert "Needs new clothes" in play.log


def test_collect_brackets(play):
    play().do("age.set", character=play.hero, years=60)
    play.fight()
    assert play.true(combatant_of).initiative.total == 1


def test_decide_ageless(play):
    play().do("age.set", character=play.hero, years=20)
    play.advance(367 * DAY)
    assert (play.true(age_of).years, play.true(age_of).of_body) == (21, 20)


def test_react_aged(play):
    play().do("age.set", character=play.hero, years=17)
    play.advance(367 * DAY)
    assert "Comes of age" in play.log


def test_collect_budgets(play):
    mine = play("collect_steps").player.make("character.create")
    with pytest.raises(Refusal, match="Favours"):
        play.player.do("creation.choose", character=mine, key="friends", value=3)


def test_collect_file_objections(play):
    file = play().do("character.export", character=play.table.sample("knight", name="K"))["text"]
    with pytest.raises(Refusal, match="two letters"):
        play.player.do("character.import", file=file)


def test_collect_npc_fields(play):
    assert notes(play, play("react_built").gm.make("creation.random", choices={"friends": 4})) == "Friends: 4"


def test_collect_problems(play):
    with pytest.raises(Refusal, match="needs a friend"):
        play().player.do("creation.finish", character=play.player.make("character.create"))


def test_collect_steps(play):
    mine = play().player.make("character.create")
    assert play.player.widget(mine, "Friends")["max"] == 5


def test_react_built(play):
    mine = play("collect_steps").player.make("character.create")
    play.player.do("creation.choose", character=mine, key="friends", value=2)
    play.player.do("creation.finish", character=mine)
    assert notes(play, mine) == "Friends: 2"


def test_react_random_step(play):
    play("collect_steps", "react_built").script(1, 1, 2)
    assert notes(play, play.gm.make("creation.random")) == "Friends: 2"


def test_collect_advances(play):
    learn_to_swim(play())
    assert play.true(experience_of).balance == 0


def test_collect_teacher_objections(play):
    friend = play("collect_advances").table.sample(owner=play.player)
    with pytest.raises(Refusal, match="no patience"):
        learn_to_swim(play, teacher=friend)


def test_decide_lesson(play):
    friend = play("collect_advances").table.sample(owner=play.player)
    learn_to_swim(play, teacher=friend)
    play.advance(DAY)
    assert play.true(experience_of, friend).balance == 5


def test_decide_payout(play):
    hero = play().hero
    play.do("experience.end_session")
    assert play.true(experience_of, hero).balance == 10


def test_decide_scheme(play):
    play().do("experience.mark", character=play.hero, category="Wit", value=2)
    play.do("experience.end_session")
    assert "+10 glory" in play.log


def test_react_advanced(play):
    learn_to_swim(play("collect_advances"))
    play.advance(WEEK)
    assert "Can swim" in notes(play, play.hero)


def test_react_session_ended(play):
    hero = play().hero
    play.do("experience.end_session")
    assert play.true(experience_of, hero).balance == 1


def test_collect_hazards(play):
    play().script(3)
    play.do("hazard.expose", characters=[play.hero], hazard="nettles")
    assert play.hits() == 9
