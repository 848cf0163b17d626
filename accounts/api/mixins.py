from typing import cast
from uuid import UUID

from django.utils import timezone
from django.utils.functional import cached_property
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.views import APIView

from accounts.models import Person, Role, User
from accounts.selectors import access_person

PERSON_PARAMETER = OpenApiParameter("person", UUID, description="Whom this concerns. By default, yourself.")


class ActorMixin(APIView):
    @property
    def actor(self) -> User:
        return cast(User, self.request.user)


class PersonMixin(ActorMixin):
    @cached_property
    def person(self) -> Person:
        """The person of `?person=`. Reading needs the VIEW role, and any other method MANAGE."""
        role = Role.VIEW if self.request.method in SAFE_METHODS else Role.MANAGE
        person = access_person(self.actor, self.request.query_params.get("person"), role=role)
        timezone.activate(person.zone)  # Times are given on their clock. The middleware undoes this.
        return person
