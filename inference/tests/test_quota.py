from datetime import timedelta

import pytest
from django.contrib import admin

from inference.completion import complete
from inference.endpoints import endpoint_for
from inference.errors import ProviderError
from inference.messages import ChatMessage
from inference.models import Connection, Usage
from inference.quota import today
from inference.tests.fake_provider import delta


def ask(user, **options):
    return complete(endpoint_for(user), [ChatMessage("user", "How are you?")], max_tokens=50, timeout_s=30, **options)


@pytest.fixture
def spent(owner, provider, settings):
    settings.DAILY_TOKENS = 100
    return Usage.objects.create(user=owner, day=today(), calls=1, prompt_tokens=60, completion_tokens=40)


def test_it_adds_up_what_the_provider_reports_for_turns_and_background_calls(owner, provider):
    provider.say("Well.").say("Fine.")
    ask(owner)
    ask(owner, background=True)
    assert list(owner.usage.values_list("calls", "prompt_tokens", "completion_tokens")) == [(2, 20, 10)]


def test_it_estimates_when_the_provider_reports_nothing(owner, provider):
    provider.raw(delta("stop", content="Very well"))
    ask(owner)
    usage = owner.usage.get()
    assert (usage.prompt_tokens > 3, usage.completion_tokens) == (True, 2)


def test_it_counts_a_reply_that_breaks_off_but_not_a_refusal(owner, provider):
    provider.fail(401).cut("Very well")
    for code in ("bad_key", "interrupted"):
        with pytest.raises(ProviderError, match=code):
            ask(owner)
    assert owner.usage.get().calls == 1


def test_it_calls_no_model_for_that_user_alone_once_the_quota_is_spent(spent, owner, outsider, provider):
    with pytest.raises(ProviderError, match="quota") as refusal:
        ask(owner, background=True)
    assert "allowance" in refusal.value.detail
    assert provider.requests == []
    assert ask(outsider).text


def test_it_renews_the_next_day(spent, owner):
    owner.usage.update(day=today() - timedelta(days=1))
    assert ask(owner).text


@pytest.mark.parametrize(("name", "value"), [("RATE_LIMITS", False), ("DAILY_TOKENS", 0)])
def test_it_can_be_lifted_and_still_counts(spent, owner, settings, name, value):
    setattr(settings, name, value)
    ask(owner)
    assert owner.usage.get().calls == 2


def test_it_leaves_a_users_own_key_alone(spent, owner, provider, settings):
    settings.ALLOWED_PRIVATE_HOSTS = [provider.host]
    Connection.objects.create(owner=owner, name="Mine", base_url=provider.url, model="fake", is_active=True)
    assert ask(owner).text
    assert owner.usage.get().calls == 1


def test_it_says_so_and_still_keeps_records_and_gives_emergency_advice(spent, say, provider):
    assert "allowance" in say("Tell me a story about a garden")["reply"]
    assert "额度" in say("给我讲一个花园的故事吧")["reply"]
    assert say("BP 128/82")["receipts"]
    assert say("I have crushing chest pain and cannot breathe")["mode"] == "safety"
    assert provider.requests == []


def test_it_shows_staff_each_users_share(spent, outsider, outsider_api, monkeypatch):
    assert outsider_api.get("/admin/inference/usage/").status_code == 302
    monkeypatch.setattr(admin.site, "has_permission", lambda request: True)
    outsider.is_staff = outsider.is_superuser = True
    outsider.save()
    for path in ("?q=owner", "?o=6", f"{spent.pk}/change/"):
        assert "100%" in outsider_api.get(f"/admin/inference/usage/{path}").text
