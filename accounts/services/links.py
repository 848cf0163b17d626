"""The one-time links by which records are shared and claimed. A link is shown once, and as a QR code."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import FamilyLink, Person, Role, Share, User
from accounts.selectors import open_links_of, people_kept_by
from accounts.services.audit import audit
from accounts.services.family import MOST_SHARES, check_name, start_share, tell

Purpose = FamilyLink.Purpose

RESET_LINK_MADE = "account.carer_made_reset_link"
_LIFETIMES = {
    Purpose.ASK: timedelta(days=7),
    Purpose.OFFER: timedelta(days=7),
    Purpose.CLAIM: timedelta(days=2),
    Purpose.RESET: timedelta(hours=1),
}
_RESET_NEWS = gettext_lazy(
    "%(name)s has made a link to reset your HealthMate password. Whoever uses it can read your chats. "
    "If you did not ask for it, switch this off in Settings > Family."
)


@transaction.atomic
def make_link(*, actor: User, purpose: str, person: Person | None = None, **terms: Any) -> tuple[FamilyLink, str]:
    """The link and its address, which cannot be had again."""
    now, key = timezone.now(), secrets.token_urlsafe(18)
    link = FamilyLink(maker=actor, purpose=purpose, person=person, digest=_digest(key), **terms)
    link.expires_at = now + _LIFETIMES[Purpose(purpose)]
    if not _maker_has_the_right(link):
        raise ValidationError(_("You cannot make this link for that person."))
    actor.family_links.filter(expires_at__lte=now).delete()
    if purpose in (Purpose.CLAIM, Purpose.RESET):
        actor.family_links.filter(purpose=purpose, person=person).delete()
    if open_links_of(user=actor).count() >= MOST_SHARES:
        raise ValidationError(_("You can have %(most)d open links. Cancel one first.") % {"most": MOST_SHARES})
    if purpose == Purpose.ASK:
        check_name(link.name, others=actor.shares.all())
    link.full_clean()
    link.save()
    if purpose == Purpose.RESET and person and person.user:
        audit(actor=actor, action=RESET_LINK_MADE, person=person)
        tell(user=person.user, text=_RESET_NEWS, name=actor.shown_name)
    else:
        audit(actor=actor, action="family_link.made", person=person, purpose=purpose)
    # Never from the request: its Host header is the sender's to choose.
    return link, f"{settings.SITE_URL}/family/{key}"


def find_link(key: str) -> FamilyLink | None:
    """None unless it would work now."""
    link = _live().filter(digest=_digest(key)).select_related("maker__person", "person__user").first()
    return link if link and _maker_has_the_right(link) else None


def use_up(link: FamilyLink) -> None:
    """The first step of the transaction that acts on a link. Of two at once, one fails."""
    if link.person:
        link.person.refresh_from_db(from_queryset=Person.objects.select_for_update(no_key=True))
    if not _live().filter(pk=link.pk).delete()[0] or not _maker_has_the_right(link):
        raise ValidationError(_("This link no longer works. Please ask for a new one."))


@transaction.atomic
def grant_request(*, user: User, link: FamilyLink, role: str, alerts: Sequence[str]) -> Share:
    use_up(link)
    share = Share(person=user.person, carer=link.maker, name=link.name, relation=link.relation, role=role)
    share.alerts = list(alerts)
    tell(user=link.maker, text=gettext_lazy("%(name)s now shares their record with you."), name=user.shown_name)
    return start_share(actor=user, share=share)


@transaction.atomic
def accept_offer(*, user: User, link: FamilyLink, name: str, relation: str) -> Share:
    assert link.person is not None
    use_up(link)
    share = Share(person=link.person, carer=user, name=name, relation=relation, role=link.role, alerts=link.alerts)
    tell(user=link.maker, text=gettext_lazy("%(name)s has accepted your invitation."), name=user.shown_name)
    return start_share(actor=user, share=share)


def _maker_has_the_right(link: FamilyLink) -> bool:
    """Asked again at each use, since a right can be taken back after the link was made."""
    person, shares = link.person, link.maker.shares
    if person is None or link.purpose == Purpose.ASK:
        return person is None and link.purpose == Purpose.ASK
    if link.purpose == Purpose.OFFER:
        return people_kept_by(user=link.maker).filter(pk=person.pk).exists()
    if link.purpose == Purpose.CLAIM:
        return person.user is None and shares.filter(person=person, role=Role.MANAGE.value).exists()
    # A staff account opens more than its owner's chats.
    return not (person.user and person.user.is_staff) and shares.filter(person=person, may_help_reset=True).exists()


def _live() -> QuerySet[FamilyLink]:
    return FamilyLink.objects.filter(expires_at__gt=timezone.now(), maker__is_active=True)


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
