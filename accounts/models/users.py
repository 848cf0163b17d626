import uuid

from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Someone who signs in. What concerns their health is on their `person`."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
