"""What must hold whatever is played. Each seed is one short evening of random commands, right and wrong."""

import json
import random
from collections import Counter

import pytest

from dropleaf import Refusal
from tests.support.toy import ToyTable

GM_SECRET, ANNS_SECRET, SHARED_SECRET = "MARKGM", "MARKANN", "MARKBOTH"


class Evening:
    def __init__(self, seed):
        self.toy, self.chance, self.done = ToyTable(seed=seed), random.Random(seed), Counter()
        self.secret_ids = set()

    def any(self, kind):
        """The id of something that is not meant to stay secret."""
        ids = [entity["id"] for entity in self.toy.gm.all(kind) if entity["id"] not in self.secret_ids]
        return self.chance.choice(ids or ["missing"])

    def lurker(self):
        return self.chance.choice(
            [c["id"] for c in self.toy.gm.all("character") if c["id"] in self.secret_ids] or ["x"]
        )

    def action(self):
        toy, pick = self.toy, self.chance.choice
        gm, anyone, yes = toy.gm, pick(toy.seats), pick([True, False])
        character, scene, token = self.any("character"), self.any("scene"), self.any("token")
        spot = {"x": self.chance.randrange(11), "y": self.chance.randrange(11)}
        return pick(
            [
                (gm, "scene.create", {"name": "Scene", "columns": 10, "rows": 10}),
                (gm, "scene.show", {"scene": scene}),
                (gm, pick(["scene.show", "scene.delete"]), {"scene": scene}),
                (gm, "character.sample", {"sample": "ogre", "scene": scene, "hidden": yes}),
                (gm, "character.sample", {"sample": "ogre", "name": GM_SECRET, "hidden": True, "scene": scene}),
                (gm, "token.create", {"scene": scene, "character": character, **spot}),
                (gm, "token.update", {"token": token, "hidden": yes}),
                (gm, "token.update", {"token": token, "owner": pick(toy.seats).id}),
                (gm, "token.delete", {"token": token}),
                (anyone, "token.move", {"token": token, **spot}),
                (anyone, "character.create", {"name": "Friend"}),
                (anyone, "character.delete", {"character": character}),
                (gm, "character.edit", {"character": character, "field": "gm_notes", "value": f"{GM_SECRET}{spot}"}),
                (toy.ann, "character.edit", {"character": toy.hero, "field": "private_notes", "value": ANNS_SECRET}),
                (gm, "toy.set", {"character": character, "curse": GM_SECRET, "health": spot["x"]}),
                (anyone, "toy.hit", {"attacker": character, "target": self.any("character")}),
                (gm, "toy.hit", {"attacker": self.lurker(), "target": character}),
                (anyone, "prompt.answer", {"prompt": self.any("prompt"), "remember": yes}),
                (gm, "prompt.answer", {"prompt": self.any("prompt")}),
                (gm, "toy.bell", {"name": "Bell", "at": toy.look().now + 5, "every": 20, "character": character}),
                (gm, "clock.advance", {"seconds": 30, "unattended": yes}),
            ]
        )

    def aside(self):
        toy, pick = self.toy, self.chance.choice
        past = [each["action"] for each in toy.gm.do("table.history", limit=6)["actions"]]
        return pick(
            [
                (toy.gm, "table.undo", {"action": pick(past or ["1"]), "rewind": pick([True, False])}),
                (pick(toy.seats), "table.undo", {}),
                (pick(toy.seats), "table.redo", {}),
                (toy.gm, "chat.send", {"text": f"/gmroll 1d6[{GM_SECRET}]"}),
                (toy.gm, "chat.send", {"text": "Boo", "character": self.lurker()}),
                (toy.ann, "chat.send", {"text": f"/w Bob {SHARED_SECRET}"}),
            ]
        )

    def play(self, seat, command, args):
        try:
            result = seat.do(command, **args)
        except Refusal as refusal:
            seat.received.append(refusal.to_json())
            return False
        if args.get("name") == GM_SECRET:
            self.secret_ids |= {result["id"], self.toy.token_of(result["id"])}
        self.done[command] += 1
        return True


@pytest.mark.parametrize("seed", range(4))
def test_updates_add_up_to_a_fresh_snapshot_and_no_secret_strays(seed):
    evening = Evening(seed)
    toy = evening.toy
    for turn in range(150):
        evening.play(*(evening.aside() if turn % 3 == 2 else evening.action()))
        for seat in toy.seats if turn % 15 == 14 else ():
            fresh = toy.snapshot(seat)
            assert seat.entities == fresh["entities"]
            assert list(seat.messages.values()) == fresh["messages"]
    assert len(evening.done) >= 12
    assert toy.gm.has_received(GM_SECRET)
    for seat, secrets in [
        (toy.gm, [ANNS_SECRET, SHARED_SECRET]),
        (toy.ann, [GM_SECRET, *evening.secret_ids]),
        (toy.bob, [GM_SECRET, ANNS_SECRET, *evening.secret_ids]),
    ]:
        received = json.dumps(seat.received)
        assert [secret for secret in [*secrets, "seen_by", "\\ue000"] if secret in received] == []


@pytest.mark.parametrize("seed", range(4))
def test_undoing_everything_restores_the_exact_state_and_redoing_brings_it_all_back(seed):
    evening = Evening(seed)
    toy = evening.toy
    start, last_of_setup = toy.stored(), toy.last_action()
    for _ in range(60):
        evening.play(*evening.action())
    end, undos = toy.stored(), 0
    assert end != start
    while (action := toy.last_action()) != last_of_setup:
        toy.gm.do("table.undo", action=action, rewind=True)
        undos += 1
    assert toy.stored() == start
    for _ in range(undos):
        toy.gm.do("table.redo")
    assert toy.stored() == end


@pytest.mark.parametrize("seed", range(4))
def test_undoing_in_any_order_ends_at_the_same_start(seed):
    evening = Evening(seed)
    toy = evening.toy
    start, last_of_setup = toy.stored(), int(toy.last_action())
    for _ in range(40):
        evening.play(*evening.action())
    while left := [a for a in toy.gm.do("table.history", limit=99)["actions"] if int(a["action"]) > last_of_setup]:
        toy.gm.do("table.undo", action=evening.chance.choice(left)["action"], rewind=True)
    assert toy.stored() == start


@pytest.mark.parametrize("seed", range(3))
def test_no_argument_crashes_a_command_of_the_tabletop(seed):
    """A crash raises `PluginFault`, which nothing here catches."""
    evening = Evening(seed)
    toy, pick = evening.toy, evening.chance.choice
    commands = [c for c in toy.engine.rules.commands.values() if c.plugin == "tabletop" and c.who != "server"]
    odd = ["", " ", "Ann", "1d6", "0", "{}", "seen_by", "é" * 80, 0, 1, -1, 12, 2**62, 0.5, True, None, [], {}]
    for _ in range(1500):
        command, args = pick(commands), {}
        for name, field in command.arguments.model_fields.items():
            if field.is_required() or pick([True, False, False]):
                ids = [entity["id"] for entity in toy.gm.all("seat" if name == "owner" else name)]
                args[name] = pick(pick([ids or odd, ids or odd, odd, list(toy.gm.entities)]))
        if command.name not in ("seat.revoke", "seat.update"):
            evening.play(pick([toy.gm, toy.gm, toy.ann]), command.name, args)
    assert len(evening.done) >= 10
