"""Who is asking over HTTP, and the shape of an answer."""

import orjson
from aiohttp import web

from dropleaf.engine.errors import Refusal, forbidden
from dropleaf.engine.model import Json
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.live_table import LiveTable
from dropleaf.live.lobby import Lobby


def bearer(request: web.Request) -> str:
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not credential.strip():
        raise Refusal("Send a credential as `Authorization: Bearer …`.", code="unauthorized")
    return credential.strip()


async def as_seat(lobby: Lobby, request: web.Request) -> tuple[LiveTable, Viewer]:
    live, viewer = await lobby.authenticate(bearer(request))
    if live.id != request.match_info["table"]:
        raise forbidden("That token belongs to another table.")
    return live, viewer


async def as_gm(lobby: Lobby, request: web.Request) -> LiveTable:
    live, viewer = await as_seat(lobby, request)
    if not viewer.gm:
        raise forbidden("Only the GM can do that.")
    return live


def answer(body: Json, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json", headers=headers)
