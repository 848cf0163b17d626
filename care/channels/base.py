"""What every channel takes, gives and can fail with."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from rest_framework import serializers

Config = Mapping[str, str]


@dataclass(frozen=True)
class Message:
    """`text` is plain, whatever it holds. `link` is a path on this site."""

    text: str
    link: str
    # What only a phone's notification can show, such as buttons.
    extras: Mapping[str, Any] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return f"{settings.SITE_URL}{self.link}"


class SendError(Exception):
    """`detail` is fit to show. `wait` is the least time that the provider wants before the next try."""

    def __init__(self, detail: str, *, may_pass: bool = False, wait: timedelta = timedelta()) -> None:
        super().__init__()
        self.detail, self.may_pass, self.wait = detail, may_pass, wait


class GoneError(SendError):
    """The address will never work again."""


class Sender(ABC):
    name: ClassVar[StrOrPromise]
    instructions: ClassVar[StrOrPromise] = ""
    fields: ClassVar[type[serializers.Serializer[Any]]]
    # The fields that say where messages go. A user has each destination once.
    destination: ClassVar[tuple[str, ...]]
    hides_details = False
    needs_code = False
    # Whether notifications that are due together go as one message, and the least time between two messages.
    merges = True
    pace = timedelta()

    @abstractmethod
    def send(self, config: Config, message: Message) -> None:
        """Raises SendError."""

    @abstractmethod
    def label(self, config: Config) -> str:
        """Tells it from the user's others of its kind, and gives no secret away."""

    @abstractmethod
    def is_available(self) -> bool:
        """False if the site's settings rule it out."""


class CodeField(serializers.RegexField):
    """A token or an id as people paste it, in full-width characters or with spaces and line breaks."""

    def __init__(self, pattern: str, *, secret: bool = False, **options: Any) -> None:
        super().__init__(
            re.compile(rf"\A(?:{pattern})\Z", re.ASCII),
            max_length=500,
            style={"input_type": "password" if secret else "text"},
            error_messages={"invalid": _("This does not look right. Check that you copied all of it, and no more.")},
            **options,
        )

    def to_internal_value(self, data: Any) -> str:
        return "".join(unicodedata.normalize("NFKC", super().to_internal_value(data)).split())


def last_characters(secret: str) -> str:
    return f"…{secret[-4:]}"
