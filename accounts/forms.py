from typing import Any

from allauth.account import forms as allauth_forms
from allauth.account.fields import PasswordField
from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.consent import CONSENT_NOTICE
from accounts.languages import active_language
from accounts.models import Person, User
from accounts.places import find_zone
from accounts.services.signup import sign_up, signup_needs_invitation

_AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class AccountForm(forms.Form):
    """What a new account needs. A page shows `notice`, a list of sentences, and its script fills in `timezone`."""

    notice = CONSENT_NOTICE

    email = forms.CharField(
        label=_("Email"), required=False, max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
    username = forms.CharField(
        label=_("User name"),
        help_text=_("No email? Choose a user name instead. Your name or phone number will do."),
        required=False,
        max_length=254,
        widget=forms.TextInput({"autocomplete": "username", **_AS_TYPED}),
    )
    password1 = PasswordField(
        label=_("Password"),
        help_text=_("At least 8 characters. A few words that you will remember work well."),
        autocomplete="new-password",
    )
    consent = forms.BooleanField(
        label=_("I have read the notice and agree"),
        error_messages={"required": _("Please read the notice and tick the box to go on.")},
    )
    language = forms.CharField(required=False, widget=forms.HiddenInput)
    timezone = forms.CharField(required=False, widget=forms.HiddenInput)

    def account(self) -> dict[str, str]:
        given = self.cleaned_data
        return {
            "email": given["email"],
            "username": given["username"],
            "password": given["password1"],
            # Nobody can correct a hidden field, so an odd value falls back.
            "language": given["language"] if given["language"] in Person.Language.values else active_language(),
            "timezone": find_zone(given["timezone"]) or "UTC",
        }

    def show_refusal(self, refusal: ValidationError) -> None:
        for name, problems in refusal.update_error_dict({}).items():
            self.add_error({"password": "password1", NON_FIELD_ERRORS: None}.get(name, name), problems)


class SignupForm(AccountForm):
    invitation = forms.CharField(label=_("Invitation code"), max_length=300, widget=forms.TextInput(_AS_TYPED))

    field_order = ["invitation"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not signup_needs_invitation():
            del self.fields["invitation"]

    def save(self) -> User:
        return sign_up(invitation=self.cleaned_data.get("invitation", ""), **self.account())


class LoginForm(allauth_forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = forms.CharField(
            label=_("Email or user name"),
            max_length=254,
            widget=forms.TextInput({"autocomplete": "username", **_AS_TYPED}),
        )

    def clean_login(self) -> str:
        return User.normalize_username(self.cleaned_data["login"])


class ResetPasswordForm(forms.Form):
    email = forms.EmailField(
        label=_("Email"),
        help_text=_("No email on your account? Ask whoever runs this site for a link to reset your password."),
        error_messages={"invalid": _("This is not an email address, so we cannot send a link to it.")},
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class ChangeEmailForm(allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    """The address can reset the password, so changing it takes the password."""

    email = forms.CharField(
        label=_("Email"), required=False, max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    field_order = ["email"]
