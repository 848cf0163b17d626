from datetime import time, timedelta

import pytest
from icalendar import Calendar

from care.recurrence import Repeat, Schedule
from care.services.reminders import create_reminder, edit_reminder

CALENDAR = "/api/v1/calendar"


@pytest.fixture
def remind(owner):
    def add(title, repeat=Repeat.ONCE, in_days=1, **more):
        schedule = Schedule(repeat=repeat, times=(time(8),), start=owner.person.today() + timedelta(in_days), **more)
        return create_reminder(actor=owner, person=owner.person, title=title, schedule=schedule)

    return add


def events_at(client, url):
    return Calendar.from_ical(client.get(url).content).walk("VEVENT")


def test_it_lists_reminders_with_alarms_and_hides_titles_until_asked(api, anonymous_api, owner, remind):
    far_off = remind("Eye check; bring 眼镜, END:VEVENT", in_days=200)
    edit_reminder(actor=owner, reminder=remind("Paused"), paused=True)
    url = api.post(CALENDAR).json()["url"]
    assert [event["summary"] for event in events_at(anonymous_api, url)] == ["HealthMate reminder"]

    assert api.patch(CALENDAR, {"hide_details": False}).json()["last_read_at"]
    (event,) = events_at(anonymous_api, url)
    assert (event["summary"], event.start) == (far_off.title, far_off.next_at)
    assert event.alarms.times[0].trigger == far_off.next_at


def test_it_stays_small_for_a_frequent_reminder(api, remind):
    remind("Drink", Repeat.INTERVAL, every=30)
    assert api.get(api.post(CALENDAR).json()["url"]).content.count(b"BEGIN:VEVENT") == 500


def test_it_shows_the_link_once_and_revokes_it(api, outsider_api, anonymous_api, remind):
    remind("Walk")
    first, second = api.post(CALENDAR).json()["url"], api.post(CALENDAR).json()["url"]
    assert "url" not in api.get(CALENDAR).json()
    assert events_at(anonymous_api, outsider_api.post(CALENDAR).json()["url"]) == []
    outsider_api.delete(CALENDAR)
    assert [anonymous_api.get(url).status_code for url in (first, second)] == [404, 200]
    api.delete(CALENDAR)
    assert anonymous_api.get(second).status_code == 404
