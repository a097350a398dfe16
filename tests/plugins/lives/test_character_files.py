import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS


@pytest.fixture
def file(gm, ann, hero):
    ann.do("shop.buy", character=hero, ware="hoe")
    gm.do("trait.add", character=hero, trait="strong")
    gm.do("character.edit", character=hero, field="gm_notes", value="Doomed")
    return ann.do("character.export", character=hero)["text"]


def test_a_character_goes_to_another_table_and_its_life_goes_on(file):
    other = PlayTable("village", plugins=PLUGINS)
    player = other.join("Ann")
    made = player.make("character.import", file="\ufeff" + file.replace("\n", "\r\n"))
    assert not player.entities[made]["ready"]
    other.gm.do("character.approve", character=made)
    assert player.do("character.export", character=made)["text"] == file
    other.gm.do("clock.advance", amount=1, unit="week")
    rows = player.preview("ledger.read", character=made)[0]["rows"]
    assert [row[1] for row in rows] == ["Rent", "Pay", "Brought forward"]


def test_a_file_holds_only_what_its_maker_may_see(gm, hero, file):
    gms = gm.do("character.export", character=hero)["text"]
    assert [(secret in file, secret in gms) for secret in ("Doomed", "the miller")] == [(False, True)] * 2


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("{", "", "not JSON"),
        ("dropleaf-character", "other", "not a Dropleaf character"),
        ('"version": 1', '"version": 2', "newer version"),
        ('"ruleset": "village"', '"ruleset": "city"', 'for the game "city"'),
        ('"might": 5', '"might": "5"', "might should be a valid integer"),
        ('"might": 5', '"might": null', "might is null"),
        ('"might": 5', '"might": 99', "Might is 15 at most"),
        ('"might": 5', '"might": 1e300', "too large"),
        ('"valley"', '"moon"', "would break the sheet"),
        ('"hoe"', '"axe"', 'no tool called "axe"'),
        ('"kind": "item"', '"kind": "seat"', "does not know"),
        ('"character": "character:0"', '"character": "table"', "belongs to something that is not in it"),
    ],
)
def test_a_malformed_file_is_refused_with_the_reason(table, ann, file, old, new, reason):
    before = dict(table.engine.state.entities)
    with pytest.raises(Refusal, match=reason):
        ann.do("character.import", file=file.replace(old, new, 1))
    assert table.engine.state.entities == before


def test_only_the_gm_can_import_what_breaks_the_rules_and_nobody_what_breaks_a_sheet(gm, ann, file):
    mighty = file.replace('"might": 5', '"might": 99')
    with pytest.raises(Refusal, match="The GM can import it anyway"):
        gm.do("character.import", file=mighty)
    with pytest.raises(Refusal, match="Only the GM"):
        ann.do("character.import", file=mighty, override=True)
    with pytest.raises(Refusal, match="would break the sheet"):
        gm.do("character.import", file=file.replace('"valley"', '"moon"'), override=True)
    made = gm.make("character.import", file=mighty, override=True)
    assert gm.widget(made, "Might")["breakdown"]["modifiers"][0]["amount"] == 99


def test_a_players_file_cannot_set_what_is_the_gms(gm, ann, hero, file):
    forged = json.loads(file)
    forged["data"]["experience"] = {"marks": {"Daring": 9}}
    with pytest.raises(Refusal, match="marks"):
        ann.do("character.import", file=json.dumps(forged))


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**18), 10**18) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)


def places(value):
    for key, inner in value.items():
        yield value, key
        if isinstance(inner, dict):
            yield from places(inner)


@settings(max_examples=80)
@given(st.data())
def test_a_mangled_file_is_refused_or_plays(data):
    table = PlayTable("village", plugins=PLUGINS)
    file = json.loads(table.gm.do("character.export", character=table.sample())["text"])
    holder, key = data.draw(st.sampled_from(list(places(file))))
    holder[data.draw(st.sampled_from([key, key, ""]))] = data.draw(JUNK)
    with suppress(Refusal):
        table.gm.do("character.import", file=json.dumps(file))
        table.gm.do("clock.advance", amount=2, unit="month", unattended=True)
    assert table.gm.entities == table.snapshot(table.gm)["entities"]


def test_duplicates_are_numbered_and_have_gear_of_their_own(gm, hero, file):
    gm.do("character.duplicate", character=hero, count=2)
    assert [each["name"] for each in gm.all("character")] == ["Hero", "Hero 2", "Hero 3"]
    assert len({item["character"] for item in gm.all("item")}) == 3
