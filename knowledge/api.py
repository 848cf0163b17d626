from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from knowledge.library.search import Hit, search_library


class LibraryQuerySerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=2000, help_text="A question or a few words, in Chinese or English.")
    limit = serializers.IntegerField(min_value=1, max_value=50, default=5)


class LibraryHitSerializer(serializers.Serializer[Hit]):
    title = serializers.CharField(source="topic.title")
    url = serializers.URLField(source="topic.link")
    snippet = serializers.CharField(source="text")
    credit = serializers.CharField(source="topic.get_kind_display")


class LibraryHitsSerializer(serializers.Serializer[Any]):
    results = LibraryHitSerializer(many=True)


class LibraryApi(APIView):
    @extend_schema(parameters=[LibraryQuerySerializer], responses=LibraryHitsSerializer)
    def get(self, request: Request) -> Response:
        """Search the health library: the best first, one for each topic, and nothing if no topic is relevant."""
        asked = LibraryQuerySerializer(data=request.query_params)
        asked.is_valid(raise_exception=True)
        hits = search_library(asked.validated_data["q"], limit=asked.validated_data["limit"])
        return Response(LibraryHitsSerializer({"results": hits}).data)
