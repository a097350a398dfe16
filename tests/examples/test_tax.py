import pytest

from dropleaf import DAY, Character
from dropleaf_plugins.wealth import lines_of
from plugins.examples.tax import plugin

pytestmark = pytest.mark.dropleaf("mystic", plugins=[plugin])


def levies(table, character):
    ctx = table.look()
    return [line for line in lines_of(ctx, ctx.get(Character, character)) if line.label == "Tax"]


def test_two_percent_is_taken_each_month(table, player, hero, foe):
    table.advance(62 * DAY)
    first, _ = levies(table, hero)
    assert -first.amount == (first.balance - first.amount) * 2 // 100
    assert player.has_received("in tax")
    assert levies(table, foe) == []


def test_it_stops_while_off_and_takes_in_those_who_came_meanwhile(table, gm, player, hero):
    gm.do("plugin.disable", plugin="tax")
    late = table.sample(owner=player)
    table.advance(40 * DAY)
    gm.do("plugin.enable", plugin="tax")
    table.advance(25 * DAY)
    assert (len(levies(table, hero)), len(levies(table, late))) == (1, 1)
