"""Runs the server until it is told to stop."""

import asyncio
import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, cast
from urllib.parse import quote

import click
from aiohttp import web

from dropleaf.archives.backups import back_up_before_migrating
from dropleaf.archives.vault import Vault
from dropleaf.cli.logs import start_logging
from dropleaf.cli.memory import collect_garbage
from dropleaf.cli.workers import orders, stop_with_parent, workers
from dropleaf.dice import SystemDice
from dropleaf.engine.limits import Limits
from dropleaf.engine.table import Setup
from dropleaf.engine.watchdog import Watchdog
from dropleaf.extensions.catalog import Catalog
from dropleaf.live.credentials import new_secret
from dropleaf.store import Store, StoreSetupError, open_store, serves_one_process
from dropleaf.tabletop import load_catalog
from dropleaf.web.app import create_app
from dropleaf.web.site import Hosting

_STOP_SECONDS = 4.5
_BACKLOG = 2048  # Room for a wave of reconnections.


@dataclass(frozen=True, slots=True)
class ServerOptions:
    host: str
    port: int
    data_dir: Path
    redis_url: str | None
    store: Literal["redis", "sqlite"] | None
    hosting: Hosting
    workers: int
    limits: Limits
    host_key: str | None
    open_browser: bool


def run_server(options: ServerOptions) -> None:
    _usable_key(options.host_key or "", "DROPLEAF_HOST_KEY")
    # The port comes first: a start that fails here has not touched the data folder.
    with _listen(options.host, options.port) as listener:
        try:
            _run(_lead(options, listener))
        except StoreSetupError as error:
            raise click.ClickException(str(error)) from None


def run_worker() -> None:
    options, listener = orders()
    _run(_follow(cast(ServerOptions, options), listener))


def _run(main: Coroutine[None, None, None]) -> None:
    if sys.platform == "win32":
        new_loop = None
    else:
        from uvloop import new_event_loop as new_loop

    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(main)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is already in use. Stop what uses it, or pass --port.") from None
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.") from None


def _on_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(NotImplementedError, AttributeError):
            if signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN or name != "SIGHUP":  # Respects nohup.
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
    return stop


async def _lead(options: ServerOptions, listener: socket.socket) -> None:
    stop, data_dir = _on_signal(), options.data_dir
    if options.workers > 1 and serves_one_process(data_dir, options.redis_url, options.store):
        raise StoreSetupError("--workers needs Redis, and this server's store is SQLite. Leave out --workers.")
    catalog = load_catalog(options.hosting.plugin_dir)
    for failure in catalog.failures:
        click.echo(failure)
    async with open_store(data_dir, redis_url=options.redis_url, kind=options.store, say=click.echo) as store:
        keyed = replace(options, host_key=options.host_key or _kept_host_key(data_dir))
        await back_up_before_migrating(
            Vault(store, Setup(catalog, SystemDice(), options.limits, Watchdog()), data_dir), click.echo
        )
        async with _serving(keyed, listener, store, catalog), workers(options.workers - 1, keyed, listener):
            _show_link(options, listener.getsockname()[1], keyed.host_key or "")
            await _until(stop)


async def _follow(options: ServerOptions, listener: socket.socket) -> None:
    stop_with_parent(stop := _on_signal())
    opening = open_store(
        options.data_dir, redis_url=options.redis_url, kind=None, say=lambda _: None, beside_server=True
    )
    async with opening as store, _serving(options, listener, store, load_catalog(options.hosting.plugin_dir)):
        await _until(stop)


@asynccontextmanager
async def _serving(
    options: ServerOptions, listener: socket.socket, store: Store, catalog: Catalog
) -> AsyncIterator[None]:
    start_logging(host_key := options.host_key or "")
    app = create_app(store, catalog, host_key, options.data_dir, limits=options.limits, hosting=options.hosting)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    collecting = asyncio.create_task(collect_garbage())
    try:
        await web.SockSite(runner, listener, backlog=_BACKLOG).start()
        yield
    finally:
        collecting.cancel()
        await runner.cleanup()


async def _until(stop: asyncio.Event) -> None:
    await stop.wait()
    # A store that hangs must not hold up the stop. Nothing is lost: only what is stored was ever acknowledged.
    (deadline := threading.Timer(_STOP_SECONDS, os._exit, [1])).daemon = True
    deadline.start()


def _kept_host_key(data_dir: Path) -> str:
    path = data_dir / "host-key"
    try:
        if path.exists() and (kept := path.read_text(encoding="utf-8-sig").strip()):
            return _usable_key(kept, str(path))
        path.touch(mode=0o600)
        path.chmod(0o600)  # It may have been there already, empty.
        path.write_text(f"{(key := new_secret())}\n", encoding="utf-8")
    except UnicodeError:
        raise click.ClickException(f"Save {path} as UTF-8, or delete it to get a new host key.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot keep the host key in {path}: {error}.") from None
    return key


def _usable_key(key: str, source: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise click.ClickException(f"The host key in {source} must be one line of ASCII, or no browser can send it.")
    return key


def _show_link(options: ServerOptions, port: int, host_key: str) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1", "": "127.0.0.1"}.get(options.host, options.host)
    page = f"http://{f'[{host}]' if ':' in host else host}:{port}{options.hosting.base_path}/"
    link = f"{page}#/host/{quote(host_key, safe='')}"
    # A key from the environment belongs to a service, whose output is a log.
    click.echo(f"Dropleaf is ready. Open {f'{page} and enter your host key.' if options.host_key else link}")
    has_screen = sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}
    if options.open_browser and has_screen:
        threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
