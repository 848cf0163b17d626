from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from records.api.base import RecordApi
from records.api.fields import MomentField, NameField, PeriodQuery
from records.models import MAX_NOTE_CHARS, Meal
from records.selectors import access_meal, meals_of
from records.services.meals import delete_meal, edit_meal, record_meal


class MealSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    kind = NameField(Meal.Kind.values)
    kind_label = serializers.CharField(source="get_kind_display", read_only=True)
    food = serializers.CharField(max_length=MAX_NOTE_CHARS)
    at = MomentField(required=False)
    date = serializers.DateField(read_only=True)
    time = serializers.TimeField(format="%H:%M", read_only=True)


@extend_schema(parameters=[PERSON_PARAMETER])
class MealListApi(RecordApi):
    serializer_class = MealSerializer

    @extend_schema(parameters=[PeriodQuery], responses=MealSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Newest first."""
        period = self.read(PeriodQuery, request.query_params)["selection"].period
        page = self.paginate_queryset(meals_of(person=self.person, period=period))
        return self.get_paginated_response(MealSerializer(page, many=True).data)

    def post(self, request: Request) -> Response:
        submitted = {"at": self.person.now()} | self.read(MealSerializer, request.data)
        meal = record_meal(actor=self.actor, person=self.person, **submitted)
        return Response(MealSerializer(meal).data, status=status.HTTP_201_CREATED)


class MealApi(RecordApi):
    serializer_class = MealSerializer

    def patch(self, request: Request, meal_id: UUID) -> Response:
        meal = access_meal(self.actor, meal_id, role=Role.MANAGE)
        changes = self.read(MealSerializer, request.data, meal.person, partial=True)
        return Response(MealSerializer(edit_meal(meal=meal, **changes)).data)

    def delete(self, request: Request, meal_id: UUID) -> Response:
        delete_meal(actor=self.actor, meal=access_meal(self.actor, meal_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)
