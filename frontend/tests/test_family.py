from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.models import Person, Share, User
from accounts.tokens import create_token, user_for_token

A = "/api/v1"
CLAIM = {"username": "138 0013 8000", "password1": "plum blossom tea", "consent": "on", "role": "view"}


def link(client, purpose, **terms):
    response = client.post(f"{A}/family-links", {"purpose": purpose, **terms})
    assert response.status_code == 201, response.json()
    return urlsplit(response.json()["url"]).path


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def inbox(user):
    return list(user.notifications.order_by("at").values_list("text", flat=True))


def test_it_lets_an_adult_choose_what_to_share(api, owner, outsider):
    path, dad = link(api, "ask", name="Dad", relation="father", role="manage"), browser_of(outsider)
    assert Client().get(path).url.startswith("/accounts/login/")
    assert b"for someone else" in browser_of(owner).post(path, {"role": "manage"}).content
    assert b"owner would like" in dad.get(path).content
    assert dad.post(path, {"role": "view", "emergency": "on"}).status_code == 302
    share = Share.objects.get()
    assert (share.carer, share.person, share.name) == (owner, outsider.person, "Dad")
    assert (share.role, share.alerts) == ("view", ["emergency"])
    assert inbox(owner) == ["outsider now shares their record with you."]
    assert dad.get(path).status_code == 404


def test_it_gives_a_carer_only_what_was_offered(api, owner, outsider):
    path = link(api, "offer", role="view", alerts=["missed_dose"])
    response = browser_of(outsider).post(path, {"name": "Sam", "relation": "brother", "role": "manage"})
    assert response.url == f"/today?person={owner.person.pk}"
    assert list(Share.objects.values_list("role", "alerts", "relation")) == [("view", ["missed_dose"], "brother")]


def test_it_ends_a_link_with_time_and_with_its_makers_right(wall_clock, api, owner, outsider, mum, share_with):
    old = link(api, "claim", person=mum.pk)
    wall_clock.set("2027-03-12 06:01")
    assert Client().get(old).status_code == 404
    offer = link(api, "offer", person=mum.pk)
    assert browser_of(outsider).get(offer).status_code == 200
    share_with(outsider, "manage", person=mum)
    api.patch(f"{A}/shares/{owner.shares.get().pk}", {"role": "view"})
    assert Client().get(offer).status_code == 404


def test_it_makes_an_account_on_a_closed_site_only_by_a_link_from_staff(api, owner, mum, settings):
    settings.SIGNUP = "closed"
    path = link(api, "claim", person=mum.pk)
    assert Client().post(path, CLAIM).url.startswith("/accounts/login/")
    assert User.objects.count() == 1
    User.objects.update(is_staff=True)
    assert Client().post(path, CLAIM).url == "/today"


def test_it_lets_a_parent_claim_their_record_with_no_invitation(api, owner, outsider, mum, share_with, settings):
    settings.SIGNUP = "invitation"
    share_with(outsider, "manage", person=mum)
    api.post(f"{A}/readings?person={mum.pk}", {"metric": "weight", "value": 58})
    path, phone = link(api, "claim", person=mum.pk), Client()
    assert b"too short" in phone.post(path, CLAIM | {"password1": "tea"}).content
    assert phone.post(path, CLAIM | {"may_help_reset": "on", "missed_dose": "on"}).url == "/today"

    assert User.objects.get(username="13800138000").person == mum
    assert phone.get(f"{A}/readings").json()["results"][0]["value"] == 58
    kept = {one.carer: (one.role, one.alerts, one.may_help_reset) for one in Share.objects.all()}
    assert kept == {owner: ("view", ["missed_dose"], True), outsider: ("view", ["missed_dose"], False)}
    assert Person.objects.count() == 3
    assert Client().post(path, CLAIM | {"username": "thief"}).status_code == 404


def test_it_gives_the_record_to_an_account_that_has_none_yet(api, owner, outsider, mum):
    phone = browser_of(outsider)
    assert phone.post(link(api, "claim", person=mum.pk), {"role": "none"}).url == "/today"
    assert phone.get(f"{A}/profile").json()["id"] == str(mum.pk)
    assert api.get(f"{A}/profile?person={mum.pk}").status_code == 404
    assert "taken over" in inbox(owner)[0]


