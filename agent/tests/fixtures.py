"""Real turns for any package's tests: the web process, Redis and a Celery worker, with only the model scripted."""

import pytest


@pytest.fixture(scope="session")
def _turns_worker(django_db_setup):
    from celery.contrib.testing.worker import start_worker

    from healthmate_site.celery import app

    # Background tasks stay in their queue, or they would take the replies that a test has scripted.
    with start_worker(app, pool="threads", concurrency=4, queues=["turns"], perform_ping_check=False):
        yield


@pytest.fixture
def worker(transactional_db, _turns_worker):
    """Runs the turns that a test starts."""


@pytest.fixture
def say(worker, api):
    """Sends a message as `owner`, and gives the finished turn."""

    def send(message, **fields):
        response = api.post("/api/v1/chat", {"message": message, **fields})
        assert response.status_code == 200, response.json()
        return response.json()

    return send
