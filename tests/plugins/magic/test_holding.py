"""Spells held in mind, with a toy book: a mind of 5 levels, and ten minutes' study a level."""

import pytest

from dropleaf import MINUTE, Character, Plugin, Refusal
from dropleaf.testing import PlayTable
from dropleaf_plugins.magic import Mind, Pattern, held_spells

book = Plugin("rote", title="Rote", description="A toy.", layer="ruleset", rulesets=["rote"], requires=["magic"])
LEVELS = {"spark": 1, "gale": 3, "storm": 4}


@book.hook
def decide_mind(character):
    patterns = [Pattern(key, key.capitalize(), levels, levels * 10 * MINUTE) for key, levels in LEVELS.items()]
    return Mind(2 if character.name == "Dazed" else 5, patterns)


class Library:
    def __init__(self):
        self.table = PlayTable("rote", plugins=[book])
        self.gm, self.ann, self.bo = self.table.gm, self.table.join("Ann"), self.table.join("Bo")
        self.scholar = self.gm.make("character.create", name="Scholar", owner=self.ann.id)

    def study(self, *patterns):
        for pattern in patterns:
            self.ann.do("magic.study", character=self.scholar, pattern=pattern)

    def wait(self, minutes):
        self.gm.do("clock.advance", seconds=minutes * MINUTE)

    def press(self, seat, row, label):
        rows = seat.entities[self.scholar]["sheet"]["held_spells"]["widgets"][1]["rows"]
        widgets = next(each for each in rows if each["title"] == row)["widgets"]
        button = next(each for each in widgets if each["label"] == label)
        seat.do(button["command"], **button["args"])

    def ready(self, who=None):
        ctx = self.table.look()
        character = ctx.get(Character, who or self.scholar)
        return [pattern.id for pattern in held_spells(ctx, character, decide_mind(character))]


@pytest.fixture
def library():
    return Library()


def test_spells_are_studied_one_after_another(library):
    library.study("spark", "gale")
    assert (library.ready(), library.ann.widget(library.scholar, "Levels held")["text"]) == ([], "4 of 5")
    library.wait(39)
    assert library.ready() == ["spark"]
    library.wait(1)
    assert library.ready() == ["spark", "gale"]


@pytest.mark.parametrize(
    ("pattern", "reason"), [("gale", "in mind already"), ("storm", "room for 2"), ("quake", "cannot study that")]
)
def test_what_cannot_be_studied_says_why(library, pattern, reason):
    library.study("gale")
    with pytest.raises(Refusal, match=reason):
        library.study(pattern)


def test_forgetting_makes_room_and_the_gm_can_let_the_study_pass(library):
    library.study("gale")
    library.press(library.ann, "Gale", "Forget")
    library.study("storm")
    start = library.gm.entities["clock"]["now"]
    library.press(library.gm, "Storm", "Let the time pass")
    assert (library.ready(), library.gm.entities["clock"]["now"] - start) == (["storm"], 40 * MINUTE)


def test_a_smaller_mind_puts_the_latest_out_of_reach_and_loses_none(library):
    library.study("spark", "gale")
    library.wait(40)
    for name, ready in (("Dazed", ["spark"]), ("Scholar", ["spark", "gale"])):
        library.gm.do("character.edit", character=library.scholar, field="name", value=name)
        assert library.ready() == ready


def test_nobody_studies_in_a_fight_and_others_see_and_change_nothing(library):
    library.study("spark")
    assert not library.bo.has_received("Spark")
    with pytest.raises(Refusal):
        library.bo.do("magic.forget", held=library.ann.all("held_spell")[0]["id"])
    library.gm.do("plugin.enable", plugin="combat")
    library.gm.do("combat.start")
    with pytest.raises(Refusal, match="cannot study just now"):
        library.study("gale")
