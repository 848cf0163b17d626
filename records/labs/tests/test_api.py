from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone, translation

from accounts.models import Share
from benchmarks.lab_generator import generate
from records.labs.models import LabReport
from records.labs.selectors import results_of
from records.labs.services import expire_drafts, read_report

REPORTS = "/api/v1/labs/reports"


def paste(api, text="Collected 2025-03-05\nCreatinine 1.5 mg/dL 0.7-1.3"):
    return api.post(REPORTS, {"text": text}).json()


def confirm(api, draft, **changes):
    return api.put(f"{REPORTS}/{draft['id']}", {"date": draft["date"], "rows": draft["rows"]} | changes)


def upload(api, content):
    return api.post(REPORTS, {"file": SimpleUploadedFile("Jo Sample.pdf", content)}, format="multipart")


def test_it_saves_nothing_until_the_rows_are_confirmed(api, owner):
    draft = paste(api)
    assert (draft["state"], results_of(owner.person)) == ("draft", [])
    assert (
        confirm(api, draft, rows=[*draft["rows"], {"name": "Lipase", "value": "7,5", "range": "13-60"}]).status_code
        == 200
    )
    with translation.override("zh-hans"):
        results = results_of(owner.person, date(2025, 3, 5), date(2025, 3, 5))
    assert [(one.name, one.value, one.flag, one.loinc) for one in results] == [
        ("肌酐", "1.5", "high", "2160-0"),
        ("Lipase", "7.5", "low", ""),
    ]
    assert results_of(owner.person, date(2025, 3, 6)) == []
    confirm(api, draft)
    assert len(results_of(owner.person)) == 1


def test_it_charts_a_test_across_names_and_units(api):
    confirm(api, paste(api))
    confirm(api, paste(api, "采样时间 2025-06-01\n血清肌酐(CREA) 90 μmol/L 57-111"))
    (history,) = api.get("/api/v1/labs").json()["results"]
    (series,) = history["chart"]["series"]
    assert ([point["value"] for point in series["points"]], series["band"]) == ([133, 90], {"low": 57, "high": 111})


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"date": None}, "date"),
        ({"date": "2999-01-01"}, "date"),
        ({"rows": []}, "rows"),
        ({"rows": [{"name": "SG", "value": "1,025"}]}, "rows.0.value"),
    ],
)
def test_it_refuses_a_bad_confirmation_and_keeps_the_draft(api, changes, field):
    draft = paste(api)
    assert list(confirm(api, draft, **changes).json()["fields"]) == [field]
    assert api.get(f"{REPORTS}/{draft['id']}").json() == draft


def test_it_refuses_the_same_report_twice(api):
    assert [confirm(api, paste(api)).status_code for _ in range(2)] == [200, 409]


def test_it_keeps_pages_for_those_with_access_and_removes_them(api, outsider_api, anonymous_api, owner, uploads):
    made = generate(25, material="tuning")
    waiting = upload(api, made.pdf).json()
    assert confirm(api, waiting, date="2025-01-01", rows=[{"name": "ALT", "value": "9"}]).status_code == 409
    for _ in range(2):
        read_report(report_id=waiting["id"])
    draft = api.get(f"{REPORTS}/{waiting['id']}").json()
    assert (len(draft["rows"]), len(uploads())) == (len(made.rows), len(draft["pages"]))
    assert [one.get(draft["pages"][0]).status_code for one in (api, outsider_api, anonymous_api)] == [200, 404, 401]
    owner.person.lab_reports.all().delete()
    assert uploads() == []


def test_it_says_why_a_file_failed_and_keeps_no_copy(api, uploads):
    report_id = upload(api, b"just words").json()["id"]
    read_report(report_id=report_id)
    assert "cannot be opened" in api.get(f"{REPORTS}/{report_id}").json()["problem"]
    assert uploads() == []


def test_it_limits_size_and_the_queue(api):
    assert "20 MB" in upload(api, bytes(20 * 2**20 + 1)).json()["detail"]
    assert [upload(api, b"x").status_code for _ in range(5)] == [201, 201, 201, 201, 429]


@pytest.mark.parametrize(
    ("role", "reading", "writing"), [(None, 404, [404] * 3), ("view", 200, [404] * 3), ("manage", 200, [201, 200, 204])]
)
def test_it_follows_roles_on_every_route(api, owner, outsider, outsider_api, role, reading, writing):
    draft, whose = paste(api), f"?person={owner.person.pk}"
    if role:
        Share.objects.create(person=owner.person, carer=outsider, role=role)
    detail = f"{REPORTS}/{draft['id']}"
    assert {outsider_api.get(path + whose).status_code for path in ("/api/v1/labs", REPORTS, detail)} == {reading}
    answers = [
        outsider_api.post(REPORTS + whose, {"text": "x"}),
        confirm(outsider_api, draft),
        outsider_api.delete(detail),
    ]
    assert [answer.status_code for answer in answers] == writing


def test_it_expires_drafts_and_gives_up_on_lost_readings(api, uploads):
    confirm(api, paste(api))
    paste(api)
    LabReport.objects.update(created_at=timezone.now() - timedelta(hours=25))
    LabReport.objects.filter(pk=upload(api, b"x").json()["id"]).update(created_at=timezone.now() - timedelta(hours=2))
    expire_drafts()
    assert (sorted(LabReport.objects.values_list("state", flat=True)), uploads()) == (["confirmed", "failed"], [])
