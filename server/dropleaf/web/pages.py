"""Serves the built client. Its links are relative, so it works under any base path."""

from pathlib import Path

from aiohttp import web

STATIC = Path(__file__).parent.parent / "static"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; media-src blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def page_routes(base: str) -> list[web.RouteDef]:
    async def add_slash(request: web.Request) -> web.StreamResponse:
        raise web.HTTPFound(f"{base}/")

    routes = [web.get(f"{base}/", _index), web.get(base + r"/assets/{name:\w[\w.-]*}", _asset)]
    return [*routes, web.get(base, add_slash)] if base else routes


async def _index(request: web.Request) -> web.StreamResponse:
    if not (STATIC / "index.html").is_file():
        return web.Response(status=503, text="The client is not built. Start the server with ./run, which builds it.")
    return web.FileResponse(STATIC / "index.html", headers={**_HEADERS, "Cache-Control": "no-cache"})


async def _asset(request: web.Request) -> web.StreamResponse:
    """Their names hold a hash of their content, so they never go stale."""
    if not (path := STATIC / "assets" / request.match_info["name"][:200]).is_file():
        raise web.HTTPNotFound
    return web.FileResponse(path, headers={**_HEADERS, "Cache-Control": "public, max-age=31536000, immutable"})
