"""Shares a simulation among worker processes, and reports as it goes."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import AsyncGenerator

from dropleaf.engine.errors import Refusal
from dropleaf.simulation.plan import Job, Reply
from dropleaf.simulation.tallies import SimulationReport, Tallies

_MOST_WORKERS = 4
_FIGHTS_WORTH_A_WORKER = 50
_REPORT_SECONDS = 0.4


async def simulate(job: Job) -> AsyncGenerator[SimulationReport]:
    """Reports that firm up; the last is the result. Closing the generator stops the workers."""
    tallies = Tallies(job.order.fights)
    count = min(os.cpu_count() or 1, _MOST_WORKERS, 1 + job.order.fights // _FIGHTS_WORTH_A_WORKER)
    shares = [job.model_copy(update={"first": first, "step": count}) for first in range(count)]
    workers = [asyncio.create_task(_work(share, tallies)) for share in shares]
    try:
        while True:
            done, running = await asyncio.wait(workers, timeout=_REPORT_SECONDS, return_when=asyncio.FIRST_EXCEPTION)
            for worker in done:
                worker.result()
            if tallies.played:
                yield tallies.report()
            if not running:
                return
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)


async def _work(job: Job, tallies: Tallies) -> None:
    # The order of a set can decide who rolls first, so it is fixed too.
    environment = {**os.environ, "PYTHONHASHSEED": "0"}
    process = await asyncio.create_subprocess_exec(
        sys.executable,
        "-P",
        "-m",
        "dropleaf.simulation.worker",
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env=environment,
    )
    assert process.stdin and process.stdout
    try:
        process.stdin.write(job.model_dump_json().encode())
        process.stdin.close()
        async for line in process.stdout:
            if (reply := Reply.model_validate_json(line)).problem:
                raise Refusal(f"The simulation stopped: {reply.problem}")
            tallies.add(reply)
        if await process.wait():
            raise Refusal(f"The simulation stopped: its process ended with status {process.returncode}.")
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
