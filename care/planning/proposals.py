"""A wish becomes a plan one small step beyond what the person already does."""

from dataclasses import dataclass, replace
from datetime import time, timedelta
from decimal import Decimal
from math import ceil

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Person
from care.models import Plan
from care.models.reminders import Anchor
from care.planning.limits import MOST_STEPS, has_risk, refusal_of_loss, refusal_of_means, refusal_of_target
from care.planning.progress import daily_amounts
from care.planning.wishes import Aim, Wish
from care.planning.wording import amount_of
from care.selectors.reminders import routine_of
from language.periods import Period
from records.display import joined

_WEEKS, _MOST_WEEKS = Decimal(4), Decimal(52)
_BASELINE_DAYS, _FEWEST_BASELINE_DAYS = 14, 3
_NEXT_TO_NOTHING = Decimal("0.1")
_KG_A_WEEK = Decimal("0.5")
_FIRST_LOSS, _LARGEST_LOSS = Decimal("0.05"), Decimal("0.1")
_FIRST_KG, _MOST_KG_UNWEIGHED = Decimal(2), Decimal(5)
_WEIGHT_IS_CURRENT_FOR = timedelta(days=365)


@dataclass(frozen=True)
class _Step:
    """How a daily target follows from the baseline."""

    without_baseline: int
    more: int
    rounded_to: int
    least: int
    enough: int
    most: int

    def beyond(self, baseline: Decimal | None) -> Decimal:
        if baseline is None:
            return Decimal(self.without_baseline)
        usual = float(baseline)
        wanted = max(self.least, min(usual + self.more, self.enough), min(usual, self.most))
        return Decimal(round(wanted / self.rounded_to) * self.rounded_to)


_STEPS = {
    Aim.STEPS: _Step(without_baseline=5000, more=1000, rounded_to=500, least=1000, enough=10_000, most=MOST_STEPS),
    Aim.EXERCISE: _Step(without_baseline=20, more=5, rounded_to=5, least=10, enough=45, most=90),
    Aim.SLEEP: _Step(without_baseline=420, more=30, rounded_to=15, least=360, enough=480, most=540),
    Aim.WATER: _Step(without_baseline=1500, more=250, rounded_to=50, least=1000, enough=2000, most=2500),
    Aim.PRESSURE: _Step(without_baseline=1, more=1, rounded_to=1, least=1, enough=2, most=2),
    Aim.HABIT: _Step(without_baseline=1, more=0, rounded_to=1, least=1, enough=1, most=1),
}
_SLEEP_FOR_THE_YOUNG = replace(_STEPS[Aim.SLEEP], without_baseline=540, least=480, enough=540)
_REMINDED: dict[Aim, list[str]] = {
    Aim.STEPS: [Anchor.AFTER_DINNER],
    Aim.EXERCISE: [Anchor.BEFORE_DINNER],
    Aim.WATER: [Anchor.AFTER_BREAKFAST, Anchor.AFTER_LUNCH, Anchor.BEFORE_DINNER],
    Aim.WEIGHT: [Anchor.BEFORE_BREAKFAST],
    Aim.PRESSURE: [Anchor.BEFORE_BREAKFAST, "before_bedtime"],
    Aim.SLEEP: ["before_bedtime"],
    Aim.HABIT: [Anchor.AFTER_BREAKFAST],
}


@dataclass(frozen=True)
class Proposal:
    plan: Plan  # Not saved.
    reason: str


def propose_plan(*, person: Person, wish: Wish) -> Proposal:
    """Raises `ValidationError`, with the reason, for what is unsafe or cannot be judged."""
    _refuse(refusal_of_means(habit=wish.habit, said=wish.said))
    if wish.aim is Aim.HABIT and not wish.habit.strip():
        raise ValidationError({"habit": _("Say what you would like to do each day.")})
    if any(amount is not None and amount < _NEXT_TO_NOTHING for amount in (wish.target, wish.weeks)):
        raise ValidationError({"target": _("The target and the length of a plan must be more than zero.")})
    plan = Plan(person=person, aim=wish.aim, habit=" ".join(wish.habit.split()), start=person.today())
    weeks, reason = _plan_a_loss(plan, wish) if wish.aim is Aim.WEIGHT else _plan_each_day(plan, wish)
    plan.until = plan.start + timedelta(days=max(round(min(weeks, _MOST_WEEKS) * 7), 1) - 1)
    plan.times = _reminder_times(plan)
    return Proposal(plan, reason)


def _refuse(reason: str) -> None:
    if reason:
        raise ValidationError(reason, code="unsafe")


