"""A bare python-socketio relay with the library's defaults. It checks nothing, hides nothing and stores nothing."""

import sys

import socketio
from aiohttp import web

server = socketio.AsyncServer(async_mode="aiohttp")
rooms = {}


@server.event
async def connect(sid, _environ, auth):
    rooms[sid] = auth["table"]
    await server.enter_room(sid, auth["table"])


@server.event
async def move(sid, data):
    await server.emit("moved", data, room=rooms[sid])
    return {"ok": True}


if __name__ == "__main__":
    server.attach(app := web.Application())
    web.run_app(
        app,
        host="127.0.0.1",
        port=int(sys.argv[1]),
        shutdown_timeout=0.1,
        print=lambda _: print("It is ready", flush=True),
    )
