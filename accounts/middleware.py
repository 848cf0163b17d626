from collections.abc import Callable
from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.languages import speak_for_rest_of_request


class PersonLocaleMiddleware:
    """Once signed in, the profile's language and time zone win over the browser's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with translation.override(translation.get_language()), timezone.override(None):
            # With the database down, the view gives the better answer: /health names the cause.
            with suppress(OperationalError):
                if request.user.is_authenticated:
                    speak_for_rest_of_request(request.user.person)
            request.LANGUAGE_CODE = translation.get_language()
            response = self.get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language())
            return response
