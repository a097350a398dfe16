"""Builds the application. It has no module-level state, so one process can run several."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

from aiohttp import web

from dropleaf.archives.backups import tend
from dropleaf.dice import DiceSource, SystemDice
from dropleaf.engine.limits import Limits
from dropleaf.engine.table import Setup
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.lobby import Lobby
from dropleaf.store import Store
from dropleaf.web.access import Gate
from dropleaf.web.campaigns import Campaigns
from dropleaf.web.errors import as_refusal, json_errors
from dropleaf.web.pages import page_routes
from dropleaf.web.receiving import Scratch
from dropleaf.web.reloading import watch_plugins
from dropleaf.web.routes import Api
from dropleaf.web.serving import Serving
from dropleaf.web.simulating import Simulating
from dropleaf.web.site import Hosting, Site
from dropleaf.web.sockets import Sockets
from dropleaf.web.transport import no_deflate
from dropleaf.web.uploading import Uploading

LOBBY = web.AppKey("lobby", Lobby)
_SWEEP_SECONDS = 60


def create_app(
    store: Store,
    catalog: Catalog,
    host_key: str,
    data_dir: Path,
    *,
    limits: Limits | None = None,
    hosting: Hosting | None = None,
    dice: DiceSource | None = None,
) -> web.Application:
    """`dice` is for tests. No flag, variable or command of a real server reaches it."""
    limits, hosting = limits or Limits(), hosting or Hosting()
    base_path = hosting.base_path
    lobby = Lobby(store, Setup(catalog, dice or SystemDice(), limits, Watchdog(limits.plugin_ms / 1000)))
    site = Site(lobby, Gate(lobby, host_key, hosting.proxies), data_dir, hosting)
    sockets, scratch, serving = Sockets(site), Scratch(site.vault.media), Serving(site)

    async def in_the_background(_: web.Application) -> AsyncIterator[None]:
        chores = [lobby.peers.run(), lobby.keep_in_step(), _sweep(site, sockets), _back_up(site)]
        tasks = list(map(asyncio.create_task, [*chores, watch_plugins(site)] if hosting.reload else chores))
        yield
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await lobby.peers.say_goodbye()

    app = web.Application(middlewares=[no_deflate, json_errors], client_max_size=limits.message_bytes)
    app[LOBBY] = lobby
    app.add_routes(page_routes(base_path))
    for part in (Api(site), Uploading(site, scratch), serving, Campaigns(site, scratch), Simulating(site)):
        app.add_routes(part.routes(base_path))
    sockets.server.attach(app, socketio_path=f"{base_path}/socket.io")
    app.cleanup_ctx.extend([scratch.running, serving.running, in_the_background])
    app.on_shutdown.append(lambda _: sockets.close())
    return app


async def _sweep(site: Site, sockets: Sockets) -> None:
    while True:
        await asyncio.sleep(min(_SWEEP_SECONDS, idle_seconds := site.lobby.setup.limits.idle_seconds))
        site.lobby.unload_idle(idle_seconds)
        site.gate.forget_quiet_addresses()
        sockets.rate_limiter.forget_full()


async def _back_up(site: Site) -> None:
    while True:
        await asyncio.sleep(_SWEEP_SECONDS)
        try:
            await tend(site.vault, datetime.now(UTC))
        except Exception as error:
            as_refusal(error)  # Logs it.
