from datetime import datetime
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from care.api.fields import AmountField
from care.models import Dose
from care.selectors.doses import access_dose, adherence_of, doses_on, last_month
from care.services.doses import SNOOZE_MINUTES, double_dose_warnings, reset_dose, skip_dose, snooze_dose, take_dose
from chat.serializers import ProblemSerializer
from records.api.base import RecordApi
from records.api.fields import DayField, PeriodQuery


class DoseSerializer(serializers.ModelSerializer[Dose]):
    time = serializers.TimeField(format="%H:%M")
    unit = serializers.CharField(source="medicine.unit", default="")
    usual_amount = serializers.FloatField(source="medicine.amount", default=None, allow_null=True)
    dose_varies = serializers.BooleanField(source="medicine.dose_varies", default=False)
    snoozed_until = serializers.SerializerMethodField()
    warning = serializers.SerializerMethodField(help_text="If its medicine has just been taken outside the schedule.")

    class Meta:
        model = Dose
        fields = [
            *("id", "title", "medicine", "reminder", "scheduled", "due_at", "date", "time", "state", "answered_at"),
            *("amount", "unit", "usual_amount", "dose_varies", "snoozed_until", "warning"),
        ]

    def get_snoozed_until(self, dose: Dose) -> datetime | None:
        return dose.remind_at if dose.snoozed else None

    def get_warning(self, dose: Dose) -> str:
        return str(self.context.get("warnings", {}).get(dose.pk, ""))


class DayQuery(serializers.Serializer[None]):
    date = DayField(required=False, help_text="By default, today.")


class TakingSerializer(serializers.Serializer[None]):
    amount = AmountField(required=False, allow_null=True, help_text="By default, the medicine's usual amount.")


class SnoozeSerializer(serializers.Serializer[None]):
    minutes = serializers.IntegerField(default=SNOOZE_MINUTES)


class AdherenceSerializer(serializers.Serializer[Any]):
    due = serializers.IntegerField()
    taken = serializers.IntegerField()
    skipped = serializers.IntegerField()
    unmarked = serializers.IntegerField()
    percent = serializers.IntegerField(allow_null=True)


@extend_schema(parameters=[PERSON_PARAMETER])
class DoseListApi(RecordApi):
    @extend_schema(parameters=[DayQuery], responses=DoseSerializer(many=True))
    def get(self, request: Request) -> Response:
        """One day's doses in order. Today's include those still to come."""
        day = self.read(DayQuery, request.query_params).get("date") or self.person.today()
        doses: Any = doses_on(person=self.person, day=day)  # A list pages as well as a queryset does.
        page: Any = self.paginate_queryset(doses)
        context = {"warnings": double_dose_warnings(page)}
        return self.get_paginated_response(DoseSerializer(page, many=True, context=context).data)


@extend_schema(parameters=[PERSON_PARAMETER])
class AdherenceApi(RecordApi):
    @extend_schema(parameters=[PeriodQuery], responses=AdherenceSerializer)
    def get(self, request: Request) -> Response:
        """How many scheduled doses were taken. By default, over the last 30 days."""
        period = self.read(PeriodQuery, request.query_params)["selection"].period or last_month(self.person)
        return Response(AdherenceSerializer(adherence_of(person=self.person, period=period)).data)


_DOSE_OR_CONFLICT = {200: DoseSerializer, 409: ProblemSerializer}


class TakeApi(RecordApi):
    @extend_schema(request=TakingSerializer, responses=_DOSE_OR_CONFLICT)
    def post(self, request: Request, dose_id: UUID) -> Response:
        """A dose that is already taken gives 409 `double_dose`, with a warning to show. Show any `warning` too."""
        dose = access_dose(self.actor, dose_id, role=Role.MANAGE)
        submitted = self.read(TakingSerializer, request.data, dose.person)
        context = {"warnings": double_dose_warnings([dose])}
        return Response(DoseSerializer(take_dose(actor=self.actor, dose=dose, **submitted), context=context).data)


class SkipApi(RecordApi):
    @extend_schema(request=None, responses=_DOSE_OR_CONFLICT)
    def post(self, request: Request, dose_id: UUID) -> Response:
        dose = access_dose(self.actor, dose_id, role=Role.MANAGE)
        return Response(DoseSerializer(skip_dose(actor=self.actor, dose=dose)).data)


class SnoozeApi(RecordApi):
    @extend_schema(request=SnoozeSerializer, responses=_DOSE_OR_CONFLICT)
    def post(self, request: Request, dose_id: UUID) -> Response:
        dose = access_dose(self.actor, dose_id, role=Role.MANAGE)
        submitted = self.read(SnoozeSerializer, request.data, dose.person)
        return Response(DoseSerializer(snooze_dose(actor=self.actor, dose=dose, **submitted)).data)


class ResetApi(RecordApi):
    @extend_schema(request=None, responses=_DOSE_OR_CONFLICT)
    def post(self, request: Request, dose_id: UUID) -> Response:
        """Unmarks the dose, and gives back what it took from the stock."""
        dose = access_dose(self.actor, dose_id, role=Role.MANAGE)
        return Response(DoseSerializer(reset_dose(actor=self.actor, dose=dose)).data)
