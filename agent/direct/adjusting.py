"""Lists, moves, pauses, resumes and cancels reminders."""

import re
from dataclasses import replace
from datetime import date, time

from django.utils.translation import gettext as _

from agent.direct.answer import DirectAnswer
from agent.direct.care_receipts import REMINDER_CANCELLATION, REMINDER_CHANGE, plan_to_request
from agent.direct.care_talk import CareTalk
from agent.direct.reminding import describe, with_times
from care.models import Reminder
from care.recurrence import Repeat
from care.rescheduling import last_day_of_rest, moved, reminders_meant, times_meant, without_times
from care.selectors.reminders import reminders_of
from care.understanding.adjustments import Action, Adjustment, read_adjustment, read_choice
from care.understanding.phrases import Sentence
from care.understanding.timing import Plan
from care.wording import bullets, clock_text, moment_text, reminder_schedule_text
from chat.services.receipts import Json
from records.display import date_text, listed

_MOST_LISTED = 30
# With more words than this and no reminder to fit them, the sentence is about something else.
_LONGEST_NAME = 4


def adjust_reminders(talk: CareTalk) -> DirectAnswer | None:
    if "adjustment" in talk.kept and (answer := _continue(talk)):
        return answer
    adjustment = read_adjustment(talk.text, now=talk.now)
    if adjustment is None or ("request" in talk.kept and not adjustment.names_a_reminder):
        return None
    answer = _adjust(talk, adjustment)
    if answer and adjustment.rest:
        talk.context.left_to_read = adjustment.rest
        return replace(answer, complete=False)
    return answer


def _adjust(talk: CareTalk, adjustment: Adjustment) -> DirectAnswer | None:
    # "Cancel that" needs a reminder just spoken of, and "move the walk to 5pm" one of that name.
    is_plain = adjustment.names_a_reminder or not Sentence(talk.text).has("vague_verb")
    is_about_it = "it" in talk.kept and not adjustment.words and is_plain
    if not (
        adjustment.names_a_reminder or is_about_it or (adjustment.action is Action.MOVE and adjustment.new_when.clocks)
    ):
        return None
    reminders = list(reminders_of(person=talk.context.person))
    if adjustment.action is Action.LIST:
        return talk.answer(_listing(_("Your reminders:"), reminders) if reminders else _no_reminders())
    meant = reminders_meant(adjustment, reminders, now=talk.now)
    if is_about_it and not adjustment.everything:
        meant = [reminder for reminder in meant if str(reminder.pk) == talk.kept["it"]] or meant
    if not adjustment.names_a_reminder and not (meant and (is_about_it or adjustment.words or adjustment.when.clocks)):
        return None
    if not meant and len(re.findall(r"[a-z]+|\w", adjustment.words.lower())) > _LONGEST_NAME:
        return None
    if not reminders:
        return talk.answer(_no_reminders())
    if len(meant) == 1 or (meant and adjustment.everything):
        return _carry_out(talk, adjustment, meant, said=talk.text)
    choices = (meant or reminders)[:_MOST_LISTED]
    talk.keep(adjustment=talk.text, choices=[str(reminder.pk) for reminder in choices])
    return talk.answer(_listing(_("I have changed nothing yet. Which one do you mean?"), choices))


def _continue(talk: CareTalk) -> DirectAnswer | None:
    """Takes the answer to "which one?" or to "what time?"."""
    said, adjustment = talk.kept["adjustment"], read_adjustment(talk.kept["adjustment"], now=talk.now)
    if adjustment is None:
        return None
    if Sentence(talk.text).has("never_mind"):
        return talk.answer(_("All right, I have changed nothing."))
    stored = {str(one.pk): one for one in talk.context.person.reminders.filter(pk__in=talk.kept["choices"])}
    choices = [stored[pk] for pk in talk.kept["choices"] if pk in stored]
    choice = read_choice(talk.text, adjustment.action, now=talk.now)
    if talk.kept.get("needs_time"):
        is_a_time = isinstance(choice, Adjustment) and choice.when.clocks and not choice.words
        return (
            _carry_out(talk, replace(adjustment, new_when=choice.when), choices, said=said)
            if is_a_time and isinstance(choice, Adjustment)
            else None
        )
    if isinstance(choice, int):
        meant = choices[choice - 1 : choice]
    else:
        is_a_choice = choice.words or choice.when.clocks or choice.when.said or choice.everything
        meant = reminders_meant(choice, choices, now=talk.now) if is_a_choice else []
        meant = meant if len(meant) == 1 or choice.everything else []
    return _carry_out(talk, adjustment, meant, said=said) if meant else None


