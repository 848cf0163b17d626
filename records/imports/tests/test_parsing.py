import tomllib
from contextlib import suppress
from datetime import date, datetime, time
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from records.imports.parsing.moments import DAY_FIRST, parse_moment
from records.imports.parsing.overlaps import total_without_overlap
from records.imports.parsing.results import AmbiguousError, RefusedError
from records.imports.tests.files import apple, found_in, read, record, zipped

EXPORTS = tomllib.loads(Path(__file__).with_name("exports.toml").read_text("utf-8"))
SHEET = "日期,时间,高压,低压,备注\n2026-05-06,07:30,128,82,头晕\n2026-05-07,07:40,131,80,\n"
quickly = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@pytest.mark.parametrize("name", EXPORTS)
def test_it_reads_each_layout(name):
    assert read(EXPORTS[name]["text"], name) == EXPORTS[name]["gives"].splitlines()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
def test_it_reads_any_line_ending_and_encoding(ending, encoding):
    assert read(SHEET.replace("\n", ending).encode(encoding)) == [
        "2026-05-06 07:30 bp_systolic 128/82 头晕",
        "2026-05-07 07:40 bp_systolic 131/80",
    ]


@pytest.mark.parametrize(
    ("note", "encoding"),
    [
        ("头晕", "gbk"),
        ("饭后散步半小时", "gbk"),
        ("好", "gbk"),
        ("März für Übung", "cp1252"),
        ("café au lait", "cp1252"),
    ],
)
def test_it_reads_a_short_note_in_a_legacy_encoding(note, encoding):
    sheet = f"Date,Time,Sys,Dia,Note\n2026-05-06,07:30,128,82,{note}\n"
    assert read(sheet.encode(encoding)) == [f"2026-05-06 07:30 bp_systolic 128/82 {note}"]


def test_it_reads_the_sheets_of_a_workbook():
    book, saved = Workbook(), BytesIO()
    book.active.append(["Read me first"])
    sheet = book.create_sheet()
    for row in ([], [None, "Date", "Time", "Weight", "SpO2"], [None, date(2024, 3, 9), time(7, 15), 70.125, 0.97]):
        sheet.append(row)
    book.save(saved)
    assert read(saved.getvalue()) == ["other_file", "2024-03-09 07:15 weight 70.12", "2024-03-09 07:15 spo2 97"]


def test_it_reads_the_files_of_a_zip_that_hold_readings():
    members = {
        "export/aggregates_calories.csv": "date,value\n2024-03-09,2100",
        "export/aggregates_steps.csv": "date,value\n2024-03-09,8123",
        "export/height.csv": 'Date,"Height (m)",Comments\n',
        "export/com.samsung.health.skin_temperature.csv": "start_time,temperature\n2024-03-09 07:15:00.000,33",
        "__MACOSX/export/._bp.csv": b"\0\5\26\7",
    }
    assert read(zipped(members)) == ["other_file", "2024-03-09 12:00 steps 8123", "other_file"]


def test_it_reads_apples_fractions_and_molar_units_behind_a_broken_dtd():
    export = apple(
        record("OxygenSaturation", 0.98, "%", "06 01:00"),
        record("BloodGlucose", 5.4, "mmol&lt;180.1558800000541&gt;/L", "06 01:00"),
    ).replace("\n", "\n<!DOCTYPE HealthData [<!ATTLIST Broken]>")
    assert read(export) == ["2024-05-06 09:00 spo2 98", "2024-05-06 09:00 glucose 5.4"]


@pytest.mark.parametrize(
    ("cell", "steps"), [("8,123", 8123), ("8.123", 8123), ("8 123", 8123), ("8123.0", 8123), ("８１２３步", 8123)]
)
def test_it_reads_thousands_however_they_are_set_apart(cell, steps):
    assert read(f"date;steps\n2024-03-09;{cell}") == [f"2024-03-09 12:00 steps {steps}"]


