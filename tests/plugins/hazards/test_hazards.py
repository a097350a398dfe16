"""The flow, with hazards made up for the test."""

import pytest

from dropleaf import DAY, MINUTE, Number, Plugin, Refusal
from dropleaf.testing import PlayTable
from dropleaf_plugins.hazards import Harm, Hazard

marsh = Plugin("marsh", title="Marsh", description="Made-up hazards.", requires=["hazards"])


@marsh.hook
def collect_hazards():
    yield Hazard(
        "leeches",
        "Leeches",
        lambda ctx, character, exposure: [Harm(exposure.number("bite"))],
        lambda ctx, character, exposure: MINUTE if exposure.strikes < 3 else None,
        fields=[Number(name="bite", label="Bite", value=1, min=1, max=500)],
    )
    yield Hazard("fumes", "Fumes", lambda *_: [Harm(1, save="will")], lambda *_: MINUTE)


class Marsh:
    def __init__(self):
        self.table = PlayTable("percentile", plugins=[marsh])
        self.gm, self.ada = self.table.gm, self.table.join("Ada")
        self.hero = self.table.sample(owner=self.ada)

    def expose(self, hazard="leeches", who=None, **terms):
        self.gm.do("hazard.expose", characters=who or [self.hero], hazard=hazard, terms=terms)

    def wait(self, seconds):
        self.gm.do("clock.advance", seconds=seconds, unattended=True)

    @property
    def state(self):
        """Damage taken, and whether the tag shows."""
        meter, status = self.ada.widget(self.hero, "Hit points"), self.ada.entities[self.hero]["status"]
        return meter["max"] - meter["value"], any(each.get("text") == "Leeches" for each in status)


@pytest.fixture
def game():
    return Marsh()


def test_it_ticks_until_it_runs_out_and_can_be_undone(game):
    game.expose()
    game.wait(2 * MINUTE)
    assert game.state == (2, True)
    game.wait(9 * MINUTE)
    assert game.state == (3, False)
    game.gm.do("table.undo")
    assert game.state == (2, True)


def test_exposing_again_changes_the_terms_and_keeps_the_count(game):
    game.expose()
    game.wait(MINUTE)
    game.expose(bite=5)
    game.wait(9 * MINUTE)
    assert game.state == (11, False)


def test_only_the_gm_starts_or_ends_one(game):
    game.expose()
    [end] = game.gm.entities[game.hero]["sheet"]["hazards"]["widgets"][0]["rows"][0]["widgets"]
    for command, args in (
        (end["command"], end["args"]),
        ("hazard.expose", {"characters": [game.hero], "hazard": "fumes"}),
    ):
        with pytest.raises(Refusal) as refusal:
            game.ada.do(command, **args)
        assert refusal.value.code == "forbidden"
    game.gm.do(end["command"], **end["args"])
    game.wait(DAY)
    assert game.state == (0, False)


def test_bad_input_applies_nothing(game):
    draft = game.gm.make("character.create", name="Draft")
    for args, why in (
        ({"hazard": "lava"}, "no hazard"),
        ({"bite": 0}, "from 1"),
        ({"who": [game.hero, draft]}, "being made"),
    ):
        with pytest.raises(Refusal, match=why):
            game.expose(**args)
    assert not game.gm.all("exposure")


def test_death_and_deletion_end_it(game):
    other = game.table.sample()
    game.expose(who=[game.hero, other], bite=500)
    game.gm.do("character.delete", character=other)
    game.wait(DAY)
    assert (game.state, game.gm.all("exposure")) == ((500, False), [])


def test_it_waits_while_switched_off(game):
    game.expose()
    game.gm.do("plugin.disable", plugin="hazards")
    game.wait(9 * MINUTE)
    assert game.state == (0, False)
    game.gm.do("plugin.enable", plugin="hazards")
    game.wait(1)
    assert game.state == (1, True)


def test_a_long_run_of_saves_is_counted_not_listed(game):
    game.gm.do("percentile.set_rating", character=game.hero, skill="will", value=100)
    game.expose("fumes")
    game.wait(100 * MINUTE)
    *_, passing, digest = (message["card"] for message in game.ada.messages.values())
    assert len(passing["lines"]) == 5
    assert [(each["label"], each["text"]) for each in digest["widgets"]] == [("Fumes: more rolls passed", "95")]


def test_a_hidden_victim_leaves_no_trace(game):
    lurker = game.table.sample("bandit", hidden=True, name="Lurker")
    game.expose(who=[lurker])
    game.wait(9 * MINUTE)
    assert game.gm.widget(lurker, "Hit points")["value"] == 32
    assert not any(map(game.ada.has_received, (lurker, "Lurker", "eeches", "omeone")))