def test_it_never_mixes_two_records(api, owner, outsider, outsider_api, mum):
    outsider_api.post(f"{A}/medicines", {"name": "Metformin"})
    path, phone = link(api, "claim", person=mum.pk), browser_of(outsider)
    assert b"not mixed" in phone.get(path).content
    phone.post(path, {"role": "manage"})
    assert {one.name: one.person for one in owner.shares.all()} == {"Mum (prepared)": mum, "Mum": outsider.person}
    assert outsider_api.get(f"{A}/profile?person={mum.pk}").status_code == 200
    assert "kept apart" in inbox(owner)[0]


def test_it_never_lets_a_carers_reset_go_unnoticed(owner, outsider, outsider_api, share_with):
    share = share_with(outsider, may_help_reset=True)
    old_session, token = browser_of(owner), create_token(user=owner, name="phone")[1]
    path = link(outsider_api, "reset", person=owner.person.pk)
    assert "outsider has made a link" in inbox(owner)[0]

    carer = Client()
    assert carer.post(path, {"password": "chosen by the carer"}).url == "/today"
    assert old_session.get("/today").status_code == 302
    assert user_for_token(token) is None
    assert "was reset with a link from outsider" in inbox(owner)[1]
    assert Client().get(path).status_code == 404

    left_behind = carer.post(f"{A}/tokens", {"name": "mine"}, "application/json").json()["token"]
    carer.delete(f"{A}/shares/{share.pk}")
    outsider.delete()
    change = {"oldpassword": "chosen by the carer", "password1": "mine and mine alone"}
    carer.post("/accounts/password/change/", change | {"password2": change["password1"]})
    assert user_for_token(left_behind) is None
    for page in ("/today", "/chat/new", "/settings", "/accounts/password/change/"):
        assert b"your password was reset with a link from a former carer" in carer.get(page).content


def test_it_stops_a_reset_when_consent_is_taken_back(api, owner, outsider, outsider_api, share_with):
    share = share_with(outsider, may_help_reset=True)
    path = link(outsider_api, "reset", person=owner.person.pk)
    api.patch(f"{A}/shares/{share.pk}", {"may_help_reset": False})
    assert Client().post(path, {"password": "chosen by the carer"}).status_code == 404


def test_it_does_not_let_a_carer_reset_a_staff_account(owner, outsider, outsider_api, share_with):
    share_with(outsider, may_help_reset=True)
    User.objects.filter(pk=owner.pk).update(is_staff=True)
    assert outsider_api.post(f"{A}/family-links", {"purpose": "reset", "person": owner.person.pk}).status_code == 400


@pytest.mark.parametrize("page", ["/today", "/trends", "/care", "/settings/profile"])
def test_it_says_whose_record_is_open(owner, outsider, mum, share_with, page):
    own, theirs = (browser_of(owner).get(page + query).content.decode() for query in ("", f"?person={mum.pk}"))
    assert "<strong>Your own record" in own
    assert "data-person" not in own
    assert "<strong>Mum's record" in theirs
    assert "data-read-only" not in theirs
    assert browser_of(outsider).get(f"{page}?person={mum.pk}").status_code == 404
    share_with(outsider, person=mum)
    assert b"data-read-only" in browser_of(outsider).get(f"{page}?person={mum.pk}").content


@pytest.mark.parametrize("page", ["/chat/new", "/journal", "/trends/voice", "/settings/family"])
def test_it_keeps_private_pages_to_the_user(owner, mum, page):
    assert b"<strong>Your own record" in browser_of(owner).get(f"{page}?person={mum.pk}").content


def test_it_edits_the_profile_of_the_open_record_within_the_role(owner, outsider, mum, share_with):
    share_with(outsider, person=mum)
    path = f"/settings/profile?person={mum.pk}"
    assert browser_of(outsider).post(path, {"diet": "Cake"}).status_code == 404
    assert browser_of(owner).post(path, {"diet": "Little salt"}).url == path
    assert list(Person.objects.exclude(diet="").values_list("pk", "diet")) == [(mum.pk, "Little salt")]
