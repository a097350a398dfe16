"""The HTTP API. New secrets are handed out only here, so that none is kept in a command's receipt."""

from contextlib import suppress

from aiohttp import web

from dropleaf.engine.model import Model
from dropleaf.engine.table import Request
from dropleaf.live.credentials import hashed, new_secret, new_token
from dropleaf.live.listing import summaries
from dropleaf.live.live_table import LiveTable
from dropleaf.live.loading import load
from dropleaf.live.wire import HostPage, InviteCreated, InviteOrder, JoinOrder, RulesetInfo, SeatLink
from dropleaf.store import StoreUnavailableError
from dropleaf.tabletop.scenes import TABLE
from dropleaf.tabletop.seats import Join, NewInvite, NewKey
from dropleaf.tabletop.table_setup import TableOrder
from dropleaf.web.access import answer, bearer, read_body
from dropleaf.web.site import Site


class Api:
    def __init__(self, site: Site) -> None:
        self._lobby = site.lobby
        self._gate = site.gate

    def routes(self, base: str) -> list[web.RouteDef]:
        table = f"{base}/api/tables/{{table}}"
        return [
            web.get(f"{base}/healthz", self._health),
            web.get(f"{base}/metrics", self._metrics),
            web.get(f"{base}/api/tables", self._list_tables),
            web.post(f"{base}/api/tables", self._create_table),
            web.post(f"{table}/gm-links", self._recover_gm),
            web.get(f"{table}/invite", self._describe_invite),
            web.post(f"{table}/invites", self._create_invite),
            web.post(f"{table}/seats", self._join),
            web.post(f"{table}/seats/{{seat}}/links", self._create_link),
            web.get(f"{table}/messages", self._messages),
        ]

    async def _health(self, request: web.Request) -> web.Response:
        await self._lobby.store.ping()
        return answer({"ok": True})

    async def _metrics(self, request: web.Request) -> web.Response:
        self._gate.as_host(request)
        await load("dropleaf.web.metrics")
        from dropleaf.web.metrics import exposition

        peers, store_is_up = self._lobby.peers, False
        with suppress(StoreUnavailableError):
            await self._lobby.store.ping()
            store_is_up = True
        processes = {key: peer.figures for key, peer in peers.known.items() if peer.figures}
        body, media_type = exposition(processes | {peers.id: self._lobby.figures()}, store_is_up=store_is_up)
        return web.Response(body=body, headers={"Content-Type": media_type, "Cache-Control": "no-store"})

    async def _list_tables(self, request: web.Request) -> web.Response:
        self._gate.as_host(request)
        catalog, rulesets = self._lobby.catalog, []
        for book in catalog.rulesets:
            has_foes = any(sample.foe for sample in catalog.rules_for({"ruleset": book.id}).samples.values())
            rulesets.append(RulesetInfo(id=book.id, title=book.title, description=book.description, demo=has_foes))
        return answer(HostPage(tables=await summaries(self._lobby), rulesets=rulesets).to_json())

    async def _create_table(self, request: web.Request) -> web.Response:
        self._gate.as_host(request)
        return answer((await self._lobby.create(await read_body(request, TableOrder))).to_json(), 201)

    async def _recover_gm(self, request: web.Request) -> web.Response:
        return await _new_link(await self._gate.hosted_table(request), None)

    async def _describe_invite(self, request: web.Request) -> web.Response:
        live = await self._gate.invited(request, bearer(request))
        return answer({"name": live.table.state.entities[TABLE]["name"]})

    async def _create_invite(self, request: web.Request) -> web.Response:
        live = await self._gate.as_gm(request)
        order, invite = await read_body(request, InviteOrder), new_secret()
        made = await _run(live, "invite.create", NewInvite(key=hashed(invite), gm=order.gm))
        return answer(InviteCreated(id=made, invite=invite).to_json(), 201)

    async def _join(self, request: web.Request) -> web.Response:
        order = await read_body(request, JoinOrder)
        live = await self._gate.invited(request, order.invite, joining=True)
        token = new_token(live.id)
        seat = await _run(live, "seat.join", Join(invite=hashed(order.invite), name=order.name, key=hashed(token)))
        return answer(SeatLink(seat=seat, token=token).to_json(), 201)

    async def _create_link(self, request: web.Request) -> web.Response:
        return await _new_link(await self._gate.as_gm(request), request.match_info["seat"])

    async def _messages(self, request: web.Request) -> web.Response:
        live, viewer = await self._gate.as_seat(request)
        found = await live.records.page(viewer, request.query.get("before"), request.query.get("search", ""))
        return answer({"messages": found})


async def _run(live: LiveTable, command: str, args: Model) -> str:
    return str((await live.submit(Request(None, command, args.to_json())))["result"]["id"])


async def _new_link(live: LiveTable, seat: str | None) -> web.Response:
    token = new_token(live.id)
    seat = await _run(live, "seat.add_key", NewKey(seat=seat, key=hashed(token)))
    return answer(SeatLink(seat=seat, token=token).to_json(), 201)
