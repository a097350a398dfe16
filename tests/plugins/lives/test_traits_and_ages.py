import pytest

from dropleaf import Refusal


def might(seat, character):
    return {line["label"]: line["amount"] for line in seat.widget(character, "Might")["breakdown"]["modifiers"]}


def test_a_trait_is_a_labelled_line_for_each_copy(gm, ann, hero):
    for _ in range(2):
        gm.do("trait.add", character=hero, trait="strong")
    assert might(ann, hero) == {"Might": 5, "Strong": 4}
    with pytest.raises(Refusal, match="2 times at most"):
        gm.do("trait.add", character=hero, trait="strong")
    with pytest.raises(Refusal, match="Cannot be combined with Strong"):
        gm.do("trait.add", character=hero, trait="weak")


def test_a_circumstance_counts_while_the_gm_has_it_on(gm, ann, hero):
    gm.do("trait.add", character=hero, trait="pale")
    assert might(ann, hero) == {"Might": 5}
    edit = gm.widget(hero, "In sunlight")["edit"]
    gm.do(edit["command"], **edit["args"], value=True)
    assert might(ann, hero) == {"Might": 5, "Pale (in sunlight)": -1}


def test_a_bracket_counts_once_however_the_age_came(gm, ann, hero):
    gm.do("clock.advance", amount=6, unit="year", unattended=True)
    assert (ann.widget(hero, "Age")["text"], might(ann, hero)) == ("41", {"Might": 5, "Age 40": -1})
    gm.do("age.set", character=hero, years=39)
    assert might(ann, hero) == {"Might": 5}
    assert ann.has_received("The rules gave 41")
    gm.do("clock.advance", amount=2, unit="year", unattended=True)
    assert might(ann, hero) == {"Might": 5, "Age 40": -1}


def test_the_ageless_have_birthdays_and_lose_nothing(gm, ann, hero):
    gm.do("trait.add", character=hero, trait="ageless")
    gm.do("clock.advance", amount=20, unit="year", unattended=True)
    assert (ann.widget(hero, "Age")["text"], might(ann, hero)) == ("55", {"Might": 5})


@pytest.mark.parametrize("subsystem", ["creation", "advantages", "wealth", "aging", "experience", "inventory"])
def test_a_subsystem_goes_off_and_comes_back_with_its_data(gm, ann, hero, subsystem):
    gm.do("trait.add", character=hero, trait="strong")
    gm.do("experience.award", characters=[hero], amount=70)
    before = ann.entities[hero]
    gm.do("plugin.disable", plugin=subsystem)
    ann.do("character.edit", character=hero, field="notes", value="Still here")
    ann.do("character.edit", character=hero, field="notes", value="")
    gm.do("plugin.enable", plugin=subsystem)
    assert ann.entities[hero] == before


def test_time_that_passes_while_wealth_is_off_is_not_paid_later(gm, ann, hero):
    gm.do("plugin.disable", plugin="wealth")
    gm.do("clock.advance", amount=10, unit="week")
    gm.do("plugin.enable", plugin="wealth")
    gm.do("clock.advance", amount=1, unit="week")
    assert ann.widget(hero, "Money")["text"] == "$110"
