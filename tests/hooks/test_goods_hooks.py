import pytest

from dropleaf import DAY, WEEK, Refusal
from dropleaf_plugins.inventory import Item, hand_objections
from dropleaf_plugins.wealth import account_of


def balance(play):
    return play.true(account_of).balance


def buy_a_sling(play):
    play.do("money.adjust", character=play.hero, amount=100)
    return play.player.make("shop.buy", character=play.hero, ware="sling")


def farm(play, **more):
    play.do("job.set", character=play.hero, kind="farm", title="Hand", **more)


def hunt_for_a_week(play):
    play.player.do("job.hunt", character=play.hero, value=True)
    play.script(6)
    play.advance(WEEK)


def test_collect_equip_objections(play):
    ring = play().gm.make("item.make", character=play.hero, name="Cursed ring", use="wear")
    play.do("item.equip", item=ring, value=True)
    with pytest.raises(Refusal, match="will not come off"):
        play.player.do("item.equip", item=ring, value=False)


def test_collect_item_widgets(play):
    play("collect_wares").give("stones", quantity=20)
    assert "Bulky" in play.shown(play.hero)


def test_collect_wares(play):
    stones = play().give("stones")
    assert play.player.entities[stones]["name"] == "Stones"


def test_decide_grip(play):
    play("collect_wares").give(equipped=True)
    second = play.give()
    ctx = play.table.look()
    assert "needs both hands" in "".join(hand_objections(ctx, ctx.get(Item, second)))


def test_react_equipped(play):
    play("collect_wares").player.do("item.equip", item=play.give(), value=True)
    assert "Takes up: Sling" in play.log


def test_collect_job_kinds(play):
    farm(play())
    assert play.true(account_of).work.job.kind == "farm"


def test_collect_purchase_objections(play):
    with pytest.raises(Refusal, match="needs a licence"):
        buy_a_sling(play("collect_wares"))


def test_decide_accounts_frozen(play):
    farm(play("collect_job_kinds", "decide_pay"))
    play.do("character.edit", character=play.hero, field="hidden", value=True)
    play.advance(WEEK)
    assert balance(play) == 0


def test_decide_can_hunt(play):
    hunt_for_a_week(play("decide_hunt"))
    assert play.true(account_of).work.job is not None


def test_decide_credit(play):
    play().player.do("money.spend", character=play.hero, amount=50)
    assert balance(play) == -50


def test_decide_currency(play):
    buy_a_sling(play("collect_wares"))
    assert "for £0.10" in play.log


def test_decide_days_to_make(play):
    sling = buy_a_sling(play("collect_wares"))
    with pytest.raises(Refusal, match="Ready in 3 days"):
        play.player.do("item.equip", item=sling, value=True)


def test_decide_hunt(play):
    hunt_for_a_week(play("decide_can_hunt"))
    assert "Takes a job at 520 coins" in play.log


def test_decide_pay(play):
    farm(play("collect_job_kinds"))
    play.advance(WEEK)
    assert balance(play) == 10


def test_decide_price(play):
    buy_a_sling(play("collect_wares"))
    assert balance(play) == 80


def test_decide_review(play):
    farm(play("collect_job_kinds"))
    play.script(1)
    play.advance(367 * DAY)
    assert play.true(account_of).work.left_because == "let go"


def test_react_bought(play):
    buy_a_sling(play("collect_wares"))
    assert balance(play) == 89


def test_react_hired(play):
    hunt_for_a_week(play("decide_can_hunt", "decide_hunt"))
    assert balance(play) == 52


def test_react_in_debt(play):
    play("decide_credit").player.do("money.spend", character=play.hero, amount=1)
    assert "stiff letter" in play.log
