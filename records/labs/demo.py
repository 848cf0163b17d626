"""A year of made-up lab reports, for the demo account."""

from datetime import timedelta

from accounts.models import User
from records.labs.reading.catalogue import catalogue
from records.labs.reading.rows import Row
from records.labs.services import confirm_report, submit_text

_DAYS_AGO = (340, 170, 12)
_TESTS = (
    ("hba1c", "%", "4.0-6.0", ("6.4", "6.1", "5.9")),
    ("cholesterol", "mmol/L", "<5.2", ("6.1", "5.6", "5.1")),
    ("ldl", "mmol/L", "<3.4", ("4.2", "3.8", "3.5")),
    ("hdl", "mmol/L", ">1.0", ("1.1", "1.2", "1.2")),
    ("creatinine", "umol/L", "57-111", ("78", "81", "79")),
    ("alt", "U/L", "9-50", ("38", "31", "27")),
)


def add_demo_labs(*, user: User) -> None:
    person = user.person
    for visit, days in enumerate(_DAYS_AGO):
        cells = [
            (catalogue()[key].title[person.language], values[visit], unit, normal)
            for key, unit, normal, values in _TESTS
        ]
        report = submit_text(person=person, text="\n".join(map("  ".join, cells)))
        confirm_report(report=report, date=person.today() - timedelta(days=days), rows=[Row(*row) for row in cells])
