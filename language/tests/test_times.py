from datetime import date, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.moments import moment_at
from language.periods import Period, period_at, weekdays_at
from language.script import fold
from language.spans import find_all

NOW = datetime(2026, 12, 25, 14, 0, tzinfo=ZoneInfo("Europe/London"))  # A Friday.
DATES = st.dates(date(2020, 1, 1), date(2040, 12, 31))


def whole(reader, text):
    span = reader(fold(text), 0)
    assert span.end == len(text)
    return span.value


@pytest.mark.parametrize(
    ("text", "instant"),
    [
        ("昨晚", "12-24 21:00"),
        ("前天早上", "12-23 08:00"),
        ("上周三", "12-16 12:00"),
        ("12月3号", "12-03 12:00"),
        ("昨晚十点半", "12-24 22:30"),
        ("昨天夜里两点", "12-25 02:00"),
        ("半小时前", "12-25 13:30"),
        ("last Tuesday", "12-22 12:00"),
        ("last Friday", "12-18 12:00"),
        ("3 days ago", "12-22 12:00"),
        ("Dec 3 at 7am", "12-03 07:00"),
        ("quarter to eight this morning", "12-25 07:45"),
        ("yesterday at 7 in the evening", "12-24 19:00"),
        ("at 1", "12-25 13:00"),
        ("tonight", "12-25 14:00"),
        ("on 23/12", "12-23 12:00"),
        ("tomorrow", "12-26 12:00"),
    ],
)
def test_it_reads_a_moment(text, instant):
    assert f"{whole(partial(moment_at, now=NOW), text).instant(NOW):%m-%d %H:%M}" == instant


def test_it_reports_both_readings_of_an_ambiguous_date():
    moment = whole(partial(moment_at, now=NOW), "on 3/4")
    assert (moment.day, moment.or_day) == (date(2026, 3, 4), date(2026, 4, 3))


@pytest.mark.parametrize("text", ["好一点", "六点五", "7/10", "2月30号", "25:70"])
def test_it_finds_no_moment_in_what_only_looks_like_one(text):
    assert moment_at(text, 1 if text.startswith("好") else 0, now=NOW) is None


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("this week", "2026-12-21", "2026-12-25"),
        ("last month", "2026-11-01", "2026-11-30"),
        ("the last month", "2026-11-26", "2026-12-25"),
        ("since May", "2026-05-01", "2026-12-25"),
        ("in March", "2026-03-01", "2026-03-31"),
        ("between Dec 1 and Dec 10", "2026-12-01", "2026-12-10"),
        ("from December to February", "2025-12-01", "2026-02-28"),
        ("last winter", "2025-12-01", "2026-02-28"),
        ("last weekend", "2026-12-19", "2026-12-20"),
        ("近半个月", "2026-12-11", "2026-12-25"),
        ("上上周", "2026-12-07", "2026-12-13"),
        ("这俩月", "2026-10-27", "2026-12-25"),
        ("今年以来", "2026-01-01", "2026-12-25"),
        ("去年3月", "2025-03-01", "2025-03-31"),
        ("12月1号到10号", "2026-12-01", "2026-12-10"),
    ],
)
def test_it_reads_a_period(text, first, last):
    period = whole(partial(period_at, today=NOW.date()), text)
    assert (str(period.first), str(period.last)) == (first, last)


def test_it_reads_days_of_the_week_with_their_spans():
    spans = find_all(weekdays_at, "on mondays or 周末")
    assert [(span.start, span.end, span.value) for span in spans] == [(3, 10, {0}), (14, 16, {5, 6})]


@settings(derandomize=True, deadline=None)
@given(DATES, st.integers(1, 400))
def test_it_counts_today_among_the_last_days(today, days):
    for text in (f"last {days} days", f"最近{days}天"):
        assert whole(partial(period_at, today=today), text) == Period(today - timedelta(days=days - 1), today)


@settings(derandomize=True, deadline=None)
@given(
    DATES,
    st.sampled_from(["last week", "上个月", "last year", "last summer", "since may", "this quarter", "周一到今天"]),
)
def test_it_gives_past_periods_in_order_on_any_day(today, text):
    period = whole(partial(period_at, today=today), text)
    assert period.first <= period.last <= today


@settings(derandomize=True, deadline=None)
@given(DATES, st.integers(0, 300))
def test_it_reads_a_recent_date_in_every_spelling(today, days_ago):
    day, now = today - timedelta(days=days_ago), datetime.combine(today, NOW.timetz())
    for text in (f"{day}", f"{day.month}月{day.day}号", f"{day:%b} {day.day}", f"{day.day} {day:%B}"):
        assert whole(partial(moment_at, now=now), text).day == day
