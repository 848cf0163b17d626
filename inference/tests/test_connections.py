import pytest
from django.contrib import admin
from django.core.checks import run_checks

from inference import guard
from inference.endpoints import endpoint_for
from inference.models import AllowedHost, Connection
from inference.services import MAX_CONNECTIONS, save_connection

URL = "/api/v1/connections"


@pytest.fixture
def form(fake, db):
    AllowedHost.objects.create(host=fake.host)
    return {"name": "Mine", "provider": "other", "base_url": fake.url, "model": "fake", "api_key": "sk-mine"}


@pytest.fixture
def saved(api, form):
    response = api.post(URL, form)
    assert response.status_code == 201
    return response.json()["id"]


def test_it_keeps_a_key_encrypted_and_never_shows_it(api, owner, saved):
    listing = api.get(URL)
    assert listing.json()["results"][0]["has_key"] is True
    visible = [listing.text, api.get(f"{URL}/{saved}").text, list(Connection.objects.values()), endpoint_for(owner)]
    assert "sk-mine" not in repr(visible)
    assert endpoint_for(owner).api_key == "sk-mine"


def test_it_fills_a_new_connection_from_its_preset(api, monkeypatch):
    monkeypatch.setattr(guard, "resolve", lambda host: ["93.184.216.34"])
    created = api.post(URL, {"provider": "deepseek", "api_key": " Bearer sk-mine\n"}).json()
    assert (created["base_url"], created["model"]) == ("https://api.deepseek.com", "deepseek-flash")
    assert Connection.objects.get().api_key == "sk-mine"
    assert api.post(URL, {"base_url": "api.openai.com/v1"}).json()["provider"] == "openai"


def test_it_lists_presets_with_regions(api):
    presets = {preset["provider"]: preset for preset in api.get(f"{URL}/presets").json()["results"]}
    assert list(presets) == ["openai", "deepseek", "qwen", "ollama", "other"]
    assert [region["name"] for region in presets["qwen"]["regions"]][:2] == ["Beijing", "Singapore"]
    assert presets["ollama"]["context_tokens"] == 4096


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("base_url", "http://192.168.1.2/v1"),
        ("base_url", ""),
        ("base_url", "https://model.example/v1?key=1"),
        ("api_key", "密钥"),
        ("api_key", "a\r\nX-Header:1"),
        ("model", ""),
        ("name", "a\0b"),
        ("provider", "nobody"),
        ("context_tokens", 10),
    ],
)
def test_it_names_the_bad_field(api, form, field, value):
    response = api.post(URL, form | {field: value})
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])


def test_it_limits_the_number_of_connections(api, owner, form):
    Connection.objects.bulk_create(Connection(owner=owner) for _ in range(MAX_CONNECTIONS))
    assert api.post(URL, form).status_code == 400


def test_it_sends_a_key_only_to_the_url_it_was_saved_with(api, saved, fake):
    moved = {"base_url": fake.url + "2"}
    assert "api_key" in api.patch(f"{URL}/{saved}", moved).json()["fields"]
    for probe in ("test", "models"):
        assert "api_key" in api.post(f"{URL}/{probe}", {"connection": saved, **moved}).json()["fields"]
    assert fake.headers == []
    Connection.objects.update(**moved)
    assert Connection.objects.get().api_key == ""


def test_it_keeps_replaces_or_removes_the_key(api, saved, fake):
    for change, key in [
        ({"name": "Renamed", "api_key": "", "base_url": fake.url + "/"}, "sk-mine"),
        ({"api_key": "sk-new", "base_url": fake.url + "2"}, "sk-new"),
        ({"api_key": None}, ""),
    ]:
        assert api.patch(f"{URL}/{saved}", change).status_code == 200
        assert Connection.objects.get().api_key == key


def test_it_asks_for_the_key_again_once_the_encryption_key_is_lost(api, saved, settings):
    settings.ENCRYPTION_KEY = "another"
    assert api.get(f"{URL}/{saved}").json()["has_key"] is False


def test_it_never_sends_the_sites_key_to_a_users_url(api, provider, settings):
    settings.ALLOWED_PRIVATE_HOSTS = [provider.host]
    assert api.post(f"{URL}/test", {"base_url": provider.url, "model": "fake"}).json()["ok"]
    assert provider.headers[0]["Authorization"] is None


def test_it_prefers_own_then_admin_then_environment(api, owner, outsider, form, provider, django_assert_num_queries):
    assert endpoint_for(owner).api_key == "site-key"
    save_connection(Connection(is_active=True), **form | {"api_key": "sk-admin"})
    api.post(URL, form)
    with django_assert_num_queries(1):
        assert (endpoint := endpoint_for(owner)).api_key == "sk-mine"
    assert endpoint.trusted
    assert endpoint_for(outsider).api_key == "sk-admin"
    AllowedHost.objects.all().delete()
    assert not endpoint_for(owner).trusted


