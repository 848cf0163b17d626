from functools import cached_property
from typing import cast
from uuid import UUID

from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.models import Person, Role, User
from accounts.selectors import access_person

PERSON_PARAMETER = OpenApiParameter("person", UUID, description="Whom this concerns. By default, yourself.")


class ActorMixin:
    """For a view that needs a signed-in user."""

    request: Request

    @property
    def actor(self) -> User:
        return cast(User, self.request.user)


class PersonMixin(ActorMixin):
    """Gives a view the person of `?person=`. Reading needs the VIEW role, and any other method MANAGE."""

    @cached_property
    def person(self) -> Person:
        role = Role.VIEW if self.request.method in SAFE_METHODS else Role.MANAGE
        return access_person(self.actor, self.request.query_params.get("person"), role=role)
