"""An unreliable link: a relay on loopback between a browser and the test's server."""

import asyncio
import math
from contextlib import suppress


class Link:
    """It has a `url`, so a person can arrive at it as at a server. Its pages never stall."""

    def __init__(self, server):
        self._server = server
        self._transports, self._sockets, self._dead = set(), set(), set()
        self._far_ends = {}
        self._tasks = set()
        self._down = False
        self._hold_from, self._room = None, math.inf
        self._flowing, self.holding = asyncio.Event(), asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def hold_from(self, text):
        """Keeps back what the server sends, from the first data that holds this text. `holding` is then set."""
        self._hold_from = text.encode()

    def hold_uploads_after(self, size):
        """Takes no more from the browser once one connection has carried this many bytes. `holding` is then set."""
        self._room = size

    def restore(self):
        self._down, self._hold_from, self._room = False, None, math.inf
        self.holding.clear()
        self._flowing.set()

    def cut(self):
        """Closes everything, losing what was held, and lets nothing connect."""
        self._down = True
        for transport in self._transports:
            transport.abort()
        self._flowing.set()

    def go_dead(self):
        """The sockets that are open carry nothing more, and neither end is told."""
        self._dead |= self._sockets

    def time_out_the_dead(self):
        """What the server's ping would do after a while."""
        for browser in self._dead:
            self._far_ends[browser].transport.abort()

    async def _relay(self, browser_reader, browser):
        self._tasks.add(asyncio.current_task())
        self._transports.add(browser.transport)
        if self._down:
            browser.transport.abort()
            return
        try:
            server_reader, server = await asyncio.open_connection("127.0.0.1", self._server.port)
        except ConnectionError:
            browser.transport.abort()
            return
        self._transports.add(server.transport)
        self._far_ends[browser] = server
        await asyncio.gather(self._pump(browser_reader, server, browser), self._pump(server_reader, browser, browser))

    async def _pump(self, reader, writer, browser):
        carried = 0
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                carried += len(data)
                if data.startswith(b"GET /socket.io"):
                    self._sockets.add(browser)
                marked = browser in self._sockets and self._hold_from and self._hold_from in data
                if marked if writer is browser else carried > self._room:
                    self._flowing.clear()
                    self.holding.set()
                    await self._flowing.wait()
                if browser not in self._dead and not writer.is_closing():
                    writer.write(data)
        if browser not in self._dead:
            writer.close()
