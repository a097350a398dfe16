"""The toy game, laid out ready to play, and small helpers for the tests that use it."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable
from tests.support.toy.toy import plugin

TOY_DIR = Path(__file__).parent


class ToyTable(PlayTable):
    """Ann plays the hero and Bob the squire; the ogre is the GM's. All three stand on the scene that is shown."""

    def __init__(self, *plugins, seed=0):
        super().__init__("toy", plugins=(plugin, *plugins), seed=seed)
        self.ann, self.bob = self.join("Ann"), self.join("Bob")
        self.scene = self.gm.make("scene.create", name="Field", columns=10, rows=10)
        self.gm.do("scene.show", scene=self.scene)
        self.hero = self.sample("hero", owner=self.ann, scene=self.scene)
        self.squire = self.sample("hero", owner=self.bob, scene=self.scene, name="Squire")
        self.ogre = self.sample("ogre", scene=self.scene)

    def token_of(self, character):
        return next(token["id"] for token in self.gm.all("token") if token.get("character") == character)

    def health(self, character):
        return self.gm.widget(character, "Health")["value"]

    def stored(self):
        return json.loads(json.dumps(self.engine.state.entities))

    def last_action(self):
        return self.gm.do("table.history", limit=1)["actions"][0]["action"]


class LiveToy:
    """The same table on a real server, with a socket for each seat."""

    async def lay_out(self, server):
        self.server, self.made = server, await server.new_table("toy")
        self.path = f"/api/tables/{self.made['table']}"
        self.gm = gm = await server.connect(self.made["gm_token"])
        self.ann, self.bob = await server.join(self.made, "Ann"), await server.join(self.made, "Bob")
        self.scene = await gm.make("scene.create", name="Field", columns=10, rows=10)
        await gm.do("scene.show", scene=self.scene)
        self.hero = await gm.make("character.sample", sample="hero", owner=self.ann.seat, scene=self.scene)
        self.ogre = await gm.make("character.sample", sample="ogre", scene=self.scene)
        self.hero_token, self.ogre_token = (token["id"] for token in gm.all("token"))
        await self.catch_up()
        return self

    @property
    def everyone(self):
        return self.gm, self.ann, self.bob

    async def catch_up(self):
        for client in self.everyone:
            await client.catch_up()

    async def restart(self):
        await self.server.restart()
        for client in self.everyone:
            await client.open()


@contextmanager
def refused(code, match=None):
    with pytest.raises(Refusal, match=match) as caught:
        yield caught
    assert caught.value.code == code, caught.value


def texts(seat):
    return [message["text"] for message in seat.messages.values()]
