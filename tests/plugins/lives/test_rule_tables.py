import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS

TOOLS = "village.village_tools"


def form(gm, search):
    button = gm.preview("rules.browse", table=TOOLS, search=search)[-1]["rows"][0]["widgets"][0]
    return {field["name"].removeprefix("values."): field["value"] for field in button["fields"][1:]}


def test_the_gm_adds_an_entry_for_one_table(gm, ann, hero):
    values = form(gm, "hoe") | {"name": "Scythe", "price": 2000, "tags": "long, sharp"}
    made = gm.make("rules.edit", table=TOOLS, row="hoe", values=values, as_new=True)
    ann.do("shop.buy", character=hero, ware=made)
    assert (ann.widget(hero, "Tools")["text"], ann.widget(hero, "Money")["text"]) == ("Scythe", "$80")
    assert len(PlayTable("village", plugins=PLUGINS).gm.preview("rules.browse", table=TOOLS)[-1]["rows"]) == 2
    with pytest.raises(Refusal, match="in use"):
        gm.do("rules.reset", table=TOOLS, row=made)


def test_a_change_shows_on_sheets_and_can_be_taken_back(gm, ann, hero):
    ann.do("shop.buy", character=hero, ware="nail")
    gm.do("rules.edit", table=TOOLS, row="nail", values=form(gm, "nail") | {"name": "Tack"})
    assert ann.widget(hero, "Tools")["text"] == "Tack"
    gm.do("rules.reset", table=TOOLS, row="nail")
    assert ann.widget(hero, "Tools")["text"] == "Nail"


@pytest.mark.parametrize(
    ("values", "reason"),
    [({"damage": "1d"}, "damage is not a roll"), ({"price": "dear"}, "price should be"), ({"x": 1}, "x is not known")],
)
def test_a_bad_entry_is_refused(gm, values, reason):
    with pytest.raises(Refusal, match=reason):
        gm.do("rules.edit", table=TOOLS, row="hoe", values=values)
