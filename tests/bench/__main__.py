"""`python -m tests.bench` runs every server benchmark; name some to run only those. It needs Linux, Redis and npm."""

import asyncio
import resource
import sys

import aiohttp
import uvloop

from tests.bench import arrivals, club, moves

PARTS = {
    part.__name__: part
    for part in (
        moves.rivals,
        moves.growth,
        moves.workers,
        club.club,
        club.memory,
        arrivals.start,
        arrivals.join,
        arrivals.phone,
    )
}
_LONGEST_SECONDS = 1800


async def main(names):
    for name in names:
        print(f"== {name}", flush=True)
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            await asyncio.wait_for(PARTS[name](http), _LONGEST_SECONDS)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    uvloop.run(main(sys.argv[1:] or PARTS))
