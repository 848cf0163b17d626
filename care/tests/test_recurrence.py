from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from care.recurrence import Repeat, Schedule, instant_of, next_occurrence, occurrences

ZONES = ["UTC", "Asia/Shanghai", "Europe/Berlin", "America/Los_Angeles", "Australia/Lord_Howe", "America/Santiago"]
zones = st.sampled_from(ZONES).map(ZoneInfo)
days = st.dates(date(2027, 1, 1), date(2028, 12, 31))
clocks = st.builds(time, st.integers(0, 23), st.sampled_from([0, 15, 30]))
schedules = st.builds(
    Schedule,
    repeat=st.sampled_from([Repeat.DAILY, Repeat.WEEKLY, Repeat.MONTHLY]),
    times=st.sets(clocks, min_size=1, max_size=3).map(tuple),
    start=days,
    every=st.integers(1, 3),
    weekdays=st.sets(st.integers(0, 6), min_size=1).map(tuple),
    monthdays=st.sets(st.integers(1, 31), min_size=1, max_size=3).map(tuple),
    until=st.none() | days,
)
quick = settings(derandomize=True, max_examples=40, deadline=None)


@quick
@given(schedules, zones)
def test_it_gives_each_slot_once_in_order_and_within_its_dates(schedule, zone):
    found = list(islice(occurrences(schedule, zone, since=date(2026, 1, 1)), 40))
    assert all(one.slot < other.slot and one.at <= other.at for one, other in pairwise(found))
    assert all(schedule.start <= one.slot.date() <= (schedule.until or date.max) for one in found)
    assert all(one.slot.time() in schedule.times for one in found)


@quick
@given(clocks, zones)
def test_it_fires_a_daily_time_once_on_every_day_of_a_year(clock, zone):
    schedule = Schedule(repeat=Repeat.DAILY, times=(clock,), start=date(2027, 1, 1), until=date(2027, 12, 31))
    local = [one.at.astimezone(zone) for one in occurrences(schedule, zone, since=schedule.start)]
    assert [moment.date() for moment in local] == [schedule.start + timedelta(days=day) for day in range(365)]
    assert sum(moment.time() != clock for moment in local) <= 1


@quick
@given(schedules, zones, days, clocks)
def test_it_finds_the_very_next_occurrence(schedule, zone, day, clock):
    after = datetime.combine(day, clock, UTC)
    first = next((one for one in occurrences(schedule, zone, since=schedule.start) if one.at > after), None)
    assert next_occurrence(schedule, zone, after=after) == first


@quick
@given(st.integers(5, 3000), zones, clocks)
def test_it_keeps_an_interval_in_elapsed_time(minutes, zone, clock):
    schedule = Schedule(repeat=Repeat.INTERVAL, times=(clock,), start=date(2027, 3, 1), every=minutes)
    found = [one.at for one in islice(occurrences(schedule, zone, since=date(2027, 3, 28)), 50)]
    assert {later - earlier for earlier, later in pairwise(found)} == {timedelta(minutes=minutes)}
    assert not (found[0] - instant_of(datetime.combine(schedule.start, clock), zone)) % timedelta(minutes=minutes)


def test_it_moves_the_31st_to_the_end_of_a_shorter_month():
    schedule = Schedule(repeat=Repeat.MONTHLY, times=(time(9),), start=date(2027, 1, 1), monthdays=(30, 31))
    found = islice(occurrences(schedule, ZoneInfo("UTC"), since=date(2027, 2, 1)), 3)
    assert [f"{one.slot:%m-%d}" for one in found] == ["02-28", "03-30", "03-31"]