@pytest.mark.parametrize(
    ("sheet", "doubt", "answer", "line"),
    [
        ("date,weight\n03/04/2024,70", "day_order", "month", "2024-03-04 12:00 weight 70"),
        ("date,height\n2024-03-04,1.75", "unit", "m", "2024-03-04 12:00 height 175"),
        ("date,weight (catties)\n2024-03-04,140", "unit", "jin", "2024-03-04 12:00 weight 70"),
        ("date,glucose\n2024-03-04,45", "unit", "mg/dL", "2024-03-04 12:00 glucose 2.5"),
        ("date,result\n2024-03-04,70", "columns", "weight", "2024-03-04 12:00 weight 70"),
        ("2024-03-04,70", "columns", "heart_rate", "2024-03-04 12:00 heart_rate 70"),
    ],
)
def test_it_asks_what_it_cannot_know(sheet, doubt, answer, line):
    with pytest.raises(AmbiguousError) as asked:
        read(sheet)
    *others, last = asked.value.choices
    assert asked.value.doubt == doubt
    assert sheet.splitlines()[-1].split(",") in asked.value.preview
    assert read(sheet, **{one.key: one.guess for one in others}, **{last.key: answer}) == [line]


@pytest.mark.parametrize("plain_rows", [0, 80])
def test_it_asks_for_an_encoding_that_the_start_of_a_file_does_not_show(plain_rows):
    sheet = ("date,weight,note\n" + f"2024-03-04,70,{'x' * 900}\n" * plain_rows + "2024-03-05,71,頭暈\n").encode("gbk")
    with pytest.raises(AmbiguousError) as asked:
        read(sheet)
    assert ["2024-03-05,71,頭暈"] in asked.value.preview
    assert read(sheet, encoding="gb18030")[-1] == "2024-03-05 12:00 weight 71 頭暈"


def test_it_settles_the_day_order_from_the_last_row():
    assert read("date,weight\n" + "03/04/2024,70\n" * 150 + "13/04/2024,70")[0] == "2024-04-03 12:00 weight 70"


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: b"", "empty"),
        (lambda: b"%PDF-1.7", "document"),
        (lambda: bytes(range(256)) * 4, "unknown"),
        (lambda: "Sys,Dia\n128,82", "unknown"),
        (lambda: SHEET.replace("头晕", '"头晕'), "open_quote"),
        (lambda: "<html></html>", "unknown"),
        (lambda: '[{"name": "Sam"}]', "unknown"),
        (lambda: '{"resourceType": "Bundle", "entry": [', "damaged"),
        (lambda: apple(record("HeartRate", 60, "count/min", "06 01:00"))[:-5], "damaged"),
        (lambda: zipped({"a.csv": SHEET})[:-30], "damaged"),
        (lambda: zipped({"a.csv": bytes(11 * 2**20)}), "bomb"),
        (lambda: '<!DOCTYPE HealthData [<!ENTITY a "aaaa">]><HealthData>&a;</HealthData>', "bomb"),
        (lambda: apple("<a>" * 100), "bomb"),
        (lambda: "[" * 100_000, "bomb"),
        (lambda: "[" + ",".join(f'{{"resourceType": "Patient", "id": "{n}"}}' for n in "ab") + "]", "several_patients"),
    ],
)
def test_it_refuses_with_the_cause(make, refusal):
    with pytest.raises(RefusedError) as refused:
        read(make())
    assert refused.value.refusal == refusal


@quickly
@given(
    st.datetimes(datetime(1975, 1, 1), datetime(2060, 1, 1)),  # noqa: DTZ001
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%y", "%b %d, %Y", "%a %d %B %Y", "%Y年%m月%d日", "%Y%m%d"]
    ),
    st.sampled_from([" %H:%M", " %H:%M:00", " %I:%M %p", " %H点%M分"]),
)
def test_it_reads_back_any_date_however_it_is_spelled(at, day, clock):
    assert parse_moment(at.strftime(day + clock), lambda: DAY_FIRST) == (at.date(), time(at.hour, at.minute))


@quickly
@given(
    st.sampled_from(sorted(EXPORTS)), st.integers(0, 400), st.integers(0, 9), st.text(',;"\n\0-/:.09e年[{', max_size=6)
)
def test_it_reads_refuses_or_asks_about_any_damaged_file(name, place, length, noise):
    text = EXPORTS[name]["text"]
    place %= len(text)
    with suppress(RefusedError, AmbiguousError):
        assert len(found_in(text[:place] + noise + text[place + length :], name)) < 20


@quickly
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(1, 20), st.sampled_from("ab"), st.integers(0, 999))))
def test_it_counts_no_less_than_one_device_and_nothing_for_a_copy(drawn):
    spans = [(start, start + length, source, steps) for start, length, source, steps in drawn]
    copies = [(start, end, source.upper(), steps) for start, end, source, steps in spans]
    total = total_without_overlap(spans, is_minutes=False)
    assert sum(span[3] for span in spans if span[2] == "a") <= total <= sum(span[3] for span in spans)
    assert total_without_overlap(spans + copies, is_minutes=False) == total
