"""The simulator's route. It answers with a line of JSON for each report, and hanging up cancels it."""

import asyncio
from contextlib import aclosing, suppress

import orjson
from aiohttp import web

from dropleaf.engine.errors import Refusal
from dropleaf.simulation.plan import Job, SimulationOrder
from dropleaf.simulation.running import simulate
from dropleaf.web.access import read_body
from dropleaf.web.site import Site

_AT_ONCE = 2
_HEADERS = {"Content-Type": "application/x-ndjson", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


class Simulating:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._places = asyncio.Semaphore(_AT_ONCE)

    def routes(self, base: str) -> list[web.RouteDef]:
        return [web.post(f"{base}/api/tables/{{table}}/simulations", self._run)]

    async def _run(self, request: web.Request) -> web.StreamResponse:
        state = (await self._site.gate.as_gm(request)).table.state
        order = await read_body(request, SimulationOrder)
        if self._places.locked():
            raise Refusal("The server is busy with other simulations. Try again shortly.", code="busy")
        job = Job(order=order, seq=state.seq, entities=state.entities, plugin_dir=self._site.hosting.plugin_dir)
        async with self._places:
            return await _stream(request, job, self._site.lobby.setup.limits.simulation_seconds)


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
