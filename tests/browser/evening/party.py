"""Who is at the table. `script` is a second connection of the GM's, to check with and to skip what repeats."""

import asyncio


class Party:
    gm = ann = bo = cy = di = script = other_table = None

    def __init__(self, server, link, people):
        self.server, self.link, self.people = server, link, people
        self.dice = server.dice

    @property
    def players(self):
        return {"Ann": self.ann, "Bo": self.bo, "Cy": self.cy, "Di": self.di}

    def named(self, kind, name):
        return next(each for each in self.script.all(kind) if each["name"] == name)

    def id_of(self, name):
        return self.named("character", name)["id"]

    async def shown(self, name, *labels):
        """These figures of a sheet, as the GM is sent them."""
        await self.script.catch_up()
        widgets = [each for part in self.named("character", name)["sheet"].values() for each in part["widgets"]]
        found = [next(each for each in widgets if each.get("label") == label) for label in labels]
        return [
            each["breakdown"]["total"] if "breakdown" in each else each.get("text", each.get("value")) for each in found
        ]

    def is_acting(self, name):
        return any(part.get("tone") == "turn" for part in self.named("character", name)["status"])

    async def until_the_turn_of(self, name):
        await self.script.catch_up()
        while not self.is_acting(name):
            await self.script.do("combat.next")

    async def place(self, name, x, y):
        await self.script.do("token.move", token=self.named("token", name)["id"], x=x, y=y)

    async def received_by(self, *people):
        """All that they have been sent, once the table is quiet."""
        mark = f"Mark {(await self.script.send('table.history'))['seq']}"
        await self.script.do("chat.send", text=mark)
        async with asyncio.timeout(30):
            while not all(any(mark in frame for frame in person.frames[-20:]) for person in people):
                await asyncio.sleep(0.05)
        return "\n".join([await person.received() for person in people])
