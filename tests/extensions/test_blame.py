"""House rules that are broken, missing or slow, on a real server."""

import shutil

import pytest

from dropleaf.engine.limits import Limits
from tests.support.toy import TOY_DIR, LiveToy, texts

HOUSE_RULE = """
from dropleaf import *

plugin = Plugin("jinx", title="Jinx", description="Goes wrong for one name.")

@plugin.data(Character)
class Luck(Data):
    luck: int = 0

class Wish(Model):
    character: Id

@plugin.command("jinx.wish", "Wish")
def wish(ctx, args: Wish):
    ctx.data(ctx.get(Character, args.character), Luck).luck = 7

@plugin.command("jinx.spin", "Spin")
def spin(ctx, args: Nothing):
    while True:
        pass

def go_wrong(ctx, character):
    if character.name == "Jinxed":
        ctx.data(character, Luck).luck = 13
        character.name = "Half done"
        raise ValueError("mirror broke")
    if character.name == "Lost":
        ctx.get(Character, "gone")

@plugin.hook
def collect_sheet(ctx, character):
    go_wrong(ctx, character)
    yield Section(id="luck", title="Luck", widgets=[])

@plugin.hook
def react_toy_hurt(ctx, character):
    go_wrong(ctx, character)
"""


@pytest.fixture
def house(tmp_path):
    (folder := tmp_path / "house").mkdir()
    shutil.copy(TOY_DIR / "toy.py", folder)
    (folder / "jinx.py").write_text(HOUSE_RULE)
    return folder


@pytest.fixture
async def jinxed(start_server, house):
    table = await LiveToy().lay_out(await start_server(plugin_dir=house))
    await table.gm.do("plugin.enable", plugin="jinx")
    return table


def reports(client):
    return [message["card"] for message in client.messages.values() if "(jinx) failed" in message["text"]]


async def test_a_plugin_that_raises_costs_one_action_and_its_own_part_of_one_sheet(jinxed):
    gm, ann = jinxed.gm, jinxed.ann
    await ann.do("character.edit", character=jinxed.hero, field="name", value="Jinxed")
    await gm.do("toy.hit", attacker=jinxed.ogre, target=jinxed.hero)
    await ann.catch_up()
    answer = await ann.send("prompt.answer", prompt=ann.all("prompt")[0]["id"])
    assert answer["error"]["code"] == "plugin_failed"
    await gm.open()
    await ann.open()
    hero = gm.entities[jinxed.hero]
    assert (hero["name"], hero["@toy"]["health"], "@jinx" in hero, len(ann.all("prompt"))) == ("Jinxed", 12, False, 1)
    assert ("toy" in hero["sheet"], "luck" in hero["sheet"]) == (True, False)
    assert "luck" in gm.entities[jinxed.ogre]["sheet"]
    in_sheet, in_action = reports(gm)
    assert in_sheet["lines"][0]["text"] == "In collect_sheet: ValueError: mirror broke"
    assert [line["text"] for line in in_action["lines"]] == [
        "In react_toy_hurt: ValueError: mirror broke",
        '"Answer a prompt" from Ann was dropped whole. Nothing changed.',
    ]
    assert not any(ann.has_received(text) for text in ("mirror", "Traceback", "Half done"))
    [switch_off] = in_action["buttons"]
    await gm.do(switch_off["command"], **switch_off["args"])
    await ann.do("prompt.answer", prompt=ann.all("prompt")[0]["id"])


async def test_a_refusal_raised_while_a_sheet_is_drawn_costs_only_that_part(jinxed):
    await jinxed.gm.do("character.edit", character=jinxed.hero, field="name", value="Lost")
    assert "toy" in jinxed.gm.entities[jinxed.hero]["sheet"]
    assert len(reports(jinxed.gm)) == 1


async def test_a_plugin_that_keeps_overrunning_is_switched_off(jinxed):
    jinxed.server.limits = Limits(plugin_ms=400)
    await jinxed.restart()
    codes = [(await jinxed.gm.send("jinx.spin"))["error"]["code"] for _ in range(4)]
    assert codes == ["plugin_failed"] * 3 + ["unknown_command"]
    assert "switched off" in reports(jinxed.gm)[-1]["lines"][-1]["text"]
    await jinxed.ann.do("token.move", token=jinxed.hero_token, x=1, y=1)


async def test_data_outlives_its_plugin(jinxed, house):
    gm = jinxed.gm

    def problems():
        return {problem["plugin"]: problem["reason"] for problem in gm.entities["rules"]["problems"]}

    await gm.do("jinx.wish", character=jinxed.hero)
    (house / "jinx.py").unlink()
    await jinxed.restart()
    assert "its data is kept" in problems()["jinx"]
    await gm.do("character.edit", character=jinxed.hero, field="name", value="Renamed")
    await gm.do("toy.set", character=jinxed.hero, health=3)
    (house / "jinx.py").write_text(HOUSE_RULE)
    await jinxed.restart()
    assert (gm.entities[jinxed.hero]["name"], gm.entities[jinxed.hero]["@jinx"]) == ("Renamed", {"luck": 7})
    assert "jinx" not in problems()


async def test_a_table_opens_without_its_ruleset(jinxed, house):
    (house / "toy.py").unlink()
    await jinxed.restart()
    assert "toy" in [problem["plugin"] for problem in jinxed.gm.entities["rules"]["problems"]]
    await jinxed.ann.do("chat.send", text="Still here")
    assert texts(jinxed.ann)[-1] == "Still here"


async def test_plugins_broken_from_the_start_are_listed_for_the_gm_alone(start_server, house):
    (house / "typo.py").write_text("def (")
    (house / "malformed.py").write_text("import json\njson.loads('{')")
    (house / "future.py").write_text(HOUSE_RULE.replace('Plugin("jinx",', 'Plugin("future", api=2,'))
    table = await LiveToy().lay_out(await start_server(plugin_dir=house))
    problems = {problem["plugin"]: problem["reason"] for problem in table.gm.entities["rules"]["problems"]}
    assert "SyntaxError" in problems["typo.py"]
    assert "JSONDecodeError" in problems["malformed.py"]
    assert "API version 2" in problems["future"]
    assert table.ann.entities["rules"]["problems"] == []
    await table.gm.do("plugin.enable", plugin="jinx")
    assert "luck" in table.gm.entities[table.hero]["sheet"]
