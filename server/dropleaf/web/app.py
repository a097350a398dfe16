"""Builds the application. It has no module-level state, so one process can run several."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web

from dropleaf.dice import DiceSource, SystemDice
from dropleaf.engine.limits import Limits
from dropleaf.engine.table import Setup
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.lobby import Lobby
from dropleaf.media.folder import MediaFolder
from dropleaf.store import Store
from dropleaf.web import campaigns, operations, reloading, simulating
from dropleaf.web.errors import json_errors
from dropleaf.web.pages import page_routes
from dropleaf.web.routes import Api
from dropleaf.web.serving import Serving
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
    sockets = Sockets(lobby)

    async def sweep() -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            lobby.unload_idle()
            sockets.rate_limiter.forget_full()

    async def sweeping(_: web.Application) -> AsyncIterator[None]:
        task = asyncio.create_task(sweep())
        yield
        task.cancel()

    app = web.Application(middlewares=[no_deflate, json_errors], client_max_size=limits.message_bytes)
    app[LOBBY] = lobby
    app.add_routes([*Api(lobby, host_key).routes(base_path), *page_routes(base_path)])
    for part in (Uploading(lobby, MediaFolder(data_dir)), Serving(lobby, MediaFolder(data_dir))):
        app.add_routes(part.routes(base_path))
        app.cleanup_ctx.append(part.running)
    site = Site(lobby, host_key, data_dir, hosting)
    for feature in (operations, campaigns, simulating, reloading):
        feature.install(app, site)
    sockets.server.attach(app, socketio_path=f"{base_path}/socket.io")
    app.cleanup_ctx.append(sweeping)
    app.on_shutdown.append(lambda _: sockets.close())
    return app
