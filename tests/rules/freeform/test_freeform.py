import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from dropleaf_rules.freeform.expressions import problem_with, renamed
from dropleaf_rules.freeform.template import key_of


class Game:
    """Drives everything through the buttons and inputs that a seat is sent."""

    def __init__(self):
        self.table = PlayTable("freeform")
        self.gm, self.ada, self.ben = self.table.gm, self.table.join("Ada"), self.table.join("Ben")
        self.hero, self.foe = self.table.sample(owner=self.ada), self.table.sample("brute")

    def panel(self, section):
        return self.gm.entities["panels"]["sections"][section]["widgets"]

    def add(self, what, **values):
        button = next(each for each in self.panel("sheet_design") if each.get("label", "").startswith(f"Add a {what}"))
        return press(self.gm, button, **values)["id"]

    def design(self, title, action, /, section="sheet_design", **values):
        press(self.gm, button_in(self.panel(section), title, action), **values)

    def fill(self, seat, character, label, value):
        widget = next(each for each in sheet(seat, character) if each.get("label") == label)
        seat.do(widget["edit"]["command"], **widget["edit"]["args"], value=value, was=widget["value"])

    def roll(self, seat, character, title, *faces, action="Roll", **values):
        self.table.script(*faces)
        press(seat, button_in(sheet(seat, character), title, action), **values)
        return self.gm.card["lines"][0]["roll"]["total"]

    def labels(self):
        return [each.get("label") or each["rows"][0]["title"] for each in sheet(self.ada, self.hero)]

    def initiatives(self):
        rows = next(each for each in self.panel("turns") if each["type"] == "rows")["rows"]
        return [(row["id"], next(w for w in row["widgets"] if "breakdown" in w)["breakdown"]["total"]) for row in rows]


def sheet(seat, character):
    sections = [each for key, each in seat.entities[character]["sheet"].items() if key.startswith("sheet")]
    return [widget for section in sorted(sections, key=lambda each: each["order"]) for widget in section["widgets"]]


def button_in(widgets, title, label):
    row = next(row for widget in widgets for row in widget.get("rows", ()) if row["title"] == title)
    return next(widget for widget in row["widgets"] if widget["label"] == label)


def press(seat, button, **values):
    return seat.do(button["command"], **button["args"], **{f["name"]: f["value"] for f in button["fields"]} | values)


@pytest.fixture
def game():
    return Game()


def test_a_new_table_is_ready_to_play(game):
    assert game.roll(game.ada, game.hero, "Damage", 8) == 11
    assert game.ben.card["lines"][0]["roll"]["total"] == 11
    assert [(m["label"], m["value"], m["max"]) for m in game.ben.entities[game.hero]["status"]] == [("Health", 12, 12)]


def test_the_gm_designs_and_a_player_fills_in_and_rolls(game):
    game.add("number", label="Sword arm", number=1)
    game.add("meter", label="Mana", number=4)
    game.add("roll", label="Smite", expression="@{sword_arm}d6+@Mana.max-@mana")
    game.fill(game.ada, game.hero, "Sword arm", 2)
    game.fill(game.ada, game.hero, "Mana", 1)
    game.fill(game.ada, game.hero, "Mana maximum", 6)
    assert game.roll(game.ada, game.hero, "Smite", 3, 4) == 12
    assert game.roll(game.ada, game.hero, "Smite", 3, 4, action="Adjust", modifier=-2) == 10
    assert game.roll(game.gm, game.foe, "Smite", 3) == 3
    said = game.ada.make("chat.send", text="/r @sword_arm*10+@mana", character=game.hero)
    assert game.ben.messages[said]["roll"]["total"] == 21


def test_a_meter_can_be_kept_off_the_token(game):
    game.design("Health", "Edit", on_token=False)
    assert game.ada.entities[game.hero]["status"] == []


def test_players_neither_design_nor_touch_other_sheets(game):
    for command, args in (
        ("freeform.add", {"type": "number", "label": "Luck"}),
        ("freeform.remove", {"part": "sheet:text:concept"}),
        ("freeform.set_initiative", {"value": "99"}),
        ("freeform.set_number", {"character": game.hero, "part": "sheet:number:body", "value": 9}),
        ("freeform.roll", {"character": game.foe, "part": "sheet:roll:damage"}),
    ):
        with pytest.raises(Refusal) as refusal:
            game.ben.do(command, **args)
        assert refusal.value.code == "forbidden"


