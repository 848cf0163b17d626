from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from care.api.fields import ClockField, ScheduleSerializer, take_schedule
from care.models import Reminder, Routine
from care.models.medicines import MAX_LINE_CHARS
from care.selectors.medicines import medicine_for, medicines_of
from care.selectors.reminders import access_reminder, reminders_of, routine_of
from care.services.reminders import cancel_reminder, create_reminder, edit_reminder, set_routine
from care.understanding.requests import is_about_a_dose
from care.wording import moment_text, reminder_schedule_text
from records.api.base import RecordApi


class ReminderSerializer(ScheduleSerializer):
    id = serializers.UUIDField(read_only=True)
    title = serializers.CharField(max_length=MAX_LINE_CHARS)
    medicine = serializers.UUIDField(
        source="medicine_id", required=False, allow_null=True, help_text="By default, the one that the title names."
    )
    is_dose = serializers.BooleanField(required=False, help_text="By default, judged from the title.")
    paused = serializers.BooleanField(required=False)
    pinned = serializers.BooleanField(required=False, help_text="It keeps its `timezone` when the person travels.")
    timezone = serializers.CharField(read_only=True)
    next_at = serializers.DateTimeField(read_only=True, allow_null=True)
    next_text = serializers.SerializerMethodField()
    schedule_text = serializers.SerializerMethodField()

    def get_next_text(self, reminder: Reminder) -> str | None:
        return moment_text(reminder.next_at, reminder.person) if reminder.next_at else None

    def get_schedule_text(self, reminder: Reminder) -> str:
        return reminder_schedule_text(reminder)


class ReminderQuery(serializers.Serializer[None]):
    over = serializers.BooleanField(default=False, help_text="Include those that have no occurrence left.")


@extend_schema(parameters=[PERSON_PARAMETER])
class ReminderListApi(RecordApi):
    serializer_class = ReminderSerializer

    @extend_schema(parameters=[ReminderQuery], responses=ReminderSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Soonest first."""
        include_over = self.read(ReminderQuery, request.query_params)["over"]
        page = self.paginate_queryset(reminders_of(person=self.person, include_over=include_over))
        return self.get_paginated_response(ReminderSerializer(page, many=True).data)

    def post(self, request: Request) -> Response:
        person, submitted = self.person, self.read(ReminderSerializer, request.data)
        timing, paused = take_schedule(submitted, person=person), submitted.pop("paused", False)
        if medicine_id := submitted.pop("medicine_id", None):
            submitted["medicine"] = get_object_or_404(medicines_of(person=person), pk=medicine_id)
        else:
            named = medicine_for(person=person, title=submitted["title"])
            submitted.setdefault("is_dose", is_about_a_dose(submitted["title"], names_a_medicine=named is not None))
            submitted["medicine"] = named if submitted["is_dose"] else None
        reminder = create_reminder(actor=self.actor, person=person, **timing, **submitted)
        if paused:
            edit_reminder(actor=self.actor, reminder=reminder, paused=True)
        return Response(ReminderSerializer(reminder).data, status=status.HTTP_201_CREATED)


class ReminderApi(RecordApi):
    serializer_class = ReminderSerializer

    def get(self, request: Request, reminder_id: UUID) -> Response:
        return Response(ReminderSerializer(access_reminder(self.actor, reminder_id, role=Role.VIEW)).data)

    def patch(self, request: Request, reminder_id: UUID) -> Response:
        """Rename, move, pause or pin it. Its `medicine` and `is_dose` stay as they were made."""
        reminder = access_reminder(self.actor, reminder_id, role=Role.MANAGE)
        submitted = self.read(ReminderSerializer, request.data, reminder.person, partial=True)
        changes = take_schedule(submitted, person=reminder.person, current=reminder)
        changes |= {name: submitted.get(name) for name in ("title", "paused", "pinned")}
        return Response(ReminderSerializer(edit_reminder(actor=self.actor, reminder=reminder, **changes)).data)

    def delete(self, request: Request, reminder_id: UUID) -> Response:
        cancel_reminder(actor=self.actor, reminder=access_reminder(self.actor, reminder_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)


class RoutineSerializer(serializers.Serializer[Routine]):
    breakfast = ClockField()
    lunch = ClockField()
    dinner = ClockField()
    bedtime = ClockField()


@extend_schema(parameters=[PERSON_PARAMETER])
class RoutineApi(RecordApi):
    serializer_class = RoutineSerializer

    def get(self, request: Request) -> Response:
        """The times on which anchors hang. "Before" and "after" a meal are half an hour from it."""
        return Response(RoutineSerializer(routine_of(person=self.person)).data)

    def patch(self, request: Request) -> Response:
        times = self.read(RoutineSerializer, request.data, partial=True)
        return Response(RoutineSerializer(set_routine(actor=self.actor, person=self.person, **times)).data)
