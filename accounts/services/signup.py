import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts.consent import CONSENT_VERSION
from accounts.models import Consent, User
from accounts.services.audit import audit
from accounts.services.invitations import use_invitation
from accounts.services.profile import update_profile

# No @, so that nobody's name can stand in the way of somebody else's address.
_USER_NAME = re.compile(r"(?=.*\w)[\w .+'·-]{2,60}")


def signup_is_closed() -> bool:
    return settings.SIGNUP not in {"open", "invitation"}


def signup_needs_invitation() -> bool:
    return settings.SIGNUP == "invitation"


@transaction.atomic
def sign_up(*, invitation: str = "", **account: str) -> User:
    """`create_account` for a visitor who has accepted the notice, under the site's rule for who may join."""
    if signup_is_closed():
        raise PermissionDenied(_("This site is not taking new accounts."))
    if signup_needs_invitation():
        use_invitation(code=invitation)
    user = create_account(**account)
    Consent.objects.create(user=user, version=CONSENT_VERSION)
    return user


@transaction.atomic
def create_account(
    *, password: str, email: str = "", username: str = "", language: str = "en", timezone: str = "UTC"
) -> User:
    email, username = User.normalize_username(email), User.normalize_username(username)
    if "@" in username and email in {"", username}:
        email, username = username, ""
    if not email and not username:
        raise ValidationError({"email": _("Give an email address or, if you have none, a user name.")})
    _check(
        email=lambda: _validate_email(email),
        username=lambda: _validate_username(username),
        password=lambda: validate_password(password),
    )
    try:
        user = User.objects.create_user(username=username or email, email=email, password=password)
    except IntegrityError:
        # A double tap: the other request got in between the check and the insert.
        raise ValidationError(_("This account has just been created. Please sign in.")) from None
    update_profile(actor=user, person=user.person, language=language, timezone=timezone)
    return user


@transaction.atomic
def change_email(*, user: User, email: str) -> None:
    email = User.normalize_username(email)
    if email == user.email:
        return
    _check(email=lambda: _validate_email(email))
    if user.username == user.email:
        if not email:
            raise ValidationError({"email": _("You sign in with your email address, so it cannot be empty.")})
        user.username = email
    user.email = email
    user.save(update_fields=["username", "email"])
    # allauth keeps a copy, through which the old address could still reset the password.
    user.emailaddress_set.all().delete()  # type: ignore[attr-defined]
    audit(actor=user, action="account.email_changed", person=user.person)


def _check(**checks: Callable[[], None]) -> None:
    problems = {}
    for field, check in checks.items():
        try:
            check()
        except ValidationError as problem:
            problems[field] = problem
    if problems:
        raise ValidationError(problems)


def _validate_email(email: str) -> None:
    if not email:
        return
    User._meta.get_field("username").run_validators(email)
    validate_email(email)
    if User.objects.filter(email=email).exists():
        raise ValidationError(_("There is already an account with this email address."), code="taken")


def _validate_username(username: str) -> None:
    if not username:
        return
    if not _USER_NAME.fullmatch(username):
        raise ValidationError(_("A user name has 2 to 60 letters, Chinese characters or digits, and no @."))
    if User.objects.filter(username=username).exists():
        raise ValidationError(_("This user name is taken. Please choose another."), code="taken")
