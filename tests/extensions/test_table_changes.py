import pytest

from dropleaf import Plugin
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS, TOOLS


def changing(name, table, rows):
    plugin = Plugin(name, title=name, description="Changes a table.")
    plugin.change_table(table, rows)
    return plugin


@pytest.mark.parametrize(
    ("table", "rows", "reason"),
    [
        ("mystic.arms.weapon", {}, r"did you mean mystic.arms.weapons\?"),
        ("mystic.arms.weapons", {"rapeir": {"add": 9}}, r"name is required; did you mean rapier\?"),
        ("mystic.arms.weapons", {"rapier": {"damage": 9}}, "row rapier .* damage is not known"),
        ("mystic.arms.weapons", {"rapier": 9}, "row rapier .* cannot be read"),
    ],
)
def test_a_change_that_does_not_fit_is_named_at_load(table, rows, reason):
    with pytest.raises(ValueError, match=reason):
        PlayTable("mystic", plugins=[changing("wrong", table, rows)])


def test_changes_join_field_by_field_and_the_later_plugin_wins():
    key = next(iter(TOOLS.rows))
    first = changing("first", TOOLS.id, {key: {"name": "Heirloom", "price": 1}})
    table = PlayTable("village", plugins=[*PLUGINS, first, changing("second", TOOLS.id, {key: {"price": 2}})])
    row = TOOLS.at(table.look())[key]
    assert (row.name, row.price) == ("Heirloom", 2)
    table.gm.do("plugin.postpone", plugin="first")
    assert TOOLS.at(table.look())[key].price == 1
