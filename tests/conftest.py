import pytest
from hypothesis import HealthCheck, settings

from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.toy import TOY_DIR, LiveToy, ToyTable

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_redis():
    with RedisServer() as redis:
        yield redis


@pytest.fixture
async def start_server(shared_redis, tmp_path):
    """Starts a server on an empty Redis. It takes `plugin_dir`, `limits` and `base_path`."""
    with shared_redis.client() as client:
        client.flushall()
    servers = []

    async def start(**options):
        servers.append(Server(tmp_path / "data", shared_redis.url, **options))
        return await servers[-1].start()

    yield start
    for server in servers:
        await server.close()


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
def toy():
    return ToyTable()


@pytest.fixture
async def live_toy(start_server):
    return await LiveToy().lay_out(await start_server(plugin_dir=TOY_DIR))
