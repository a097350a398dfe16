"""What any release stored or exported opens whole, and can be played on."""

import io
import json
import tarfile
from importlib.metadata import version

import pytest

from tests.promises.campaigns import KEPT, STORES, serving
from tests.support.maps import Files
from tests.support.server import HOST_KEY

VERSIONS = sorted(path.name for path in KEPT.iterdir())


def unpack(release, store, folder):
    with tarfile.open(KEPT / release / f"{store}.tar.xz") as packed:
        packed.extractall(folder, filter="data")
    return json.loads((folder / "shown.json").read_text())


def within(now, then):
    """Only the fields that were there before, since a later version may add some."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    return now


def assert_shows(client, then, *, but=()):
    entities = {key: entity for key, entity in then["entities"].items() if entity["kind"] not in but}
    assert within(client.entities, entities) == entities
    assert {key: client.messages[key].get("text") for key in then["messages"]} == then["messages"]


async def play_on(server, table, gm):
    files, scene = Files(server, {"table": table}), next(each for each in gm.all("scene") if "picture" in each)
    assert (await files.get(gm, f"scenes/{scene['id']}/tiles/0/0/0")).status == 200
    asked = {each["id"] for each in gm.all("prompt")}
    await gm.do("table.undo")
    assert {each["id"] for each in gm.all("prompt")} < asked
    await gm.do("table.redo")
    while prompts := gm.all("prompt"):
        await gm.do("prompt.answer", prompt=prompts[0]["id"])
    returning = f"{files.path}/save-points/{gm.all('save_point')[0]['id']}/returns"
    assert (await server.http("POST", returning, gm.token))[1]["ok"]
    await gm.do("clock.advance", seconds=8 * 86_400, unattended=True)
    assert not gm.has_received("The plugin ")


def test_this_version_has_its_campaigns():
    assert version("dropleaf") in VERSIONS, "Run python -m tests.promises.campaigns."


@pytest.mark.parametrize("store", STORES)
@pytest.mark.parametrize("release", VERSIONS)
async def test_a_data_folder_opens(release, store, tmp_path):
    campaigns = unpack(release, store, tmp_path)
    async with serving(tmp_path / "data", store) as server:
        for campaign in campaigns.values():
            gm, player = [await server.connect(seat["token"]) for seat in campaign["seats"]]
            for client, then in zip((gm, player), campaign["seats"], strict=True):
                assert_shows(client, then)
            assert gm.has_received("Lurker") and not player.has_received("Lurker")
            await play_on(server, campaign["table"], gm)


@pytest.mark.parametrize("release", VERSIONS)
async def test_an_archive_imports(release, server, tmp_path):
    for ruleset, campaign in unpack(release, STORES[0], tmp_path / "kept").items():
        archive = io.BytesIO((KEPT / release / f"{ruleset}.zip").read_bytes())
        status, made = await server.http("POST", "/api/imports", HOST_KEY, data=archive)
        assert status == 201, made
        gm = await server.connect(made["gm_token"])
        assert_shows(gm, campaign["seats"][0], but=("invite",))
        await play_on(server, made["table"], gm)
