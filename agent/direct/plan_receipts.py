"""Starting, ending and ticking a plan as writes with a receipt."""

from contextlib import suppress
from datetime import date, time

from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import Role, User
from care.models import Plan
from care.planning.progress import progress_of
from care.planning.reports import caution_text
from care.selectors.plans import access_plan
from care.services.plans import delete_plan, end_plan, resume_plan, start_plan, tick_plan
from chat.errors import Conflict
from chat.services.receipts import Json, ReceiptKind

_PROPOSED = ("aim", "habit", "target", "baseline", "days_a_week", "start", "until", "times")


def request_to_start(plan: Plan) -> Json:
    return {name: getattr(plan, name) for name in _PROPOSED}


def _plan(actor: User, said: Json, key: str = "plan") -> Plan:
    return access_plan(actor, said[key], role=Role.MANAGE)


def _start(actor: User, request: Json) -> Json:
    plan = Plan(person=actor.person, **request)
    for name in ("target", "baseline", "start", "until"):
        setattr(plan, name, getattr(Plan, name).field.to_python(request[name]))
    plan.times = list(map(time.fromisoformat, request["times"]))
    replaced = start_plan(actor=actor, plan=plan)
    # The tap may come long after the proposal.
    if caution := caution_text(progress_of(plan)):
        raise Conflict(caution)
    return {"plan": plan.pk, "replaced": replaced and replaced.pk}


def _take_back(actor: User, outcome: Json) -> None:
    with suppress(Http404):
        delete_plan(actor=actor, plan=_plan(actor, outcome))
    if outcome["replaced"]:
        with suppress(Http404, Conflict):
            resume_plan(actor=actor, plan=_plan(actor, outcome, "replaced"))


def _end(actor: User, request: Json) -> Json:
    end_plan(actor=actor, plan=_plan(actor, request))
    return request


def _resume(actor: User, outcome: Json) -> None:
    try:
        resume_plan(actor=actor, plan=_plan(actor, outcome))
    except Http404:
        raise Conflict(_("That plan has since been deleted.")) from None


def _tick(actor: User, request: Json) -> Json:
    tick_plan(plan=_plan(actor, request), day=date.fromisoformat(request["date"]), done=True)
    return request


def _untick(actor: User, outcome: Json) -> None:
    with suppress(Http404):
        tick_plan(plan=_plan(actor, outcome), day=date.fromisoformat(outcome["date"]), done=False)


START_PLAN = ReceiptKind("plan", apply=_start, undo=_take_back)
END_PLAN = ReceiptKind("plan_end", apply=_end, undo=_resume)
TICK_PLAN = ReceiptKind("plan_tick", apply=_tick, undo=_untick)
PLAN_KINDS = (START_PLAN, END_PLAN, TICK_PLAN)
