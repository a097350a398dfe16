import pytest

from dropleaf import Refusal
from dropleaf_rules.almeta.samples import READY_MADE


class Builder:
    """A human male with Strength 16, Dexterity 10 and 11s, aged 22 at Station 3, with a factor of 56."""

    def __init__(self, game, age=(45,)):
        self.game, self.ada = game, game.ada
        self.id = game.hero = self.ada.make("character.create", name="Osc")
        self.roll("natives", 6, 7, *[5, 6] * 16)
        self.roll("multipliers", 3, 4, 6, 1)
        self.roll("background", *age, 80, 4, 4, 3, 4, 5)

    def roll(self, step, *faces):
        self.game.script(*faces)
        self.ada.do("creation.roll_step", character=self.id, step=step)

    def throw(self, key, *faces):
        self.game.script(*faces)
        self.ada.do("creation.roll", character=self.id, key=key)

    def choose(self, prefix="", **values):
        for key, value in values.items():
            self.ada.do("creation.choose", character=self.id, key=prefix + key, value=value)

    def learn(self, *skills):
        for skill in skills:
            self.ada.do("creation.take", character=self.id, key="skills", offer=skill, value=1)

    def finish(self):
        self.ada.do("creation.finish", character=self.id)
        self.game.gm.do("character.approve", character=self.id)
        self.game.bring_in(self.game.export(self.id))


def test_the_books_example_from_first_roll_to_sheet(game):
    osc = Builder(game)
    assert game.value("Multipliers") == 63 - 45
    osc.choose("halves:", strength="8", stamina="5")
    osc.choose("share:", characteristic=12, experience=23, expertise=7, wealth=14)
    assert [game.value(budget) for budget in ("Factor", "CP", "Expertise points")] == [0, 48, 140]
    osc.choose("raise:", strength=16, stamina=9, agility=5)
    osc.learn("sword", "climbing")
    osc.choose("el:", sword=5, climbing=12)
    osc.choose(bank="sword")
    osc.finish()
    shown = {label: game.value(label) for label in ("Strength", "Constitution", "Appearance", "OCV", "DCV", "CEL")}
    assert shown == {"Strength": 32, "Constitution": 28, "Appearance": 17, "OCV": 8, "DCV": 6, "CEL": "5"}
    assert [game.value(label) for label in ("Height", "Mass", "Age", "CP to spend")] == ["177 cm", "73 kg", "22", "18"]
    assert [game.value(label) for label in ("Portage", "Lift", "Move", "Food points a day")] == [84, 420, 9, "2"]
    assert game.levels("Language of one's own race")[:3] == ["60", "60", "80"]
    assert game.levels("Survival: plains")[0] == "1"
    assert game.ada.preview("shop.browse", character=osc.id)[0]["text"] == "180 SC"
    assert game.advance("Sword 6") == ("Sword 6", 0), "24 banked expertise pays for it"


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"race": "dwarf"}, "settled"),
        ({"halves:strength": "9"}, "must be one of"),
        ({"halves:constitution": "4"}, "nothing called"),
        ({f"halves:{key}": "8" for key in ("strength", "stamina", "will", "luck")}, "Multipliers: overspent by 1"),
        ({"share:wealth": 4}, "from 5 to 30"),
        ({"share:wealth": 30, "share:experience": 17}, "Factor: overspent by 1"),
        ({"raise:strength": 9}, "CP: overspent by 13"),
        ({"raise:appearance": 1}, "nothing called"),
        ({"el:survival_plains": 6}, "from 1 to 5"),
        ({"apprenticed": True, "el:language_own_race": 61}, "Expertise points: overspent by 8"),
    ],
)
def test_an_illegal_choice_is_refused_with_the_reason(game, choices, reason):
    osc = Builder(game)
    with pytest.raises(Refusal, match=reason):
        osc.choose(**choices)


def test_special_events_come_all_at_once_and_settle_the_shares(game):
    osc = Builder(game, age=(100, 5))
    osc.throw("events", 45, 85, 95, 95, 95, 10)
    osc.choose(**{"event:1": "constitution", "event:3": "agility"})
    with pytest.raises(Refusal, match="settled"):
        osc.choose("share:", wealth=20)
    with pytest.raises(Refusal, match="no second try"):
        osc.throw("events")
    osc.finish()
    assert [game.value(label) for label in ("Age", "Constitution", "Agility", "MEL")] == ["35", 30, 13, "0"]
    assert game.ada.preview("shop.browse", character=osc.id)[0]["text"] == "80 SC"
    assert game.value("Mana") == 3, "an untaught natural magician has half its Attunement"


def test_the_other_special_events(game):
    osc = Builder(game, age=(100, 1))
    osc.throw("events", 1, 10, 70, 80)
    assert [game.value("CP"), game.value("Expertise points")] == [24, 150]
    osc.finish()
    assert game.ada.preview("shop.browse", character=osc.id)[0]["text"] == "20 SC"
    assert game.ada.entities[osc.id]["sheet"]["traits"]["widgets"][0]["rows"][0]["title"] == "Enemy"


