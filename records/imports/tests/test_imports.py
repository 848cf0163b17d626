from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from records.imports.formats import ARCHIVE_KINDS, ArchiveKind, Counts
from records.imports.gate import gate_uploads
from records.imports.models import Import
from records.imports.services import jobs
from records.imports.tests.files import apple, record, zipped
from records.metrics import Metric
from records.models import Reading
from records.subjects import contexts_of

CUFF = "Date,Time,Sys,Dia\n2026-05-06,07:30,128,82\n"
AMBIGUOUS = "Date,Weight\n03/04/2024,70\n"


def stored(user):
    rows = user.person.readings.order_by("at", "metric", "value")
    return [(one.metric, float(one.value), f"{one.local_at:%m-%d %H:%M}", one.context, one.note) for one in rows]


def counts(job):
    return job["status"], job["added"], job["duplicates"], job["skipped"]


def total(api, metric="steps"):
    return api.get("/api/v1/stats", {"metric": metric, "stat": "sum"}).json()["value"]


def undo(api, job):
    response = api.post(f"/api/v1/imports/{job['id']}/undo")
    assert (response.status_code, response.json()["status"]) == (200, "undone")


def steps(count, start, end, source):
    return record("StepCount", count, "count", f"06 {start}", f"06 {end}", source)


def test_it_imports_a_sheet_on_the_persons_clock_and_deletes_the_file(api, owner, upload, uploads):
    api.patch("/api/v1/profile", {"timezone": "Asia/Shanghai"})
    job = upload(CUFF)
    [row] = api.get("/api/v1/readings?metric=blood_pressure").json()["results"]
    assert (counts(job), job["progress"]) == (("done", 2, 0, 0), 100)
    assert (row["value"], row["partner"]["value"], row["at"]) == (128, 82, "2026-05-06T07:30:00+08:00")
    assert not any(uploads.iterdir())


@pytest.mark.parametrize("profile", [{}, {"language": "zh", "weight_unit": "lb", "glucose_unit": "mg/dL"}])
def test_it_imports_its_own_spreadsheet_whole(api, owner, outsider, outsider_api, upload, profile):
    at = {"at": "2026-05-06T07:30:15"}
    notes = ['头晕, "有点"\n第二行', "=1+1", "'=1", "-", "'plain"]
    rows = [{"metric": metric, "value": float(metric.highest), "note": notes[0], **at} for metric in Metric]
    rows += [{"metric": "water", "value": 250, "note": note, **at} for note in notes]
    for metric in (Metric.EXERCISE, Metric.GLUCOSE, Metric.SLEEP):
        rows += [{"metric": metric, "value": 7, "context": context, **at} for context in contexts_of(metric)]
    rows = [row | {"value": 20} if row["metric"] in ("weight", "glucose") else row for row in rows]
    assert api.post("/api/v1/readings", rows).status_code == 201
    api.patch("/api/v1/profile", profile)
    sheet = api.get("/api/v1/readings/csv").content

    assert counts(upload(sheet, client=outsider_api)) == ("done", len(rows), 0, 0)
    assert counts(upload(sheet, client=outsider_api)) == counts(upload(sheet)) == ("done", 0, len(rows), 0)
    original, copy = (sorted((m, round(v, 2), *rest) for m, v, *rest in stored(one)) for one in (owner, outsider))
    assert copy == original


def test_it_counts_a_doubled_row_once_and_two_readings_in_a_minute_twice(upload):
    sheet = "Time,Sys,Dia,Pulse\n" + "2026-05-06 07:30,128,82,70\n" * 2 + "2026-05-06 07:30,128,80,70\n"
    assert counts(upload(sheet)) == ("done", 6, 3, 0)
    assert counts(upload(sheet)) == ("done", 0, 9, 0)