def _carry_out(talk: CareTalk, adjustment: Adjustment, reminders: list[Reminder], *, said: str) -> DirectAnswer:
    if len(reminders) > _MOST_LISTED:
        return talk.answer(_("That is too many to change from chat. Please use the Care page."))
    if adjustment.action is not Action.MOVE:
        return talk.answer("\n\n".join(_switch(talk, adjustment, reminder) for reminder in reminders))
    plans = [moved(reminder, adjustment, now=talk.now) for reminder in reminders]
    if None in plans:
        talk.keep(adjustment=said, choices=[str(reminder.pk) for reminder in reminders], needs_time=True)
        question = _("I have changed nothing yet. What time should it be from now on? Give all of its times.")
        return talk.answer(_listing(question, reminders))
    return talk.answer("\n\n".join(_move(talk, one, plan) for one, plan in zip(reminders, plans, strict=True) if plan))


def _move(talk: CareTalk, reminder: Reminder, plan: Plan) -> str:
    person = talk.context.person
    plan = with_times(plan, person)
    text = _("Reminder changed: %(reminder)s") % {
        "reminder": describe(reminder.title, plan, person=person, zone=reminder.zone)
    }
    return _change(talk, reminder, text, plan_to_request(plan))


def _switch(talk: CareTalk, adjustment: Adjustment, reminder: Reminder) -> str:
    title, today = {"title": reminder.title}, talk.now.date()
    if adjustment.action is Action.RESUME:
        described = describe(reminder.title, Plan(reminder.schedule), person=reminder.person, zone=reminder.zone)
        request: Json = {"paused": False} if reminder.paused else {"rest_through": None}
        return _change(talk, reminder, _("Reminder resumed: %(reminder)s") % {"reminder": described}, request)
    # "No reminder today" must not cancel every day's.
    if reminder.repeat != Repeat.ONCE and (rest := last_day_of_rest(adjustment, today=today)):
        first, last = rest
        if reminder.next_date and reminder.next_date < first:
            return _("“%(title)s” is due before then. Please tell me again on that day.") % title
        if first == last and set() < set(meant := times_meant(reminder, adjustment.when)) < set(reminder.times):
            return _pass_over(talk, reminder, first, meant)
        text = _("No reminder for “%(title)s” until after %(day)s") % (title | {"day": date_text(last, today=today)})
        return _change(talk, reminder, text, {"rest_through": last})
    if adjustment.action is Action.PAUSE:
        return _change(talk, reminder, _("Reminder paused: “%(title)s”") % title, {"paused": True})
    if plan := without_times(reminder, adjustment.when):
        return _move(talk, reminder, plan)
    text = _("Reminder cancelled: “%(title)s”") % title
    talk.context.write(REMINDER_CANCELLATION, text=text, request={"reminder": reminder.pk})
    return _("%(sentence)s.") % {"sentence": text}


def _pass_over(talk: CareTalk, reminder: Reminder, day: date, times: list[time]) -> str:
    """Some of a day's times: doing without this morning's reminder must not silence tonight's."""
    words = {"title": reminder.title, "day": date_text(day, today=talk.now.date()), "time": clock_text(max(times))}
    if reminder.next_date == day and reminder.next_time and reminder.next_time < min(times):
        return _("“%(title)s” is also due before then. Please tell me again after that one.") % words
    text = _("No reminder for “%(title)s” until after %(day)s, %(time)s") % words
    return _change(talk, reminder, text, {"rest_through": day, "last_time": max(times).isoformat()})


def _change(talk: CareTalk, reminder: Reminder, text: str, request: Json) -> str:
    talk.context.write(REMINDER_CHANGE, text=text, request=request | {"reminder": reminder.pk})
    talk.keep(it=str(reminder.pk))
    return _("%(sentence)s.") % {"sentence": text}


def _listing(heading: str, reminders: list[Reminder]) -> str:
    lines = []
    for reminder in reminders[:_MOST_LISTED]:
        parts = [reminder.title, reminder_schedule_text(reminder)]
        if reminder.next_at is None:
            parts.append(_("paused"))
        elif reminder.repeat != Repeat.ONCE:
            parts.append(_("next: %(when)s") % {"when": moment_text(reminder.next_at, reminder.person)})
        lines.append(listed(parts))
    more = "\n\n" + _("The rest are on the Care page.") if len(reminders) > _MOST_LISTED else ""
    return bullets(heading, lines, numbered=True) + more


def _no_reminders() -> str:
    return _("You have no reminders. Try “remind me every day at 8am to take my pills”.")