@pytest.mark.parametrize(
    ("expression", "reason"),
    [
        ("", "Nothing to roll"),
        ("1d20+", "Could not read"),
        ("1d20+@luck", 'called "luck". The fields are: @concept'),
        ("1d20+@body.max", 'called "body.max"'),
        ("5000d6", "0 to 1,000 dice"),
        ("1d6/0", "divide by zero"),
        ("1d20 body", "Put @ before"),
        ("/gmroll 1d20", "Leave out the command"),
    ],
)
def test_a_bad_expression_is_refused_with_the_reason(game, expression, reason):
    before = dict(game.gm.entities)
    for define in (
        lambda: game.add("roll", label="Bad", expression=expression),
        lambda: game.design("Damage", "Edit", label="Bad", expression=expression),
        lambda: game.gm.do("freeform.set_initiative", value=expression),
    ):
        with pytest.raises(Refusal, match=reason):
            define()
    assert game.gm.entities == before


def test_a_roll_that_only_a_blank_sheet_cannot_make_is_accepted(game):
    game.add("roll", label="Share", expression="1d@{body}+6/@speed")
    assert game.roll(game.ada, game.hero, "Share", 3) == 6


@pytest.mark.parametrize(("label", "reason"), [("BODY!", "already @body"), ("?!", "needs a letter")])
def test_a_field_needs_a_name_of_its_own(game, label, reason):
    with pytest.raises(Refusal, match=reason):
        game.add("text", label=label)


def test_a_rename_keeps_values_and_carries_the_rolls_along(game):
    game.design("Speed", "Edit", label="Quick wits")
    game.add("number", label="Speed", number=50)
    assert game.roll(game.ada, game.hero, "Speed check", 10) == 12
    assert game.panel("initiative_rule")[0]["value"] == "1d20+@quick_wits"


def test_undoing_a_rename_breaks_no_roll_made_since(game):
    game.design("Speed", "Edit", label="Pace")
    rename = str(game.table.engine.state.seq)
    game.add("roll", label="Sprint", expression="1d6+@pace")
    game.gm.do("table.undo", action=rename)
    assert game.roll(game.ada, game.hero, "Sprint", 4) == 6
    assert game.gm.card["lines"][0]["roll"]["expr"] == "1d6+@speed"


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text(max_size=20).map(key_of).filter(bool))
def test_any_name_works_in_a_roll(key):
    expression = renamed("@HP+@{hp}d6+@{hp.max}+@hp_2", {"hp": key})
    assert expression == f"@{key}+@{{{key}}}d6+@{{{key}.max}}+@hp_2"
    assert problem_with(expression, {key: 1, f"{key}.max": 2, "hp_2": 3}) is None


def test_reordering_moves_a_part_across_headings(game):
    game.design("Health", "Up")
    game.design("Weapon dice", "Down")
    assert game.labels()[:3] == ["Health", "Health maximum", "Concept"]
    assert game.ada.entities[game.hero]["sheet"]["sheet:heading:rolls"]["widgets"][0]["label"] == "Weapon dice"


def test_removing_keeps_values_and_even_deleting_can_be_undone(game):
    game.fill(game.ada, game.hero, "Concept", "<b>Heir</b> in hiding")
    game.design("Concept", "Remove")
    assert "Concept" not in game.labels()
    game.design("Concept", "Delete for good", section="sheet_removed")
    game.add("text", label="Concept")
    assert game.ada.widget(game.hero, "Concept")["value"] == ""
    game.gm.do("table.undo")
    game.gm.do("table.undo")
    game.design("Concept", "Put back", section="sheet_removed")
    assert game.ada.widget(game.hero, "Concept")["value"] == "<b>Heir</b> in hiding"


def test_a_field_in_use_stays_and_a_roll_does_not_come_back_without_it(game):
    with pytest.raises(Refusal, match="used in Initiative, Speed check"):
        game.design("Speed", "Remove")
    game.design("Mind check", "Remove")
    game.design("Mind", "Remove")
    with pytest.raises(Refusal, match='called "mind"'):
        game.design("Mind check", "Put back", section="sheet_removed")


