"""Previews of switches, the GM's order, and the trace."""

import pytest

from dropleaf import Character, Context, Data, Modifier, Nothing, Plugin, Refusal
from dropleaf.testing import PlayTable


def head_shot(name, amount, **options):
    plugin = Plugin(name, title=name.title(), description="For a test.", **options)

    @plugin.hook
    def collect_modifiers(query):
        yield Modifier(id="edge", label="Edge", amount=amount, target="stat:prowess")

    return plugin


def prowess(table, hero):
    return table.gm.widget(hero, "Prowess")["breakdown"]["total"]


def test_a_switch_is_previewed_on_the_sheets_and_changes_nothing():
    table = PlayTable("mystic", plugins=[head_shot("keen", 4)])
    hero, seq = table.sample(), table.engine.state.seq
    [grid] = table.gm.preview("plugin.disable", plugin="keen")
    assert grid["label"] == "Fencer"
    assert ["Prowess", "29%", "25%"] in grid["rows"]
    assert (prowess(table, hero), table.engine.state.seq) == (29, seq)
    assert table.gm.preview("plugin.enable", plugin="real_dice") == []
    assert "Goes off with it: " in table.gm.preview("plugin.disable", plugin="combat")[0]["text"]


def test_the_later_house_rule_wins_and_the_gm_says_which_is_later():
    table = PlayTable("mystic", plugins=[head_shot("a", 1), head_shot("b", 2), head_shot("c", 0, requires=["b"])])
    hero = table.sample()
    with pytest.raises(Refusal, match="C builds on B"):
        table.gm.do("plugin.postpone", plugin="b")
    table.gm.do("plugin.disable", plugin="c")
    assert prowess(table, hero) == 27
    table.gm.do("plugin.postpone", plugin="a")
    assert prowess(table, hero) == 26
    table.gm.do("table.undo")
    assert prowess(table, hero) == 27


def test_the_trace_says_which_plugins_ran_and_what_each_changed():
    plugin = head_shot("cruel", 4, requires=["combat"])

    @plugin.data(Character)
    class Tally(Data):
        blows: int = 0

    @plugin.hook
    def react_step(ctx: Context, blow):
        if blow.step == "damage":
            blow.damage += 3
            ctx.data(blow.attacker, Tally).blows += 1

    table = PlayTable("mystic", plugins=[plugin])
    ada = table.join("Ada")
    hero, foe = table.sample(owner=ada), table.sample("thug")
    table.script(42, 4)
    ada.do("combat.attack", attacker=hero, target=foe)
    table.gm.answer(defence="none")
    action = [message for message in table.gm.messages.values() if "attacks" in message["text"]][-1]["action"]
    grids = [each for each in table.gm.preview("table.trace", action=action) if each["type"] == "grid"]
    did = {grid["label"]: [text for [text] in grid["rows"]] for grid in grids}
    assert next(iter(did)) == "Cruel (cruel)"
    assert did["Cruel (cruel)"] == [
        "Edge +4 to Fencer's stat:prowess",
        "Edge +4 to Thug's stat:prowess",
        "react_step changed the attack's damage, the character's blows",
        "Fencer: blows 0 → 1",
        "Ran in collect_modifiers, react_step",
    ]
    assert any(text.startswith("Thug: damage 0 → ") for text in did["Combat (combat)"])
    with pytest.raises(Refusal, match="Only the GM"):
        ada.preview("table.trace", action=action)


@pytest.mark.dropleaf("mystic")
def test_the_trace_keeps_a_players_private_notes_from_the_gm(table, gm, player, hero):
    player.do("character.edit", character=hero, field="private_notes", value="I am the traitor")
    player.do("character.edit", character=hero, field="name", value="Wren")
    for past in gm.do("table.history")["actions"]:
        gm.preview("table.trace", action=past["action"])
    assert gm.has_received("name Fencer → Wren")
    assert not gm.has_received("traitor")


def test_the_trace_blames_no_other_plugin_for_a_command_that_is_gone():
    plugin = Plugin("brief", title="Brief", description="For a test.")

    @plugin.command("brief.ring", "Ring")
    def ring(ctx: Context, args: Nothing):
        ctx.post("Ding")

    table = PlayTable("mystic", plugins=[plugin])
    table.gm.do("brief.ring")
    del plugin.commands["brief.ring"]
    [grid] = table.gm.preview("table.trace", action=str(table.engine.state.seq))
    assert grid["label"] == "A plugin that is no longer loaded"
