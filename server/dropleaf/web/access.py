"""Who is asking over HTTP, and the shape of an answer."""

import hmac
from typing import TypeVar

import orjson
from aiohttp import web

from dropleaf.engine.errors import Refusal, forbidden, invalid, not_found
from dropleaf.engine.model import Json, Model
from dropleaf.engine.registry import DELETION
from dropleaf.engine.secrecy import Viewer
from dropleaf.live.credentials import hashed
from dropleaf.live.live_table import LiveTable
from dropleaf.live.lobby import Lobby
from dropleaf.tabletop.seats import bad_invite
from dropleaf.web.guards import RateLimiter

M = TypeVar("M", bound=Model)


def bearer(request: web.Request) -> str:
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not credential.strip():
        raise Refusal("Send a credential as `Authorization: Bearer …`.", code="unauthorized")
    return credential.strip()


class Gate:
    """Checks credentials, and slows an address that keeps sending wrong ones."""

    def __init__(self, lobby: Lobby, host_key: str, proxies: int) -> None:
        self._lobby = lobby
        self._host_key = hashed(host_key)
        self._proxies = proxies
        limits = lobby.setup.limits

        def per_minute(most: int, what: str) -> RateLimiter:
            complaint = f"Too many {what} ({most} a minute at most). Wait a minute, and try again."
            return RateLimiter(most / 60 if limits.rate else 0, most, complaint)

        self._wrong_host_keys = per_minute(limits.wrong_keys, "wrong host keys")
        self._wrong_links = per_minute(limits.wrong_keys, "wrong links")
        self._joins = per_minute(limits.joins, "new seats")

    def as_host(self, request: web.Request) -> None:
        """A host may have chosen a key that can be guessed, so an address that is out of tries is not even checked."""
        key, address = bearer(request), self._address(request)
        self._wrong_host_keys.take(address, 0)
        if not hmac.compare_digest(hashed(key), self._host_key):
            self._wrong_host_keys.take(address)
            raise Refusal("That is not this server's host key.", code="unauthorized")

    async def with_token(self, request: web.Request, token: str) -> tuple[LiveTable, Viewer]:
        """A right token always works, so nobody can lock out those who share their address."""
        try:
            return await self._lobby.authenticate(token)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                self._wrong_links.take(self._address(request))
            raise

    async def as_seat(self, request: web.Request) -> tuple[LiveTable, Viewer]:
        live, viewer = await self.with_token(request, bearer(request))
        if live.id != request.match_info["table"]:
            raise forbidden("That token belongs to another table.")
        return live, viewer

    async def gm_seat(self, request: web.Request) -> tuple[LiveTable, Viewer]:
        live, viewer = await self.as_seat(request)
        if not viewer.gm:
            raise forbidden("Only the GM can do that.")
        return live, viewer

    async def as_gm(self, request: web.Request) -> LiveTable:
        return (await self.gm_seat(request))[0]

    async def hosted_table(self, request: web.Request) -> LiveTable:
        self.as_host(request)
        if (live := await self._lobby.find(request.match_info["table"])) is None:
            raise not_found("table")
        return live

    async def invited(self, request: web.Request, invite: str, *, joining: bool = False) -> LiveTable:
        live, address = await self._lobby.find(request.match_info["table"]), self._address(request)
        if live is None or DELETION in live.table.state.entities or not live.table.holder_of("invite", hashed(invite)):
            self._wrong_links.take(address)
            raise bad_invite()
        if joining:
            self._joins.take((address, live.id))
        return live

    def forget_quiet_addresses(self) -> None:
        for limiter in (self._wrong_host_keys, self._wrong_links, self._joins):
            limiter.forget_full()

    def _address(self, request: web.Request) -> str:
        """Each of the host's proxies adds to the end of the header. Anything before those is the sender's own claim."""
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        hops = [*filter(None, map(str.strip, forwarded)), request.remote or ""]
        return hops[max(0, len(hops) - 1 - self._proxies)]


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
