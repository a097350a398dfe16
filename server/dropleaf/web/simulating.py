"""The simulator's route. It answers with a line of JSON for each report, and hanging up cancels it."""

import asyncio
from contextlib import aclosing, suppress

import orjson
from aiohttp import web

from dropleaf.engine.errors import Refusal
from dropleaf.simulation.plan import Job, SimulationOrder
from dropleaf.simulation.running import simulate
from dropleaf.web.access import as_gm, read_body
from dropleaf.web.site import Site

_AT_ONCE = 2
_HEADERS = {"Content-Type": "application/x-ndjson", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


def install(app: web.Application, site: Site) -> None:
    places = asyncio.Semaphore(_AT_ONCE)

    async def run(request: web.Request) -> web.StreamResponse:
        state = (await as_gm(site.lobby, request)).table.state
        order, plugin_dir = await read_body(request, SimulationOrder), site.hosting.plugin_dir
        if places.locked():
            raise Refusal("The server is busy with other simulations. Try again shortly.", code="busy")
        job = Job(order=order, seq=state.seq, entities=state.entities, plugin_dir=plugin_dir)
        async with places:
            return await _stream(request, job, site.lobby.setup.limits.simulation_seconds)

    app.router.add_post(f"{site.hosting.base_path}/api/tables/{{table}}/simulations", run)


async def _stream(request: web.Request, job: Job, seconds: int) -> web.StreamResponse:
    response = web.StreamResponse(headers=_HEADERS)
    try:
        async with asyncio.timeout(seconds), aclosing(simulate(job)) as reports:
            async for report in reports:
                await response.prepare(request)
                await response.write(orjson.dumps(report.to_json()) + b"\n")
    except (Refusal, TimeoutError) as error:
        late = Refusal(f"A simulation may take {seconds} seconds at most, so it was stopped.", code="limit")
        refusal = error if isinstance(error, Refusal) else late
        if not response.prepared:
            raise refusal from None
        with suppress(ConnectionError):
            await response.write(orjson.dumps({"error": refusal.to_json()}) + b"\n")
    except ConnectionError:
        pass  # Cancelled.
    return response
