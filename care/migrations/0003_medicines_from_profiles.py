from zoneinfo import ZoneInfo

from django.db import migrations
from django.db.migrations.state import StateApps
from django.utils import timezone

from care.understanding.labels import read_label

FIELDS = ("name", "strength", "amount", "unit", "directions", "purpose", "as_needed", "dose_varies")


def make_records(apps: StateApps, schema_editor: object) -> None:
    """Each line of a profile's medicines becomes a record that keeps its exact words."""
    people = apps.get_model("accounts", "Person").objects.exclude(medicines=[]).filter(medicine_records=None)
    for person in people.iterator():
        for line in person.medicines:
            label = read_label(line)
            details = {name: getattr(label, name) for name in FIELDS}
            medicine = person.medicine_records.create(as_typed=line, summary=line, **details)
            medicine.changes.create(
                kind="listed", date=timezone.localdate(timezone=ZoneInfo(person.timezone)), summary=line
            )


class Migration(migrations.Migration):
    dependencies = [("care", "0002_delivery")]

    operations = [migrations.RunPython(make_records, migrations.RunPython.noop)]
