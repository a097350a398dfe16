"""A demo table, set up over sockets so that a story can start where it matters."""

from dataclasses import dataclass

from tests.support.server import Client, Server


@dataclass
class Demo:
    server: Server
    table: dict
    gm: Client

    @classmethod
    async def lay(cls, server, ruleset):
        table = await server.new_table(ruleset, name="The crossroads", demo=True)
        return cls(server, table, await server.connect(table["gm_token"]))

    @property
    def gm_token(self):
        return self.table["gm_token"]

    def character(self, name):
        return next(each for each in self.gm.all("character") if each["name"] == name)

    def token(self, name):
        return next(each for each in self.gm.all("token") if each["name"] == name)

    def place_of(self, name):
        return self.token(name)["x"], self.token(name)["y"]

    async def player(self, name, character):
        """Seats a player who has this character, and returns the seat's token."""
        seat = await self.server.new_seat(self.table, name)
        await self.gm.do("token.update", token=self.token(character)["id"], owner=seat["seat"])
        return seat["token"]

    async def start_fight(self, *first):
        """Everyone on the map fights. Those named act first, in that order."""
        await self.gm.do("combat.start")
        for place, name in enumerate(first):
            await self.gm.do("combat.set_initiative", character=self.character(name)["id"], value=500 - place)
        for _ in self.gm.all("character"):
            if not first or any(part.get("tone") == "turn" for part in self.character(first[0])["status"]):
                return
            await self.gm.do("combat.next")
        raise AssertionError(f"{first[0]} never got a turn")
