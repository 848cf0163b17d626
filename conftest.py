"""Fixtures that every package's tests share. Models are imported late, so that plain-Python tests need no Django."""

import pytest

pytest_plugins = [
    "accounts.tests.family",
    "agent.tests.fixtures",
    "care.tests.clocks",
    "care.channels.tests.fixtures",
    "inference.tests.fixtures",
    "knowledge.tests.fixtures",
    "voice.tests.fixtures",
]


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """For parallel runs: one worker takes all that share the running site, and the slow files start first."""
    for item in items:
        group = "site" if item.nodeid.startswith("tests/browser") else item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))
    yield
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/browser", "tests/system")))


def _sign_up(name):
    from accounts.models import Person, User

    user = User.objects.create_user(username=name, email=f"{name}@example.com", password="correct horse battery")
    Person.objects.get_or_create(user=user)
    return User.objects.get(pk=user.pk)


def _client(user=None):
    from rest_framework.test import APIClient

    client = APIClient()
    if user:
        client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def _empty_cache(request):
    """Throttles count in the cache, and must not carry over between tests."""
    if "django_db_setup" in request.fixturenames:
        from django.core.cache import cache

        request.getfixturevalue("django_db_setup")
        cache.clear()


@pytest.fixture(scope="session")
def _celery_worker(django_db_setup):
    """One for both queues: two workers in a process would share an event loop, and could hang each other."""
    from celery.contrib.testing.worker import start_worker

    from healthmate_site.serving.heartbeat import app

    # Its heartbeat would outlive the test that started it, and reach those that expect no worker.
    app.steps["consumer"].clear()
    # Background tasks stay in their queue, or they would take the replies that a test has scripted.
    queues = ["turns", "voice"]
    with start_worker(app, pool="threads", concurrency=4, queues=queues, perform_ping_check=False, shutdown_timeout=60):
        yield


@pytest.fixture
def owner(db):
    return _sign_up("owner")


@pytest.fixture
def outsider(db):
    return _sign_up("outsider")


@pytest.fixture
def api(owner):
    return _client(owner)


@pytest.fixture
def outsider_api(outsider):
    return _client(outsider)


@pytest.fixture
def anonymous_api(db):
    return _client()


@pytest.fixture
def provider(settings):
    """A scripted model server, set up as the site's provider."""
    from inference.tests.fake_provider import FakeProvider

    with FakeProvider() as server:
        settings.LLM_BASE_URL, settings.LLM_API_KEY, settings.LLM_MODEL = server.url, "site-key", "fake"
        yield server
