import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection

from healthmate_site.doctor.report import examine
from healthmate_site.serving.heartbeat import QUEUES, record_heartbeat


@pytest.fixture
def doctor(db, capsys, live_server, settings, monkeypatch):
    """Gives the exit status, and each line by the name of its check."""
    settings.SITE_URL = live_server.url
    monkeypatch.setattr("healthmate_site.serving.heartbeat._TURNS_PACE", (1, 600))
    for part in (*QUEUES, "beat"):
        record_heartbeat(part)

    def run():
        status = examine()
        return status, {line[6:25].strip(): line for line in capsys.readouterr().out.splitlines()}

    return run


def failed(lines):
    return {name for name, line in lines.items() if line.startswith("FAIL")}


def test_it_passes_a_working_site(doctor, provider):
    provider.call("add", {"a": 17, "b": 25})
    status, lines = doctor()
    assert (status, failed(lines)) == (0, set())
    assert "calls tools" in lines["chat model"]
    assert "--https" in lines["https"]


def test_it_names_each_fault_and_what_to_do(doctor, provider, settings, monkeypatch):
    cache.delete_many(["heartbeat:alerts", "heartbeat:beat"])
    provider.fail(401)
    settings.SITE_URL = provider.url
    settings.EMBEDDING_MODEL = os.devnull
    monkeypatch.setattr("shutil.disk_usage", lambda folder: SimpleNamespace(free=10**8))
    status, lines = doctor()
    assert status == 1
    assert failed(lines) == {"alerts worker", "beat", "chat model", "disk", "embedding model", "https", "web server"}
    assert "did not accept the API key. Check the HEALTHMATE_LLM_ settings" in lines["chat model"]


def test_it_goes_on_without_a_database_or_redis(doctor, settings, monkeypatch, tmp_path):
    settings.REDIS_URL, settings.SITE_URL = f"unix://{tmp_path}/absent.sock", ""
    monkeypatch.setitem(connection.settings_dict, "HOST", str(tmp_path))
    status, lines = doctor()
    assert (status, failed(lines) >= {"database", "redis"}) == (1, True)
    assert "DATABASE_URL" in lines["database"]
    assert "Not checked" in lines["migrations"]
    assert "backup" in lines


def test_it_explains_settings_that_do_not_load():
    variables = os.environ | {"HEALTHMATE_DAILY_TOKENS": "plenty"}
    command = [sys.executable, "-m", "healthmate_site", "doctor"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "")
    assert "plenty" in result.stdout
