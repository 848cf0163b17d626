import re
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.urls import get_resolver

from accounts.models import Person, Share, Visit

A = "/api/v1"


def results(client, path):
    response = client.get(f"{A}{path}")
    assert response.status_code == 200, path
    return response.json()["results"]


@pytest.fixture
def record(api):
    """One row of each kind in the owner's record, by the name of its id in a route."""

    def make(path, body):
        response = api.post(f"{A}{path}", body)
        assert response.status_code == 201, response.json()
        return response.json()["id"]

    medicine = make("/medicines", {"name": "Metformin"})
    return {
        "reading_id": make("/readings", {"metric": "weight", "value": 70}),
        "meal_id": make("/meals", {"kind": "lunch", "food": "Soup"}),
        "target_id": make("/targets", {"metric": "weight", "high": 80}),
        "medicine_id": medicine,
        "dose_id": make(f"/medicines/{medicine}/doses", {}),
        "reminder_id": make("/reminders", {"title": "Walk", "repeat": "daily", "times": ["08:00"]}),
        "plan_id": make("/plans", {"aim": "steps", "target": 5000}),
    }


def calls_on_a_record(ids):
    """Each method of each route that is about a person, so that a new route is covered too."""
    from accounts.api.mixins import PersonMixin

    def walk(patterns, prefix):
        for one in patterns:
            if hasattr(one, "url_patterns"):
                yield from walk(one.url_patterns, prefix + str(one.pattern))
            elif issubclass(view := getattr(one.callback, "cls", object), PersonMixin):
                path = re.sub(r"<\w+:(\w+)>", lambda name: ids.get(name[1], str(uuid4())), f"/{prefix}{one.pattern}")
                yield from ((verb, path) for verb in ("get", "post", "put", "patch", "delete") if hasattr(view, verb))

    return list(walk(get_resolver().url_patterns, ""))


def test_it_gives_an_outsider_nothing_and_lets_a_viewer_write_nothing(
    record, owner, outsider, outsider_api, share_with
):
    calls = calls_on_a_record(record)
    assert len(calls) > 45

    def statuses(verbs):
        query = f"?person={owner.person.pk}&metric=weight&stat=mean"
        return {
            (verb, path): getattr(outsider_api, verb)(path + query).status_code for verb, path in calls if verb in verbs
        }

    writes = {"post", "put", "patch", "delete"}
    assert {call: status for call, status in statuses({"get", *writes}).items() if status != 404} == {}
    share_with(outsider)
    assert {call: status for call, status in statuses(writes).items() if status != 404} == {}
    for path in ("profile", "readings", f"readings/{record['reading_id']}", "medicines", "doses", "reminders", "plans"):
        assert outsider_api.get(f"{A}/{path}?person={owner.person.pk}").status_code == 200


def test_it_lets_a_manager_write_until_it_is_revoked(api, owner, outsider, outsider_api, share_with):
    share, path = share_with(outsider, "manage"), f"{A}/readings?person={owner.person.pk}"
    assert outsider_api.post(path, {"metric": "weight", "value": 70}).status_code == 201
    assert len(results(api, "/readings")) == 1
    assert results(outsider_api, "/readings") == []

    assert api.patch(f"{A}/shares/{share.pk}", {"role": "view"}).status_code == 200
    assert outsider_api.post(path, {"metric": "weight", "value": 71}).status_code == 404
    assert api.delete(f"{A}/shares/{share.pk}").status_code == 204
    assert outsider_api.get(path).status_code == 404


def test_it_tells_a_carer_of_an_end_that_they_did_not_choose(api, outsider, outsider_api, share_with, mum):
    assert outsider_api.delete(f"{A}/shares/{share_with(outsider).pk}").status_code == 204
    assert results(outsider_api, "/notifications") == []

    api.delete(f"{A}/shares/{share_with(outsider).pk}")
    share_with(outsider, person=mum, name="Gran")
    api.delete(f"{A}/people/{mum.pk}")
    told = sorted(one["text"].partition(" is no longer shared")[0] for one in results(outsider_api, "/notifications"))
    assert (told, results(api, "/notifications")) == (["Gran's record", "Sam's record"], [])


def test_it_keeps_chats_and_what_comes_of_them_from_a_manager(api, owner, outsider, outsider_api, share_with):
    share_with(outsider, "manage")
    said = [{"role": "user", "text": "a secret", "at": "2026-01-01T08:00:00Z"}]
    thread = api.post(f"{A}/threads/import", {"title": "secret", "messages": said}).json()["id"]
    assert api.post(f"{A}/memories", {"text": "I have a secret"}).status_code == 201
    for path in ("threads", "memories", "archives", "notifications", "tokens", "channels"):
        assert results(outsider_api, f"/{path}?person={owner.person.pk}") == []
    assert outsider_api.get(f"{A}/threads/{thread}/messages?person={owner.person.pk}").status_code == 404


