"""One shape for every error, over HTTP and in acknowledgements."""

import logging

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from dropleaf.engine.errors import Refusal, unreadable
from dropleaf.store import StoreUnavailableError

log = logging.getLogger(__name__)

_STATUS = {"unauthorized": 401, "forbidden": 403, "not_found": 404, "limit": 409, "too_large": 413, "busy": 429}
_STATUS |= {"rate_limited": 429, "deleted": 403}
_STATUS |= {"internal": 500, "plugin_failed": 500, "store_unavailable": 503}


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, ValidationError):
        return unreadable(error)
    if isinstance(error, StoreUnavailableError):
        log.warning("The store is unavailable: %s", error)
        return Refusal(
            "The server cannot save anything just now: its store is away or full.",
            code="store_unavailable",
        )
    log.error("Unexpected error", exc_info=error)
    return Refusal("Something went wrong in the server.", code="internal")


def _cause(error: web.HTTPClientError) -> str:
    if isinstance(error, web.HTTPMethodNotAllowed):
        return f"That address takes {', '.join(sorted(error.allowed_methods))}, not {error.method}."
    if isinstance(error, web.HTTPNotFound):
        return "There is nothing at that address."
    return error.text or error.reason


@web.middleware
async def json_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPClientError as error:
        code = error.reason.lower().replace(" ", "_")
        return web.json_response({"error": Refusal(_cause(error), code=code).to_json()}, status=error.status)
    except web.HTTPException:
        raise
    except Exception as error:
        refusal = as_refusal(error)
        return web.json_response({"error": refusal.to_json()}, status=_STATUS.get(refusal.code, 400))
