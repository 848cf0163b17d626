from django.urls import reverse
from django.utils import timezone, translation

from accounts.languages import speaking
from accounts.services.profile import update_profile
from accounts.tests.steps import bearer
from accounts.tokens import create_token


def in_shanghai(user):
    return update_profile(actor=user, person=user.person, language="zh", timezone="Asia/Shanghai")


def test_it_speaks_a_persons_language_only_inside_the_block(owner):
    with translation.override("en"):
        with speaking(in_shanghai(owner)):
            assert (translation.get_language(), timezone.get_current_timezone_name()) == ("zh-hans", "Asia/Shanghai")
        assert (translation.get_language(), timezone.get_current_timezone_name()) == ("en", "UTC")


def test_it_answers_cookie_and_token_in_the_persons_language_and_zone(owner, api):
    in_shanghai(owner)
    for client in [api, bearer(create_token(user=owner, name="phone")[1])]:
        refusal = client.patch("/api/v1/profile", {"height_cm": 2}, headers={"Accept-Language": "en"})
        assert "厘米" in refusal.json()["detail"]
        assert refusal["Content-Language"] == "zh-hans"
        assert client.get("/api/v1/tokens").json()["results"][0]["created_at"].endswith("+08:00")
    assert timezone.get_current_timezone_name() == "UTC"


def test_it_follows_the_browser_and_then_the_cookie_when_signed_out(db, client):
    chinese = {"Accept-Language": "zh-CN,zh;q=0.9"}
    assert "我已阅读" in client.get("/accounts/signup/", headers=chinese).text
    client.post(reverse("set_language"), {"language": "en"})
    assert "I have read" in client.get("/accounts/signup/", headers=chinese).text