def test_it_pairs_apples_pressures_and_knows_them_from_a_cuffs_own_export(owner, upload):
    halves = [
        record(f"BloodPressure{half}", n, "mmHg", "06 07:30") for half, n in [("Systolic", 128), ("Diastolic", 82)]
    ]
    export = apple(*halves, f"<Correlation>{''.join(halves)}</Correlation>").replace(":00 +", ":41 +")
    members = {"apple_health_export/导出.xml": export, "apple_health_export/export_cda.xml": "<ClinicalDocument/>"}
    assert counts(upload(zipped(members), "导出.zip")) == ("done", 2, 2, 0)
    assert owner.person.readings.get(metric="bp_systolic").values == [128, 82]
    assert counts(upload(CUFF.replace("2026", "2024"))) == ("done", 0, 2, 0)


def test_it_counts_the_steps_of_a_phone_and_a_watch_once(api, upload):
    walk = steps(1000, "09:00", "09:10", "Watch"), steps(980, "09:00", "09:10", "Phone")
    upload(apple(*walk, *walk, steps(300, "09:10", "09:20", "Phone")))
    assert total(api) == 1300


def test_it_counts_steps_once_that_an_export_holds_by_the_day_and_by_the_minute(api, upload):
    members = {"ACTIVITY.csv": "date,steps\n2024-05-06,1200", "MINUTE.csv": "date,time,steps\n2024-05-06,09:00,90"}
    upload(zipped(members))
    assert total(api) == 1200


def test_it_weighs_overlapping_imports_again_when_one_is_undone(api, upload):
    watch = upload(apple(steps(1000, "09:00", "09:10", "Watch")))
    phone = upload(apple(steps(980, "09:00", "09:10", "Phone"), steps(500, "15:00", "15:10", "Phone")))
    band = upload("date,steps\n2024-05-06,1200")
    assert (total(api), counts(band)) == (1500, ("done", 0, 1, 0))
    for job, left in (watch, 1480), (phone, 1200), (band, None):
        undo(api, job)
        assert total(api) == left


def test_it_keeps_what_a_later_import_repeated_until_that_is_undone_too(api, owner, upload):
    first = upload(CUFF + "2026-05-05,07:30,140,90")
    second, third = upload(CUFF + "2026-05-07,07:30,120,70"), upload(CUFF)
    undo(api, first)
    assert [row[1] for row in stored(owner)] == [82, 128, 70, 120]
    assert counts(api.get(f"/api/v1/imports/{second['id']}").json()) == ("done", 4, 0, 0)
    undo(api, second)
    assert (total(api, "bp_systolic"), total(api, "bp_diastolic")) == (128, 82)
    undo(api, third)
    assert (stored(owner), total(api, "bp_systolic")) == ([], None)


def test_it_leaves_a_typed_reading_that_an_undone_import_repeated(api, owner, upload):
    api.post("/api/v1/readings", {"metric": "weight", "value": 70, "at": "2024-05-06T07:30"})
    first, second = (upload("date,weight\n2024-05-06 07:30,70") for _ in range(2))
    undo(api, first)
    undo(api, second)
    assert total(api, "weight") == 70


def test_it_adds_only_what_was_slept_beyond_a_night_that_was_typed(api, owner, upload):
    def asleep(stage, start, end, source="Watch"):
        return record("Sleep", f"HKCategoryValueSleepAnalysis{stage}", "", start, end, source)

    api.post("/api/v1/readings", {"metric": "sleep", "value": 420, "at": "2024-05-06T08:00"})
    stages = asleep("AsleepDeep", "05 22:30", "05 23:30"), asleep("AsleepCore", "05 23:30", "06 06:30")
    upload(apple(*stages, asleep("Asleep", "05 23:00", "06 06:00", "App"), asleep("InBed", "05 21:00", "06 08:00")))
    assert (total(api, "sleep"), total(api, "sleep_deep")) == (480, 60)
    assert {str(day) for day in owner.person.readings.values_list("date", flat=True)} == {"2024-05-06"}


