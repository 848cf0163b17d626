"""A person's language is `en` or `zh`; Django knows the second as `zh-hans`."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone, translation

from accounts.models import Person

_DJANGO_CODES = {"en": "en", "zh": "zh-hans"}


@contextmanager
def speaking(person: Person, *, language: str = "") -> Iterator[None]:
    """Translate into the person's language, unless another is given, and show times in their zone."""
    with translation.override(_DJANGO_CODES[language or person.language]), timezone.override(person.zone):
        yield


def speak_for_rest_of_request(person: Person) -> None:
    """`PersonLocaleMiddleware` undoes this once the response is made."""
    translation.activate(_DJANGO_CODES[person.language])
    timezone.activate(person.zone)


def active_language() -> str:
    return "zh" if (translation.get_language() or "").startswith("zh") else "en"