def _plan_each_day(plan: Plan, wish: Wish) -> tuple[Decimal, str]:
    person, aim = plan.person, wish.aim
    lately = Period(plan.start - timedelta(days=_BASELINE_DAYS), plan.start - timedelta(days=1))
    amounts = sorted(daily_amounts(person=person, aim=aim, period=lately).values())
    plan.baseline = amounts[len(amounts) // 2] if len(amounts) >= _FEWEST_BASELINE_DAYS else None
    is_young = aim is Aim.SLEEP and person.age is not None and person.age < 18
    step = _SLEEP_FOR_THE_YOUNG if is_young else _STEPS[aim]
    plan.target = Decimal(ceil(wish.target)) if wish.target and aim is not Aim.HABIT else step.beyond(plan.baseline)
    _refuse(refusal_of_target(person, aim=aim, target=plan.target, said=wish.said))
    exercise_days = min(max(len(amounts) // 2 + 1, 3), 5)
    plan.days_a_week = wish.days_a_week or (exercise_days if aim is Aim.EXERCISE else 7)

    if aim is Aim.HABIT:
        remarks = [_("Tick it off on the Today page, or tell me when you have done it.")]
    elif plan.baseline is None:
        remarks = [_("I have too few recent readings to know your usual, so tell me if this feels like too much.")]
    else:
        usual = _("Over the last two weeks, a usual day with a record came to %(amount)s.")
        remarks = [usual % {"amount": amount_of(aim, plan.baseline, person)}]
        if wish.target and plan.target > 2 * plan.baseline and aim in (Aim.STEPS, Aim.EXERCISE):
            remarks.append(_("Your target is a big step from there, so build up to it slowly."))
    if aim in (Aim.STEPS, Aim.EXERCISE):
        if has_risk("heart", person, wish.said) or has_risk("pregnancy", person, wish.said):
            remarks.append(_("Given your health, please check with your doctor before you do more."))
        remarks.append(_("Stop and get help if you feel chest pain, faint or very short of breath."))
    return wish.weeks or _WEEKS, joined(remarks)


def _plan_a_loss(plan: Plan, wish: Wish) -> tuple[Decimal, str]:
    person = plan.person
    weights = daily_amounts(
        person=person, aim=Aim.WEIGHT, period=Period(plan.start - _WEIGHT_IS_CURRENT_FOR, plan.start)
    )
    weight = weights[max(weights)] if weights else person.weight_kg
    judged = weight or wish.goal_weight
    if judged and wish.goal_weight:
        kg = judged - wish.goal_weight
    else:
        kg = wish.target or (Decimal(ceil(weight * _FIRST_LOSS)) if weight else _FIRST_KG)
    _refuse(refusal_of_loss(person, kg=kg, weight=judged, weeks=wish.weeks, said=wish.said))
    if weight is None and (wish.goal_weight or kg > _MOST_KG_UNWEIGHED):
        _refuse(_("To check that this goal is safe, I need your weight and height. Tell me those, then ask me again."))
    if kg < _NEXT_TO_NOTHING:
        _refuse(_("You are already at or below that weight, so there is nothing to lose."))

    remarks = [_("A slow loss is the kind that lasts. Keep regular meals, with smaller portions and a daily walk.")]
    plan.baseline, plan.days_a_week = weight, 1
    plan.target = min(kg, Decimal(ceil(weight * _LARGEST_LOSS))) if weight else kg
    if plan.target < kg:
        remarks.insert(0, _("Let's take it in stages, starting with about a tenth of your weight."))
    if weight is None or not person.height_cm:
        remarks.append(_("Please make sure I have your weight and height, so I can check that the goal is healthy."))
    weeks = wish.weeks * plan.target / kg if wish.weeks else Decimal(max(ceil(plan.target / _KG_A_WEEK), 2))
    if weight:
        path = {"now": weight, "goal": weight - plan.target, "pace": plan.target / min(weeks, _MOST_WEEKS)}
        amounts = {name: amount_of(Aim.WEIGHT, amount, person) for name, amount in path.items()}
        remarks.insert(0, _("That is from %(now)s to %(goal)s, at about %(pace)s a week.") % amounts)
    return weeks, joined(remarks)


def _reminder_times(plan: Plan) -> list[time]:
    routine, anchors = routine_of(person=plan.person), _REMINDED[Aim(plan.aim)]
    return sorted(
        {routine.time_of(one) for one in (anchors[: int(plan.target)] if plan.aim == Aim.PRESSURE else anchors)}
    )
