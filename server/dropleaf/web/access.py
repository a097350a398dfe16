"""Who is asking over HTTP, and the shape of an answer."""

from typing import TypeVar

import orjson
from aiohttp import web

from dropleaf.engine.errors import Refusal, forbidden, invalid
from dropleaf.engine.model import Json, Model
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.live_table import LiveTable
from dropleaf.live.lobby import Lobby

M = TypeVar("M", bound=Model)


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


async def read_body(request: web.Request, model: type[M]) -> M:
    try:
        body = orjson.loads((await request.read()).removeprefix(b"\xef\xbb\xbf") or b"{}")
    except orjson.JSONDecodeError as error:
        raise invalid(f"The body is not JSON: {error}.") from None
    if not isinstance(body, dict):
        raise invalid("The body must be a JSON object.")
    return model.model_validate(body)


def answer(body: Json, status: int = 200) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json", headers=headers)
