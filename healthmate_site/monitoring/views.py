from typing import Any

from django.http import HttpResponse
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.views import APIView


class MetricsView(APIView):
    """For a staff account's session or token. It needs no second factor, as no figure is about a person."""

    permission_classes = [*APIView.permission_classes, IsAdminUser]
    schema = None

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Scrapers accept only text, and errors are JSON all the same.
        return super().perform_content_negotiation(request, force=True)

    def get(self, request: Request) -> HttpResponse:
        # Most sites are never scraped, and need not load these.
        from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

        from healthmate_site.monitoring.collector import SiteCollector

        text = generate_latest(SiteCollector())
        return HttpResponse(text, content_type=CONTENT_TYPE_PLAIN_0_0_4, headers={"Cache-Control": "no-store"})
