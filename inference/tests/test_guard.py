import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inference import guard, transport
from inference.errors import ProviderError
from inference.guard import UrlRefusedError, check_url, clean_base_url

PUBLIC = "93.184.216.34"
NOT_PUBLIC = [
    *["127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.169.254", "100.64.0.1"],
    *["100.100.100.200", "192.0.0.192", "198.18.0.1", "224.0.0.1", "255.255.255.255", "168.63.129.16"],
    *["::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "::ffff:127.0.0.1", "::ffff:8.8.8.8", "::10.0.0.1"],
    *["64:ff9b::a00:1", "2002:7f00:1::", "2001::1"],
]


def verdict(url, *, addresses=(PUBLIC,), allowed=()):
    try:
        check_url(url, allowed_hosts=allowed, resolver=lambda host: list(addresses))
    except UrlRefusedError as refusal:
        return refusal.code
    return "ok"


@pytest.mark.parametrize("address", [PUBLIC, "2606:4700::1111", "64:ff9b::808:808"])
def test_it_accepts_a_public_address(address):
    assert verdict("https://model.example/v1", addresses=[address]) == "ok"


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_it_refuses_a_private_address_written_out_or_among_a_names_addresses(address):
    assert verdict(f"http://[{address}]/" if ":" in address else f"http://{address}/") == "private_address"
    assert verdict("https://model.example", addresses=[PUBLIC, address]) == "private_address"


@pytest.mark.parametrize(
    "url",
    [
        *["http://2130706433/", "http://0x7f000001/", "http://0177.0.0.1/", "http://127.1/", "http://127.0.0.1./"],
        *["http://127。0。0。1/x", "http://%31%32%37.0.0.1/", "http://0/", "http://model.example@127.0.0.1/"],
        *["http://127.0.0.1\\@model.example/", "file:///etc/passwd", "ftp://model.example", "http://", "", "http://["],
        *["http://model.example:99999", "http://a..b/", "http://a b/", "http://model.example/\r\nX: 1"],
    ],
)
def test_it_refuses_odd_spellings(url):
    assert verdict(url) in ("invalid_url", "private_address")


def test_it_names_an_unknown_host():
    assert verdict("https://model.example", addresses=[]) == "unknown_host"


@pytest.mark.parametrize(
    ("url", "entry", "expected"),
    [
        ("http://localhost:11434/v1", "localhost:11434", "ok"),
        ("http://LOCALHOST:11434/v1", " Localhost", "ok"),
        ("http://[::1]:11434/v1", "[::1]:11434", "ok"),
        ("https://nas/v1", "nas:443", "ok"),
        ("http://localhost:6379/v1", "localhost:11434", "private_address"),
        ("http://localhost.model.example/v1", "localhost", "private_address"),
    ],
)
def test_it_exempts_exactly_the_allowed_hosts(url, entry, expected):
    assert verdict(url, addresses=["127.0.0.1"], allowed=[entry]) == expected


def test_it_permits_only_allowed_hosts_with_outbound_off(settings):
    settings.OUTBOUND = False
    assert verdict("https://model.example") == "outbound_off"
    assert verdict("https://model.example", allowed=["model.example"]) == "ok"


@pytest.mark.parametrize(
    "typed",
    [
        " https://Model.Example/v1/ ",
        "model.example/v1",
        "HTTPS://model.example/v1/chat/completions",
        "https：//model.example/v1",
    ],
)
def test_it_tidies_an_address_as_people_paste_it(typed):
    assert clean_base_url(typed) == "https://model.example/v1"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("ab1.:/@[]%#?\\ 。é-x0", max_size=16))
def test_it_either_refuses_an_address_or_tidies_it_for_good(text):
    try:
        cleaned = clean_base_url(text)
    except UrlRefusedError:
        return
    assert guard.parse_url(cleaned).host == guard.parse_url(clean_base_url(cleaned)).host


def test_it_checks_the_name_again_when_connecting(ask, fake, monkeypatch):
    monkeypatch.setattr(guard, "resolve", lambda host: ["127.0.0.1"])
    with pytest.raises(ProviderError, match="address_refused") as caught:
        ask(endpoint={"is_own": True, "base_url": fake.url.replace("127.0.0.1", "localhost")})
    assert "private network" in caught.value.detail
    assert fake.requests == []


def test_it_connects_to_the_address_that_it_checked(ask, fake, monkeypatch):
    monkeypatch.setattr(transport, "public_addresses", lambda host: ["127.0.0.1"])
    ask(endpoint={"is_own": True, "base_url": fake.url.replace("127.0.0.1", "model.invalid")})
    assert fake.headers[0]["Host"].startswith("model.invalid:")


def test_it_lends_a_user_no_connection_that_the_site_opened(ask, fake):
    ask()
    with pytest.raises(ProviderError, match="address_refused"):
        ask(endpoint={"is_own": True})
    assert len(fake.requests) == 1


def test_it_follows_no_redirect(ask, fake, provider):
    fake.fail(307, headers={"Location": f"{provider.url}/chat/completions"})
    with pytest.raises(ProviderError, match="redirected"):
        ask(endpoint={"is_own": True, "host_allowed": True})
    assert provider.headers == []


def test_it_sends_no_cookie_and_no_key_from_the_environment(ask, fake, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "site-secret")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: site-secret")
    fake.fail(500, headers={"Set-Cookie": "session=someone-else"}, times=1)
    ask(endpoint={"api_key": ""})
    assert [(sent["Cookie"], sent["Authorization"]) for sent in fake.headers] == [(None, None)] * 2
    assert "site-secret" not in str(fake.headers[0])


def test_it_uses_the_environments_proxy_for_the_site_alone(ask, fake, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{fake.host}")
    ask(endpoint={"base_url": "http://proxied.invalid/v1"})
    with pytest.raises(ProviderError, match="address_refused"):
        ask(endpoint={"base_url": "http://proxied.invalid/v1", "is_own": True})
    assert [sent["Host"] for sent in fake.headers] == ["proxied.invalid"]
