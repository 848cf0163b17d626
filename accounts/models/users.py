import re
import unicodedata
import uuid
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from accounts.models.people import Person

_PHONE_NUMBER = re.compile(r"\+?[\d ()-]{7,}")


class User(AbstractUser):
    """Someone who signs in. What concerns their health is on their `person`.

    Whoever gave only an email address has it as their user name too.
    """

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(_("user name"), max_length=254, unique=True)

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(Lower("email"), condition=~models.Q(email=""), name="one_account_per_email"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username, self.email = self.normalize_username(self.username), self.normalize_username(self.email)
        is_new = self._state.adding
        with transaction.atomic():
            super().save(*args, **kwargs)
            if is_new:
                Person.objects.create(user=self)

    @property
    def shown_name(self) -> str:
        """As their family sees it. Anyone can take any name, so the account's own is part of it."""
        return f"{self.person.name} ({self.username})" if self.person.name else self.username

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """One spelling for a name, address or phone number, whatever its case, width and spacing."""
        name = " ".join(unicodedata.normalize("NFKC", username).lower().split())
        return re.sub(r"[ ()-]", "", name) if _PHONE_NUMBER.fullmatch(name) else name
