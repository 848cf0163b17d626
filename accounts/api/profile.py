from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.mixins import PERSON_PARAMETER, PersonMixin
from accounts.models import Person
from accounts.services.profile import PROFILE_FIELDS, update_profile

_READ_ONLY = ["id", "age", "bmi"]


class ProfileSerializer(serializers.ModelSerializer[Person]):
    class Meta:
        model = Person
        fields = [*_READ_ONLY, *PROFILE_FIELDS]


@extend_schema(parameters=[PERSON_PARAMETER])
class ProfileApi(PersonMixin, APIView):
    serializer_class = ProfileSerializer

    def get(self, request: Request) -> Response:
        """The profile, in centimetres and kilograms whatever the chosen units."""
        return Response(ProfileSerializer(self.person).data)

    def patch(self, request: Request) -> Response:
        """Change the fields given. A list replaces the stored one, and null clears an optional field."""
        person = self.person
        if not isinstance(request.data, dict):
            raise serializers.ValidationError(_("Send a JSON object with the fields to change."))
        # A misspelt "allergies" must not look saved. ascii() keeps a name that is not valid text out of the answer.
        if unknown := [ascii(name)[1:-1] for name in request.data if name not in ProfileSerializer.Meta.fields]:
            raise serializers.ValidationError(dict.fromkeys(unknown, _("The profile has no such field.")))
        changes = {name: value for name, value in request.data.items() if name not in _READ_ONLY}
        return Response(ProfileSerializer(update_profile(actor=self.actor, person=person, **changes)).data)
