"""A 50 MB Universal VTT map with 2,000 walls is brought into one table of a real server, while another plays.

Run it with `python -m tests.bench.map_import`, on Linux. It reports the time, the memory of the server and of its
worker, and the longest that the other table waited for a move.
"""

import asyncio
import base64
import io
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aiohttp
import numpy as np
from PIL import Image

from tests.support.server import HOST_KEY, Server

COLUMNS, ROWS, PIXELS, WALLS = 80, 50, 140, 2000


def big_map():
    chance = np.random.default_rng(1)
    grain = chance.integers(0, 256, (ROWS * PIXELS // 4, COLUMNS * PIXELS // 4, 3), dtype=np.uint8)
    Image.fromarray(grain).resize((COLUMNS * PIXELS, ROWS * PIXELS)).save(art := io.BytesIO(), "JPEG", quality=88)
    corners = chance.uniform(0, ROWS, (WALLS, 2)).tolist()
    return json.dumps(
        {
            "resolution": {"map_size": {"x": COLUMNS, "y": ROWS}, "pixels_per_grid": PIXELS},
            "line_of_sight": [[{"x": x, "y": y}, {"x": x + 0.5, "y": y}] for x, y in corners],
            "image": base64.b64encode(art.getvalue()).decode(),
        }
    ).encode()


def peak_megabytes(pid):
    """Of a process and its children."""
    try:
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
        own = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except (OSError, StopIteration):
        return 0
    return own / 1024 + sum(map(peak_megabytes, children))


async def measure(server, pid, path):
    busy, other = await server.new_table("freeform"), await server.new_table("freeform")
    gm, player = await server.connect(busy["gm_token"]), await server.connect(other["gm_token"])
    token = await player.make(
        "token.create", scene=await player.make("scene.create", name="A", columns=9, rows=9), name="A"
    )
    waits, memory = [], 0

    async def upload():
        with path.open("rb") as file:
            status, made = await server.http("POST", f"/api/tables/{busy['table']}/maps", gm.token, data=file)
        assert (status, made.get("walls")) == (201, WALLS), made
        return time.perf_counter() - start

    start, uploading = time.perf_counter(), asyncio.create_task(upload())
    while not uploading.done():
        sent = time.perf_counter()
        await player.do("token.move", token=token, x=len(waits) % 9, y=1)
        waits.append(1000 * (time.perf_counter() - sent))
        memory = max(memory, peak_megabytes(pid))
        await asyncio.sleep(0.005)
    print(f"{path.stat().st_size / 1e6:.0f} MB, {COLUMNS * PIXELS} by {ROWS * PIXELS} pixels, {WALLS} walls")
    print(f"{uploading.result():.1f} s, {memory:.0f} MB at the peak")
    print(f"The other table's {len(waits)} moves: median {np.median(waits):.0f} ms, longest {max(waits):.0f} ms")


async def main():
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "big.dd2vtt").write_bytes(big_map())
        server = Server(None, None)
        flags = ["--port", str(server.port), "--data-dir", f"{folder}/data", "--rate-limit", "0", "--no-browser"]
        process = subprocess.Popen(
            [sys.executable, "-m", "dropleaf", "serve", *flags], env={**os.environ, "DROPLEAF_HOST_KEY": HOST_KEY}
        )
        try:
            async with asyncio.timeout(120):
                while not await is_up(server):
                    await asyncio.sleep(0.2)
                await measure(server, process.pid, path)
        finally:
            await server.close()
            process.terminate()
            process.wait()


async def is_up(server):
    try:
        return (await server.http("GET", "/healthz"))[0] == 200
    except aiohttp.ClientError:
        return False


if __name__ == "__main__":
    asyncio.run(main())
