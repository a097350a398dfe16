"""`python -m tests.promises.campaigns` keeps a small campaign of each game, as this version stores and exports it."""

import asyncio
import json
import tarfile
import tempfile
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from dropleaf.tabletop import load_catalog
from tests.support.maps import Files, as_file, two_rooms, uvtt
from tests.support.server import Server

KEPT = Path(__file__).with_name("campaigns")
STORES = ("sqlite", "redis")
_PASSING = ("redis.log", "redis.conf", "store.lock")


@asynccontextmanager
async def serving(data_dir, store):
    server = await Server(data_dir, None, store=store).start()
    try:
        yield server
    finally:
        await server.close()


async def _play(server, ruleset):
    """It ends with a fight going on, and a prompt open. Returns the table, and the GM's and a player's clients."""
    made = await server.new_table(ruleset, name=f"Thursdays in {ruleset}", demo=True)
    files, gm, ann = Files(server, made), await server.connect(made["gm_token"]), await server.join(made, "Ann")
    scene = (await files.add("maps", as_file(uvtt(two_rooms())), filename="Vault.dd2vtt"))["scene"]
    await gm.do("scene.update", scene=scene, vision=True)
    await gm.do("scene.show", scene=scene)
    hero = await gm.make("character.sample", name="Åsa", owner=ann.seat, scene=scene, x=3.5, y=3.5)
    foe = await gm.make("character.sample", name="Rival", scene=scene, x=4.5, y=3.5)
    await gm.do("character.sample", name="Lurker", hidden=True, scene=scene, x=15.5, y=3.5)
    await gm.do("character.edit", character=hero, field="gm_notes", value="Is being followed")
    await gm.do("modifier.add", character=hero, label="Curse", target="attack", amount=-1, secret=True)
    await gm.do("handout.share", handout=await gm.make("handout.create", title="Letter", text="Come **alone**."))
    await ann.do("marking.create", scene=scene, shape="text", text="Trap?", x=2, y=2)
    await ann.do("roll.save", name="Luck", roll="3d6")
    await ann.do("chat.send", text="/roll 2d6+1")
    await gm.do("chat.send", text="/gmroll 1d20")
    await gm.do("clock.advance", seconds=40 * 86_400, unattended=True)
    await server.http("POST", f"{files.path}/save-points", gm.token, json={"name": "Before the fight"})
    if ruleset != "freeform":
        await gm.do("house_rule.save", name="High ground", target="attack", amount=1)
        await gm.do("combat.start", characters=[hero, foe])
        await gm.do("combat.attack", attacker=foe, target=hero, override=True)
    await gm.do("roll.request", seats=[ann.seat], roll="1d6", reason="Wandering")
    return made["table"], [await gm.open(), await ann.open()]


def _as_shown(client, stored):
    """Without the worked-out fields, which a later version may draw better."""
    return {
        "token": client.token,
        "entities": {
            key: {name: value for name, value in entity.items() if name in stored[key]}
            for key, entity in client.entities.items()
        },
        "messages": {key: message.get("text") for key, message in client.messages.items()},
    }


async def _keep(folder, store):
    with tempfile.TemporaryDirectory() as scratch:
        data_dir, shown = Path(scratch, "data"), {}
        async with serving(data_dir, store) as server:
            for book in load_catalog().rulesets:
                table, clients = await _play(server, book.id)
                stored = server.lobby.loaded[table].table.state.entities
                shown[book.id] = {"table": table, "seats": [_as_shown(client, stored) for client in clients]}
                if store == STORES[0]:
                    exported = await Files(server, {"table": table}).get(clients[0], "export")
                    (folder / f"{book.id}.zip").write_bytes(exported.body)
        Path(scratch, "shown.json").write_text(json.dumps(shown))
        with tarfile.open(folder / f"{store}.tar.xz", "w:xz") as packed:
            for name in ("data", "shown.json"):
                packed.add(Path(scratch, name), name, filter=_lasting)


def _lasting(member):
    return None if member.name.endswith(_PASSING) else member.replace(deep=False, uid=0, gid=0, uname="", gname="")


async def main():
    (folder := KEPT / version("dropleaf")).mkdir(parents=True)  # A version's campaigns are never made twice.
    for store in STORES:
        await _keep(folder, store)


if __name__ == "__main__":
    asyncio.run(main())
