import pytest
from django.utils import timezone

from accounts.models import AuditEntry, Share
from archives.models import ReportLink
from archives.report.tests.records import add_symptom, text_of

LINKS = "/api/v1/report/links"


@pytest.fixture
def link(api, owner):
    add_symptom(owner, "I felt dizzy", owner.person.today())
    response = api.post(LINKS, {"from": "2025-01-01", "days": 1})
    assert response.status_code == 201
    return response.json()


def test_it_shows_the_report_with_no_account_and_notes_that(api, anonymous_api, owner, link):
    assert "I felt dizzy" in text_of(anonymous_api.get(link["url"], HTTP_ACCEPT_LANGUAGE="zh"))
    assert AuditEntry.objects.filter(action="report.link_opened", person=owner.person).count() == 1
    (listed,) = api.get(LINKS).json()["results"]
    assert listed["last_opened_at"]
    stored = [listed, list(ReportLink.objects.values()), list(AuditEntry.objects.values())]
    assert link["url"].rpartition("/")[2] not in str(stored)


def test_it_expires(api, anonymous_api, link):
    ReportLink.objects.update(expires_at=timezone.now())
    response = anonymous_api.get(link["url"])
    assert (response.status_code, "no longer works" in response.text) == (404, True)
    assert api.get(LINKS).json()["results"] == []
    assert api.post(LINKS, {"days": 31}).status_code == 400


def test_it_lets_no_outsider_list_make_or_revoke_one(api, anonymous_api, outsider_api, owner, link):
    assert outsider_api.get(f"{LINKS}?person={owner.person.pk}").status_code == 404
    assert outsider_api.post(f"{LINKS}?person={owner.person.pk}").status_code == 404
    assert outsider_api.delete(f"{LINKS}/{link['id']}").status_code == 404
    assert api.delete(f"{LINKS}/{link['id']}").status_code == 204
    assert anonymous_api.get(link["url"]).status_code == 404


@pytest.mark.usefixtures("link")
def test_it_ends_a_carers_link_for_good_with_their_access(api, anonymous_api, owner, outsider, outsider_api):
    share = Share.objects.create(person=owner.person, carer=outsider, role="manage")
    url = outsider_api.post(f"{LINKS}?person={owner.person.pk}").json()["url"]
    assert "dizzy" not in text_of(anonymous_api.get(url))
    assert len(api.get(LINKS).json()["results"]) == 2
    share.delete()
    assert anonymous_api.get(url).status_code == 404
    Share.objects.create(person=owner.person, carer=outsider, role="manage")
    assert anonymous_api.get(url).status_code == 404
