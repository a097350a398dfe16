"""`dropleaf serve`: its flags, and their checks."""

import gc
import os
import re
from pathlib import Path
from typing import Literal

import click

from dropleaf.cli.options import data_dir_option, limit_option, option, read_limits, redis_url_option
from dropleaf.cli.plugin import plugin_dir_option


def _read_base_path(_ctx: click.Context, _param: click.Parameter, text: str) -> str:
    path = f"/{text.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9_.~-]*)*", path):
        raise click.BadParameter("give a path of letters, digits, dashes and slashes, such as /dropleaf")
    return path


@click.command()
@option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in.")
@option("--port", default=8765, type=click.IntRange(0, 65535), help="The port to listen on; 0 takes a free one.")
@data_dir_option
@redis_url_option
@option("--store", type=click.Choice(["redis", "sqlite"], case_sensitive=False), help="Insist on one kind of store.")
@plugin_dir_option
@option("--reload", is_flag=True, help="Pick up edited plugins while everyone stays seated.")
@option("--workers", default=1, type=click.IntRange(1, 64), help="Processes to serve with. More than one needs Redis.")
@option("--base-path", default="", callback=_read_base_path, help="Serve under this path, behind a proxy.")
@option("--rate-limit", type=click.IntRange(0), help="Commands a second per seat (50); 0 turns every rate limit off.")
@limit_option
@option("--proxies", default=0, type=click.IntRange(0, 10), help="How many reverse proxies stand in front.")
@option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(
    host: str,
    port: int,
    data_dir: Path,
    redis_url: str | None,
    store: Literal["redis", "sqlite"] | None,
    plugin_dir: Path | None,
    reload: bool,
    workers: int,
    base_path: str,
    rate_limit: int | None,
    limit: tuple[str, ...],
    proxies: int,
    no_browser: bool,
) -> None:
    """Start the server and print the link to open.

    The host key is DROPLEAF_HOST_KEY, or is generated and kept in the data folder.
    """
    gc.disable()  # Until the server is up. Loading makes much that lasts and little to collect.
    click.get_current_context().call_on_close(gc.enable)
    # Imported here so that the other commands start without aiohttp and redis.
    from dropleaf.cli.server import ServerOptions, run_server
    from dropleaf.web.site import Hosting

    options = ServerOptions(
        host=host,
        port=port,
        data_dir=data_dir,
        redis_url=redis_url,
        store=store,
        hosting=Hosting(base_path=base_path, plugin_dir=plugin_dir, reload=reload, proxies=proxies),
        workers=workers,
        limits=read_limits(limit, rate_limit),
        host_key=os.environ.get("DROPLEAF_HOST_KEY", "").strip() or None,
        open_browser=not no_browser,
    )
    run_server(options)
