import pytest

from plugins.examples.fine_blades import plugin

pytestmark = pytest.mark.dropleaf("mystic", plugins=[plugin])
RAPIER = {"table": "mystic.arms.weapons", "row": "rapier"}


@pytest.fixture
def bonus(player, hero, foe):
    def bonus():
        widgets = player.preview("combat.attack", attacker=hero, target=foe, weapon="rapier")
        return next(int(each["text"].partition("+")[2]) for each in widgets if each.get("label") == "Damage")

    return bonus


def test_a_rapier_does_two_more(gm, bonus):
    changed = bonus()
    gm.do("plugin.disable", plugin="fine_blades")
    assert changed == bonus() + 2


def test_the_shop_sells_the_new_sword(player, hero):
    player.do("shop.buy", character=hero, ware="fine_smallsword")
    assert player.card["title"].endswith("buys Smallsword for $400")


def test_the_gms_edit_comes_on_top_even_with_the_books_own_figure(gm, bonus):
    changed = bonus()
    gm.do("rules.edit", **RAPIER, values={"add": 8})
    assert bonus() == changed - 2
    gm.do("rules.reset", **RAPIER)
    assert bonus() == changed
