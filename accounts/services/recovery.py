"""Ways back into an account."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import AuditEntry, User
from accounts.services.audit import audit

_LINK_MADE = "account.reset_link_made"
_TELL_FOR = timedelta(days=30)


def mail_is_set_up() -> bool:
    # The console backend would write reset links to the log.
    return not settings.EMAIL_BACKEND.endswith((".dummy.EmailBackend", ".console.EmailBackend"))


def mail_reset_link(*, email: str) -> None:
    """Does nothing for an unknown address. Raises OSError if the mail server fails."""
    for user in User.objects.filter(email=User.normalize_username(email), is_active=True):
        with speaking(user.person):
            body = render_to_string("accounts/email/reset_link.txt", {"link": _reset_link(user)})
            send_mail(_("Reset your HealthMate password"), body.strip(), None, [user.email])


def make_reset_link(*, actor: User | None, user: User) -> str:
    """A link for an administrator to pass on. It would let them in too, so it is audited and the user is told."""
    audit(actor=actor, action=_LINK_MADE, person=user.person)
    return _reset_link(user)


def recent_reset_link(*, user: User) -> AuditEntry | None:
    return user.person.audit_entries.filter(action=_LINK_MADE, at__gt=timezone.now() - _TELL_FOR).first()


def remove_second_factor(*, user: User) -> None:
    Authenticator.objects.filter(user=user).delete()
    audit(actor=None, action="account.second_factor_removed", person=user.person)


def _reset_link(user: User) -> str:
    # Never from the request: its Host header is the sender's to choose.
    parts = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return f"{settings.SITE_URL}{reverse('account_reset_password_from_key', kwargs=parts)}"
