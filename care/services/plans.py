from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.services.audit import audit
from care.models import Plan
from care.planning.wishes import Aim
from care.planning.wording import reminder_schedule, reminder_title
from care.recurrence import next_occurrence
from care.selectors.plans import active_plans, rival_of
from care.services.reminders import cancel_reminder, create_reminder
from chat.errors import Conflict

MAX_PLANS = 10


@transaction.atomic
def start_plan(*, actor: User, plan: Plan) -> Plan | None:
    """Saves a proposed plan, from today. It gives the plan with the same aim that it replaced, if there was one."""
    _lock(plan.person)
    if replaced := rival_of(plan):
        end_plan(actor=actor, plan=replaced)
    today = plan.person.today()
    plan.created_by, plan.start, plan.until = actor, today, today + (plan.until - plan.start)
    _activate(actor, plan)
    audit(actor=actor, person=plan.person, action="plan.start", plan=str(plan.pk))
    return replaced


@transaction.atomic
def end_plan(*, actor: User, plan: Plan) -> None:
    """Its reminder goes, and its record stays. Safe to repeat."""
    _lock(plan.person)
    plan.refresh_from_db()
    if not plan.is_active:
        return
    if reminder := plan.reminder:
        plan.times, plan.reminder = reminder.times, None
        cancel_reminder(actor=actor, reminder=reminder)
    else:
        plan.times = []
    plan.ended_on = plan.person.today()
    plan.save()
    audit(actor=actor, person=plan.person, action="plan.end", plan=str(plan.pk))


@transaction.atomic
def resume_plan(*, actor: User, plan: Plan) -> None:
    _lock(plan.person)
    plan.refresh_from_db()
    if plan.is_active:
        return
    if plan.until < plan.person.today() or rival_of(plan):
        raise Conflict(_("This plan has run its course or been replaced. You can start a new one."))
    plan.ended_on = None
    _activate(actor, plan)


@transaction.atomic
def delete_plan(*, actor: User, plan: Plan) -> None:
    audit(actor=actor, person=plan.person, action="plan.delete", plan=str(plan.pk))
    if plan.reminder:
        cancel_reminder(actor=actor, reminder=plan.reminder)
    plan.delete()


def tick_plan(*, plan: Plan, day: date, done: bool) -> None:
    if plan.aim == Aim.WEIGHT:
        raise ValidationError(_("A weight plan follows your weighings. Please record your weight instead."))
    if not plan.start <= day <= min(plan.person.today(), plan.ended_on or plan.until):
        raise ValidationError({"date": _("That day is outside the plan, or has not come yet.")})
    if done:
        plan.ticks.get_or_create(date=day)
    else:
        plan.ticks.filter(date=day).delete()


def _activate(actor: User, plan: Plan) -> None:
    person, schedule = plan.person, reminder_schedule(plan)
    if active_plans(person=person).count() >= MAX_PLANS:
        raise ValidationError(_("You can have %(count)d plans at once. Please end one first.") % {"count": MAX_PLANS})
    if next_occurrence(schedule, person.zone, after=timezone.now()):
        plan.reminder = create_reminder(actor=actor, person=person, title=reminder_title(plan), schedule=schedule)
    plan.save()


def _lock(person: Person) -> None:
    Person.objects.select_for_update(no_key=True).get(pk=person.pk)
