from dataclasses import asdict
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from care.api.doses import AdherenceSerializer, DoseSerializer, TakingSerializer
from care.api.fields import AmountField, ScheduleSerializer, take_schedule
from care.api.reminders import ReminderSerializer
from care.models import Medicine, MedicineChange
from care.selectors.doses import adherence_of, last_month
from care.selectors.medicines import access_medicine, cautions_about, days_of_stock, medicines_of, needs_refill
from care.services.doses import take_extra_dose
from care.services.medicines import add_medicine, delete_medicine, edit_medicine, restart_medicine, stop_medicine
from chat.serializers import ProblemSerializer
from records.api.base import RecordApi
from records.api.fields import DayField

_CAUTIONS = inline_serializer("Caution", {"kind": serializers.CharField(), "text": serializers.CharField()}, many=True)


class MedicineChangeSerializer(serializers.ModelSerializer[MedicineChange]):
    kind_label = serializers.CharField(source="get_kind_display")

    class Meta:
        model = MedicineChange
        fields = ["date", "kind", "kind_label", "summary"]


class MedicineSerializer(serializers.ModelSerializer[Medicine]):
    amount = AmountField(required=False, allow_null=True, help_text="One dose, counted in `unit`.")
    stock = AmountField(required=False, allow_null=True)
    started_on = DayField(required=False, allow_null=True)
    history = MedicineChangeSerializer(source="changes", many=True, read_only=True)
    reminders = ReminderSerializer(many=True, read_only=True)
    days_of_stock = serializers.SerializerMethodField()
    needs_refill = serializers.SerializerMethodField()
    adherence = serializers.SerializerMethodField(help_text="Over the last 30 days.")
    cautions = serializers.SerializerMethodField(help_text="An empty list does not mean that it is safe.")

    class Meta:
        model = Medicine
        read_only_fields = ["summary", "stopped_on"]
        fields = [
            *("id", "name", "strength", "amount", "unit", "dose_varies", "as_needed", "directions", "purpose"),
            *("summary", "started_on", "stopped_on", "history", "reminders"),
            *("stock", "days_of_stock", "needs_refill", "adherence", "cautions"),
        ]

    def get_days_of_stock(self, medicine: Medicine) -> int | None:
        return days_of_stock(medicine)

    def get_needs_refill(self, medicine: Medicine) -> bool:
        return needs_refill(medicine)

    @extend_schema_field(AdherenceSerializer)
    def get_adherence(self, medicine: Medicine) -> Any:
        person = medicine.person
        return AdherenceSerializer(adherence_of(person=person, period=last_month(person), medicine=medicine)).data

    @extend_schema_field(_CAUTIONS)
    def get_cautions(self, medicine: Medicine) -> list[dict[str, str]]:
        if medicine.stopped_on:
            return []
        return [asdict(one) for one in cautions_about(medicine.name, person=medicine.person, but=medicine)]


class NewMedicineSerializer(MedicineSerializer):
    schedule = ScheduleSerializer(required=False, allow_null=True, help_text="Gives it a reminder.")

    class Meta(MedicineSerializer.Meta):
        fields = [*MedicineSerializer.Meta.fields, "schedule"]


class EditedMedicineSerializer(MedicineSerializer):
    on = DayField(required=False, allow_null=True, help_text="The day from which the change holds. By default, today.")

    class Meta(MedicineSerializer.Meta):
        fields = [*MedicineSerializer.Meta.fields, "on"]


class MedicineQuery(serializers.Serializer[None]):
    stopped = serializers.BooleanField(default=False, help_text="Include those that were stopped.")


class OnDaySerializer(serializers.Serializer[None]):
    on = DayField(required=False, allow_null=True, help_text="By default, today.")


class ExtraDoseSerializer(TakingSerializer):
    again = serializers.BooleanField(default=False, help_text="Record it despite the double-dose warning.")


@extend_schema(parameters=[PERSON_PARAMETER])
class MedicineListApi(RecordApi):
    @extend_schema(parameters=[MedicineQuery], responses=MedicineSerializer(many=True))
    def get(self, request: Request) -> Response:
        include_stopped = self.read(MedicineQuery, request.query_params)["stopped"]
        medicines = medicines_of(person=self.person, include_stopped=include_stopped)
        page = self.paginate_queryset(medicines.prefetch_related("changes", "reminders__person"))
        return self.get_paginated_response(MedicineSerializer(page, many=True).data)

    @extend_schema(request=NewMedicineSerializer, responses={201: MedicineSerializer})
    def post(self, request: Request) -> Response:
        """Show the user the `cautions` of the answer."""
        details = self.read(NewMedicineSerializer, request.data)
        timing = take_schedule(details.pop("schedule", None) or {}, person=self.person)
        medicine = add_medicine(actor=self.actor, person=self.person, **timing, **details)
        return Response(MedicineSerializer(medicine).data, status=status.HTTP_201_CREATED)


class MedicineApi(RecordApi):
    serializer_class = MedicineSerializer

    def get(self, request: Request, medicine_id: UUID) -> Response:
        return Response(MedicineSerializer(access_medicine(self.actor, medicine_id, role=Role.VIEW)).data)

    @extend_schema(request=EditedMedicineSerializer)
    def patch(self, request: Request, medicine_id: UUID) -> Response:
        medicine = access_medicine(self.actor, medicine_id, role=Role.MANAGE)
        changes = self.read(EditedMedicineSerializer, request.data, medicine.person, partial=True)
        return Response(MedicineSerializer(edit_medicine(actor=self.actor, medicine=medicine, **changes)).data)

    def delete(self, request: Request, medicine_id: UUID) -> Response:
        """For one entered by mistake: its history and doses go with it. Otherwise, stop it."""
        delete_medicine(actor=self.actor, medicine=access_medicine(self.actor, medicine_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)


class StopApi(RecordApi):
    @extend_schema(request=OnDaySerializer, responses=MedicineSerializer)
    def post(self, request: Request, medicine_id: UUID) -> Response:
        medicine = access_medicine(self.actor, medicine_id, role=Role.MANAGE)
        day = self.read(OnDaySerializer, request.data, medicine.person)
        return Response(MedicineSerializer(stop_medicine(actor=self.actor, medicine=medicine, **day)).data)


class RestartApi(RecordApi):
    @extend_schema(request=OnDaySerializer, responses=MedicineSerializer)
    def post(self, request: Request, medicine_id: UUID) -> Response:
        medicine = access_medicine(self.actor, medicine_id, role=Role.MANAGE)
        day = self.read(OnDaySerializer, request.data, medicine.person)
        return Response(MedicineSerializer(restart_medicine(actor=self.actor, medicine=medicine, **day)).data)


class ExtraDoseApi(RecordApi):
    @extend_schema(request=ExtraDoseSerializer, responses={201: DoseSerializer, 409: ProblemSerializer})
    def post(self, request: Request, medicine_id: UUID) -> Response:
        """A dose taken now, outside any schedule. Within four hours of another it gives 409 `double_dose`."""
        medicine = access_medicine(self.actor, medicine_id, role=Role.MANAGE)
        submitted = self.read(ExtraDoseSerializer, request.data, medicine.person)
        dose = take_extra_dose(actor=self.actor, medicine=medicine, **submitted)
        return Response(DoseSerializer(dose).data, status=status.HTTP_201_CREATED)
