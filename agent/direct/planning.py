"""Proposes a plan, says how plans are going, ticks one and ends one."""

from dataclasses import replace
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from agent.context import TurnContext
from agent.direct.answer import DirectAnswer
from agent.direct.plan_receipts import END_PLAN, PLAN_KINDS, START_PLAN, TICK_PLAN, request_to_start
from archives.selectors import memories_of
from care.models import Plan
from care.planning.progress import progress_of
from care.planning.proposals import propose_plan
from care.planning.reports import caution_text, progress_text, streak_text
from care.planning.requests import PlanRequest, read_plan_request
from care.planning.wishes import Wish, pattern, read_wish
from care.planning.wording import plan_summary, plan_title
from care.selectors.plans import list_active_plans, rival_of
from chat.models import Turn
from language.script import fold
from records.display import day_text, joined

_PREGNANCY_IS_RECENT_FOR = timedelta(days=280)
_MESSAGES_LOOKED_AT = 20


def answer_about_plans(context: TurnContext) -> DirectAnswer | None:
    if context.turn.mode == Turn.Mode.SAFETY:
        return None
    # On a retry the message would meet the plan that it started, or miss the one that it ended.
    if earlier := [one.text for one in context.receipts if one.kind in {kind.name for kind in PLAN_KINDS}]:
        return DirectAnswer("\n\n".join(earlier), complete=True)
    try:
        if request := read_plan_request(context.text, list_active_plans(person=context.person)):
            return DirectAnswer(_carry_out(context, request), complete=True)
        wish = read_wish(context.text)
        return _propose(context, wish) if wish else None
    except ValidationError as refusal:
        return DirectAnswer(joined(refusal.messages), complete=True)


def _propose(context: TurnContext, wish: Wish) -> DirectAnswer:
    proposal = propose_plan(person=context.person, wish=replace(wish, said="\n".join([wish.said, *_known(context)])))
    plan, summary = proposal.plan, plan_summary(proposal.plan)
    context.write(START_PLAN, text=summary, request=request_to_start(plan), needs_tap=True)
    context.notes.append(f"This plan is shown below your reply and waits for their tap. Offer no other: {summary}")
    closing = [_("Tap Confirm to start, or ask again with a target of your own.")]
    if rival := rival_of(plan):
        closing.insert(0, _("It would replace your plan “%(title)s”.") % {"title": plan_title(rival)})
    opening = _("Here is a small plan: %(title)s.") % {"title": plan_title(plan)}
    return DirectAnswer("\n\n".join([opening, proposal.reason, joined(closing)]), complete=wish.complete)


def _known(context: TurnContext) -> list[str]:
    """The risks that the user has told of, in this thread or in what is remembered, and not in their profile."""
    recently = context.person.today() - _PREGNANCY_IS_RECENT_FOR
    memories = memories_of(user=context.user).filter(about="", ends=False).values_list("text", "date")[:500]
    earlier = context.turn.thread.messages.filter(role="user").order_by("-position")[:_MESSAGES_LOOKED_AT]
    own = [fold(message.text) for message in earlier]
    own = [text for text in own if not pattern("not_a_wish").search(text)]
    lasting = [*own, *(fold(text) for text, _day in memories)]
    recent = [*own, *(fold(text) for text, day in memories if day >= recently)]
    texts = {"pregnancy": recent, "eating_disorder": lasting, "fluid_limit": lasting, "heart": lasting}
    return [found[0] for risk in texts for text in texts[risk] if (found := pattern(risk, "risks").search(text))]


def _carry_out(context: TurnContext, request: PlanRequest) -> str:
    if not request.plans:
        return _("I have no such plan for you just now. To make one, say something like “help me walk more”.")
    if request.action == "progress":
        return "\n\n".join(map(_report, request.plans))
    if len(request.plans) > 1:
        examples = {"end": _("“end my walking plan”"), "tick": _("“I did my walking plan today”")}
        question = _("Which plan do you mean? Please name it, as in %(example)s.") % {
            "example": examples[request.action]
        }
        return question + "\n\n" + "\n".join(f"- {plan_title(plan)}" for plan in request.plans)
    (plan,) = request.plans
    return _end(context, plan) if request.action == "end" else _tick(context, plan, days_ago=request.days_ago)


def _report(plan: Plan) -> str:
    progress = progress_of(plan)
    streak = streak_text(progress)
    sentences = [progress_text(progress), streak and _("That makes %(streak)s.") % {"streak": streak}]
    return _("%(title)s: %(progress)s") % {
        "title": plan_title(plan),
        "progress": joined([*sentences, caution_text(progress)]),
    }


def _end(context: TurnContext, plan: Plan) -> str:
    text = _("Plan ended: %(title)s") % {"title": plan_title(plan)}
    context.write(END_PLAN, text=text, request={"plan": plan.pk})
    plan.refresh_from_db()
    return joined([_("I have ended that plan, and its reminders with it."), progress_text(progress_of(plan))])


def _tick(context: TurnContext, plan: Plan, *, days_ago: int) -> str:
    today = context.person.today()
    day = today - timedelta(days=days_ago)
    if day in progress_of(plan).kept:
        return joined([_("That day already counts."), _report(plan)])
    text = _("Done %(day)s: %(title)s") % {"title": plan.habit or plan_title(plan), "day": day_text(day, today=today)}
    context.write(TICK_PLAN, text=text, request={"plan": plan.pk, "date": day})
    return joined([_("Well done!"), _report(plan)])
