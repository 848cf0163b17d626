"""What whoever opens a family link is asked."""

from typing import Any

from allauth.account.fields import PasswordField
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import AccountForm
from accounts.models import Alert, Relation, Role
from accounts.models.family import MAX_NAME_CHARS, ROLE_CHOICES
from accounts.services.claims import Choice


class AccessForm(forms.Form):
    """Each alert is a box of its own, and starts empty."""

    role = forms.ChoiceField(
        label=_("What may they do with your record?"),
        choices=ROLE_CHOICES,
        initial=Role.VIEW.value,
        widget=forms.RadioSelect,
    )
    missed_dose = forms.BooleanField(label=_("Tell them if I miss a dose"), required=False)
    dangerous_reading = forms.BooleanField(label=_("Tell them if a reading is dangerous"), required=False)
    emergency = forms.BooleanField(
        label=_("Tell them of an emergency or crisis in my chat (never what I said)"), required=False
    )

    def alerts(self) -> list[str]:
        return [name for name in Alert.values if self.cleaned_data[name]]


class ClaimForm(AccessForm):
    role = forms.ChoiceField(
        label=_("What may your family still do with it?"),
        choices=[*ROLE_CHOICES, ("none", _("Nothing"))],
        initial=Role.MANAGE.value,
        widget=forms.RadioSelect,
    )
    may_help_reset = forms.BooleanField(
        label=_("Let them help if I forget my password"),
        help_text=_("They could then get into your account and read your chats, but never without your being told."),
        required=False,
    )

    def choice(self) -> Choice:
        role, helps = self.cleaned_data["role"], self.cleaned_data["may_help_reset"]
        return Choice(role="" if role == "none" else role, alerts=self.alerts(), may_help_reset=helps)


class ClaimAndSignUpForm(ClaimForm, AccountForm):
    """An email address can be added later, so it is one thing less to ask."""

    field_order = ["username", "password1", "role", *Alert.values, "may_help_reset", "consent"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].widget = forms.HiddenInput()
        self.fields["username"].required = True
        self.fields["username"].help_text = _("Your phone number or your name will do.")

    def add_error(self, field: str | None, error: Any) -> None:
        super().add_error("username" if field == "email" else field, error)


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("What do you call them?"),
        help_text=_("Such as Mum, or their first name. You can use it in chat."),
        max_length=MAX_NAME_CHARS,
    )
    relation = forms.ChoiceField(label=_("They are your…"), choices=Relation, initial=Relation.OTHER)


class NewPasswordForm(forms.Form):
    password = PasswordField(
        label=_("New password"),
        help_text=_("At least 8 characters. A few words that you will remember work well."),
        autocomplete="new-password",
    )
