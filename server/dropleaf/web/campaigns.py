"""Export, import and backups."""

from aiohttp import web

from dropleaf.web.site import Site


def install(app: web.Application, site: Site) -> None:
    """Adds its routes to the application."""
