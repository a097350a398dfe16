import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Character, Refusal
from dropleaf.testing import PlayTable
from dropleaf_plugins.wealth import Currency, account_of, lines_of
from tests.support.village import PLUGINS

DOLLARS = Currency(prefix="$", suffix="", per_unit=100)


def money(seat, character):
    return seat.widget(character, "Money")["text"]


@pytest.mark.parametrize(
    ("typed", "cents"),
    [("900", 90_000), (" $1,200.5 ", 120_050), ("1\u00a0200", 120_000), ("−$3", -300), ("12,50", 1250), (".05", 5)],
)
def test_money_is_read_as_people_write_it(typed, cents):
    assert DOLLARS.read(typed) == cents


@pytest.mark.parametrize("typed", ["", "lots", "1e3", "1.005", "1,2,3", "--4", "NaN", "9" * 30])
def test_what_is_not_an_amount_is_refused(typed):
    with pytest.raises(Refusal):
        DOLLARS.read(typed)


@given(st.sampled_from([DOLLARS, Currency(), Currency(suffix=" Gu", per_unit=4)]), st.integers(-(10**15), 10**15))
def test_what_is_shown_reads_back(currency, amount):
    assert currency.read(currency.show(amount, signed=True)) == amount


def test_the_shop_refuses_an_overspend_and_changes_nothing(ann, hero):
    ann.do("shop.buy", character=hero, ware="hoe", quantity=2)
    with pytest.raises(Refusal, match=r"costs \$87.50, and Hero has \$75"):
        ann.do("shop.buy", character=hero, ware="hoe", quantity=7)
    assert (money(ann, hero), [item["quantity"] for item in ann.all("item")]) == ("$75", [2])


def test_a_bought_weapon_goes_into_an_empty_hand_but_not_a_full_one():
    table = PlayTable("mystic")
    ann = table.join("Ann")
    hero = table.sample("fencer", owner=ann)
    table.gm.do("money.adjust", character=hero, amount="5000")
    for item in ann.all("item"):
        ann.do("item.drop", item=item["id"])
    for ware in ("soft_jacket", "rapier", "dagger"):
        ann.do("shop.buy", character=hero, ware=ware)
    assert [item["name"] for item in ann.all("item") if item["equipped"]] == ["Rapier"]


def test_the_gm_can_close_the_shop(gm, ann, hero):
    gm.do("plugin.configure", plugin="wealth", settings={"shop_open": False})
    with pytest.raises(Refusal, match="closed the shop"):
        ann.do("shop.buy", character=hero, ware="nail")


def test_credit_can_be_spent_and_costs_interest_each_month(gm, ann, hero):
    gm.do("money.set_credit", character=hero, amount="1000", percent=12)
    ann.do("job.quit", character=hero)
    gm.do("recurring.remove", recurring=ann.all("recurring")[0]["id"])
    ann.do("money.spend", character=hero, amount="600")
    gm.do("clock.advance", amount=2, unit="month")
    assert money(ann, hero) == "−$510.05"


def test_a_split_loses_no_coin(ann, bob, hero, friend):
    ann.do("money.give", character=hero, to=[friend, hero], amount="0.05")
    assert (money(ann, hero), money(bob, friend)) == ("$99.97", "$100.03")
    with pytest.raises(Refusal, match="from nowhere"):
        ann.do("money.give", to=[hero], amount="5")
    with pytest.raises(Refusal, match="more than nothing"):
        ann.do("money.give", character=hero, to=[friend], amount="-5")


def test_a_shortfall_pauses_the_jump_for_the_gm(gm, ann, hero):
    ann.do("job.quit", character=hero)
    gm.do("clock.advance", amount=4, unit="week")
    assert (ann.prompts, gm.prompts[0]["title"]) == ([], "Hero cannot pay: Rent")
    gm.do("prompt.answer", prompt=gm.prompts[0]["id"], values={"ruling": "waive"}, remember=True)
    assert (gm.prompts, money(ann, hero)) == ([], "$0")
    assert ann.card["title"] == "Hero: 1 January 2000 to 29 January 2000"


def test_a_lost_job_pays_benefit_until_an_offer_is_taken(table, gm, ann, hero):
    table.script(1, 1, 1, 10)
    gm.do("clock.advance", amount=13, unit="month")
    assert ann.prompts[0]["title"] == "Hero is offered a job"
    ann.answer(answer="take")
    totals = next(widget for widget in ann.card["widgets"] if widget["type"] == "grid")["rows"]
    assert totals == [["Pay", "53", "+$2,650"], ["Benefit", "3", "+$30"], ["Rent", "56", "−$2,240"]]


def test_a_ledgers_text_stays_text_in_a_spreadsheet(ann, hero):
    reasons = ["=SUM(A1)", "+1", "@home", "007", "1/2", 'Café, "au lait"']
    for reason in reasons:
        ann.do("money.spend", character=hero, amount="1.50", reason=reason)
    rows = list(csv.reader(io.StringIO(ann.do("ledger.export", character=hero)["text"].lstrip("\ufeff"))))
    assert [row[1] for row in rows[2:]] == [*(f"'{reason}" for reason in reasons[:-1]), reasons[-1]]
    assert rows[-1] == ["2000-01-01", reasons[-1], "-1.50", "91"]


def test_only_its_owners_read_a_ledger(gm, ann, bob, hero):
    gm.do("clock.advance", amount=30, unit="week")
    assert ann.preview("ledger.read", character=hero, page=2)[0]["rows"][-1][1:] == ["Savings", "+$100", "$100"]
    with pytest.raises(Refusal, match="not yours"):
        bob.preview("ledger.read", character=hero)
    assert not bob.has_received("Rent")


MOVES = st.one_of(
    st.tuples(st.sampled_from(["money.spend", "money.adjust", "money.give"]), st.integers(-5000, 50_000)),
    st.tuples(st.sampled_from(["clock.advance", "table.undo"]), st.integers(0, 500)),
)


@settings(max_examples=25)
@given(st.lists(MOVES, max_size=12), st.integers(0, 100))
def test_ledgers_balance(moves, seed):
    table = PlayTable("village", plugins=PLUGINS, seed=seed)
    one, other = table.sample(), table.sample()
    for command, number in [("money.adjust", 1), *moves]:
        args = {
            "clock.advance": {"amount": number, "unattended": True},
            "table.undo": {},
            "money.give": {"character": one, "to": [one, other], "amount": number},
        }.get(command, {"character": one, "amount": number})
        with suppress(Refusal):
            table.gm.do(command, **args)
    ctx = table.look()
    for character in ctx.all(Character):
        lines = lines_of(ctx, character)
        assert sum(line.amount for line in lines) == lines[-1].balance == account_of(ctx, character).balance
        assert [line.at for line in lines] == sorted(line.at for line in lines)


def test_players_of_a_game_without_jobs_see_no_work_until_they_have_some():
    table = PlayTable("micea")
    ann = table.join("Ann")
    hero = table.sample(owner=ann)
    assert "work" not in ann.entities[hero]["sheet"]
    table.gm.do("job.set", character=hero, title="Smith", amount="520")
    assert ann.widget(hero, "Job")["text"] == "Smith"


def test_a_copy_made_while_wealth_is_off_brings_its_balance_forward(gm, hero):
    gm.do("plugin.disable", plugin="wealth")
    copy = gm.make("character.duplicate", character=hero)
    gm.do("plugin.enable", plugin="wealth")
    assert [row[1:] for row in gm.preview("ledger.read", character=copy)[0]["rows"]] == [
        ["Brought forward", "+$100", "$100"]
    ]
