from datetime import date
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Person, Role, User
from accounts.selectors import access_row
from care.models import Plan
from database.prepared import Prepared, Slot


def access_plan(actor: User, id: UUID, *, role: Role) -> Plan:  # noqa: A002
    return access_row(actor, Plan, id, role=role)


def active_plans(*, person: Person) -> QuerySet[Plan]:
    return _active(person.pk, person.today())


def list_active_plans(*, person: Person) -> list[Plan]:
    """Quicker, for every turn asks."""
    return _prepared_active(person=person.pk, today=person.today())


def _active(person: Any, today: date | Slot) -> QuerySet[Plan]:
    return Plan.objects.filter(person=person, ended_on=None, until__gte=today).order_by("created_at")


_prepared_active = Prepared(_active)


def past_plans(*, person: Person) -> QuerySet[Plan]:
    return person.plans.exclude(ended_on=None, until__gte=person.today()).order_by("-created_at")


def rival_of(plan: Plan) -> Plan | None:
    """The active plan with the same aim, of which a person has at most one."""
    return active_plans(person=plan.person).filter(aim=plan.aim, habit__iexact=plan.habit).exclude(pk=plan.pk).first()
