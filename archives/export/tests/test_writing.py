import csv
import json
from io import StringIO

from django.apps import apps

from accounts.models import Share, Token
from archives.export.tables import LEFT_OUT, OF_A_PERSON, OF_THE_ACCOUNT, Restore
from archives.export.tests.accounts import NOTE, SECRET
from archives.models import ReportLink
from care.models import CalendarFeed

TABLES = (*OF_A_PERSON, *OF_THE_ACCOUNT)


def test_it_exports_every_model_or_says_why_not():
    every = sorted(model._meta.label for model in apps.get_models())
    assert sorted([*(table.label for table in TABLES), *LEFT_OUT]) == every


def test_it_decides_on_every_field_of_what_it_restores():
    undecided = [
        f"{table.label}.{field.name}"
        for table in TABLES
        for field in table.model._meta.fields
        if table.restore is not Restore.NEVER
        and field.name not in (*table.written.split(), *table.omitted.split(), *table.fixed, table.owner)
    ]
    assert undecided == []


def test_it_writes_every_table_and_no_secret_and_nobody_elses_data(api, full, outsider, outsider_api, export):
    Share.objects.create(person=full.person, carer=outsider, role="manage", name="Wife")
    files = export(api)
    assert {name.rpartition("/")[2] for name in files} >= {f"{table.name}.json" for table in TABLES}
    manifest = json.loads(files["manifest.json"])
    assert (manifest["version"], [one["name"] for one in manifest["family"]]) == (1, ["Mum"])
    assert manifest["rows"] == {name: len(json.loads(files[name])) for name in manifest["rows"]}

    digests = [row.digest for model in (Token, CalendarFeed, ReportLink) for row in model.objects.all()]
    secrets = (SECRET, full.password, str(outsider.pk), *digests)
    assert [secret for secret in secrets if any(secret.encode() in file for file in files.values())] == []
    assert not any(b"Wang" in file or b"Aspirin" in file for file in export(outsider_api).values())


def test_it_writes_sheets_that_are_safe_to_open_and_a_fhir_bundle(api, full, export):
    files = export(api)
    rows = list(csv.DictReader(StringIO(files["me/readings.csv"].decode("utf-8-sig"), newline="")))
    assert files["me/readings.csv"].startswith(b"\xef\xbb\xbf")
    assert [rows[0][name] for name in ("metric", "value", "unit", "note")] == ["bp_systolic", "128", "mmHg", f"'{NOTE}"]

    bundle = json.loads(files["me/fhir.json"])
    resources = [entry["resource"] for entry in bundle["entry"]]
    kinds = ["Patient", "AllergyIntolerance", "Condition", "MedicationStatement", *["Observation"] * 7]
    assert [resource["resourceType"] for resource in resources] == kinds
    (pressure,) = (resource for resource in resources if "component" in resource)
    halves = [(one["code"]["coding"][0]["code"], one["valueQuantity"]["value"]) for one in pressure["component"]]
    assert halves == [("8480-6", 128), ("8462-4", 82)]
    assert pressure["subject"]["reference"] == bundle["entry"][0]["fullUrl"]
    assert not any(empty in files["me/fhir.json"] for empty in (b"null", b'""', b"[]", b"{}"))


def test_it_is_only_for_those_signed_in(anonymous_api):
    assert anonymous_api.get("/api/v1/export").status_code == 401
    assert anonymous_api.post("/api/v1/account/delete", {"password": "x"}).status_code == 401
