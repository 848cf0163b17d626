"""How soon reminders reach the inbox of the real site: one alone, then 10,000 due at the same moment.

python -m benchmarks.reminder_load [--count N] [--port P]
"""

import argparse
import os
import tempfile
import time
from datetime import UTC, datetime, timedelta

import django

from benchmarks.running import healthy_site, sign_up

_GIVE_UP_S = 300


def delay_of_one(port: int) -> float:
    with sign_up(port) as api:
        due = (datetime.now(UTC) + timedelta(seconds=4)).replace(microsecond=0)
        reminder = {"title": "Stretch", "repeat": "once", "date": f"{due:%F}", "times": [f"{due:%T}"]}
        api.post("/reminders", json=reminder).raise_for_status()
        while not api.get("/notifications").json()["results"] and time.time() < due.timestamp() + _GIVE_UP_S:
            time.sleep(0.2)
        return time.time() - due.timestamp()


def report_on_many(count: int) -> str:
    """Each is a dose for a different person, which is the most work that a reminder can be."""
    from django.db import transaction

    from accounts.models import Person, User
    from care.models import Notification, Reminder
    from care.recurrence import Occurrence, Repeat, Schedule

    with transaction.atomic():
        users = User.objects.bulk_create(User(username=f"load{number}") for number in range(count))
        people = [Person(user=user, language=("en", "zh")[number % 2]) for number, user in enumerate(users)]
        Person.objects.bulk_create(people)
    now = datetime.now(UTC)
    schedule = Schedule(repeat=Repeat.DAILY, times=(now.time(),), start=now.date())
    upcoming = Occurrence(now.replace(tzinfo=None), now)
    reminders = [Reminder(person=person, title="Take my pills", is_dose=True, timezone="UTC") for person in people]
    for reminder in reminders:
        reminder.schedule, reminder.upcoming = schedule, upcoming
    with transaction.atomic():
        Reminder.objects.bulk_create(reminders, batch_size=1000)
    due = time.monotonic()  # They are all due from the moment that a sweep can see them.
    inbox = Notification.objects.filter(user__username__startswith="load", kind="dose")
    while inbox.count() < count and time.monotonic() < due + _GIVE_UP_S:
        time.sleep(0.5)
    seconds = time.monotonic() - due
    time.sleep(6)  # One more sweep, in which a repeat would show.
    reached = inbox.values("user").distinct().count()
    return f"{reached:,} of {count:,} in the inbox after {seconds:.1f} s, {inbox.count() - reached} twice"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000)
    parser.add_argument("--port", type=int, default=8196)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data_dir, healthy_site(data_dir, options.port):
        print("one reminder:", ", ".join(f"{delay_of_one(options.port):.1f} s" for _run in range(3)), flush=True)
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(HEALTHMATE_DATA_DIR=data_dir, HEALTHMATE_ENV_FILE=os.devnull)
        os.environ["DJANGO_SETTINGS_MODULE"] = "healthmate_site.settings"
        django.setup()
        print(report_on_many(options.count), f"(load average {os.getloadavg()[0]:.1f})")


if __name__ == "__main__":
    main()