def test_a_character_takes_its_values_to_another_table(game):
    other = Game()
    for each in (game, other):
        each.add("number", label="Luck")
    game.fill(game.ada, game.hero, "Luck", 7)
    copy = other.ada.make("character.import", file=game.ada.do("character.export", character=game.hero)["text"])
    assert other.ada.widget(copy, "Luck")["value"] == 7


def test_gm_and_blind_rolls_reach_only_their_readers(game):
    game.add("roll", label="Sneak", expression="1d1000000", mode="gm")
    game.add("roll", label="Search", expression="1d1000000", mode="blind")
    game.roll(game.ada, game.hero, "Sneak", 987651)
    game.roll(game.ada, game.hero, "Search", 987652)
    with pytest.raises(Refusal, match="Only the GM"):
        game.roll(game.ada, game.hero, "Search", action="Adjust", mode="gm")
    heard = [[seat.has_received(face) for face in ("987651", "987652")] for seat in (game.gm, game.ada, game.ben)]
    assert heard == [[True, True], [True, False], [False, False]]
    assert not game.ben.has_received("Sneak")


def test_a_foes_numbers_never_reach_a_player(game):
    secrets = {"Body": 876541, "Speed": 876542, "Health": 876543, "Health maximum": 876544, "Concept": "A spy"}
    for label, value in secrets.items():
        game.fill(game.gm, game.foe, label, value)
    game.roll(game.gm, game.foe, "Body check", 20)
    game.gm.do("combat.start")
    assert game.ada.has_received("Body check: 876561")
    assert not any(game.ada.has_received(str(value)) for value in secrets.values())


def test_initiative_is_rolled_once_unless_the_gm_wants_it_each_round(game):
    game.gm.do("freeform.set_initiative", value="1d6+@body")
    game.table.script(6, 1)
    game.gm.do("combat.start")
    assert game.initiatives() == [(game.hero, 9), (game.foe, 5)]
    game.gm.do("combat.set_initiative", character=game.foe, value=4)
    for _ in range(4):
        game.gm.do("combat.next")
    assert game.initiatives() == [(game.hero, 9), (game.foe, 4)]
    game.gm.do("freeform.set_each_round", value=True)
    game.table.script(1, 2)
    game.ada.do("combat.end_turn", character=game.hero)
    game.gm.do("combat.next")
    assert game.initiatives() == [(game.foe, 6), (game.hero, 4)]


def test_one_bad_sheet_does_not_stop_a_fight(game):
    game.gm.do("freeform.set_initiative", value="@weapon_dice")
    game.fill(game.ada, game.hero, "Weapon dice", "a big stick")
    game.gm.do("combat.start")
    assert game.initiatives()[1] == (game.hero, 0)
    assert game.ada.has_received("has initiative 0")


@pytest.mark.parametrize("subsystem", ["checks", "combat"])
def test_sheets_work_with_a_subsystem_off_at_this_table_only(game, subsystem):
    other = Game()
    game.gm.do("plugin.disable", plugin=subsystem)
    assert game.roll(game.ada, game.hero, "Body check", 10) == 13
    with pytest.raises(Refusal, match="not on at this table"):
        game.gm.do("combat.start")
    other.gm.do("combat.start")
    game.design("Speed", "Edit", label="Pace")
    game.gm.do("plugin.enable", plugin=subsystem)
    game.table.script(10, 10)
    game.gm.do("combat.start")
    assert game.initiatives() == [(game.hero, 12), (game.foe, 9)]
    assert "Speed" in other.labels()


def test_a_new_part_joins_its_like_unless_a_section_is_new_or_chosen(game):
    before = game.labels()
    game.add("number", label="Luck")
    assert game.labels() == [*before[:-4], "Luck", *before[-4:]]
    game.gm.do("table.undo")
    assert game.labels() == before
    magic = game.add("heading", label="Magic")
    game.add("number", label="Mana")
    game.add("roll", label="Dodge")
    game.add("number", label="Armour", before=magic)
    assert game.labels() == [*before, "Dodge", "Armour", "Mana"]
