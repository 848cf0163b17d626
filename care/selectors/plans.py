from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import Person, Role, User
from accounts.selectors import people_for
from care.models import Plan


def access_plan(actor: User, id: UUID, *, role: Role) -> Plan:  # noqa: A002
    return get_object_or_404(Plan, pk=id, person__in=people_for(actor=actor, role=role))


def active_plans(*, person: Person) -> QuerySet[Plan]:
    return person.plans.filter(ended_on=None, until__gte=person.today()).order_by("created_at")


def past_plans(*, person: Person) -> QuerySet[Plan]:
    return person.plans.exclude(ended_on=None, until__gte=person.today()).order_by("-created_at")


def rival_of(plan: Plan) -> Plan | None:
    """The active plan with the same aim, of which a person has at most one."""
    return active_plans(person=plan.person).filter(aim=plan.aim, habit__iexact=plan.habit).exclude(pk=plan.pk).first()
