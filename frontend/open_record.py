"""Whose record a page shows. The address says so, not the session, so each tab keeps to its own person."""

from dataclasses import dataclass
from typing import cast

from django.http import HttpRequest

from accounts.models import Person, Role, Share, User
from accounts.selectors import access_person, cared_for_by

# Every other page is about the user alone, whatever its address says.
RECORD_PAGES = ("/today", "/trends", "/care", "/settings/profile", "/settings/region")
_VOICE_DIARY = "/trends/voice"


@dataclass(frozen=True)
class OpenRecord:
    person: Person
    share: Share | None  # None for the user's own.
    cared_for: list[Share]

    @property
    def may_write(self) -> bool:
        return self.share is None or self.share.may_manage


def open_record(request: HttpRequest) -> OpenRecord:
    """Raises Http404 for anyone outside the user's care."""
    user = cast(User, request.user)
    is_a_record_page = request.path.startswith(RECORD_PAGES) and request.path != _VOICE_DIARY
    wanted = request.GET.get("person") if is_a_record_page else None
    person, shares = access_person(user, wanted, role=Role.VIEW), list(cared_for_by(user=user))
    return OpenRecord(person, next((share for share in shares if share.person_id == person.pk), None), shares)
