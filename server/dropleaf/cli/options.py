"""The flags that several commands share. Each is also a `DROPLEAF_*` variable."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import platformdirs
from pydantic import ValidationError

from dropleaf.engine.limits import Limits
from dropleaf.engine.model import explain


def option(flag: str, **settings: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    variable = "DROPLEAF_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **settings)


data_dir_option = option(
    "--data-dir",
    default=platformdirs.user_data_path("dropleaf"),
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda _ctx, _param, path: path.expanduser(),
    help="Where campaigns and the host key are kept.",
)
redis_url_option = option("--redis-url", help="A Redis or Valkey of your own, in place of a private one.")
limit_option = option("--limit", multiple=True, metavar="NAME=NUMBER", help="Change a limit; may be repeated.")


def read_limits(pairs: tuple[str, ...], rate: int | None = None) -> Limits:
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
