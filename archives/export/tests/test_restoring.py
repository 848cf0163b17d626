import json
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from accounts.models import Person, Share, User
from archives.export.tables import OF_A_PERSON, OF_THE_ACCOUNT, Restore
from archives.export.tests.accounts import NOTE, PICTURE
from archives.models import Passage
from care.services.sweep import sweep
from records.labs.models import LabPage

RESTORED = {f"{table.name}.json" for table in (*OF_A_PERSON, *OF_THE_ACCOUNT) if table.restore is not Restore.NEVER}
SAMPLE = Path(__file__).parent / "version-1"
ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|files/[^\"]+")


def contents(files):
    """What is restored, less its ids. A link between rows shows as the row that it leads to."""
    tables = {name: json.loads(file) for name, file in files.items() if name.rpartition("/")[2] in RESTORED}
    plain = {row["id"]: ID.sub("", str(row)) for rows in tables.values() for row in rows if "id" in row}
    return {
        name: sorted(ID.sub(lambda one: plain.get(one[0], ""), str(row)) for row in rows)
        for name, rows in tables.items()
    }


def edited(files, name, **values):
    return files | {name: json.dumps([row | values for row in json.loads(files[name])])}


@pytest.fixture
def sample():
    return {path.relative_to(SAMPLE).as_posix(): path.read_bytes() for path in SAMPLE.rglob("*") if path.is_file()}


def test_it_restores_all_of_an_account_once_and_undoes_that(
    api, full, outsider, outsider_api, export, restore, uploads
):
    files, empty = export(api), contents(export(outsider_api))
    job = restore(outsider_api, files)
    assert (job["status"], job["skipped"]) == ("done", 0), job["detail"]
    restored = contents(export(outsider_api))
    assert restored == contents(files)

    newcomer = User.objects.get(pk=outsider.pk)
    mum = newcomer.shares.get().person
    assert (newcomer.person.medicines, mum.readings.count(), mum.reading_days.count()) == (full.person.medicines, 5, 4)
    assert newcomer.person.readings.get(metric="bp_diastolic").partner.note == NOTE
    assert LabPage.objects.get(report__person=mum).image.read() == PICTURE
    assert newcomer.threads.get(title="Coffee").last_position == 3
    recalled = [Passage.objects.filter(user=user).values_list("voice", "terms") for user in (full, newcomer)]
    assert sorted(recalled[0]) == sorted(recalled[1])

    again = restore(outsider_api, files)
    assert (again["added"], restore(api, files)["added"]) == (0, 0)
    for undone in job, again:
        assert outsider_api.post(f"/api/v1/imports/{undone['id']}/undo").status_code == 200
    left = contents(export(outsider_api))
    assert {name: left[name] for name in empty} == empty
    assert [name for name in left.keys() - empty.keys() if not name.endswith(("settings.json", "routine.json"))] == []
    assert (Person.objects.count(), newcomer.passages.count(), len(list(uploads.glob("labs/*")))) == (3, 0, 2)
    assert contents(export(api)) == contents(files)


def test_it_always_reads_format_one_and_fires_nothing_from_the_past(api, owner, restore, sample):
    long_ago = (timezone.now() - timedelta(days=2)).isoformat()
    job = restore(api, edited(sample, "me/reminders.json", next_at=long_ago))
    assert (job["status"], job["added"], job["duplicates"], job["skipped"]) == ("done", 48, 0, 0), job["detail"]
    assert api.get("/api/v1/stats", {"metric": "water", "stat": "sum"}).json()["value"] == 500
    assert [one["text"] for one in api.get("/api/v1/memories").json()["results"]] == [
        "I have a headache",
        "I have given up coffee",
    ]
    assert owner.person.reminders.filter(next_at__gt=timezone.now()).count() == 2
    sweep()
    assert not owner.notifications.exists()


def test_it_keeps_what_the_account_already_has(api, owner, restore, sample):
    api.patch("/api/v1/profile", {"name": "Fang", "allergies": ["Nuts"], "timezone": "Europe/London"})
    api.post("/api/v1/medicines", {"name": "Aspirin", "strength": "100 mg"})
    restore(api, sample)
    person = Person.objects.get(user=owner)
    assert (person.name, person.allergies, person.weight_unit) == ("Fang", ["Nuts", "青霉素"], "jin")
    assert (person.medicine_records.count(), {one.timezone for one in person.reminders.all()}) == (1, {"Europe/London"})


def test_it_lets_no_carer_restore_into_a_record_or_undo_a_restore(api, owner, outsider, outsider_api, restore, sample):
    Share.objects.create(person=owner.person, carer=outsider, role="manage")
    refused = restore(outsider_api, sample, f"?person={owner.person.pk}")
    assert (refused["status"], "your own record" in refused["detail"]) == ("failed", True)
    assert not owner.person.readings.exists()

    assert outsider_api.post(f"/api/v1/imports/{restore(api, sample)['id']}/undo").status_code == 403
    assert owner.threads.exists()


def test_it_lets_a_doctored_zip_reach_no_other_row_or_field(api, full, outsider, outsider_api, export, restore):
    files = export(api)
    theirs = {"user": str(full.pk), "person": str(full.person.pk), "user_id": str(full.pk), "is_staff": True}
    doctored = dict(files)
    for name in json.loads(files["manifest.json"])["rows"]:
        doctored = edited(doctored, name, **theirs)
    # With their parents gone, the children's links name only the victim's real rows.
    doctored |= dict.fromkeys(("account/threads.json", "me/medicines.json", "me/lab_reports.json"), "[]")
    doctored = edited(doctored, "family/1/lab_pages.json", image="../../secret_key")

    job = restore(outsider_api, doctored)
    assert (job["status"], job["skipped"] > 5) == ("done", True)
    assert not User.objects.filter(is_staff=True).exists()
    assert not outsider.person.reminders.exclude(medicine=None).exists()
    outsider_api.post(f"/api/v1/imports/{job['id']}/undo")
    assert contents(export(api)) == contents(files)


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("me/readings.json", {"value": "NaN"}),
        ("me/profile.json", {"timezone": "Mars/Olympus"}),
        ("me/reminders.json", {"repeat": "weekly", "weekdays": [9]}),
        ("account/messages.json", {"text": "\0"}),
        ("account/journal.json", {"mood_score": 9}),
    ],
)
def test_it_names_a_damaged_file_and_keeps_nothing(api, owner, restore, sample, uploads, name, values):
    job = restore(api, edited(sample, name, **values))
    assert (job["status"], job["detail"].split()[0]) == ("failed", name)
    assert (owner.person.readings.count(), Person.objects.count(), list(uploads.glob("*/*"))) == (0, 1, [])


def test_it_refuses_a_newer_format_and_a_zip_that_lost_a_file(api, restore, sample):
    newer = sample | {"manifest.json": json.dumps(json.loads(sample["manifest.json"]) | {"version": 2})}
    assert "newer HealthMate (format 2" in restore(api, newer)["detail"]
    del sample["me/doses.json"]
    assert restore(api, sample)["detail"].startswith("me/doses.json in this export is damaged")
