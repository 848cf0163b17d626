"""Links that show a report to someone with no account. An address holds 256 random bits, and is the only key."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.languages import active_language
from accounts.models import Person, Role, Share, User
from accounts.selectors import people_for
from accounts.services.audit import audit
from archives.models import ReportLink
from language.periods import Period

LONGEST_DAYS = 30
_MOST_LINKS = 20


def links_of(*, actor: User) -> QuerySet[ReportLink]:
    """Those that have not expired, which the actor made or which show the actor's own record."""
    return ReportLink.objects.filter(Q(made_by=actor) | Q(person__user=actor), expires_at__gt=timezone.now())


def access_link(actor: User, link_id: UUID) -> ReportLink:
    return get_object_or_404(links_of(actor=actor), pk=link_id)


@transaction.atomic
def make_link(*, actor: User, person: Person, period: Period, days: int) -> tuple[ReportLink, str]:
    """The link and its secret, which cannot be had again."""
    now, secret = timezone.now(), secrets.token_urlsafe(32)
    person.report_links.filter(expires_at__lte=now).delete()
    if person.report_links.filter(made_by=actor).count() >= _MOST_LINKS:
        raise ValidationError(_("There are already %(most)d links. Please revoke one first.") % {"most": _MOST_LINKS})
    link = person.report_links.create(
        made_by=actor,
        digest=_digest(secret),
        first=period.first,
        last=period.last,
        language=active_language(),
        expires_at=now + timedelta(days=days),
    )
    audit(actor=actor, action="report.link_made", person=person, link=link.pk)
    return link, secret


@transaction.atomic
def revoke_link(*, actor: User, link: ReportLink) -> None:
    audit(actor=actor, action="report.link_revoked", person=link.person, link=link.pk)
    link.delete()


def open_link(*, secret: str) -> ReportLink | None:
    """None if it is unknown, expired or revoked, or if its maker could not make it today."""
    now = timezone.now()
    link = ReportLink.objects.filter(digest=_digest(secret), expires_at__gt=now, made_by__is_active=True).first()
    if link is None or not people_for(actor=link.made_by, role=Role.MANAGE).filter(pk=link.person_id).exists():
        return None
    ReportLink.objects.filter(pk=link.pk).update(last_opened_at=now)
    audit(actor=None, action="report.link_opened", person=link.person, link=link.pk)
    return link


def end_carers_links(instance: Share, **kwargs: Any) -> None:
    """When a share ends, so that sharing again does not bring its links back."""
    ReportLink.objects.filter(person=instance.person_id, made_by=instance.carer_id).delete()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
