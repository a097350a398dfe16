"""Every kind of secret holds a marker. Seats then play at random, and nobody is sent a marker that is not theirs."""

import json
import os
import random
from collections import Counter

import pytest

from dropleaf.engine.limits import Limits
from dropleaf.tabletop import load_catalog

GM, ANN, BOTH = "MARKGM", "MARKANN", "MARKBOTH"
ODD = [None, True, -1, 2**62, 0.5, "", "x", [], {}, [[]], {"id": 1}]


def buttons(value):
    if isinstance(value, dict):
        yield from [value] if {"command", "label"} <= value.keys() else []
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from buttons(inner)


class Evening:
    async def lay(self, server, ruleset, seed):
        self.server, self.chance, self.done = server, random.Random(seed), Counter()
        self.made = await server.new_table(ruleset, demo=True)
        self.path = f"/api/tables/{self.made['table']}"
        self.commands = (await server.lobby.find(self.made["table"])).table.rules.commands
        self.gm = gm = await server.connect(self.made["gm_token"])
        self.ann, self.bob = [await server.join(self.made, name) for name in ("Ann", "Bob")]
        self.scene = gm.all("scene")[0]["id"]
        self.heroes = [
            await gm.make("character.sample", name="Hero", owner=player.seat, scene=self.scene)
            for player in (self.ann, self.bob)
        ]
        await self.plant()
        return self

    async def plant(self):
        gm, ann, here = self.gm, self.ann, {"scene": self.scene, "x": 3.5, "y": 3.5}
        self.lurker = await gm.make("character.sample", name=GM, hidden=True, **here)
        self.secret_ids = [
            self.lurker,
            await gm.make("scene.create", name=GM, columns=5, rows=5),
            await gm.make("token.create", name=GM, hidden=True, **here),
            await gm.make("marking.create", shape="text", text=GM, hidden=True, **here),
            await gm.make("handout.create", title=GM, text=GM),
            await gm.make("chat.send", text=f"/gmroll 1d6[{GM}]"),
        ]
        for hero in self.heroes:
            await gm.do("character.edit", character=hero, field="gm_notes", value=GM)
            await gm.do("modifier.add", character=hero, label=GM, target="attack", amount=-1, secret=True)
            await self.if_offered("item.make", character=hero, name="Ring", true_name=GM, target="attack", amount=-1)
        await self.if_offered("house_rule.save", name=GM, target="attack", amount=1, secret=True)
        assert (await self.server.http("POST", f"{self.path}/save-points", gm.token, json={"name": GM}))[0] == 201
        await ann.do("character.edit", character=self.heroes[0], field="private_notes", value=ANN)
        await ann.do("note.create", title=ANN, text=ANN)
        await ann.do("chat.send", text=f"/w Bob {BOTH}")

    async def if_offered(self, command, **args):
        if command in self.commands:
            await self.gm.do(command, **args)

    def press(self, seat):
        """A button that this seat was sent, with its form filled in at random."""
        mine = [each for each in seat.entities.values() if each["kind"] in ("character", "panels")]
        by_command = {}
        for each in buttons(mine):
            by_command.setdefault(each["command"], []).append(each)
        chosen = self.chance.choice(self.chance.choice(list(by_command.values())))
        args, people = dict(chosen.get("args", {})), [each["id"] for each in seat.all("character")]
        for field in chosen.get("fields", ()):
            options = [each["value"] for each in field.get("options", ())] + people * bool(field.get("source"))
            if options and "." not in field["name"]:
                option = self.chance.choice(options)
                args[field["name"]] = [option] if field.get("multiple") else option
        return chosen["command"], args

    def poke(self):
        """Any command, aimed at the GM's secrets."""
        command = self.chance.choice(list(self.commands.values()))
        fields = command.arguments.model_fields
        values = [*self.secret_ids, *self.heroes, self.lurker]
        return command.name, {name: self.chance.choice(values) for name in fields if fields[name].is_required()}

    async def step(self):
        pick, gm = self.chance.choice, self.gm
        player = pick([self.ann, self.bob])
        await player.catch_up()
        seat, (command, args) = pick(
            [
                *[(player, self.press(player))] * 3,
                (player, self.poke()),
                (gm, ("combat.attack", {"attacker": self.lurker, "target": pick(self.heroes), "override": True})),
                (gm, (pick(["combat.start", "combat.next", "combat.end", "table.undo", "table.redo"]), {})),
                (gm, ("clock.advance", {"seconds": pick([6, 3600, 40 * 86_400]), "unattended": True})),
                *[(pick([gm, player]), ("prompt.answer", {"prompt": each["id"]})) for each in gm.all("prompt")[:3]],
            ]
        )
        seat.events.append(("preview", await seat.socket.call("preview", {"type": command, "args": args})))
        answer = await seat.send(command, **args)
        assert answer["ok"] or answer["error"]["code"] not in ("internal", "plugin_failed"), (command, args, answer)
        self.done[command] += answer["ok"]

    async def all_sent_to(self, seat):
        await seat.open()
        asked = [f"{start}{key}" for key in self.secret_ids for start in ("/messages?before=", "/uploads/")]
        answers = [await self.server.http("GET", self.path + each, seat.token) for each in ("/messages", *asked)]
        return json.dumps([seat.events, answers])


@pytest.mark.parametrize("ruleset", [book.id for book in load_catalog().rulesets])
@pytest.mark.parametrize("seed", range(int(os.environ.get("DROPLEAF_TEST_SEEDS", 1))))
async def test_no_marker_reaches_the_wrong_seat(start_server, ruleset, seed):
    server = await start_server(limits=Limits(rate=0, plugin_ms=20_000))
    evening = await Evening().lay(server, ruleset, seed)
    for _ in range(80):
        await evening.step()
    assert len(+evening.done) >= 4
    for seat, theirs in ((evening.gm, {GM}), (evening.ann, {ANN, BOTH}), (evening.bob, {BOTH})):
        sent = await evening.all_sent_to(seat)
        assert {marker for marker in (GM, ANN, BOTH) if marker in sent} == theirs


async def test_any_envelope_is_answered_and_never_as_a_failure(start_server):
    server, chance = await start_server(limits=Limits(rate=0)), random.Random(0)
    gm = await server.connect((await server.new_table("freeform"))["gm_token"])
    sound, codes = {"type": "chat.send", "args": {"text": "/roll 1d6"}, "dice": None}, Counter()
    for number in range(400):
        spoiled = {key: chance.choice(ODD) for key in chance.sample(["id", *sound, "other"], chance.randrange(3))}
        event = chance.choice(["command", "command", "preview", "drag", "ping", "pointer"])
        answer = await gm.socket.call(event, {"id": str(number), **sound, **spoiled})
        codes["ok" if answer["ok"] else answer["error"]["code"]] += 1
    assert {"ok", "invalid"} <= codes.keys()
    assert not codes.keys() & {"internal", "plugin_failed"}
