from typing import Any

from rest_framework.generics import GenericAPIView
from rest_framework.serializers import Serializer

from accounts.api.mixins import PersonMixin
from accounts.models import Person


class RecordApi(PersonMixin, GenericAPIView[Any]):
    def read(self, serializer: type[Serializer[Any]], data: Any, person: Person | None = None, **options: Any) -> Any:
        """Validated input, whose times are on the clock of the person concerned."""
        submitted = serializer(data=data, context={"person": person or self.person}, **options)
        submitted.is_valid(raise_exception=True)
        return submitted.validated_data
