import pytest

from dropleaf import Refusal
from dropleaf.extensions.discovery import discover
from dropleaf.extensions.plugin import Plugin
from dropleaf_rules.almeta.talents.catalogue import talents
from dropleaf_rules.almeta.talents.links import links

GAMES = [each.id for each in discover() if isinstance(each, Plugin) and each.manifest.rulesets == [each.id]]


def born(lines):
    return {label: amount for label, amount in lines.items() if label.startswith(("Talent", "Liability"))}


def lend(new_game, ruleset):
    game = new_game(ruleset, "natural_talents")
    foes = [sample.id for sample in game.table.engine.rules.samples.values() if sample.foe]
    game.foe = game.table.sample(foes[0] if foes else None)
    return game


@pytest.mark.parametrize("ruleset", [game for game in GAMES if game != "almeta"])
def test_any_game_can_roll_for_talents_once_and_keep_them_in_a_file(new_game, ruleset):
    game = lend(new_game, ruleset)
    button = game.ada.widget(game.hero, "Roll for talents")
    game.script(1, 9, 9, 1, 70, 5, 5, 5, 5)
    game.ada.do(button["command"], **button["args"])
    assert "Talent: Climbing. Rating 10" in game.said()
    with pytest.raises(Refusal, match="no second try"):
        game.ada.do(button["command"], **button["args"])
    game.ada.do("chat.send", text="/roll @talent_climbing + 100", character=game.hero)
    assert list(game.ada.messages.values())[-1]["roll"]["total"] == 110
    for talent in ("weapon_master", "physique", "survival_all", "bladed_weapons"):
        game.grant(talent)
    rows = game.gm.entities[game.bring_in(game.export(game.hero))]["sheet"]["almeta_talents"]["widgets"][0]["rows"]
    assert len(rows) == 5
    assert game.gm.preview("almeta.browse_links", search="climb")[2]["rows"][0]["title"] == "Climbing"


@pytest.mark.parametrize(
    ("ruleset", "climbing", "percent", "level"),
    [("mystic", "climbing", 12, 20), ("percentile", "athletics", 12, 20), ("micea", "climbing", 2, 4)],
)
def test_a_talent_is_a_labelled_line_on_the_hosts_scale(new_game, ruleset, climbing, percent, level):
    game = lend(new_game, ruleset)
    game.grant("climbing", rating=12)
    game.grant("weapon_master", rating=4, liability=True)
    assert born(game.lines(climbing)) == {"Talent: Climbing": percent}
    assert born(game.attack_lines()) == {"Liability: Weapon master": -level}
    assert born(game.lines("stealth")) == {}
    game.switch("natural_talents", on=False)
    assert born(game.lines(climbing)) == {}


def test_a_weapon_talent_favors_one_of_the_hosts_weapons(new_game):
    game = lend(new_game, "mystic")
    game.arm("short_sword", "revolver_38")
    game.grant("sword", rating=5, chosen="rapier")
    shares = [sum(born(game.attack_lines(weapon)).values()) for weapon in ("rapier", "short_sword", "revolver_38")]
    assert shares == [25, 10, 0]
    game.grant("weapon_master", rating=3)
    assert born(game.attack_lines("revolver_38")) == {"Talent: Weapon master": 15}


def test_in_a_broad_skill_a_weapon_talent_needs_such_a_weapon(new_game):
    game = lend(new_game, "percentile")
    game.grant("dagger", rating=3, chosen="dagger")
    assert [born(game.attack_lines(weapon)) for weapon in ("dagger", "sword")] == [{"Talent: Dagger": 15}, {}]


def test_in_a_game_of_nameless_weapons_a_weapon_talent_needs_only_a_weapon(new_game):
    game = lend(new_game, "norns")
    game.grant("dagger", rating=3)
    game.grant("unarmed_combat", rating=5)
    assert born(game.attack_lines()) == {"Talent: Dagger": 15}
    assert born(game.attack_lines("unarmed")) == {"Talent: Unarmed combat": 25}


def test_the_gm_changes_where_a_talent_applies_and_what_it_is_worth(new_game):
    game = lend(new_game, "mystic")
    game.grant("climbing", rating=12)
    _, percent, rows = game.gm.preview("almeta.browse_links", talent="climbing")
    change = rows["rows"][0]["widgets"][0]
    game.gm.do(change["command"], **change["args"], abilities=["jumping"])
    game.gm.do(percent["edit"]["command"], **percent["edit"]["args"], value=50, was=percent["value"])
    assert [born(game.lines(each)) for each in ("jumping", "climbing")] == [{"Talent: Climbing": 6}, {}]
    assert game.ada.has_received("Rating 12. Jumping +6.")
    with pytest.raises(Refusal, match='no skill or stat called "flying"'):
        game.gm.do(change["command"], **change["args"], abilities=["flying"])
    game.gm.do(change["command"], **change["args"])
    assert born(game.lines("climbing")) == {"Talent: Climbing": 6}


def test_every_talent_finds_a_place_in_a_game_of_few_skills(new_game):
    linked = links(lend(new_game, "percentile").table.look())
    assert all(any(linked[family].abilities for family in talent.families) for talent in talents().values())
