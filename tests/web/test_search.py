"""Searching the log finds only what the seat is shown."""

import asyncio

from dropleaf.live.records import PAGE
from dropleaf.live.searching import matcher
from dropleaf.testing import PlayTable


async def ask(table, seat, search, **more):
    return await table.server.http("GET", f"{table.path}/messages", seat.token, params={"search": search, **more})


async def found(table, seat, search, **more):
    status, answer = await ask(table, seat, search, **more)
    assert status == 200, answer
    return [message["id"] for message in answer["messages"]]


async def test_every_word_must_be_there_whatever_its_case_and_accents(live_toy):
    gm, ann, bob = live_toy.everyone
    first = await ann.make("chat.send", text="Zoë keeps the café", character=live_toy.hero)
    second = await bob.make("chat.send", text="The cafe is shut")
    await gm.do("chat.delete", message=await bob.make("chat.send", text="The cafe is on fire"))
    wanted = {"CAFÉ": [first, second], " cafe  zoe ": [first], "hero ann": [first], "bob shut": [second]}
    for search, lines in (wanted | {"zoe shut": [], "fire": [], "c.*e": []}).items():
        assert await found(live_toy, bob, search) == lines, search
    assert (await ask(live_toy, bob, "a" * 201))[0] == 400


async def test_results_come_in_pages_from_the_whole_history(live_toy):
    gm, ann, bob = live_toy.everyone
    lines = await asyncio.gather(*(ann.make("chat.send", text="A needle") for _ in range(PAGE + 2)))
    await asyncio.gather(*(gm.make("chat.send", text="Hay") for _ in range(PAGE + 1)))
    assert await found(live_toy, bob, "needle") == lines[2:]
    assert await found(live_toy, bob, "needle", before=lines[2]) == lines[:2]


async def test_whispers_blind_rolls_and_hidden_text_are_found_only_by_their_readers(live_toy):
    gm, ann, bob = live_toy.everyone
    await ann.do("chat.send", text="/w Bob mutiny")
    await ann.do("chat.send", text="/w gm treason")
    await gm.do("chat.send", text="/gmroll 1d6 # ambush")
    live_toy.server.dice.add(77777, 3)
    await ann.do("chat.send", text="/blindroll 1d100000")
    await gm.do("character.edit", character=live_toy.ogre, field="name", value="Grendel")
    await gm.do("character.edit", character=live_toy.ogre, field="hidden", value=True)
    await gm.do("toy.hit", attacker=live_toy.ogre, target=live_toy.hero)
    await ann.catch_up()
    await ann.do("prompt.answer", prompt=ann.all("prompt")[0]["id"], values={"how": "take"})

    seats = {"GM": gm, "Ann": ann, "Bob": bob}
    readers = {
        "mutiny": ["Ann", "Bob"],
        "treason": ["GM", "Ann"],
        "ambush": ["GM"],
        "77777": ["GM"],
        "Grendel": ["GM"],
        "Damage": ["GM"],
        "Hero hurt": ["Ann", "Bob"],
    }
    for search, names in readers.items():
        assert [name for name, seat in seats.items() if await found(live_toy, seat, search)] == names, search


def test_the_figures_of_a_summary_are_searched_too():
    table = PlayTable("mystic")
    ann = table.join("Ann")
    table.sample("fencer", owner=ann)
    table.gm.do("clock.advance", amount=1, unit="month")
    assert len(list(filter(matcher("in and out"), ann.messages.values()))) == 1
