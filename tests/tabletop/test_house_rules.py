"""Rules without code: the editor, packs and spreadsheets."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.house_rules.tables import editable_tables
from dropleaf.testing import PlayTable

pytestmark = pytest.mark.dropleaf("mystic")

WEAPONS = "mystic.arms.weapons"
FINISHER = {
    "name": "Finishing blow",
    "target": "attack",
    "amount": 15,
    "conditions": {"1": {"fact": "opponent:health", "test": "at_most", "number": 50}},
}


def lines(seat, hero, foe):
    sums = seat.preview("combat.attack", attacker=hero, target=foe)[0]["breakdown"]
    return {line["label"]: (line["amount"], line.get("source")) for line in sums["modifiers"]}


def weapons(table):
    return editable_tables(ctx := table.look())[WEAPONS].at(ctx)


def test_a_rule_counts_by_name_only_while_its_condition_holds_and_it_is_on(gm, player, hero, foe):
    rule = gm.make("house_rule.save", **FINISHER)
    assert player.has_received("+15 if the opponent's health in percent is at most 50.")
    assert "Finishing blow" not in lines(player, hero, foe)
    gm.do("combat.set_health", character=foe, value=15)
    assert lines(player, hero, foe)["Finishing blow"] == (15, "House rule")
    gm.do("house_rule.switch", rule=rule, value=False)
    assert "Finishing blow" not in lines(player, hero, foe)


def test_a_secret_rule_counts_and_reaches_no_player(gm, player, hero, foe):
    gm.do("house_rule.save", name="Cursed ground", target="attack", amount=-7, secret=True)
    assert "Cursed ground" in lines(gm, hero, foe)
    lines(player, hero, foe)
    player.do("combat.attack", attacker=hero, target=foe)
    assert not player.has_received("Cursed ground")
    assert not player.has_received('"house_rules"')


def test_a_rule_may_ask_about_the_number_that_it_changes(table, gm, player, hero):
    condition = {"fact": "stat:prowess", "test": "at_most", "number": 25}
    rule = {"name": "Knack", "target": "stat:prowess", "amount": 5, "conditions": {"1": condition}}
    assert ["Prowess", "25%", "30%"] in gm.preview("house_rule.save", **rule)[1]["rows"]
    gm.do("house_rule.save", **rule)
    assert player.widget(hero, "Prowess")["breakdown"]["total"] == 30
    assert player.entities == table.snapshot(player)["entities"]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"target": "__import__('os')"}, "no sum called"),
        ({"amount": 0}, "must add or take away"),
        ({"conditions": {"1": {"fact": "moon"}}}, 'no condition called "moon"'),
        ({"conditions": {"1": {"fact": "round", "test": "yes"}}}, "at least or at most"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(gm, change, reason):
    with pytest.raises(Refusal, match=reason):
        gm.do("house_rule.save", **FINISHER | change)


@pytest.fixture
def pack(gm):
    gm.do("house_rule.save", **FINISHER)
    gm.do("rules.edit", table=WEAPONS, row="rapier", values={"name": 'Épée "fine"'}, as_new=True)
    return gm.do("house_rule.export")["text"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff# Our rules\r\n\r\n" + text.replace("\n", "\r\n"),
        lambda text: text.replace("name =", "Name =").replace('"attack"', '"ATTACK"').replace("at_most", "At most"),
        lambda text: text.replace("amount = 15", 'amount = "+15"').replace("format = 1", 'format = "1"'),
    ],
)
def test_a_pack_gives_another_table_the_same_rules(pack, saved):
    other = PlayTable("mystic").gm
    assert other.do("house_rule.import", file=saved(pack))["added"] == ["Finishing blow", 'Épée "fine"']
    assert other.do("house_rule.export")["text"] == pack
    assert other.do("house_rule.import", file=pack) == {"added": [], "changed": []}


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("amount = 15", "amount = lots", "Invalid value"),
        ("amount = 15", 'amount = "lots"', "amount should be a valid integer"),
        ("format = 1", "format = 2", "reads packs of format 1"),
        ('[tables."mystic.arms.weapons"', '[tables."mystic.wands"', 'no table "mystic.wands"'),
        ("family =", "famly =", "famly is not known"),
    ],
)
def test_a_bad_pack_is_refused_whole_with_its_line(pack, good, bad, reason):
    other, line = PlayTable("mystic"), pack[: pack.index(good)].count("\n") + 1
    with pytest.raises(Refusal, match=reason) as refusal:
        other.gm.do("house_rule.import", file=pack.replace(good, bad))
    assert f"line {line}" in str(refusal.value).lower()
    assert other.engine.state.seq == 1


@pytest.mark.parametrize("ruleset", [book.id for book in load_catalog().rulesets])
def test_every_table_reads_back_from_its_own_sheet_unchanged(ruleset):
    table = PlayTable(ruleset)
    for key in editable_tables(table.look()):
        sheet = table.gm.do("rules.export_sheet", table=key)["text"]
        assert table.gm.do("rules.import_sheet", table=key, file=sheet) == {"added": [], "changed": []}, key


@pytest.mark.parametrize(
    "sheet",
    [
        "name,price,add\nRapier,1250,2\n",
        "\ufeffOur prices;;\r\n;;\r\nNAME;Price;ADD\r\n\r\nrapier;1.250;2,0\r\n;;\r\n",
        "Name\tPrice\tAdd\t\n RAPIER \t1\u00a0250\t+2\t",
        'sep=,\rid, price, add\rrapier, "1,250.00", "2,00"\r',
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(table, gm, sheet):
    assert gm.do("rules.import_sheet", table=WEAPONS, file=sheet) == {"added": [], "changed": ["Rapier"]}
    rapier = weapons(table)["rapier"]
    assert (rapier.name, rapier.price, rapier.add) == ("Rapier", 1250, 2)
    gm.do("rules.reset", table=WEAPONS, row="rapier")
    assert weapons(table)["rapier"] == weapons(PlayTable("mystic"))["rapier"]


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ("Club,cheap,1", "Line 4: price should be a valid integer"),
        (",5,1", "Line 4: it has no id or name"),
        ("Club,5,1,9", 'Line 4: "9" is under no column'),
        ("rapier,7,1", "Line 4: Rapier is on line 2 too"),
        ('Club,5,"1,5"', "Line 4: add should be a valid integer"),
    ],
)
def test_a_bad_sheet_is_refused_whole_with_its_line(table, gm, rows, reason):
    with pytest.raises(Refusal, match=reason):
        gm.do("rules.import_sheet", table=WEAPONS, pasted=f"name,price,add\nRapier,9,1\n\n{rows}")
    assert table.engine.state.seq == 1


def test_a_name_cannot_become_a_formula_in_a_spreadsheet(table, gm):
    gm.do("rules.edit", table=WEAPONS, row="club", values={"name": "=1+1"})
    sheet = gm.do("rules.export_sheet", table=WEAPONS)["text"]
    assert ",'=1+1," in sheet
    assert gm.do("rules.import_sheet", table=WEAPONS, file=sheet)["changed"] == []


def test_any_damaged_pack_or_sheet_is_taken_or_refused_by_name(table, gm, pack):
    sheet = "\n".join(gm.do("rules.export_sheet", table=WEAPONS)["text"].splitlines()[:3])
    junk = st.text("[]\"',;=.\n\t 019ex-{}\0", max_size=4) | st.sampled_from(["nan", "1e999", "9" * 30, "[[rules]]"])

    @settings(max_examples=150)
    @given(st.booleans(), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), junk), min_size=1, max_size=3))
    def damage(is_pack, cuts):
        text = pack if is_pack else sheet
        for share, length, insert in cuts:
            text = text[: (at := int(share * len(text)))] + insert + text[at + length :]
        try:
            shown = (
                gm.preview("house_rule.import", file=text)
                if is_pack
                else gm.preview("rules.import_sheet", table=WEAPONS, file=text)
            )
        except Refusal as refusal:
            assert refusal.code == "invalid"
        else:
            assert shown

    damage()


def test_a_pack_changes_only_the_fields_that_it_names(table, gm):
    before = weapons(table)["rapier"]
    gm.do("house_rule.import", file=f'[tables."{WEAPONS}".rapier]\nprice = 7')
    assert weapons(table)["rapier"] == before.model_copy(update={"price": 7})
    with pytest.raises(Refusal, match=r"Line 1: .* in quotes"):
        gm.do("house_rule.import", file=f"[tables.{WEAPONS}.rapier]\nprice = 7")


def test_a_pack_carries_a_field_that_was_emptied(table, gm):
    assert weapons(table)["rapier"].guard
    gm.do("rules.edit", table=WEAPONS, row="rapier", values={"guard": 0})
    (other := PlayTable("mystic")).gm.do("house_rule.import", file=gm.do("house_rule.export")["text"])
    assert weapons(other)["rapier"] == weapons(table)["rapier"]


@pytest.mark.parametrize("name", ["\u00c9p\u00e9e fine", "E\u0301pe\u0301e fine"])
def test_rows_copied_from_a_chat_lose_their_fence_and_get_a_readable_id(table, gm, name):
    done = gm.do("rules.import_sheet", table=WEAPONS, pasted=f"```csv\nname,price\n{name},5\n```")
    assert done["added"] == ["\u00c9p\u00e9e fine"]
    assert weapons(table)["own_epee_fine"].price == 5
