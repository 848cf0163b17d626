from collections.abc import Sequence
from datetime import date
from typing import Any

from django.core.validators import MinValueValidator
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle

from accounts.api.mixins import ActorMixin
from archives.journal.records import DayRecord, records_by_day
from archives.journal.review import Change, Review, weekly_review
from archives.journal.schedule import write_archive_now
from archives.models import Archive
from archives.selectors import archives_of
from language.periods import Period


class DayRecordSerializer(serializers.Serializer[DayRecord]):
    subject = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    text = serializers.CharField(
        help_text="The day's total of what adds up, and otherwise its mean. For doses, the medicines."
    )
    count = serializers.IntegerField()


class ArchiveSerializer(serializers.ModelSerializer[Archive]):
    mood = serializers.ChoiceField([*Archive.MOODS, "unknown"])
    readings = serializers.SerializerMethodField()

    class Meta:
        model = Archive
        fields = [
            *("id", "date", "summary", "key_points", "mood", "mood_score", "concerns", "recommendations"),
            *("readings", "message_count", "by_model"),
        ]

    @extend_schema_field(DayRecordSerializer(many=True))
    def get_readings(self, archive: Archive) -> Any:
        return DayRecordSerializer(self.context["records"].get(archive.date, []), many=True).data


class ArchiveFilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(source="search", max_length=100, required=False, help_text="Words to find in the day.")
    year = serializers.IntegerField(min_value=1900, max_value=9998, required=False)
    month = serializers.IntegerField(min_value=1, max_value=12, required=False)


class DaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField(
        required=False, validators=[MinValueValidator(date(1900, 1, 1))], help_text="Today, unless given."
    )


class ChangeSerializer(serializers.Serializer[Change]):
    label = serializers.CharField()  # type: ignore[assignment]
    subject = serializers.CharField(help_text="For readings, what they measure.")
    now = serializers.CharField()
    before = serializers.CharField(allow_null=True)
    change = serializers.CharField(allow_null=True)


class ReviewSerializer(serializers.Serializer[Review]):
    first = serializers.DateField()
    last = serializers.DateField()
    changes = ChangeSerializer(many=True)


class ArchiveListApi(ActorMixin, GenericAPIView[Archive]):
    serializer_class = ArchiveSerializer

    def get_throttles(self) -> list[BaseThrottle]:
        self.throttle_scope = "archives" if self.request.method == "POST" else None
        return super().get_throttles()

    @extend_schema(parameters=[ArchiveFilterSerializer], responses=ArchiveSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The days of your journal, newest first. A search also looks in each day's messages and memories."""
        filters = ArchiveFilterSerializer(data=request.query_params)
        filters.is_valid(raise_exception=True)
        page = self.paginate_queryset(archives_of(user=self.actor, **filters.validated_data))
        return self.get_paginated_response(self._described(page) if page else [])

    @extend_schema(request=DaySerializer, responses={201: ArchiveSerializer})
    def post(self, request: Request) -> Response:
        """Write a day's archive now, in place of any that it has. A day with nothing in it is a 400."""
        submitted = DaySerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        day = submitted.validated_data.get("date") or self.actor.person.today()
        return Response(self._described([write_archive_now(user=self.actor, day=day)])[0], status.HTTP_201_CREATED)

    def _described(self, newest_first: Sequence[Archive]) -> Any:
        period = Period(newest_first[-1].date, newest_first[0].date)
        records = records_by_day(person=self.actor.person, period=period)
        return ArchiveSerializer(newest_first, many=True, context={"records": records}).data


class ReviewApi(ActorMixin):
    @extend_schema(parameters=[DaySerializer], responses=ReviewSerializer)
    def get(self, request: Request) -> Response:
        """What changed in the seven days that end on `date`, against the seven before."""
        asked = DaySerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        last = asked.validated_data.get("date") or self.actor.person.today()
        return Response(ReviewSerializer(weekly_review(user=self.actor, last=last)).data)
