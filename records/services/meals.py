from datetime import datetime

from accounts.models import Person, User
from accounts.services.audit import audit
from records.models import Meal
from records.services.checks import check_time


def record_meal(*, actor: User, person: Person, kind: str, food: str, at: datetime) -> Meal:
    return edit_meal(meal=Meal(person=person, recorded_by=actor), kind=kind, food=food, at=at)


def edit_meal(*, meal: Meal, kind: str | None = None, food: str | None = None, at: datetime | None = None) -> Meal:
    if at is not None:
        check_time(at, person=meal.person)
        meal.place_at(at, person=meal.person)
    meal.kind = meal.kind if kind is None else kind
    meal.food = meal.food if food is None else food
    meal.clean_fields(exclude=["person", "recorded_by"])
    meal.save()
    return meal


def delete_meal(*, actor: User, meal: Meal) -> None:
    audit(actor=actor, person=meal.person, action="meal.delete", meal=str(meal.pk))
    meal.delete()
