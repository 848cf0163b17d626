from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from records.imports.parsing.results import AmbiguousError
from records.imports.tests.files import read


def days(sheet, **answers):
    return [line.split()[0] for line in read(sheet, **answers)]


def diary(*dates, heading="Date", title=""):
    return f"{title}\n{heading},Weight\n" + "".join(f"{one},70\n" for one in dates)


@pytest.mark.parametrize(
    ("heading", "dates"),
    [
        ("日期", ["12月30日", "1月2号"]),
        ("日期", ["12.30", "1.2"]),
        ("Date", ["Tue Dec 30", "2nd January"]),
        ("Date", ["12/30", "1/2"]),
        ("Date", ["30/12", "2/1"]),
    ],
)
def test_it_asks_for_a_missing_year_and_runs_over_new_year(heading, dates):
    with pytest.raises(AmbiguousError) as asked:
        read(diary(*dates, heading=heading))
    assert (asked.value.doubt, asked.value.choices[0].options[:2]) == ("year", ["2026", "2025"])
    assert asked.value.preview == [[heading, "Weight"], [dates[0], "70"]]
    assert days(diary(*dates, heading=heading), year="2024") == ["2024-12-30", "2025-01-02"]
    assert days(diary(*dates[::-1], heading=heading), year="2025") == ["2025-01-02", "2024-12-30"]


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (diary("1月5日", "11月5日", title="2025年1-12月体重"), ["2025-01-05", "2025-11-05"]),
        (diary("5", "6th", title="March 2025"), ["2025-03-05", "2025-03-06"]),
        (diary("2024-10-30", "Feb 2"), ["2024-10-30", "2025-02-02"]),
        ("2025年\n日期,体重,日期,体重\n1月1日,70,12月1日,70", ["2025-01-01", "2025-12-01"]),
        ("2025年3月\n日期,体重\n31,70\n2025年4月\n日期,体重\n1,70", ["2025-03-31", "2025-04-01"]),
        ("年,月,日,体重\n2025,2,27,70\n,,28,70\n,3,1,70", ["2025-02-27", "2025-02-28", "2025-03-01"]),
        ('Time,Weight\n"Mar 9, 2025",\n7:02 AM,70\n"Mar 8, 2025",\n6:55 AM,70', ["2025-03-09", "2025-03-08"]),
        ("项目,2025-03-01,2025-03-02\n体重,70,71", ["2025-03-01", "2025-03-02"]),
    ],
)
def test_it_completes_a_date_from_what_stands_around_it(sheet, expected):
    assert days(sheet) == expected


def test_it_reads_readings_jotted_in_a_note():
    note = "爸爸2025年的血压\n5月1日 早上7点 血压135/85，心率72\n5月2日 周五\n晚 98/64 体重 130斤 吃药2片"
    assert read(note) == [
        "2025-05-01 07:00 bp_systolic 135/85",
        "2025-05-01 07:00 heart_rate 72",
        "2025-05-02 20:00 bp_systolic 98/64",
        "2025-05-02 20:00 weight 65",
        "other_kind",
    ]


def test_it_reads_a_table_as_one_though_a_note_names_a_measure():
    assert read("日期 高压 低压 备注\n2025-05-01 128 82 心率70") == ["2025-05-01 12:00 bp_systolic 128/82 心率70"]


def test_it_asks_for_the_day_order_once_it_has_the_year():
    with pytest.raises(AmbiguousError) as asked:
        read(diary("5/6"), year="2025")
    assert asked.value.doubt == "day_order"
    assert days(diary("5/6"), year="2025", day_order="day") == ["2025-06-05"]


def test_it_takes_the_month_from_a_workbooks_tab():
    book, saved = Workbook(), BytesIO()
    for month in (3, 4):
        sheet = book.create_sheet(f"2025年{month}月")
        for row in (["日期", "体重"], [9, 70], [date(2025, month, 10), 71]):
            sheet.append(row)
    book.save(saved)
    assert days(saved.getvalue()) == ["2025-03-09", "2025-03-10", "2025-04-09", "2025-04-10"]
