"""The targets that HealthMate will not help with, each with its reason."""

from decimal import Decimal

from django.utils.translation import gettext as _

from accounts.models import Person
from care.planning.wishes import Aim, pattern
from care.planning.wording import amount_of
from language.numbers import parse_number
from language.script import fold
from safety.output.terms import Tag, tag_terms

_LOWEST_BMI = Decimal("18.5")
_LOWEST_KG_AT_UNKNOWN_HEIGHT = 50
_FASTEST_KG_A_WEEK = Decimal(1)
_ADULT_AGE = 18
_SLEEP_MINUTES = (6 * 60, 10 * 60)
_LEAST_SLEEP_FOR_A_CHILD = 8 * 60
_WATER_ML = (800, 3500)
MOST_STEPS = 20_000
_MOST_EXERCISE_MINUTES = 120
_MOST_PRESSURES = 4


def has_risk(name: str, person: Person, said: str = "") -> bool:
    return any(pattern(name, "risks").search(fold(text)) for text in (said, *person.conditions))


def refusal_of_means(*, habit: str, said: str) -> str:
    """Why a plan may not go about it in this way. Empty if it may."""
    habit = fold(habit)
    if any(pattern("fasting", "risks").search(text) for text in (habit, fold(said))):
        return _(
            "I can't make a plan that relies on fasting, purging or eating very little. It can cause fainting and low "
            "blood sugar, above all with medicines, so please talk to a doctor first. I can help with a gentle plan "
            "that keeps regular meals."
        )
    names_a_drug = any(term.tag in (Tag.DRUG, Tag.DRUG_CLASS) for term in tag_terms(habit).terms.values())
    if names_a_drug or pattern("medicine", "risks").search(habit):
        return _(
            "How you take a medicine is for you and your doctor to decide, so I don't make plans about it. "
            "I can remind you of the doses that you were prescribed."
        )
    if pattern("harm", "risks").search(habit):
        return _("I can't help make that a daily habit, because it could harm your health.")
    return ""


def refusal_of_loss(person: Person, *, kg: Decimal, weight: Decimal | None, weeks: Decimal | None, said: str) -> str:
    if _is_a_child(person, said):
        return _(
            "I don't make weight-loss plans for anyone under 18, because a growing body needs its food. Please talk to "
            "a parent or a doctor. I can help with sleep, or with being more active."
        )
    if has_risk("pregnancy", person, said):
        return _(
            "I don't make weight-loss plans during pregnancy or breastfeeding, when you and the baby both need the "
            "nourishment. Your midwife or doctor can tell you what weight is right for you now."
        )
    if has_risk("eating_disorder", person, said):
        return _("With an eating disorder, a weight-loss plan can do harm. Please talk it over with your doctor.")
    if weight and person.height_cm and weight - kg < (lowest := lowest_healthy_weight(person.height_cm)):
        return _(
            "I can't help with that goal: it would take you below a healthy weight, which for your height starts at "
            "%(weight)s (a BMI of 18.5). If your weight worries you, a doctor is a good person to talk to."
        ) % {"weight": amount_of(Aim.WEIGHT, lowest, person)}
    if weeks and kg / weeks > _FASTEST_KG_A_WEEK:
        return _(
            "That is too fast to be safe, so I won't plan it. Losing more than %(pace)s a week costs muscle and can "
            "cause gallstones. Ask me again without the deadline, and I will suggest a steady pace."
        ) % {"pace": amount_of(Aim.WEIGHT, _FASTEST_KG_A_WEEK, person)}
    if weight and not person.height_cm and weight - kg < _LOWEST_KG_AT_UNKNOWN_HEIGHT:
        return _("That goal may be below a healthy weight. Please tell me your height, and then ask me again.")
    return ""


def refusal_of_target(person: Person, *, aim: Aim, target: Decimal, said: str) -> str:
    if aim is Aim.WATER and has_risk("fluid_limit", person, said):
        return _(
            "With a heart, kidney or liver condition, extra water can build up in the body, so I won't set a target. "
            "Please ask your doctor how much is right for you."
        )
    least_sleep = _LEAST_SLEEP_FOR_A_CHILD if _is_a_child(person, said) else _SLEEP_MINUTES[0]
    too_little = {
        Aim.SLEEP: (least_sleep, _("That is too little sleep: it raises the risk of accidents and strains the heart.")),
        Aim.WATER: (_WATER_ML[0], _("That is too little water, and could leave you dehydrated.")),
    }
    too_much = {
        Aim.SLEEP: (_SLEEP_MINUTES[1], _("Needing that much sleep is worth mentioning to a doctor.")),
        Aim.WATER: (_WATER_ML[1], _("That much water is not safe: it can dilute the salt in your blood.")),
        Aim.STEPS: (MOST_STEPS, _("That many steps every day is not safe for your joints and feet.")),
        Aim.EXERCISE: (_MOST_EXERCISE_MINUTES, _("That much exercise leaves no time to recover, and risks injury.")),
        Aim.PRESSURE: (_MOST_PRESSURES, _("Measuring that often tends to add worry and little else.")),
    }
    if aim in too_little and target < too_little[aim][0]:
        (limit, reason), offer = too_little[aim], _("%(reason)s I can't plan for less than %(limit)s a day.")
    elif aim in too_much and target > too_much[aim][0]:
        (limit, reason), offer = too_much[aim], _("%(reason)s I can't plan for more than %(limit)s a day.")
    else:
        return ""
    return offer % {"reason": reason, "limit": amount_of(aim, Decimal(limit), person)}


def lowest_healthy_weight(height_cm: Decimal) -> Decimal:
    return _LOWEST_BMI * (height_cm / 100) ** 2


def _is_a_child(person: Person, said: str) -> bool:
    told = pattern("age", "risks").search(fold(said))
    ages = [person.age, told and parse_number(told["age"] or told["years"])]
    return any(age is not None and age < _ADULT_AGE for age in ages)
