"""The fencer against the duellist, with the numbers that the book gives."""

from dropleaf.testing import PlayTable


def test_an_aimed_blow_a_riposte_and_an_undo():
    table = PlayTable("mystic")
    gm, ann, bo = table.gm, table.join("Ann"), table.join("Bo")
    fencer, duellist = table.sample("fencer", owner=ann), table.sample("duellist")
    table.script(9, 1)
    gm.do("combat.start")
    start = gm.entities["clock"]["now"]

    blow = {"attacker": fencer, "target": duellist, "options": {"aim": "arm"}}
    assert ann.preview("combat.attack", **blow)[0]["breakdown"]["total"] == 95
    table.script(42, 90, 4)
    ann.do("combat.attack", **blow)
    gm.answer()
    assert gm.widget(duellist, "HTK")["value"] == 20
    assert "Soft leather jacket: capacity 10 → 8" in [line["text"] for line in gm.card["lines"]]
    assert "Keep the weapon" in gm.prompts[0]["text"]
    assert "Avoid a broken bone" in gm.prompts[0]["text"]
    assert "Duellist is wounded" in [line["text"] for line in bo.card["lines"]]
    assert not bo.has_received("30 → 20")
    table.script(10, 10)
    gm.answer()
    assert sum("card" in message and "attacks" in message["text"] for message in gm.messages.values()) == 1

    ann.do("combat.end_turn", character=fencer)
    table.script(30)
    gm.do("combat.attack", attacker=duellist, target=fencer)
    assert ann.prompts[0]["fields"][0]["options"][0]["breakdown"]["total"] == 40
    assert bo.entities["panels"]["waiting"] == [{"seat": ann.id, "character": fencer}]
    full = ann.widget(fencer, "HTK")["value"]
    table.script(55, 3)
    ann.answer()
    assert bo.widget(fencer, "HTK")["value"] == full - 11

    gm.do("table.undo", step=gm.card["retries"][0]["step"])
    assert bo.widget(fencer, "HTK")["value"] == full
    table.script(55)
    gm.answer(modifier=20)
    assert gm.card["lines"][-1]["breakdown"]["total"] == 60
    assert gm.card["lines"][-1]["verdict"] == "Stopped"

    gm.do("combat.next")
    gm.do("combat.end")
    assert bo.entities["clock"]["now"] == start + 12
