from typing import Any

from rest_framework.request import Request
from rest_framework.views import APIView


class DownloadApi(APIView):
    """Answers with a file, and with JSON if it fails, whichever of the two the client says that it accepts."""

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)
