from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.mixins import PERSON_PARAMETER
from accounts.models import Role
from records.api.base import RecordApi
from records.api.fields import unit_named
from records.api.serializers import TargetChangeSerializer, stored_unless_unchanged
from records.display import name_of, shown_unit, unit_name
from records.metrics import Metric
from records.models import Target
from records.selectors import access_target
from records.services.targets import delete_target, set_target
from records.units import from_stored


class TargetSerializer(serializers.ModelSerializer[Target]):
    display = serializers.SerializerMethodField(help_text="`label`, `low`, `high`, `unit` and `unit_label` as shown.")

    class Meta:
        model = Target
        fields = ["id", "metric", "context", "low", "high", "display"]

    def get_display(self, target: Target) -> dict[str, Any]:
        unit = shown_unit(Metric(target.metric), target.person)
        return {
            "label": name_of(target.metric, target.context),
            "low": None if target.low is None else from_stored(target.low, unit),
            "high": None if target.high is None else from_stored(target.high, unit),
            "unit": unit,
            "unit_label": unit_name(unit),
        }


@extend_schema(parameters=[PERSON_PARAMETER])
class TargetListApi(RecordApi):
    @extend_schema(responses=TargetSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The ranges that the person's doctor set, in stored units."""
        page = self.paginate_queryset(self.person.targets.order_by("-metric", "context"))
        return self.get_paginated_response(TargetSerializer(page, many=True).data)

    @extend_schema(request=TargetChangeSerializer, responses={201: TargetSerializer})
    def post(self, request: Request) -> Response:
        """Set a target, in place of any for the same metric and context."""
        submitted = self.read(TargetChangeSerializer, request.data)
        metric, context = Metric(submitted["metric"]), submitted.get("context") or ""
        unit = unit_named(submitted.get("unit"), metric)
        before = self.person.targets.filter(metric=metric, context=context).first() or Target()
        target = set_target(
            actor=self.actor,
            person=self.person,
            metric=metric,
            context=context,
            low=stored_unless_unchanged(submitted.get("low"), unit, before.low),
            high=stored_unless_unchanged(submitted.get("high"), unit, before.high),
        )
        return Response(TargetSerializer(target).data, status=status.HTTP_201_CREATED)


class TargetApi(RecordApi):
    serializer_class = TargetSerializer

    def delete(self, request: Request, target_id: UUID) -> Response:
        """Go back to the guideline's band."""
        delete_target(actor=self.actor, target=access_target(self.actor, target_id, role=Role.MANAGE))
        return Response(status=status.HTTP_204_NO_CONTENT)
