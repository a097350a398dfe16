import pytest

from tests.support.toy import refused


@pytest.fixture
def prompt(toy):
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    return toy.ann.prompts[0]["id"]


def test_a_prompt_reaches_the_seat_asked_and_the_gm_without_its_workings(toy, prompt):
    assert toy.gm.prompts == toy.ann.prompts
    assert toy.ann.prompts[0]["title"] == "Ogre hits you"
    assert not toy.ann.prompts[0].keys() & {"payload", "continuation", "question"}
    assert not toy.bob.has_received(prompt)
    assert toy.bob.entities["panels"]["waiting"] == [{"seat": toy.ann.id, "character": toy.hero}]
    with refused("not_found"):
        toy.bob.do("prompt.answer", prompt=prompt)


@pytest.mark.parametrize("who", ["ann", "gm"])
def test_an_empty_answer_takes_the_defaults_and_counts_once(toy, prompt, who):
    toy.script(2)
    getattr(toy, who).do("prompt.answer", prompt=prompt)
    assert toy.health(toy.hero) == 12 - 2 - 3
    with refused("not_found"):
        toy.ann.do("prompt.answer", prompt=prompt)


@pytest.mark.parametrize("values", [{"how": "fly"}, {"how": 1}, {"how": ["take"]}, {"when": "now"}])
def test_an_answer_that_was_not_offered_leaves_the_prompt_open(toy, prompt, values):
    with refused("invalid"):
        toy.ann.answer(**values)
    assert len(toy.ann.prompts) == 1


def test_a_standing_answer_is_used_until_it_is_forgotten(toy, prompt):
    toy.ann.do("prompt.answer", prompt=prompt, values={"how": "dodge"}, remember=True)
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    assert (toy.ann.prompts, toy.ann.card["lines"][0]["text"]) == ([], "Hero dodges.")
    [kept] = toy.ann.all("standing_answer")
    with refused("not_found"):
        toy.bob.do("prompt.forget", answer=kept["id"])
    toy.ann.do("prompt.forget", answer=kept["id"])
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    assert len(toy.ann.prompts) == 1


def test_a_prompt_follows_its_character_to_a_new_player(toy, prompt):
    toy.gm.do("character.edit", character=toy.hero, field="owner", value=toy.bob.id)
    assert (toy.ann.prompts, [each["id"] for each in toy.bob.prompts]) == ([], [prompt])


def test_a_prompt_is_withdrawn_with_what_it_is_about(toy, prompt):
    toy.gm.do("character.delete", character=toy.ogre)
    assert toy.ann.prompts == toy.gm.prompts == []


def test_the_gm_can_dismiss_a_prompt(toy, prompt):
    toy.gm.do("prompt.dismiss", prompt=prompt)
    assert (toy.ann.prompts, toy.health(toy.hero)) == ([], 12)
    assert toy.ann.card["lines"][0]["text"] == "The GM stopped this here."