def test_special_events_can_be_switched_off(game):
    game.switch("special_events", on=False)
    with pytest.raises(Refusal, match="nothing called"):
        Builder(game).throw("events")


def test_starting_at_maximum(new_game):
    game = new_game("almeta", "start_at_maximum")
    osc = Builder(game)
    assert game.value("Factor") == 42 - 15
    with pytest.raises(Refusal, match="nothing called"):
        osc.choose("share:", characteristic=5)
    osc.choose("halves:", strength="8")
    osc.throw("events", 85, 95, 30)
    osc.finish()
    game.gm.do("almeta.award", characters=[osc.id], cp=100)
    assert game.value("Strength") == 68
    with pytest.raises(Refusal, match="used at its Maximum"):
        game.ada.do("almeta.raise", character=osc.id, key="will")
    file = game.export(osc.id)
    game.switch("start_at_maximum", on=False)
    assert [game.value("Strength"), game.value("CP to spend")] == [68, "0"]
    with pytest.raises(Refusal, match="started at Maximum"):
        game.bring_in(file)


def test_talents_rolled_in_the_builder_change_prices_and_reach_the_sheet(gifted):
    osc = Builder(gifted)
    heavy_sword, animals, jeweler = (1, 3, 11, 3), (9, 9, 1, 100, 4, 4), (2, 2, 3, 47, 6, 7)
    osc.throw("talents", 2, *heavy_sword, *jeweler, *animals, 5, 5)
    osc.choose(**{"talent:heavy_sword": "bastard_sword"})
    osc.learn("husbandry", "heavy_sword")
    osc.choose("el:", husbandry=20)
    assert gifted.value("Expertise points") == 100 - 15 - 2 * 4 - 30
    osc.finish()
    gifted.arm("bastard_sword", "great_sword")
    assert [gifted.value("Bastard sword"), gifted.value("Great sword")] == ["EL 5 of 11", "EL 2 of 8"]
    with pytest.raises(Refusal, match="no second try"):
        gifted.ada.do("almeta.roll_talents", character=osc.id)


def test_terrains_must_be_chosen_before_finishing(gifted):
    osc = Builder(gifted)
    osc.throw("talents", 1, 9, 9, 2, 37, 1, 2, 5, 5)
    with pytest.raises(Refusal, match="choose 2 terrains"):
        osc.finish()
    osc.choose(**{"talent:survival_1d6": ["survival_plains", "survival_swamp"]})
    osc.finish()
    assert gifted.levels("Survival: plains")[:2] == ["1", "4"]


def test_every_ready_made_character_is_legal_and_survives_a_file(game):
    for sample in READY_MADE.rows:
        file = game.export(game.table.sample(sample))
        assert game.export(game.bring_in(file)) == file
        assert len(file["parts"]) == len(READY_MADE[sample].gear), "it can pay for its gear"


@pytest.mark.parametrize("switches", [(), ("natural_talents", "martial_acrobatics"), ("start_at_maximum",)])
def test_random_characters_are_legal(new_game, switches):
    game = new_game("almeta", *switches, seed=len(switches))
    for calling in ("", "magician", ""):
        stranger = game.gm.make("creation.random", choices={"calling": calling})
        assert game.gm.entities[stranger]["ready"]
        assert game.export(game.bring_in(game.export(stranger)))["parts"]


def test_a_file_that_breaks_the_rules_is_refused_with_the_reason(gifted):
    changes = {
        "that race rolls 5 to 23": lambda person: person["natives"].update(strength=24),
        "the best roll gives 36.5": lambda person: person["halves"].update(luck=8, wits=8, poise=4),
        "No roll gives that multiplier": lambda person: person["halves"].update(constitution=7),
        "cannot raise Appearance": lambda person: person["raised"].update(appearance=1),
        "The shares come to 76": lambda person: person["shares"].update(wealth=30, expertise=15),
        "special events could give": lambda person: person["native_gains"].update(will=7),
        "1 more CP": lambda person: person.update(cp=1),
        "characteristics allow 11": lambda person: person["skills"].update(sword=12),
        "30 more expertise": lambda person: person["skills"].update(bow=0),
        'no skill called "magery"': lambda person: person["skills"].update(magery=0),
        'no race called "elf"': lambda person: person.update(race="elf"),
    }
    for reason, change in changes.items():
        file = gifted.export(gifted.hero)
        change(file["data"]["almeta"])
        with pytest.raises(Refusal, match=reason):
            gifted.bring_in(file)
    gifted.grant("mace", rating=5)
    file = gifted.export(gifted.hero)
    file["data"]["almeta.natural_talents"]["held"][0]["ratings"]["mace"] = 6
    with pytest.raises(Refusal, match="cannot give"):
        gifted.bring_in(file)
