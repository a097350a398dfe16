import pytest

from dropleaf import Refusal


@pytest.fixture
def draft(table, ann):
    made = ann.make("character.create", name="Draft")
    table.script(3, 4)
    ann.do("creation.roll", character=made, key="points")
    return made


def left(seat, character):
    return seat.widget(character, "Points")["breakdown"]["total"]


def take(seat, character, offer, count=1):
    seat.do("creation.take", character=character, key="traits", offer=offer, value=count)


def test_the_budget_runs_as_choices_are_made(ann, draft):
    assert left(ann, draft) == 9
    ann.do("creation.choose", character=draft, key="might", value=8)
    take(ann, draft, "strong")
    assert left(ann, draft) == 1


def test_dice_are_rolled_once_and_seen_by_the_player_and_the_gm_alone(gm, bob, ann, draft):
    assert ann.card["lines"][0]["roll"]["total"] == gm.card["lines"][0]["roll"]["total"] == 7
    assert not bob.has_received("2d6")
    with pytest.raises(Refusal, match="no second try"):
        ann.do("creation.roll", character=draft, key="points")
    with pytest.raises(Refusal, match="only the GM can undo"):
        ann.do("table.undo")


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("might", 13, "overspent by 1"),
        ("might", 16, "from 3 to 15"),
        ("might", "many", "whole number"),
        ("folk", "hill", "settled"),
        ("folk", "sea", "have sailed"),
        ("wings", 2, "nothing called"),
    ],
)
def test_a_bad_choice_is_refused_with_its_reason(ann, draft, key, value, reason):
    with pytest.raises(Refusal, match=reason):
        ann.do("creation.choose", character=draft, key=key, value=value)
    assert left(ann, draft) == 9


def test_a_clashing_trait_is_closed_and_says_why(ann, draft):
    take(ann, draft, "weak")
    rows = ann.preview("creation.browse", character=draft, key="traits", search="lift")[-1]["rows"]
    assert [row["detail"] for row in rows] == ["Cannot be combined with Weak. Lifts."]
    with pytest.raises(Refusal, match="Cannot be combined with Weak"):
        take(ann, draft, "strong")


def test_backing_out_may_overspend_but_finishing_may_not(gm, ann, draft):
    take(ann, draft, "weak")
    ann.do("creation.choose", character=draft, key="might", value=14)
    take(ann, draft, "weak", 0)
    with pytest.raises(Refusal, match="overspent by 2"):
        ann.do("creation.finish", character=draft, override=True)
    gm.do("creation.finish", character=draft, override=True)
    assert gm.entities[draft]["ready"]


def test_nothing_is_finished_before_its_dice_are_rolled(ann):
    with pytest.raises(Refusal, match="still to roll: Points"):
        ann.do("creation.finish", character=ann.make("character.create"))


def test_bills_wait_for_the_gms_approval(gm, ann, draft):
    ann.do("creation.finish", character=draft)
    gm.do("clock.advance", amount=2, unit="week")
    assert ann.widget(draft, "Money")["text"] == "$20"
    with pytest.raises(Refusal, match="Only the GM"):
        ann.do("character.approve", character=draft)
    gm.do("character.approve", character=draft)
    gm.do("clock.advance", amount=2, unit="week")
    assert ann.widget(draft, "Money")["text"] == "$18"


def test_sending_back_keeps_the_choices_and_applies_nothing_twice(gm, ann, draft):
    take(ann, draft, "strong")
    ann.do("creation.finish", character=draft)
    ann.do("shop.buy", character=draft, ware="hoe")
    gm.do("creation.reopen", character=draft, reply="Too strong")
    assert left(ann, draft) == 6
    assert ann.has_received("The GM says: Too strong")
    ann.do("creation.finish", character=draft)
    assert ann.widget(draft, "Money")["text"] == "$20"
    assert ann.widget(draft, "Might")["breakdown"]["total"] == 5
    assert (len(ann.all("recurring")), ann.all("item")) == (1, [])


def test_a_draft_outlasts_its_subsystem_being_off(gm, ann, draft):
    gm.do("plugin.disable", plugin="creation")
    assert gm.widget(draft, "Approve")
    gm.do("plugin.enable", plugin="creation")
    assert left(ann, draft) == 9


def test_a_random_npc_is_ready_at_once(gm, ann):
    npc = gm.make("creation.random")
    assert gm.entities[npc]["ready"]
    assert 3 <= gm.widget(npc, "Might")["breakdown"]["total"] <= 9
    assert ann.entities[npc]["sheet"] == {}


@pytest.mark.parametrize(("typed", "name"), [("", "Stranger"), (" Old  Tom ", "Old Tom")])
def test_an_npc_to_order_can_be_named(gm, typed, name):
    assert gm.entities[gm.make("creation.random", name=typed)]["name"] == name