@pytest.mark.parametrize("role", [None, "view", "manage"])
def test_it_lets_only_the_person_decide_on_their_sharing(api, owner, outsider, outsider_api, share_with, role):
    from conftest import _sign_up

    other = share_with(_sign_up("third"))
    own = share_with(outsider, role) if role else other
    link = api.post(f"{A}/family-links", {"purpose": "offer"}).json()["id"]
    person = owner.person.pk
    for response in (
        outsider_api.patch(f"{A}/shares/{own.pk}", {"role": "manage", "may_help_reset": True}),
        outsider_api.delete(f"{A}/shares/{other.pk}"),
        outsider_api.delete(f"{A}/family-links/{link}"),
        outsider_api.get(f"{A}/shares?person={person}"),
        outsider_api.get(f"{A}/visits?person={person}"),
    ):
        assert response.status_code == 404
    refusal = 400 if role else 404
    for purpose in ("offer", "claim", "reset"):
        assert outsider_api.post(f"{A}/family-links", {"purpose": purpose, "person": person}).status_code == refusal
    assert outsider_api.delete(f"{A}/people/{person}").status_code == refusal
    assert outsider_api.patch(f"{A}/people/{person}", {"name": "Sis"}).status_code == (200 if role else 404)
    assert results(outsider_api, "/family-links") == []
    assert Person.objects.get(pk=person).name == ""


def test_it_keeps_a_record_for_someone_with_no_account(api, outsider_api):
    api.patch(f"{A}/profile", {"timezone": "Asia/Shanghai", "weight_unit": "jin"})
    mum = api.post(f"{A}/people", {"name": "Mum", "relation": "mother"}).json()
    profile = api.get(f"{A}/profile?person={mum['id']}").json()
    assert (profile["name"], profile["timezone"], profile["weight_unit"]) == ("Mum", "Asia/Shanghai", "jin")
    assert "name" in api.post(f"{A}/people", {"name": "MUM"}).json()["fields"]
    assert results(outsider_api, "/people") == []

    assert api.delete(f"{A}/shares/{mum['share']}").status_code == 400
    assert api.patch(f"{A}/shares/{mum['share']}", {"role": "view"}).status_code == 400
    assert api.patch(f"{A}/shares/{mum['share']}", {"may_help_reset": True}).json()["may_help_reset"] is False
    assert api.delete(f"{A}/people/{mum['id']}").status_code == 204
    assert not Person.objects.filter(pk=mum["id"]).exists()


def test_it_gives_a_viewer_no_say_over_a_record_with_no_account(mum, outsider, outsider_api, share_with):
    share = share_with(outsider, person=mum)
    assert outsider_api.patch(f"{A}/shares/{share.pk}", {"role": "manage"}).status_code == 404
    assert outsider_api.post(f"{A}/family-links", {"purpose": "claim", "person": mum.pk}).status_code == 400
    assert outsider_api.delete(f"{A}/people/{mum.pk}").status_code == 400
    assert outsider_api.delete(f"{A}/shares/{share.pk}").status_code == 204


def test_it_deletes_with_an_account_only_those_in_its_sole_care(owner, outsider, mum, share_with):
    from accounts.services.family import add_person

    dad = add_person(actor=owner, name="Dad").person
    share_with(outsider, person=dad, name="Dad")
    share_with(owner, "manage", person=outsider.person)
    owner.delete()
    assert set(Person.objects.all()) == {dad, outsider.person}
    assert Share.objects.get().may_manage


def test_it_notes_a_carers_visits_once_a_day(wall_clock, api, owner, outsider, outsider_api, share_with):
    share_with(outsider)
    reminder = api.post(f"{A}/reminders", {"title": "Walk", "repeat": "daily", "times": ["08:00"]}).json()["id"]
    api.get(f"{A}/readings?person={owner.person.pk}")
    assert not Visit.objects.exists()
    for moment in ("2027-03-10 07:00", "2027-03-10 09:00"):
        wall_clock.set(moment)
        outsider_api.get(f"{A}/readings?person={owner.person.pk}")
    wall_clock.set("2027-03-11 07:00")
    outsider_api.get(f"{A}/reminders/{reminder}")
    visits = [(one["visitor"], one["first_at"][8:16], one["last_at"][11:16]) for one in results(api, "/visits")]
    assert visits == [("outsider", "11T07:00", "07:00"), ("outsider", "10T07:00", "09:00")]

    outsider.delete()
    assert [one["visitor"] for one in results(api, "/visits")] == [None, None]


def test_it_gives_a_link_once_and_keeps_only_its_hash(api):
    from accounts.models import FamilyLink

    made = api.post(f"{A}/family-links", {"purpose": "ask", "name": "Dad"}).json()
    assert made["qr_code"].startswith("data:image/svg+xml")
    assert urlsplit(made["url"]).path.rpartition("/")[2] not in str(list(FamilyLink.objects.values()))
    assert "url" not in results(api, "/family-links")[0]
    assert api.post(f"{A}/family-links", {"purpose": "ask"}).status_code == 400