def test_it_switches_models_and_says_where_words_go(api, saved, form, provider):
    second = api.post(URL, form | {"name": "Second"}).json()["id"]
    assert api.get("/api/v1/model-status").json()["name"] == "Second"
    assert api.patch(f"{URL}/{saved}", {"is_active": True}).status_code == 200
    assert [row["is_active"] for row in api.get(URL).json()["results"]] == [True, False]
    site = api.put(f"{URL}/active", {"connection": None}).json()
    assert site["source"] == "site"
    assert "127.0.0.1" in site["privacy"]
    assert api.put(f"{URL}/active", {"connection": second}).json()["source"] == "own"
    assert api.delete(f"{URL}/{second}").status_code == 204
    assert api.get("/api/v1/model-status").json()["source"] == "site"


def test_it_reports_basic_mode(api):
    status = api.get("/api/v1/model-status").json()
    assert (status["source"], status["local"]["state"]) == ("none", "off")


def test_it_lists_a_providers_models_before_saving(api, form, fake):
    fake.models = ["b", "a"]
    assert api.post(f"{URL}/models", form | {"model": ""}).json()["results"] == ["a", "b"]
    missing = api.post(f"{URL}/models", form | {"base_url": fake.url.removesuffix("/v1")})
    assert (missing.status_code, missing.json()["code"]) == (503, "no_model_list")
    assert not Connection.objects.exists()


def test_it_tests_a_connection_with_a_tool_call(api, saved, fake):
    fake.call("add", {"a": 17, "b": 25}).fail(400, {"message": "requires --enable-auto-tool-choice"}).say("42").fail(
        401
    )
    works, no_tools, bad_key = (api.post(f"{URL}/test", {"connection": saved}).json() for _ in range(3))
    assert (works["ok"], works["calls_tools"]) == (True, True)
    assert (no_tools["code"], no_tools["provider_message"]) == ("no_tools", "requires --enable-auto-tool-choice")
    assert (bad_key["ok"], bad_key["code"]) == (False, "bad_key")
    assert fake.headers[0]["Authorization"] == "Bearer sk-mine"


def test_it_throttles_calls_to_providers(api, form):
    assert [api.post(f"{URL}/models", form).status_code for _ in range(21)] == [200] * 20 + [429]


def test_it_hides_the_sites_and_other_peoples_connections(outsider_api, saved, form):
    site = save_connection(Connection(is_active=True), **form)
    assert outsider_api.get(URL).json()["results"] == []
    assert outsider_api.get("/api/v1/model-status").json()["source"] == "site"
    for hidden in (saved, str(site.pk)):
        responses = [
            *(getattr(outsider_api, method)(f"{URL}/{hidden}") for method in ("get", "put", "patch", "delete")),
            outsider_api.put(f"{URL}/active", {"connection": hidden}),
            outsider_api.post(f"{URL}/test", {"connection": hidden}),
            outsider_api.post(f"{URL}/models", {"connection": hidden}),
        ]
        assert {response.status_code for response in responses} == {404}


@pytest.mark.parametrize("path", [URL, f"{URL}/presets", f"{URL}/test", f"{URL}/models", "/api/v1/model-status"])
def test_it_needs_a_signed_in_user(anonymous_api, path):
    assert anonymous_api.get(path).status_code in (401, 403)


def test_it_lets_the_administrator_set_the_sites_model(client, outsider, saved, form, fake, monkeypatch):
    monkeypatch.setattr(admin.site, "has_permission", lambda request: True)  # Skips the second factor.
    outsider.is_staff = outsider.is_superuser = True
    outsider.save()
    client.force_login(outsider)
    pages = "/admin/inference/connection"
    for name in ("First", "Site"):
        added = client.post(f"{pages}/add/", form | {"name": name, "api_key": "sk-site", "is_active": "on"})
        assert added.status_code == 302
    assert (endpoint_for(outsider).name, endpoint_for(outsider).api_key) == ("Site", "sk-site")
    site = Connection.objects.get(name="Site")
    assert "sk-site" not in client.get(f"{pages}/{site.pk}/change/").text
    moved = client.post(f"{pages}/{site.pk}/change/", form | {"api_key": "", "base_url": fake.url + "2"})
    assert "enter the key again" in moved.text
    listing = client.post(f"{pages}/", {"action": "try_out", "_selected_action": site.pk}, follow=True).text
    assert "Connected" in listing
    assert saved not in listing


def test_it_tidies_an_allowed_host(db):
    entry = AllowedHost(host=" http://LocalHost:11434/v1")
    entry.full_clean()
    assert entry.host == "localhost:11434"


def test_it_checks_the_environment_at_start_up(settings):
    settings.LLM_PROVIDER, settings.LLM_BASE_URL, settings.LLM_API_KEY = "nobody", "ftp://x", "密钥"
    assert {"inference.E001", "inference.E002", "inference.E003"} <= {problem.id for problem in run_checks()}
