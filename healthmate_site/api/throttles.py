from typing import TYPE_CHECKING

from django.conf import settings
from rest_framework.request import Request
from rest_framework.throttling import ScopedRateThrottle, UserRateThrottle

if TYPE_CHECKING:
    from rest_framework.views import APIView


class OverallThrottle(UserRateThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        return not settings.RATE_LIMITS or super().allow_request(request, view)


class ScopeThrottle(ScopedRateThrottle):
    def allow_request(self, request: Request, view: "APIView") -> bool:
        return not settings.RATE_LIMITS or super().allow_request(request, view)
