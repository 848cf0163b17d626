import socket
import threading
import time
from functools import partial

import pytest
import uvicorn

from accounts.tokens import create_token
from agent.tests.clients import Socket
from inference.endpoints import Endpoint


@pytest.fixture(scope="session")
def _web_server(django_db_setup):
    config = uvicorn.Config("healthmate_site.asgi:application", lifespan="off", log_config=None, loop="asyncio")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield f"127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture
def host(worker, _web_server):
    return _web_server


@pytest.fixture
def open_socket(host, owner):
    def open_as(user=owner):
        return Socket(host, Authorization=f"Bearer {create_token(user=user, name='test')[1]}")

    return open_as


@pytest.fixture
def local_model(provider, monkeypatch):
    endpoint = Endpoint("other", provider.url, "key", "fake", context_tokens=8192, is_local=True)
    monkeypatch.setattr("agent.context.endpoint_for", lambda user: endpoint)
    return endpoint


@pytest.fixture
def redis_down(settings, tmp_path, monkeypatch):
    """Points the stream, the cache and the broker at a socket on which nothing listens."""
    from kombu import Connection

    from agent.tasks import run_turn_task

    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    settings.CACHES = {"default": settings.CACHES["default"] | {"LOCATION": settings.REDIS_URL}}
    broker = Connection(f"redis+socket://{tmp_path}/gone", transport_options=settings.CELERY_BROKER_TRANSPORT_OPTIONS)
    monkeypatch.setattr(run_turn_task, "apply_async", partial(run_turn_task.apply_async, connection=broker))
