import pytest

from dropleaf import Refusal


def born(lines):
    return sum(amount for label, amount in lines.items() if label.startswith(("Talent", "Liability")))


def test_talents_are_off_until_switched_on_and_kept_while_off(game):
    with pytest.raises(Refusal, match="Natural talents"):
        game.grant("climbing", rating=12)
    game.switch("natural_talents")
    game.grant("climbing", rating=12)
    game.switch("natural_talents", on=False)
    assert born(game.lines("climbing")) == 0
    game.switch("natural_talents")
    assert game.lines("climbing")["Talent: Climbing"] == 12


@pytest.mark.parametrize(
    ("talent", "chosen", "levels"),
    [
        ("sword", "sword", {"sword": 5, "short_sword": 2, "dagger": 0, "scimitar": 0}),
        ("scimitar", "scimitar", {"scimitar": 0}),
        ("bladed_weapons", "dagger", {"dagger": 5, "sword": 2, "scimitar": 0, "unarmed": 0}),
        ("all_members", "sword", {"sword": 5, "short_sword": 5, "dagger": 0}),
        ("all_members", "scimitar", {"scimitar": 2, "sword": 0}),
        ("martial_artist", None, {"unarmed:martial_artist": 5, "sword": 2, "scimitar": 0}),
        ("weapon_master", None, {"sword": 5, "scimitar": 5, "unarmed": 0}),
    ],
)
def test_combat_talents(gifted, talent, chosen, levels):
    gifted.arm("short_sword", "scimitar")
    gifted.train(martial_artist=1)
    gifted.grant(talent, rating=5, chosen=chosen)
    assert {weapon: born(gifted.attack_lines(weapon)) // 5 for weapon in levels} == levels


def test_a_choice_is_made_once_and_only_from_the_group(gifted):
    gifted.grant("sword", rating=3)
    settle = {"character": gifted.hero, "gift": "talent:sword"}
    with pytest.raises(Refusal, match="must be one of"):
        gifted.ada.do("almeta.settle_talent", **settle, chosen="maul")
    gifted.ada.do("almeta.settle_talent", **settle, chosen="sword")
    with pytest.raises(Refusal, match="has been chosen"):
        gifted.ada.do("almeta.settle_talent", **settle, chosen="short_sword")
    with pytest.raises(Refusal, match="from 3 to 5"):
        gifted.grant("sword", rating=6)
    with pytest.raises(Refusal):
        gifted.ada.do("almeta.grant_talent", character=gifted.hero, talent="mace")


def test_a_martial_artist_tumbles_only_with_the_switch(gifted):
    gifted.train(acrobat=1)
    gifted.grant("martial_artist", rating=5)
    assert born(gifted.lines("acrobat")) == 0
    gifted.switch("martial_acrobatics")
    assert born(gifted.lines("acrobat")) == 10


def test_a_repeat_keeps_the_higher_rating_and_a_liability_nets_out(gifted):
    gifted.grant("climbing", rating=12)
    gifted.grant("climbing", rating=7)
    assert gifted.levels("Climbing")[:3] == ["16", "28", "46"]
    gifted.grant("climbing", rating=15, liability=True)
    assert gifted.levels("Climbing")[:3] == ["16", "13", "31"]
    gifted.gm.do("almeta.remove_talent", character=gifted.hero, gift="talent:climbing")
    assert born(gifted.lines("climbing")) == -15


def test_a_talent_lifts_only_the_quality_of_goods_and_a_liability_lowers_both(gifted):
    gifted.train(blacksmith=30, jeweler=30)
    gifted.grant("blacksmith", rating=15)
    gifted.grant("jeweler", rating=13, liability=True)
    assert [gifted.levels("Blacksmith"), gifted.levels("Jeweler")] == [
        ["30", "30", "49", "45"],
        ["30", "17", "21", "17"],
    ]
    gifted.script(20)
    gifted.ada.do("check.roll", character=gifted.hero, ability="blacksmith")
    assert "valued at EL 45" in gifted.said()


def test_animals(gifted):
    gifted.grant("animals", rating=9)
    assert gifted.advance("Husbandry") == ("Husbandry 19", 15)
    gifted.train(husbandry=19)
    assert gifted.advance("Husbandry") == ("Husbandry 20", 4)
    rolls = ("husbandry", "husbandry:strange", "calm_mammal", "calm_beast", "influence")
    assert [born(gifted.lines(ability)) for ability in rolls] == [9, 3, 9, 3, 0]


def test_talents_that_change_prices(gifted):
    for talent in ("artisan", "scholastic", "language_all"):
        gifted.grant(talent, rating=9)
    prices = ("Mason", "Armorer", "Scribe", "Supernatural")
    assert [gifted.advance(name)[1] for name in prices] == [15, 30, 15, 15]
    gifted.train(mason=10, armorer=10, scribe=10, supernatural_language=10)
    assert [gifted.advance(name)[1] for name in prices] == [2, 8, 2, 4]
    assert [gifted.levels("Armorer")[3], gifted.levels("Supernatural language")[2]] == ["14", "49"]
    gifted.grant("scholastic", rating=20, liability=True)
    assert [gifted.advance("Scholar")[1], gifted.advance("Scribe")[1]] == [60, 32]


def test_charisma_and_the_appearance_switch(gifted):
    gifted.grant("charisma", rating=4)
    assert [gifted.value(label) for label in ("Appearance", "Influence chance", "Least influence")] == [36, 27, 11]
    assert [born(gifted.lines(each)) for each in ("rhetoric", "actor", "influence_admirer")] == [20, 20, 12]
    gifted.switch("appearance_influence")
    assert gifted.value("Influence chance") == 29


def test_a_criminal_has_a_rating_for_each_trade_and_may_never_forget(gifted):
    gifted.train(assassin=0, thief=10, smuggler=10, deftness=0)
    gifted.grant("criminal", 1, 10, 10, 3, 4, 3)
    assert [born(gifted.lines(each)) for each in ("assassin", "thief", "smuggler", "deftness")] == [15, 20, 7, 15]
    assert not gifted.ada.has_received("Perfect memory")
    gifted.gm.do("almeta.set_characteristic", character=gifted.hero, key="intelligence", native=58, halves=3)
    assert gifted.ada.has_received("Perfect memory")


def test_entertainers_servants_and_physique(gifted):
    gifted.train(singer=0, courtier=0, gardener=10)
    gifted.grant("entertainer", 1, 1, 1, 1, 2, 3)
    gifted.grant("servant_all", rating=6)
    gifted.grant("physique", *[4, 5] * 11)
    rolls = ("singer", "courtier", "dancer", "gardener", "climbing", "swimming")
    assert [born(gifted.lines(each)) for each in rolls] == [20, 15, 0, 6, 9, 4]


def test_a_healers_talent_depends_on_training_and_the_patient(gifted):
    gifted.grant("healer", rating=5)
    patients = [gifted.foe, gifted.table.sample("smith"), gifted.table.sample("wolf")]

    def chances():
        previews = (gifted.ada.preview("combat.treat", healer=gifted.hero, patient=each) for each in patients)
        return [(shown[0]["breakdown"]["total"] - 30) // 5 for shown in previews]

    gifted.arm("healers_kit")
    assert chances() == [5, 3, 2]
    with pytest.raises(Refusal, match="no such treatment"):
        gifted.ada.do("combat.treat", healer=gifted.hero, patient=gifted.foe, treatment="with_kit")
    gifted.train(healer=0)
    assert chances() == [5, 5, 3]
    gifted.gm.do("combat.harm", character=gifted.foe, damage="9")
    before = gifted.value("Body points", gifted.foe)
    gifted.script(30, 6)
    gifted.ada.do("combat.treat", healer=gifted.hero, patient=gifted.foe)
    assert gifted.value("Body points", gifted.foe) == before + 6
    with pytest.raises(Refusal, match="no wound"):
        gifted.ada.do("combat.treat", healer=gifted.hero, patient=gifted.foe)


@pytest.mark.parametrize(("rating", "expected"), [(8, [40, 20, 16, 10, 7]), (5, [25, 15, 0, 8, 5])])
def test_a_born_survivor(gifted, rating, expected):
    gifted.grant("survival_all", rating=rating)
    rolls = [born(gifted.lines(each)) for each in ("survival_plains", "survival_swamp", "spot_ambush")]
    assert [*rolls, gifted.value("DCV"), gifted.value("MDV")] == expected