def test_it_keeps_the_profiles_weight_at_the_latest_reading(api, upload):
    api.post("/api/v1/readings", {"metric": "weight", "value": 72, "at": "2024-01-01"})
    job = upload("date,weight\n2024-05-06,70\n2023-05-06,75")
    assert api.get("/api/v1/profile").json()["weight_kg"] == 70
    undo(api, job)
    assert api.get("/api/v1/profile").json()["weight_kg"] == 72


def test_it_says_why_it_skipped_each_row(upload):
    job = upload(CUFF + "someday,07:30,120,80\n2026-05-07,07:30,80,120\n2999-05-07,07:30,120,80\n")
    assert counts(job) == ("done", 2, 0, 3)
    assert {one["reason"]: one["examples"] for one in job["reasons"]} == {
        "bad_date": ["someday (row 3)"],
        "impossible": ["2026-05-07: 80/120 mmHg"],
        "future": ["2999-05-07"],
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Date,Sys,Dia\n", "no readings"),
        ("Date,Sys,Dia\n2024-02-31,128,82", "2024-02-31 (row 2)"),
        ("%PDF-1.7", "/trends/labs"),
        (apple(*[record("HeartRate", 60, "count/min", "06 07:30")] * 6000)[:-3], "damaged"),
    ],
    ids=["no rows", "no such day", "pdf", "cut short"],
)
def test_it_fails_with_the_cause_and_leaves_nothing_behind(upload, uploads, content, cause):
    job = upload(content)
    assert (job["status"], job["added"]) == ("failed", 0)
    assert cause in job["detail"]
    assert not Reading.objects.exists()
    assert not any(uploads.iterdir())


def test_it_runs_again_with_the_answer_to_its_question(api, owner, upload, work):
    job = upload(AMBIGUOUS)
    route = f"/api/v1/imports/{job['id']}/answer"
    assert (job["status"], job["question"]["preview"]) == ("needs_input", [["Date", "Weight"], ["03/04/2024", "70"]])
    assert api.post(route, {"answers": {"day_order": "year"}}).status_code == 400
    assert api.post(route, {"answers": {"day_order": "day"}}).status_code == 202
    assert work(job)["status"] == "done"
    assert stored(owner) == [("weight", 70, "04-03 12:00", "", "")]
    assert api.post(route, {"answers": {"day_order": "month"}}).status_code == 400


def test_it_keeps_asking_until_a_date_and_a_reading_are_chosen(api, upload, work):
    job = upload("when,thing\n2024-03-04,70")
    route, names = f"/api/v1/imports/{job['id']}/answer", [field["name"] for field in job["question"]["fields"]]
    for meanings, status in (("date", "unused"), 400), (("unused", "weight"), 400), (("date", "weight"), 202):
        assert api.post(route, {"answers": dict(zip(names, meanings, strict=True))}).status_code == status
    assert counts(work(job)) == ("done", 1, 0, 0)


@pytest.mark.parametrize("status", ["running", "needs_input"])
def test_it_ends_an_import_that_lost_its_worker_or_was_never_answered(upload, work, uploads, status):
    job = upload(CUFF, wait=False)
    Import.objects.update(status=status, started_at=timezone.now() - timedelta(days=8))
    assert work(job)["status"] == "failed"
    assert not any(uploads.iterdir())


def test_it_deletes_a_waiting_file_with_its_person(owner, upload, uploads, django_capture_on_commit_callbacks):
    upload(AMBIGUOUS)
    assert any(uploads.iterdir())
    with django_capture_on_commit_callbacks(execute=True):
        owner.delete()
    assert not any(uploads.iterdir())


def test_it_hands_a_zip_to_the_kind_that_claims_it(api, upload, monkeypatch):
    def restore(archive, job):
        job.restored["diary"] = archive.read("diary").decode()
        return Counts(added=1)

    undone = []
    kind = ArchiveKind(lambda archive: "diary" in archive.namelist(), restore, lambda job: undone.append(job.restored))
    monkeypatch.setitem(ARCHIVE_KINDS, "diary", kind)
    job = upload(zipped({"diary": "Monday"}))
    undo(api, job)
    assert (counts(job), undone) == (("done", 1, 0, 0), [{"diary": "Monday"}])


