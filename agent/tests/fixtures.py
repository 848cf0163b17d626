"""Real turns for any package's tests: the web process, Redis and a Celery worker, with only the model scripted."""

import pytest


@pytest.fixture
def worker(transactional_db, _celery_worker):
    """Runs the turns that a test starts."""


@pytest.fixture
def say(worker, api):
    """Sends a message as `owner`, and gives the finished turn."""

    def send(message, **fields):
        response = api.post("/api/v1/chat", {"message": message, **fields})
        assert response.status_code == 200, response.json()
        return response.json()

    return send
