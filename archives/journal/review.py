"""Seven days beside the seven before. Every figure is computed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import cast

from django.db.models import Avg
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.languages import active_language
from accounts.models import Person, User
from archives.journal.records import measures_of
from archives.models import Memory
from archives.understanding.topics import symptom_name
from language.periods import Period
from language.script import Language


@dataclass(frozen=True)
class Change:
    label: str
    now: str
    before: str | None
    change: str | None
    subject: str = ""


@dataclass(frozen=True)
class Review:
    first: date
    last: date
    changes: list[Change]


def weekly_review(*, user: User, last: date) -> Review:
    first = last - timedelta(days=6)
    now, before = (first, last), (first - timedelta(days=7), first - timedelta(days=1))
    changes = [*_readings(user.person, now, before), *_mood(user, now, before), *_symptoms(user, now, before)]
    return Review(first, last, changes)


_Week = tuple[date, date]


def _readings(person: Person, now: _Week, before: _Week) -> Iterator[Change]:
    earlier = {(one.subject, one.context): one.means for one in measures_of(person, Period(*before))}
    for measure in measures_of(person, Period(*now)):
        means, old = measure.means, earlier.get((measure.subject, measure.context))
        if old is None or len(old) != len(means):
            yield Change(measure.label, measure.text(means, person), None, None, measure.subject)
            continue
        # Blood pressure is judged by its upper number.
        difference = means[0] - old[0]
        size = measure.text([abs(difference)], person, difference=True)
        is_nothing = size == measure.text([Decimal(0)], person, difference=True)
        change = _direction(0 if is_nothing else difference, size)
        yield Change(measure.label, measure.text(means, person), measure.text(old, person), change, measure.subject)


def _mood(user: User, *weeks: _Week) -> Iterator[Change]:
    now, before = (user.archives.filter(date__range=week).aggregate(mean=Avg("mood_score"))["mean"] for week in weeks)
    if now and before:
        difference = round(now, 1) - round(before, 1)
        change = _direction(round(difference, 1), f"{abs(difference):.1f}")
        yield Change(_("Mood in the journal"), f"{now:.1f}/5", f"{before:.1f}/5", change)
    elif now:
        yield Change(_("Mood in the journal"), f"{now:.1f}/5", None, None)


def _symptoms(user: User, *weeks: _Week) -> Iterator[Change]:
    now, before = (_days_with_symptoms(user, week) for week in weeks)
    for topic, _count in (now + before).most_common():
        if name := symptom_name(topic, cast(Language, active_language())):
            difference = now[topic] - before[topic]
            label = _("%(symptom)s (mentioned)") % {"symptom": capfirst(name)}
            yield Change(label, _days(now[topic]), _days(before[topic]), _direction(difference, _days(abs(difference))))


def _days_with_symptoms(user: User, week: _Week) -> Counter[str]:
    symptoms = user.memories.filter(kind=Memory.Kind.SYMPTOM, about="", ends=False, date__range=week)
    return Counter(tag for tag, _day in {(tag, memory.date) for memory in symptoms for tag in memory.tags})


def _days(count: int) -> str:
    return ngettext("%(count)d day", "%(count)d days", count) % {"count": count}


def _direction(difference: Decimal | float, size: str) -> str:
    if not difference:
        return _("No change")
    return (_("Up %(amount)s") if difference > 0 else _("Down %(amount)s")) % {"amount": size}
