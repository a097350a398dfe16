"""With `--reload`, picks up edited plugins."""

from aiohttp import web

from dropleaf.web.site import Site


def install(app: web.Application, site: Site) -> None:
    """Adds its watcher to the application."""
