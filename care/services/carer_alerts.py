"""Tells carers what the person has agreed that they may be told.

It reads what is stored, rather than being called by each write. So a reading counts however it arrived, nothing is
lost while Redis is down, and an emergency's advice waits for none of this. A notification's key makes each once.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import Alert, Person, Share
from care.audience import Listener
from care.models import Dose
from care.services.notifications import Notice, notify_all
from care.wording import moment_text, series
from chat.models import Turn
from records.danger import assess_readings
from records.display import reading_text
from records.metrics import Metric
from records.models import Reading
from records.services.readings import NewReading
from safety.triage import Level

_MISSED_AFTER = timedelta(hours=1)
_TOO_OLD = timedelta(hours=12)
# Emergencies closer together than this are one.
_ONE_EPISODE = timedelta(minutes=30)
_VITALS = (
    *(Metric.BP_SYSTOLIC, Metric.BP_DIASTOLIC, Metric.GLUCOSE, Metric.SPO2),
    *(Metric.HEART_RATE, Metric.RESTING_HEART_RATE, Metric.TEMPERATURE),
)


@dataclass(frozen=True)
class _Consents:
    """The shares that allow one kind of alert."""

    kind: Alert
    by_person: dict[UUID, list[Share]]

    def carers(self, person_id: UUID, *, at: datetime) -> list[Share]:
        return [share for share in self.by_person[person_id] if share.alerts_since <= at]

    def notice(self, share: Share, occasion: object, text: str, discreet_text: str) -> Notice:
        return Notice(
            user_id=share.carer_id,
            person_id=share.person_id,
            kind=self.kind,
            key=f"{self.kind}:{share.person_id}:{occasion}",
            text=text,
            discreet_text=discreet_text,
            link=Listener.carer_of(share).link("/today"),
        )


def alert_carers(*, person_id: UUID | None = None) -> None:
    """Those of one person, or of everyone."""
    shares: QuerySet[Share] = Share.objects.exclude(alerts=[]).select_related("person", "carer__person")
    shares = shares.filter(person=person_id) if person_id else shares
    now = timezone.now()
    for kind, find in _FINDERS.items():
        by_person = defaultdict(list)
        for share in shares:
            if kind in share.alerts:
                by_person[share.person_id].append(share)
        if by_person and (notices := list(find(_Consents(kind, by_person), now))):
            notify_all(notices)


def _emergencies(consents: _Consents, now: datetime) -> Iterator[Notice]:
    """A crisis reads the same, as which of the two it was is part of what was said."""
    turns = Turn.objects.filter(user__person__in=consents.by_person, mode=Turn.Mode.SAFETY)
    lately = turns.filter(created_at__gt=now - _TOO_OLD - _ONE_EPISODE).order_by("user", "created_at")
    for person_id, rows in groupby(lately.values_list("user__person", "created_at"), key=lambda row: row[0]):
        times = [at for _person, at in rows]
        for share in consents.by_person[person_id]:
            agreed = [at for at in times if at >= share.alerts_since]
            starts = agreed[:1] + [later for earlier, later in pairwise(agreed) if later - earlier > _ONE_EPISODE]
            with speaking(share.carer.person):
                wording = _("%(name)s was given emergency advice in chat, %(when)s. Please get in touch with them now.")
                discreet = _("Please get in touch with %(name)s now.") % {"name": share.name}
                texts = {
                    at: wording % {"name": share.name, "when": moment_text(at, share.carer.person)} for at in starts
                }
            for at, text in texts.items():
                if now - at < _TOO_OLD:
                    yield consents.notice(share, at.timestamp(), text, discreet)


def _dangerous_readings(consents: _Consents, now: datetime) -> list[Notice]:
    """The newest dangerous one of each kind, so that an imported night from a sensor is one alert."""
    lately = Reading.objects.filter(person__in=consents.by_person, metric__in=_VITALS, at__gt=now - _TOO_OLD)
    notices = []
    in_order = lately.select_related("partner").order_by("person", "metric", "-at")
    for (person_id, _metric), group in groupby(in_order, key=lambda one: (one.person_id, one.metric)):
        readings = list(group)
        if not _is_dangerous(readings, now):
            continue
        reading = next(one for one in readings if _is_dangerous([one], now)).with_partner[0]
        for share in consents.carers(person_id, at=reading.recorded_at):
            # Whoever entered it was given the advice then.
            if share.carer_id != reading.recorded_by_id:
                with speaking(share.carer.person):
                    discreet = _("Please get in touch with %(name)s now.") % {"name": share.name}
                    notices.append(consents.notice(share, reading.pk, _reading_text(share, reading), discreet))
    return notices


def _is_dangerous(readings: Sequence[Reading], now: datetime) -> bool:
    """By their values alone: a note may hold words from a chat."""
    bare = [NewReading(metric=Metric(one.metric), value=one.value, at=one.at) for one in readings]
    return assess_readings(bare, now=now).level is not Level.NONE


def _reading_text(share: Share, reading: Reading) -> str:
    text = reading_text(Metric(reading.metric), reading.values, reading.local_at, reading.context, person=share.person)
    wording = _("%(name)s has a reading that needs attention: %(reading)s. Please check on them.")
    return wording % {"name": share.name, "reading": text}


def _missed_doses(consents: _Consents, now: datetime) -> list[Notice]:
    open_doses = Dose.objects.filter(person__in=consents.by_person, state=Dose.State.DUE, scheduled=True, snoozed=False)
    missed = open_doses.filter(date__gte=now - timedelta(days=2), due_at__range=(now - _TOO_OLD, now - _MISSED_AFTER))
    notices = []
    in_order = missed.order_by("person", "due_at", "title")
    for (person_id, due_at), doses in groupby(in_order, key=lambda dose: (dose.person_id, dose.due_at)):
        titles = [dose.title for dose in doses]
        for share in consents.carers(person_id, at=due_at + _MISSED_AFTER):
            with speaking(share.carer.person):
                discreet = _("There is something to check for %(name)s.") % {"name": share.name}
                text = _dose_text(share.name, titles, due_at, share.person)
                notices.append(consents.notice(share, due_at.timestamp(), text, discreet))
    return notices


def _dose_text(name: str, titles: Sequence[str], due_at: datetime, person: Person) -> str:
    wording = _("%(name)s may have missed a dose. Due %(when)s, and not marked as taken: %(doses)s")
    return wording % {"name": name, "when": moment_text(due_at, person), "doses": series(titles)}


_FINDERS = {
    Alert.EMERGENCY: _emergencies,
    Alert.DANGEROUS_READING: _dangerous_readings,
    Alert.MISSED_DOSE: _missed_doses,
}
