"""A plan in words."""

from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Person
from care.models import Plan
from care.planning.progress import METRICS
from care.planning.wishes import Aim
from care.recurrence import Repeat, Schedule
from care.wording import schedule_text
from records.display import amount_text, date_text, shown_unit

_SPREAD_OVER_THE_WEEK = {2: (1, 4), 3: (0, 2, 4), 4: (0, 2, 4, 5), 5: (0, 1, 2, 4, 5), 6: (0, 1, 2, 3, 4, 5)}


def amount_of(aim: Aim, amount: Decimal, person: Person) -> str:
    if aim is Aim.PRESSURE:
        return ngettext("%(count)d measurement", "%(count)d measurements", int(amount)) % {"count": amount}
    return amount_text(METRICS[aim], [amount], shown_unit(METRICS[aim], person))


def plan_title(plan: Plan) -> str:
    aim = Aim(plan.aim)
    if aim is Aim.HABIT:
        return _("Every day: %(habit)s") % {"habit": plan.habit}
    words = {"amount": amount_of(aim, plan.target, plan.person)}
    title = {
        Aim.STEPS: _("Walk %(amount)s a day"),
        Aim.EXERCISE: _("Exercise for %(amount)s a day"),
        Aim.SLEEP: _("Sleep %(amount)s a night"),
        Aim.WATER: _("Drink %(amount)s of water a day"),
        Aim.WEIGHT: _("Lose %(amount)s"),
        Aim.PRESSURE: _("Blood pressure: %(amount)s a day"),
    }[aim] % words
    if plan.days_a_week == 7 or aim is Aim.WEIGHT:
        return title
    weekly = ngettext("%(title)s, on %(count)d day a week", "%(title)s, on %(count)d days a week", plan.days_a_week)
    return weekly % {"title": title, "count": plan.days_a_week}


def reminder_title(plan: Plan) -> str:
    return {
        Aim.WEIGHT: _("Weigh yourself"),
        Aim.SLEEP: _("Start winding down for bed"),
        Aim.WATER: _("Have a glass of water"),
        Aim.PRESSURE: _("Measure your blood pressure"),
        Aim.HABIT: plan.habit,
    }.get(Aim(plan.aim)) or plan_title(plan)


def reminder_schedule(plan: Plan) -> Schedule:
    weekdays = _SPREAD_OVER_THE_WEEK.get(plan.days_a_week, (plan.start.weekday(),))
    repeat = Repeat.DAILY if plan.days_a_week == 7 else Repeat.WEEKLY
    return Schedule(repeat=repeat, times=tuple(plan.times), start=plan.start, until=plan.until, weekdays=weekdays)


def plan_summary(plan: Plan) -> str:
    """All that a person agrees to."""
    today = plan.person.today()
    return _("%(title)s, until %(day)s. Reminder: %(schedule)s") % {
        "title": plan_title(plan),
        "day": date_text(plan.until, today=today),
        "schedule": schedule_text(replace(reminder_schedule(plan), until=None), today=today),
    }
