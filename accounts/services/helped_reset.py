"""A carer's help with a forgotten password.

Nothing can stop the carer from using the link themselves. So the person is told when it is made and when it is used,
and a notice that no page can remove stays on all their pages.
"""

import logging
from datetime import timedelta

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.languages import speaking
from accounts.models import AuditEntry, FamilyLink, User
from accounts.services.audit import audit
from accounts.services.family import tell
from accounts.services.links import RESET_LINK_MADE, use_up
from accounts.services.recovery import mail_is_set_up

logger = logging.getLogger(__name__)

RESET_DONE = "account.password_reset_with_help"
_SHOWN_FOR = timedelta(days=30)
_NEWS = gettext_lazy(
    "Your HealthMate password was reset with a link from %(name)s. Whoever knows the new one can read your chats. "
    "If that is not you alone, change it."
)


def reset_with_help(*, link: FamilyLink, password: str) -> User:
    """Ends every session and token. The person's channels stay, so that they hear of it; so does a second factor."""
    assert link.person is not None
    user, name = link.person.user, link.maker.shown_name
    assert user is not None
    validate_password(password)
    if user.check_password(password):
        raise ValidationError(_("That is the present password. You can sign in with it."))
    with transaction.atomic():
        use_up(link)
        user.set_password(password)
        user.save(update_fields=["password"])
        user.tokens.all().delete()
        audit(actor=link.maker, action=RESET_DONE, person=user.person)
        tell(user=user, text=_NEWS, name=name)
    _mail(user, name)
    return user


def reset_help_history(*, user: User) -> QuerySet[AuditEntry]:
    """Newest first."""
    return user.person.audit_entries.filter(action__in=[RESET_LINK_MADE, RESET_DONE]).select_related("actor__person")


def recent_helped_reset(*, user: User) -> AuditEntry | None:
    return reset_help_history(user=user).filter(action=RESET_DONE, at__gt=timezone.now() - _SHOWN_FOR).first()


def _mail(user: User, name: str) -> None:
    if not (user.email and mail_is_set_up()):
        return
    try:
        with speaking(user.person):
            send_mail(_("Your HealthMate password was reset"), str(_NEWS) % {"name": name}, None, [user.email])
    except OSError:
        logger.exception("The mail about a reset password could not be sent")
