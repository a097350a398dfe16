import re
from pathlib import Path

import pytest

from dropleaf import WEEK, Character
from dropleaf.testing import PlayTable
from dropleaf_plugins.wealth import lines_of

GUIDE = Path(__file__).parents[2] / "docs" / "plugins.md"


def test_the_rule_with_a_prompt_reaches_a_hero_from_before_it_and_follows_its_setting():
    exec(re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.S)[3], rule := {})
    table = PlayTable("mystic", plugins=[rule["plugin"]])
    table.switch("revel", on=False)
    hero = table.sample(owner=(player := table.join("Ann")))
    table.switch("revel")
    table.configure("revel", cost=300)
    table.advance(WEEK)
    table.advance(WEEK, unattended=False)
    player.answer(go=True)
    ctx = table.look()
    assert [line.amount for line in lines_of(ctx, ctx.get(Character, hero)) if line.label == "A night out"] == [-300]
    assert player.has_received("Paints the town red")


@pytest.mark.dropleaf("mystic")
def test_an_attack_reaches_its_damage_as_the_guide_says(table, gm, player, hero, foe):
    with pytest.raises(LookupError, match="no card"):
        _ = player.card
    table.script(42)
    player.do("combat.attack", attacker=hero, target=foe)
    gm.answer(defence="none")
    assert any("Damage" in line for line in gm.lines), gm.lines


def test_a_test_that_changes_what_a_seat_sees_spoils_no_other_table():
    one, other = PlayTable("mystic"), PlayTable("mystic")
    hero = one.sample("fencer")
    for section in one.gm.entities[hero]["sheet"].values():
        section["widgets"].clear()
    hero = other.sample("fencer")
    assert all(section["widgets"] for section in other.gm.entities[hero]["sheet"].values())
