from decimal import Decimal
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from care.models import Plan
from care.planning.progress import METRICS, progress_of
from care.planning.proposals import Proposal, propose_plan
from care.planning.reports import caution_text, progress_text, streak_text
from care.planning.wishes import MAX_HABIT_CHARS, Aim, Wish
from care.planning.wording import plan_summary, plan_title
from care.selectors.plans import access_plan, active_plans, past_plans, rival_of
from care.services.plans import delete_plan, end_plan, resume_plan, start_plan, tick_plan
from records.api.base import RecordApi
from records.api.fields import DayField, NameField, NumberField
from records.units import UnknownUnitError, parse_unit, to_stored


class WishSerializer(serializers.Serializer[Wish]):
    aim = NameField(Aim)
    target = NumberField(required=False, help_text="For a day; for weight, how much to lose. By default, proposed.")
    unit = serializers.CharField(required=False, max_length=30, help_text="By default, the metric's stored unit.")
    weeks = serializers.IntegerField(required=False, min_value=1, max_value=52)
    days_a_week = serializers.IntegerField(required=False, min_value=1, max_value=7)
    habit = serializers.CharField(required=False, max_length=MAX_HABIT_CHARS, allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> Wish:
        aim, target, weeks = Aim(attrs["aim"]), attrs.get("target"), attrs.get("weeks")
        if target and "unit" in attrs and aim in METRICS:
            try:
                target = to_stored(target, parse_unit(attrs["unit"], stored_as=METRICS[aim].unit))
            except UnknownUnitError:
                raise serializers.ValidationError({"unit": _("That unit does not fit this kind of plan.")}) from None
        if aim is Aim.HABIT:
            return Wish(aim=aim, habit=attrs.get("habit", ""), weeks=weeks and Decimal(weeks))
        return Wish(aim=aim, target=target, weeks=weeks and Decimal(weeks), days_a_week=attrs.get("days_a_week"))


class ProposalSerializer(serializers.Serializer[Any]):
    summary = serializers.CharField()
    reason = serializers.CharField()
    replaces = serializers.CharField(allow_null=True, help_text="The title of the plan that it would end.")


class PlanDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    amount = serializers.FloatField(allow_null=True)
    kept = serializers.BooleanField()
    ticked = serializers.BooleanField()


class PlanSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    aim = serializers.ChoiceField([aim.value for aim in Aim])
    title = serializers.CharField()
    target = serializers.FloatField(help_text="For a day, in the stored unit. For weight, kg to lose.")
    baseline = serializers.FloatField(allow_null=True)
    days_a_week = serializers.IntegerField()
    start = serializers.DateField()
    until = serializers.DateField()
    ended_on = serializers.DateField(allow_null=True)
    active = serializers.BooleanField()
    reminder = serializers.UUIDField(source="reminder_id", allow_null=True)
    fraction = serializers.FloatField(help_text="Of today's target, or of the weight to lose.")
    days_kept = serializers.IntegerField()
    streak = serializers.IntegerField(help_text="In days for a daily plan, and otherwise in weeks.")
    last_days = PlanDaySerializer(many=True, help_text="Up to seven, oldest first.")
    text = serializers.CharField()
    streak_text = serializers.CharField()
    caution = serializers.CharField()


class PlanQuery(serializers.Serializer[None]):
    past = serializers.BooleanField(default=False, help_text="Those that are over, in place of the active ones.")


class TickSerializer(serializers.Serializer[None]):
    date = DayField(required=False, help_text="By default, today.")
    done = serializers.BooleanField(default=True)


def _described(plan: Plan) -> dict[str, Any]:
    progress = progress_of(plan)
    kept = progress.kept
    computed = {
        "title": plan_title(plan),
        "active": plan.is_active,
        "fraction": progress.fraction,
        "days_kept": len(kept),
        "streak": progress.streak,
        "last_days": [
            {"date": day, "amount": progress.amounts.get(day), "kept": day in kept, "ticked": day in progress.ticked}
            for day in progress.days[-7:]
        ],
        "text": progress_text(progress),
        "streak_text": streak_text(progress),
        "caution": caution_text(progress),
    }
    return PlanSerializer(vars(plan) | computed).data


class _WishApi(RecordApi):
    def propose(self, request: Request) -> Proposal:
        return propose_plan(person=self.person, wish=self.read(WishSerializer, request.data))


@extend_schema(parameters=[PERSON_PARAMETER])
class PlanListApi(_WishApi):
    @extend_schema(parameters=[PlanQuery], responses=PlanSerializer(many=True))
    def get(self, request: Request) -> Response:
        select = past_plans if self.read(PlanQuery, request.query_params)["past"] else active_plans
        page = self.paginate_queryset(select(person=self.person)) or []
        return self.get_paginated_response([_described(plan) for plan in page])

    @extend_schema(request=WishSerializer, responses={201: PlanSerializer})
    def post(self, request: Request) -> Response:
        """Starts a plan and its reminder, ending any with the same aim. An unsafe one gives 400 and the reason."""
        plan = self.propose(request).plan
        start_plan(actor=self.actor, plan=plan)
        return Response(_described(plan), status=status.HTTP_201_CREATED)


@extend_schema(parameters=[PERSON_PARAMETER])
class ProposalApi(_WishApi):
    @extend_schema(request=WishSerializer, responses=ProposalSerializer)
    def post(self, request: Request) -> Response:
        """What `POST /plans` would start. Nothing is saved."""
        proposal = self.propose(request)
        rival = rival_of(proposal.plan)
        described = {"summary": plan_summary(proposal.plan), "reason": proposal.reason}
        return Response(ProposalSerializer(described | {"replaces": rival and plan_title(rival)}).data)


class PlanApi(RecordApi):
    serializer_class = PlanSerializer

    def get(self, request: Request, plan_id: UUID) -> Response:
        return Response(_described(access_plan(self.actor, plan_id, role=Role.VIEW)))

    def delete(self, request: Request, plan_id: UUID) -> Response:
        """With its reminder and ticks. Readings stay."""
        delete_plan(actor=self.actor, plan=access_plan(self.actor, plan_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)


class EndPlanApi(RecordApi):
    @extend_schema(request=None, responses=PlanSerializer)
    def post(self, request: Request, plan_id: UUID) -> Response:
        plan = access_plan(self.actor, plan_id, role=Role.MANAGE)
        end_plan(actor=self.actor, plan=plan)
        return Response(_described(plan))


class ResumePlanApi(RecordApi):
    @extend_schema(request=None, responses=PlanSerializer)
    def post(self, request: Request, plan_id: UUID) -> Response:
        plan = access_plan(self.actor, plan_id, role=Role.MANAGE)
        resume_plan(actor=self.actor, plan=plan)
        return Response(_described(plan))


class TickApi(RecordApi):
    @extend_schema(request=TickSerializer, responses=PlanSerializer)
    def post(self, request: Request, plan_id: UUID) -> Response:
        """Marks a day as kept, or takes the mark away."""
        plan = access_plan(self.actor, plan_id, role=Role.MANAGE)
        submitted = self.read(TickSerializer, request.data, plan.person)
        tick_plan(plan=plan, day=submitted.get("date") or plan.person.today(), done=submitted["done"])
        return Response(_described(plan))
