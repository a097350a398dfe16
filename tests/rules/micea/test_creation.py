import json

import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from dropleaf_rules.micea.samples import READY_MADE


class Draft:
    def __init__(self, game):
        self.game, self.seat = game, game.ada
        self.id = self.seat.make("character.create", name="Nursun")

    def choose(self, **choices):
        for key, value in choices.items():
            self.seat.do("creation.choose", character=self.id, key=key, value=value)

    def take(self, key, offer, value=1):
        self.seat.do("creation.take", character=self.id, key=key, offer=offer, value=value)

    def roll(self, face=3):
        self.game.script(*[face] * 53)  # Fourteen pairs, and a Mici's four passions.
        self.seat.do("creation.roll_step", character=self.id, step="personality")

    def finish(self):
        self.seat.do("creation.finish", character=self.id)
        self.game.gm.do("character.approve", character=self.id)

    @property
    def left(self):
        breakdown = self.seat.widget(self.id, "Character points")["breakdown"]
        return breakdown["total"] / breakdown["per"]

    def traits(self):
        rows = self.seat.widget(self.id, "Trait pairs")["rows"]
        return {name: int(level) for row in rows for name, level in (row[:2], row[2:])}


@pytest.fixture
def draft(game):
    return Draft(game)


def test_the_books_example_is_built_point_by_point(game, draft):
    draft.choose(size=8, intelligence=11, willpower=11, power=9, age=21)
    assert draft.left == 65
    draft.choose(clan="outlaw", standing="outcast")
    assert draft.left == 85
    draft.take("skills", "pistol", 14)  # A Mici's DEX is 11, so it starts at 9.
    assert draft.left == 81.5
    draft.take("skills", "language_shukut", 1)
    draft.take("skills", "language_micean", 12)
    draft.choose(money_points=3)
    draft.take("shifts", "kind:left", 2)
    assert draft.left == 81.5 - 13 - 1 - 3 - 2
    draft.roll()
    draft.finish()
    shown = ["Strength", "Dexterity", "Hit points", "Damage", "Speed", "Heals in a week", "Knockout above", "Age"]
    assert [game.value(draft.id, label) for label in shown] == [9, 11, 17, "3d6", 2, 3, "5", "21"]
    assert [game.value(draft.id, name) for name in ("Hatred (Agasha)", "Love (Family)", "Honor")] == [9, 0, 6]
    assert draft.traits().items() >= {"Kind": 12, "Cruel": 8, "Ardent": 12, "Just": 9}.items()
    assert game.value(draft.id, "Money") == "150 Gu"
    notes = json.dumps(draft.seat.entities[draft.id]["sheet"]["origin"])
    assert "stone outcasts" in notes
    assert "hunt" in notes


def test_a_skill_rises_with_its_attribute_and_with_the_race(game, draft):
    draft.take("skills", "pistol", 9)
    draft.take("skills", "bow", 15)
    draft.choose(dexterity=14, race="nish")
    assert draft.left == 150 - 89 - 1 - (2 + 2)
    draft.roll(1)
    draft.finish()
    assert [game.value(draft.id, label) for label in ("Dexterity", "Pistol", "Bow")] == [17, 15, 15]


def test_an_heir_gains_honor_and_love_and_a_religion_shifts_traits(game, draft):
    values = {"name": "The Burrow", "shifts": "pious +2, cruel -1"}
    faith = game.gm.make("rules.edit", table="micea.religions", row="none", values=values, as_new=True)
    draft.choose(standing="heir", religion=faith)
    draft.roll()
    draft.finish()
    assert [game.value(draft.id, name) for name in ("Honor", "Love (Family)", "Loyalty (Lord)")] == [12, 15, 9]
    assert draft.traits().items() >= {"Pious": 11, "Kind": 9}.items()


