"""Small files to import, and what the parsers make of them."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile
from zoneinfo import ZoneInfo

from records.imports.parsing.files import read_upload
from records.imports.parsing.results import Measure, Options
from records.imports.parsing.sources import Source


def zipped(members):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def record(kind, value, unit, start, end=None, source="Watch"):
    """Times are a day of May 2024 and a clock, as "06 09:00"."""
    return (
        f'<Record type="HKQuantityTypeIdentifier{kind}" sourceName="{source}" unit="{unit}" value="{value}" '
        f'startDate="2024-05-{start}:00 +0000" endDate="2024-05-{end or start}:00 +0000"/>'
    )


def apple(*records):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<HealthData locale="en_GB">{"".join(records)}</HealthData>'


def found_in(content, name="file.csv", **answers):
    content = content.encode() if isinstance(content, str) else content
    options = Options(zone=ZoneInfo("Asia/Shanghai"), today=date(2026, 6, 1), answers=answers)
    return list(read_upload(Source(name, lambda: BytesIO(content), options)))


def read(content, name="file.csv", **answers):
    """Each measure as a line, such as "2024-03-09 07:15 bp_systolic 128/82", and each skip as its reason."""
    return [_line(one) if isinstance(one, Measure) else one.reason for one in found_in(content, name, **answers)]


def _line(one):
    value = f"{round(float(one.value), 2):g}" + (f"/{one.diastolic}" if one.diastolic else "")
    return " ".join(filter(None, [f"{one.at:%Y-%m-%d %H:%M}", one.metric, value, one.context, one.note]))
