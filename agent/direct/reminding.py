"""Sets the reminders that a message asks for, and asks about a time that is unclear."""

from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person
from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.care_receipts import REMINDER, plan_to_request
from agent.direct.care_talk import CareTalk
from care.models import Reminder
from care.recurrence import Repeat, Schedule, next_occurrence
from care.selectors.medicines import medicine_for
from care.selectors.reminders import reminders_of, routine_of
from care.services.reminders import check_schedule
from care.understanding.phrases import Sentence
from care.understanding.requests import ReminderRequest, is_about_a_dose, read_one_more, read_requests
from care.understanding.timing import Gap, Plan
from care.wording import clock_text, moment_text, schedule_text, series
from chat.models import Receipt
from records.display import joined


def set_reminders(talk: CareTalk) -> DirectAnswer | None:
    text, said = talk.text, talk.kept.get("request", [])
    waiting = _replayed(talk, said)
    if waiting and Sentence(text).has("never_mind"):
        return talk.answer(_("All right, I have not set it."))
    if waiting and isinstance(waiting.plan, Plan) and Sentence(text).has("agreement"):
        return talk.answer(_set(talk, waiting, waiting.plan))
    if waiting and (answered := waiting.answered(text, now=talk.now)):
        return talk.answer(_set_or_ask(talk, answered, [*said, text]))
    if requests := read_requests(text, now=talk.now):
        return talk.answer("\n\n".join(_set_or_ask(talk, one, [text]) for one in requests), rest=requests[0].rest)
    if "asked" in talk.kept and (another := read_one_more(text, after=talk.kept["asked"], now=talk.now)):
        return talk.answer(_set_or_ask(talk, another, [text]))
    return None


def question_about(request: ReminderRequest, person: Person) -> str | None:
    """None if it can be set as it stands."""
    plan = request.plan
    if isinstance(plan, Plan):
        if not plan.anchors or hasattr(person, "routine"):
            return None
        times = series(map(clock_text, with_times(plan, person).schedule.times))
        return _("What time should that be? Tell me, or say “OK” for %(times)s.") % {"times": times}
    if plan is Gap.HALF_OF_DAY:
        clock = request.when.clocks[0]
        return _("Is that %(time)s in the morning or in the evening?") % {"time": f"{clock.hour}:{clock.minute:02}"}
    return {
        Gap.TIME: _("What time should I remind you? For example, “tomorrow at 8am” or “every day at 9pm”."),
        Gap.MORE_TIMES: _("At which times of day? Please give me all of them."),
        Gap.DAY: _("Which day should that be? For example, “Monday” or “3 May”."),
        Gap.PASSED: _("That time has already passed. When should I remind you?"),
    }[plan]


def with_times(plan: Plan, person: Person) -> Plan:
    """A plan that hangs on meals, with the times that they give."""
    if not plan.anchors:
        return plan
    routine = routine_of(person=person)
    anchors = tuple(sorted(plan.anchors, key=routine.time_of))
    schedule = replace(plan.schedule, times=tuple(map(routine.time_of, anchors)))
    if schedule.repeat is Repeat.ONCE and not next_occurrence(schedule, person.zone, after=timezone.now()):
        schedule = replace(schedule, start=schedule.start + timedelta(days=1))
    return Plan(schedule, anchors)


def describe(title: str, plan: Plan, *, person: Person, zone: ZoneInfo) -> str:
    """As on a receipt, which gives the next time."""
    schedule = plan.schedule
    check_schedule(schedule, person=person)
    words = {"title": title, "schedule": schedule_text(schedule, today=person.today(), anchors=plan.anchors)}
    upcoming = next_occurrence(schedule, zone, after=timezone.now())
    if upcoming is None or (schedule.repeat is Repeat.ONCE and zone == person.zone):
        return _("“%(title)s”, %(schedule)s") % words
    return _("“%(title)s”, %(schedule)s. Next: %(next)s") % (words | {"next": moment_text(upcoming.at, person)})


def write_reminder(
    context: TurnContext, request: ReminderRequest, plan: Plan, *, needs_tap: bool = False
) -> Receipt | Reminder:
    """Its receipt, or the reminder that already does the same."""
    person, title = context.person, request.title or _("Reminder")
    plan, medicine = with_times(plan, person), medicine_for(person=person, title=title)
    is_dose = is_about_a_dose(title, names_a_medicine=medicine is not None)
    for reminder in reminders_of(person=person).filter(paused=False, repeat=plan.schedule.repeat):
        is_for_the_same = reminder.title.casefold() == title.casefold() or (
            is_dose and medicine and reminder.medicine == medicine
        )
        if is_for_the_same and _are_alike(reminder.schedule, plan.schedule):
            return reminder
    text = _("Reminder: %(reminder)s") % {"reminder": describe(title, plan, person=person, zone=person.zone)}
    return context.write(
        REMINDER, text=text, request={"title": title, "is_dose": is_dose, **plan_to_request(plan)}, needs_tap=needs_tap
    )


def _are_alike(old: Schedule, new: Schedule) -> bool:
    starts_matter = old.repeat is Repeat.ONCE or old.every > 1 or old.start > new.start
    return old == (new if starts_matter else replace(new, start=old.start))


def _replayed(talk: CareTalk, said: list[str]) -> ReminderRequest | None:
    """The request that was left open, read again from its messages."""
    requests = read_requests(said[0], now=talk.now) if said else []
    request = next((one for one in requests if question_about(one, talk.context.person)), None)
    for answer in said[1:]:
        request = request and request.answered(answer, now=talk.now)
    return request


def _set_or_ask(talk: CareTalk, request: ReminderRequest, said: list[str]) -> str:
    if question := question_about(request, talk.context.person):
        talk.keep(request=said)
        return joined([_("I have not set that reminder yet."), question])
    assert isinstance(request.plan, Plan)
    return _set(talk, request, request.plan)


def _set(talk: CareTalk, request: ReminderRequest, plan: Plan) -> str:
    person, written = talk.context.person, write_reminder(talk.context, request, plan)
    if isinstance(written, Reminder):
        talk.context.found_already_saved = True
        same = describe(written.title, Plan(written.schedule, tuple(written.anchors)), person=person, zone=written.zone)
        return _("You already have this reminder: %(reminder)s.") % {"reminder": same}
    talk.keep(it=written.outcome["reminder"], asked=talk.text)
    described = describe(written.request["title"], with_times(plan, person), person=person, zone=person.zone)
    return _("I will remind you: %(reminder)s.") % {"reminder": described}