def test_it_imports_for_a_relative_on_her_clock_and_in_the_carers_language(api, owner, mum, work):
    api.patch(f"/api/v1/profile?person={mum.pk}", {"timezone": "Asia/Shanghai"})
    api.patch("/api/v1/profile", {"language": "zh"})
    file = {"file": SimpleUploadedFile("a.csv", CUFF.encode())}
    job = work(api.post(f"/api/v1/imports?person={mum.pk}", file, format="multipart").json())
    assert {one.at.isoformat() for one in mum.readings.all()} == {"2026-05-05T23:30:00+00:00"}
    assert (stored(owner), api.get("/api/v1/imports").json()["results"]) == ([], [])
    assert not job["detail"].isascii()
    undo(api, job)
    assert not mum.readings.exists()


def test_it_lets_a_viewer_see_an_import_and_change_nothing(owner, outsider, outsider_api, upload, share_with):
    share_with(outsider, "view")
    route, file = f"/api/v1/imports/{upload(AMBIGUOUS)['id']}", {"file": SimpleUploadedFile("a.csv", CUFF.encode())}
    writes = [
        outsider_api.post(f"{route}/answer", {"answers": {"day_order": "day"}}),
        outsider_api.post(f"{route}/undo"),
        outsider_api.post(f"/api/v1/imports?person={owner.person.pk}", file, format="multipart"),
    ]
    assert {one.status_code for one in writes} <= {403, 404}
    assert outsider_api.get(route).json()["status"] == "needs_input"


def test_it_asks_for_the_year_and_then_for_the_day_order(api, owner, upload, work):
    job, year = upload("Date,Weight\n5/6,70"), str(owner.person.today().year - 2)
    for name, value in ("year", year), ("day_order", "day"):
        assert (job["status"], job["question"]["kind"]) == ("needs_input", name)
        assert api.post(f"/api/v1/imports/{job['id']}/answer", {"answers": {name: value}}).status_code == 202
        job = work(job)
    assert str(owner.person.readings.get().date) == f"{year}-06-05"


def test_it_keeps_outsiders_away(owner, upload, outsider_api, anonymous_api):
    route, theirs = f"/api/v1/imports/{upload(AMBIGUOUS)['id']}", f"/api/v1/imports?person={owner.person.pk}"
    for client, status in (outsider_api, 404), (anonymous_api, 401):
        file = {"file": SimpleUploadedFile("a.csv", b"a")}
        answers = [client.get(route), client.post(f"{route}/answer"), client.post(f"{route}/undo"), client.get(theirs)]
        assert {one.status_code for one in [*answers, client.post(theirs, file, format="multipart")]} == {status}
    assert outsider_api.get("/api/v1/imports").json()["results"] == []


def test_it_refuses_an_upload_that_is_too_large(api, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_UPLOAD_BYTES", 10)
    response = api.post("/api/v1/imports", {"file": SimpleUploadedFile("a.csv", CUFF.encode())}, format="multipart")
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_it_takes_in_only_the_body_of_a_signed_in_upload_within_the_limit(transactional_db, api):
    async def receive():
        return {"type": "http.request", "body": b"rows"}

    async def application(scope, receive, send):
        bodies.append((await receive()).get("body"))

    bodies, cookie = [], f"sessionid={api.session.session_key}".encode()
    for size, credentials in (
        (4, (b"cookie", cookie)),
        (2**33, (b"cookie", cookie)),
        (4, (b"authorization", b"Bearer x")),
    ):
        scope = {
            "method": "POST",
            "path": "/api/v1/imports",
            "headers": [(b"content-length", b"%d" % size), credentials],
        }
        async_to_sync(gate_uploads(application))(scope, receive, None)
    assert bodies == [b"rows", None, None]
