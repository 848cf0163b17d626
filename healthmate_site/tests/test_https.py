import runpy
from importlib.util import find_spec

import pytest
from django.core.management import call_command

from healthmate_site.environment import SetupError
from healthmate_site.serving.address import Address
from healthmate_site.serving.https import Https


@pytest.fixture
def choose(monkeypatch):
    """Only chooses: nothing is started, and nobody is called."""
    monkeypatch.setenv("HEALTHMATE_OUTBOUND", "on")
    return lambda wanted, host=None, port=None: Https.chosen(wanted, host=host, port=port)


@pytest.mark.parametrize(
    ("wanted", "url", "is_public"),
    [
        ("health.example.org", "https://health.example.org", True),
        (" HTTPS://Health.Example.org./ ", "https://health.example.org", True),
        ("health.example.org:8443", "https://health.example.org:8443", True),
        ("健康.example.org", "https://xn--nyqy26a.example.org", True),
        ("192.168.1.20", "https://192.168.1.20:8443", False),
        ("fd00::2", "https://[fd00::2]:8443", False),
        ("nas.local", "https://nas.local:8443", False),
        ("nas", "https://nas:8443", False),
    ],
)
def test_it_asks_a_public_authority_only_for_a_public_name(choose, wanted, url, is_public):
    https = choose(wanted)
    caddyfile = https.caddyfile(upstream=Address("127.0.0.1", 8000), redirects=False)
    assert (https.url, "tls internal" not in caddyfile) == (url, is_public)
    assert "admin off" in caddyfile
    assert "skip_install_trust" in caddyfile


def test_it_asks_no_authority_when_outbound_calls_are_off():
    assert not Https.chosen("health.example.org", host=None, port=None).is_public


def test_it_lets_other_devices_in_unless_told_otherwise(choose):
    assert choose("").address == Address("0.0.0.0", 8443) or choose("").name == "localhost"
    assert choose("localhost").address == choose("", host="127.0.0.1").address == Address("127.0.0.1", 8443)


@pytest.mark.parametrize("wanted", ["my site", "a.org {", "*.example.org", "192.168.1", "a.org:port", "a..org"])
def test_it_refuses_what_is_no_name(choose, wanted):
    with pytest.raises(SetupError, match="takes a name"):
        choose(wanted)


def test_it_takes_the_name_from_the_sites_address_and_refuses_another(choose, monkeypatch):
    monkeypatch.setenv("HEALTHMATE_SITE_URL", "https://health.example.org")
    assert choose("", port=8443).name == "health.example.org"
    with pytest.raises(SetupError, match="HEALTHMATE_SITE_URL"):
        choose("other.example.org")


@pytest.fixture
def on_https(settings, monkeypatch):
    monkeypatch.setenv("HEALTHMATE_SITE_URL", "https://health.example.org")
    monkeypatch.setenv("HEALTHMATE_ALLOWED_HOSTS", "testserver")
    for name, value in runpy.run_path(find_spec("healthmate_site.settings.security").origin).items():
        if name.isupper():
            setattr(settings, name, value)


def test_it_passes_djangos_deployment_checks(on_https, db, capsys):
    call_command("check", deploy=True, fail_level="WARNING")
    assert "no issues (1 silenced)" in capsys.readouterr().out


def test_it_sends_pages_to_https_but_answers_probes(on_https, db, client):
    assert client.get("/accounts/login/")["Location"] == "https://health.example.org/accounts/login/"
    assert client.get("/health").json()["database"] == "ok"
