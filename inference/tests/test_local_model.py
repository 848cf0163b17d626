import io
import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest
from django import db
from django.core.management import call_command
from django.utils import translation

from inference import hub as hub_client
from inference import local
from inference.completion import complete
from inference.endpoints import endpoint_for
from inference.errors import ProviderError
from inference.local.locks import serving, state_path
from inference.local.state import Record, State, write_record
from inference.local.weights import DEFAULT_MODEL, FALLBACK_MODEL, obtain_weights
from inference.management.commands import serve_local_model
from inference.messages import ChatMessage
from inference.tests.fake_hub import FakeHub, tiny_model

WEIGHTS = bytes(range(250)) * 4


@pytest.fixture
def hub(settings, monkeypatch):
    monkeypatch.setattr(hub_client, "RETRY_PAUSES_S", (0,))
    with FakeHub() as server:
        settings.HUB_URL = server.url
        server.repositories[DEFAULT_MODEL] = {"m-Q8_0.gguf": b"eight", "m-Q4_K_M.gguf": WEIGHTS}
        yield server


@pytest.fixture
def serve(hub, owner, monkeypatch):
    """Run the command inside the test's transaction, and give what it printed."""
    monkeypatch.setattr(db.connections, "close_all", lambda: None)
    monkeypatch.setattr(serve_local_model.signal, "signal", lambda *args: None)
    monkeypatch.setattr(serve_local_model, "memory_bytes", lambda: 16e9)

    def serve():
        call_command("serve_local_model", stdout=(printed := io.StringIO()), stderr=io.StringIO())
        return printed.getvalue()

    return serve


def test_it_says_the_size_first_and_downloads_once(hub):
    reports = []
    for _ in range(2):
        assert obtain_weights("", reports.append).read_bytes() == WEIGHTS
    assert (reports[0].progress, reports[0].size_bytes, reports[-1].progress) == (0, 1000, 1)
    assert hub.ranges == [0]


def test_it_takes_a_quantization_or_a_path(hub):
    path = obtain_weights(f"{DEFAULT_MODEL}:q8_0", lambda record: None)
    assert path.read_bytes() == b"eight"
    assert obtain_weights(str(path), lambda record: None) == path


def test_it_resumes_a_download_after_a_restart(hub, serve, settings):
    hub.breaks_at = 400
    assert "will resume" in serve()
    assert local.status().state == State.FAILED
    assert list(settings.CACHE_DIR.rglob("*.gguf")) == []
    hub.breaks_at, hub.ranges = None, []
    assert obtain_weights("", lambda record: None).read_bytes() == WEIGHTS
    assert hub.ranges == [400]


def test_it_discards_a_damaged_download(hub):
    hub.damages = True
    with pytest.raises(hub_client.DownloadError, match="damaged"):
        obtain_weights("", lambda record: None)
    hub.damages = False
    assert obtain_weights("", lambda record: None).read_bytes() == WEIGHTS


@pytest.mark.parametrize(("name", "value"), [("LOCAL_MODEL", "off"), ("LLM_BASE_URL", "https://model.invalid")])
def test_it_does_nothing_when_not_wanted(hub, serve, settings, name, value):
    setattr(settings, name, value)
    assert (serve(), hub.ranges, local.status().state) == ("", [], State.OFF)


def test_it_skips_a_small_machine_and_says_why(hub, serve, monkeypatch):
    monkeypatch.setattr(serve_local_model, "memory_bytes", lambda: 4e9)
    assert "needs 8 GB of memory" in serve()
    assert (local.status().state, hub.ranges) == (State.SKIPPED, [])
    with translation.override("zh-hans"):
        assert "内存" in local.status().detail


def test_it_skips_a_full_disk(serve, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
    assert "free disk space" in serve()


@pytest.mark.parametrize("name", ["nobody/nothing", "../../x", "/no/such.gguf"])
def test_it_explains_a_name_that_leads_nowhere(serve, settings, name):
    settings.LOCAL_MODEL = name
    assert "Check HEALTHMATE_LOCAL_MODEL" in serve()


def test_it_reports_a_file_that_is_no_model(serve):
    assert "could not be started" in serve()


def test_it_forgets_a_server_that_has_died(owner):
    with serving():
        write_record(Record(State.READY, "small", base_url="http://model.invalid/v1", api_key="key"))
        assert endpoint_for(owner).is_local
    assert endpoint_for(owner) is None
    assert "has stopped" in local.status().detail
    assert state_path("state.json").stat().st_mode & 0o077 == 0


def test_it_builds_the_fallback_and_serves_it_after_warming_up(hub, serve, owner, settings, monkeypatch):
    hub.repositories = {FALLBACK_MODEL: tiny_model()}
    settings.LOCAL_CONTEXT_TOKENS = 512
    seen = {}

    def warm(endpoint, **kwargs):
        seen["while warming"] = (local.status().state, endpoint_for(owner), endpoint.is_local)

    def chat_then_interrupt(seconds):
        endpoint, hello = endpoint_for(owner), [ChatMessage("user", "Hello")]
        seen["reply"] = complete(endpoint, hello, max_tokens=4, timeout_s=60)
        with pytest.raises(ProviderError, match="bad_key"):
            complete(replace(endpoint, api_key="wrong"), hello, max_tokens=4, timeout_s=60)
        raise KeyboardInterrupt

    monkeypatch.setattr(local.starting_to_serve, "receivers", [])
    local.starting_to_serve.connect(warm)
    monkeypatch.setattr(serve_local_model, "time", SimpleNamespace(sleep=chat_then_interrupt))
    printed = serve()

    assert printed.index("Downloading") < printed.index("Preparing") < printed.index("is ready")
    assert seen["while warming"] == (State.STARTING, None, True)
    assert (seen["reply"].finish, len(seen["reply"].text)) == ("length", 4)
    assert local.status().state == State.OFF
    assert list(settings.CACHE_DIR.rglob("*.safetensors")) == []
