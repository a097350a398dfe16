"""`dropleaf serve`: its flags, and their checks."""

import logging
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal, TypeVar

import click
import platformdirs
from pydantic import ValidationError

from dropleaf.cli.plugin import plugin_dir_option
from dropleaf.engine.limits import Limits
from dropleaf.engine.model import explain

F = TypeVar("F", bound=Callable[..., Any])


def _option(flag: str, **settings: Any) -> Callable[[F], F]:
    variable = "DROPLEAF_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **settings)


def _read_base_path(_ctx: click.Context, _param: click.Parameter, text: str) -> str:
    path = f"/{text.strip('/')}".rstrip("/")
    if not re.fullmatch(r"(/[A-Za-z0-9_~-][A-Za-z0-9_.~-]*)*", path):
        raise click.BadParameter("give a path of letters, digits, dashes and slashes, such as /dropleaf")
    return path


def _read_limits(pairs: tuple[str, ...], rate: int | None) -> Limits:
    values = {} if rate is None else {"rate": rate}
    for pair in pairs:
        name, _, value = pair.partition("=")
        if name not in Limits.model_fields or not re.fullmatch(r"[0-9]{1,15}", value):
            known = ", ".join(Limits.model_fields)
            raise click.BadParameter(f"write NAME=NUMBER, where NAME is one of {known}", param_hint="--limit")
        values[name] = int(value)
    try:
        return Limits.model_validate(values)
    except ValidationError as error:
        raise click.BadParameter(explain(error), param_hint="--limit") from None


@click.command()
@_option("--host", default="127.0.0.1", help="The address to listen on; 0.0.0.0 lets other machines in.")
@_option("--port", default=8765, type=click.IntRange(0, 65535), help="The port to listen on; 0 takes a free one.")
@_option(
    "--data-dir",
    default=platformdirs.user_data_path("dropleaf"),
    type=click.Path(file_okay=False, path_type=Path),
    help="Where campaigns and the host key are kept.",
)
@_option("--redis-url", help="A Redis or Valkey of your own, in place of a private one.")
@_option("--store", type=click.Choice(["redis", "sqlite"], case_sensitive=False), help="Insist on one kind of store.")
@plugin_dir_option
@_option("--reload", is_flag=True, help="Pick up edited plugins while everyone stays seated.")
@_option("--workers", default=1, type=click.IntRange(1, 64), help="Processes to serve with. More than one needs Redis.")
@_option("--base-path", default="", callback=_read_base_path, help="Serve under this path, behind a proxy.")
@_option("--rate-limit", type=click.IntRange(0), help="Commands a second per seat (50); 0 turns every rate limit off.")
@_option("--limit", multiple=True, metavar="NAME=NUMBER", help="Change another limit; may be repeated.")
@_option("--no-browser", is_flag=True, help="Do not open a browser.")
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
    no_browser: bool,
) -> None:
    """Start the server and print the link to open.

    The host key is DROPLEAF_HOST_KEY, or is generated and kept in the data folder.
    """
    # Imported here so that the other commands start without aiohttp and redis.
    from dropleaf.cli.server import ServerOptions, run_server
    from dropleaf.web.site import Hosting

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    options = ServerOptions(
        host=host,
        port=port,
        data_dir=data_dir.expanduser(),
        redis_url=redis_url,
        store=store,
        hosting=Hosting(base_path=base_path, plugin_dir=plugin_dir, reload=reload),
        workers=workers,
        limits=_read_limits(limit, rate_limit),
        host_key=os.environ.get("DROPLEAF_HOST_KEY", "").strip() or None,
        open_browser=not no_browser,
    )
    run_server(options)
