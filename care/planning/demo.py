"""A walking plan for the demo account, begun two weeks ago."""

from datetime import timedelta
from decimal import Decimal

from accounts.models import User
from care.planning.proposals import propose_plan
from care.planning.wishes import Aim, Wish
from care.services.plans import start_plan


def add_demo_plan(*, user: User) -> None:
    plan = propose_plan(person=user.person, wish=Wish(aim=Aim.STEPS, target=Decimal(6000))).plan
    start_plan(actor=user, plan=plan)
    plan.start -= timedelta(weeks=2)
    plan.save(update_fields=["start"])
