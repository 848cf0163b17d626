import pytest

from inference import completion, guard
from inference.endpoints import Endpoint
from inference.messages import ChatMessage
from inference.tests.fake_provider import FakeProvider


@pytest.fixture(autouse=True)
def _isolated(settings, tmp_path, monkeypatch):
    """No provider, no shared folder, no real DNS, and no waiting between retries."""
    settings.DATA_DIR, settings.CACHE_DIR = tmp_path / "data", tmp_path / "cache"
    settings.LLM_BASE_URL = settings.LOCAL_MODEL = ""
    settings.OUTBOUND = settings.RATE_LIMITS = True
    settings.ALLOWED_PRIVATE_HOSTS = []
    monkeypatch.setattr(guard, "resolve", lambda host: [])
    monkeypatch.setattr(completion, "RETRY_PAUSES_S", (0, 0))
    monkeypatch.setattr(completion, "_refused", {})


@pytest.fixture
def fake():
    with FakeProvider() as server:
        yield server


@pytest.fixture
def ask(fake):
    """Call the fake server. Keywords go to `complete`, and `endpoint` holds changes to the endpoint."""

    def ask(provider="other", messages=None, *, endpoint=None, **options):
        fields = {"base_url": fake.url, "api_key": "sk-secret", "model": "fake", "context_tokens": 8192}
        return completion.complete(
            Endpoint(provider=provider, **fields | (endpoint or {})),
            messages or [ChatMessage("user", "Hello")],
            **{"max_tokens": 100, "timeout_s": 20} | options,
        )

    return ask