def test_what_is_illegal_is_refused_with_the_reason(draft):
    draft.choose(clan="royalty", standing="heir")
    draft.take("advantage", "toughness", 2)
    for reason, attempt in {
        "from 3 to 18": lambda: draft.choose(size=19),
        "from 9 to 19": lambda: draft.take("skills", "pistol", 20),
        "from 1 to 19": lambda: draft.take("skills", "arcane_secrets", -2),
        r"overspent by 0\.5": lambda: [draft.choose(money_points=9), draft.take("skills", "pistol", 10)],
        "Needs the Sorcery": lambda: draft.take("skills", "necromancy", 1),
        "only one advantage": lambda: draft.take("advantage", "luck"),
        "from 5 to 30": lambda: draft.take("disadvantages", "enemy", 4),
        "worth 25 CP, the disadvantages only 0": draft.finish,
        "settled": lambda: [draft.roll(), draft.choose(race="aga")],
    }.items():
        with pytest.raises(Refusal, match=reason):
            attempt()


def test_sorcery_comes_with_suspicion_and_opens_its_skills(game, draft):
    draft.roll()
    draft.take("advantage", "sorcery")
    draft.take("disadvantages", "greed")
    draft.take("skills", "necromancy", 1)
    with pytest.raises(Refusal, match="must be taken together"):
        draft.finish()
    draft.take("disadvantages", "suspected_sorcerer")
    draft.finish()
    assert game.value(draft.id, "Mana") == 10


@pytest.mark.parametrize("sample", READY_MADE.rows)
def test_ready_made_characters_are_legal_and_survive_a_file(sample):
    table = PlayTable("micea")
    text = table.gm.do("character.export", character=table.sample(sample))["text"]
    copy = table.gm.make("character.import", file=text)
    assert json.loads(table.gm.do("character.export", character=copy)["text"]) == json.loads(text)


def test_random_characters_are_legal_armed_and_trained():
    table = PlayTable("micea", seed=5)
    callings = list(READY_MADE.rows)
    for index, race in enumerate(["takat", "sodai", "kurgan", ""]):
        npc = table.gm.make("creation.random", choices={"race": race, "calling": race and callings[index]})
        text = table.gm.do("character.export", character=npc)["text"]
        creature = json.loads(text)["data"]["micea"]
        assert (creature["race"], len(creature["traits"])) == (race or creature["race"], 14)
        assert max(creature["skills"].values()) >= 9
        attack = next(button for button in table.gm.entities[npc]["actions"] if button["label"] == "Attack")
        assert len(attack["fields"][1]["options"]) > 1
        table.gm.do("character.import", file=text)


@pytest.mark.parametrize(
    ("plugin", "field", "change", "reason"),
    [
        ("micea", "attributes", {"size": 19}, "Size must be bought at 3 to 18"),
        ("micea", "attributes", {"luck": 9}, "no attribute or trait"),
        ("micea", "skills", {"judo": 19}, "more than it ever had"),
        ("micea", "skills", {"pistol": 20}, "stop at 19"),
        ("micea", "skills", {"necromancy": 1}, "Needs the Sorcery"),
        ("micea", "skills", {"flying": 5}, "no skill called"),
        ("micea", "traits", {"kind": 20}, "bad data"),
        ("advantages", "held", {"voice": {}}, "only one advantage"),
        ("advantages", "held", {"luck": {"copies": 3}}, "no level 3"),
    ],
)
def test_an_illegal_file_is_refused(game, plugin, field, change, reason):
    file = game.export(game.hero)
    file["data"][plugin][field] |= change
    with pytest.raises(Refusal, match=reason):
        game.gm.do("character.import", file=json.dumps(file))


def test_only_the_gm_can_bring_in_a_character_that_points_could_not_buy(game):
    game.set(game.hero, "attributes", size=30)
    file = json.loads(game.ada.do("character.export", character=game.hero)["text"])
    for seat in (game.ada, game.gm):
        with pytest.raises(Refusal, match="Size must be bought at 3 to 18"):
            seat.do("character.import", file=json.dumps(file))
    assert game.value(game.gm.make("character.import", file=json.dumps(file), override=True), "Size") == 29
