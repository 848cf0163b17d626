import smtplib
import unicodedata
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.services.recovery import mail_is_set_up
from care.channels.base import Config, Message, Sender, SendError
from care.channels.posting import may_call, release_database
from care.channels.text import headline


class _AddressField(serializers.EmailField):
    def to_internal_value(self, data: Any) -> str:
        return unicodedata.normalize("NFKC", super().to_internal_value(data)).replace("。", ".").lower()


class _Fields(serializers.Serializer[Any]):
    address = _AddressField(label=_("Email address"), max_length=254, style={"input_type": "email"})


class Email(Sender):
    name = _("Email")
    instructions = _("A code will be sent there first, to check that the address is yours.")
    fields = _Fields
    destination = ("address",)
    needs_code = True

    def label(self, config: Config) -> str:
        return config["address"]

    def is_available(self) -> bool:
        return mail_is_set_up() and may_call(f"http://{settings.EMAIL_HOST}:{settings.EMAIL_PORT or 25}")

    def send(self, config: Config, message: Message) -> None:
        if not self.is_available():
            raise SendError(gettext("This site sends no email."))
        release_database()
        mail = EmailMessage(
            subject=f"HealthMate: {headline(message.text, max_chars=60)}",
            body=f"{message.text}\n\n{message.url}",
            to=[config["address"]],
            headers={"Auto-Submitted": "auto-generated"},
        )
        try:
            mail.send()
        except smtplib.SMTPRecipientsRefused as error:
            may_pass = all(code < 500 for code, _reason in error.recipients.values())
            raise SendError(gettext("The mail server refused this address."), may_pass=may_pass) from None
        except OSError:
            raise SendError(gettext("The mail server did not take the message."), may_pass=True) from None
