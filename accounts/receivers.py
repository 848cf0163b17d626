from typing import Any

from allauth.account.signals import password_changed, password_reset, user_logged_in
from allauth.core import ratelimit
from allauth.mfa.models import Authenticator
from allauth.mfa.signals import authenticator_added, authenticator_removed, authenticator_used
from django.contrib import messages
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.languages import speaking
from accounts.models import User
from accounts.services.audit import audit
from accounts.services.family import let_go_of_people
from accounts.services.helped_reset import recent_helped_reset
from accounts.services.recovery import recent_reset_link
from accounts.staff import note_second_factor


@receiver(password_reset)
def _start_afresh(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Whoever knew the old password may have made tokens. Django ends their sessions itself."""
    user.tokens.all().delete()
    for login in {user.username, user.email}:
        ratelimit.clear(request, action="login_failed", key=login)
    audit(actor=user, action="account.password_reset", person=user.person)


@receiver(password_changed)
def _sign_out_elsewhere(user: User, **kwargs: Any) -> None:
    # Whoever helped with a reset may have signed in and made a token.
    (user.tokens.all() if recent_helped_reset(user=user) else user.tokens.filter(from_sign_in=True)).delete()
    audit(actor=user, action="account.password_changed", person=user.person)


@receiver(user_logged_in)
def _tell_of_reset_link(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """Said at every sign-in for a while, so that whoever used the link cannot dismiss it."""
    if entry := recent_reset_link(user=user):
        with speaking(user.person):
            text = _(
                "On %(date)s an administrator made a link to reset your password. Ask why if you did not want one."
            )
            messages.warning(request, text % {"date": date_format(entry.at.astimezone(user.person.zone))})


@receiver(authenticator_used)
def _note_code(request: HttpRequest, user: User, **kwargs: Any) -> None:
    note_second_factor(request, user)


@receiver(authenticator_added)
def _note_new_second_factor(request: HttpRequest, user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    # Setting up the app takes a code from it; making recovery codes does not.
    if authenticator.type == Authenticator.Type.TOTP:
        note_second_factor(request, user)
        audit(actor=user, action="account.second_factor_added", person=user.person)


@receiver(authenticator_removed)
def _audit_removed_second_factor(user: User, authenticator: Authenticator, **kwargs: Any) -> None:
    if authenticator.type == Authenticator.Type.TOTP:
        audit(actor=user, action="account.second_factor_removed", person=user.person)


@receiver(pre_delete, sender=User)
def _leave_no_record_unkept(instance: User, **kwargs: Any) -> None:
    let_go_of_people(user=instance)
