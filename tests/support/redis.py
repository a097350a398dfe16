"""A throwaway redis-server on a free loopback port."""

import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import redis

DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class RedisServer:
    """Use it in `with`, or call `start` and `stop`. Its port and files outlast `stop` and `kill`."""

    def __init__(self, folder=None, *, password=None, settings=DURABLE):
        self._scratch = None if folder else tempfile.TemporaryDirectory(prefix="dropleaf-redis-")
        self.folder = Path(folder or self._scratch.name)
        self.port = free_port()
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}/0"
        self._settings = [*settings, *(["--requirepass", password] if password else [])]
        self._process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        if self._scratch:
            self._scratch.cleanup()

    def client(self):
        return redis.Redis.from_url(self.url, protocol=2)

    def start(self):
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        assert program, "These tests need redis-server or valkey-server on PATH; ./check installs it."
        self.folder.mkdir(parents=True, exist_ok=True)
        log = self.folder / "redis.log"
        with log.open("ab") as output:
            command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", "", *self._settings]
            self._process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        deadline = time.monotonic() + 30
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                with self.client() as client:
                    client.ping()
                return self
            except redis.ConnectionError:
                time.sleep(0.01)
        self.kill()
        raise RuntimeError(f"Redis did not start:\n{log.read_text()}")

    def stop(self):
        if self._process:
            self._process.terminate()
            self._process.wait()

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self):
        """A crash, then a start on the same port and files."""
        self.kill()
        return self.start()
