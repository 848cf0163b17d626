"""Who looks after whom. A person with an account decides that; for one without, those who manage the record do."""

from collections.abc import Sequence
from uuid import uuid4

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.languages import speaking
from accounts.models import Alert, Person, Relation, Role, Share, User
from accounts.services.audit import audit
from accounts.signals import family_news
from language.script import fold

MOST_SHARES = 20
# Until they say otherwise, someone's relative lives where they do and uses the same units.
_INHERITED = (
    *("language", "timezone", "country"),
    *("weight_unit", "height_unit", "glucose_unit", "temperature_unit", "water_unit"),
)
# The same for a revoked share and a deleted account: which it was is the person's own business.
_ENDED = gettext_lazy("%(name)s's record is no longer shared with you, so you will get no alerts about them.")


@transaction.atomic
def add_person(*, actor: User, name: str, relation: str = Relation.OTHER) -> Share:
    """A record for someone who has no account."""
    person = Person.objects.create(name=name, **{field: getattr(actor.person, field) for field in _INHERITED})
    terms = {"name": name, "relation": relation, "role": Role.MANAGE.value}
    return start_share(
        actor=actor, share=Share(person=person, carer=actor, alerts=[Alert.DANGEROUS_READING.value], **terms)
    )


@transaction.atomic
def start_share(*, actor: User, share: Share) -> Share:
    if share.person.user_id == share.carer_id or share.person.shares.filter(carer=share.carer).exists():
        raise ValidationError(_("This record is already open to that account."))
    if max(share.carer.shares.count(), share.person.shares.count()) >= MOST_SHARES:
        problem = _("One account can look after %(most)d people, and one person can have as many carers.")
        raise ValidationError(problem % {"most": MOST_SHARES})
    check_name(share.name, others=share.carer.shares.all())
    _save(actor, share, "share.started")
    return share


def rename_person(*, share: Share, name: str | None = None, relation: str | None = None) -> Share:
    """Only in the carer's own eyes."""
    share.name, share.relation = name or share.name, relation or share.relation
    check_name(share.name, others=share.carer.shares.exclude(pk=share.pk))
    share.save(update_fields=["name", "relation"])
    return share


def check_name(name: str, *, others: QuerySet[Share]) -> None:
    """Chat and receipts tell people apart by it."""
    if fold(name) in map(fold, others.values_list("name", flat=True)):
        raise ValidationError({"name": _("There is already someone called “%(name)s”.") % {"name": name}})


@transaction.atomic
def change_share(
    *,
    actor: User,
    share: Share,
    role: str | None = None,
    alerts: Sequence[str] | None = None,
    may_help_reset: bool | None = None,
) -> Share:
    _lock(share)
    if role == Role.VIEW.value:
        _check_is_not_last_manager(share)
    share.role = role or share.role
    if alerts is not None:
        if not set(alerts) <= set(share.alerts):
            share.alerts_since = timezone.now()
        share.alerts = sorted(set(alerts))
    if may_help_reset is not None:
        # Only the person can give this, so it is never set before they have an account.
        share.may_help_reset = may_help_reset and share.person.user_id == actor.pk
    _save(actor, share, "share.changed")
    return share


@transaction.atomic
def end_share(*, actor: User, share: Share) -> None:
    """The person revokes it, or the carer leaves."""
    _lock(share)
    _check_is_not_last_manager(share)
    audit(actor=actor, action="share.ended", person=share.person, share=share.pk)
    share.person.family_links.filter(maker=share.carer).delete()
    share.delete()
    if actor != share.carer:
        tell(user=share.carer, text=_ENDED, name=share.name)


@transaction.atomic
def delete_person(*, actor: User, share: Share) -> None:
    _lock(share)
    if share.person.user_id or not share.may_manage or _other_managers(share).exists():
        raise ValidationError(_("You can delete a record only if it has no account and nobody else manages it."))
    audit(actor=actor, action="person.deleted")
    tell_carers_it_ends(actor=actor, person=share.person)
    share.person.delete()


def let_go_of_people(*, user: User) -> None:
    """Before an account is deleted. A record with no account goes with its only carer, or else passes to the next."""
    for share in user.shares.filter(person__user=None).select_related("person"):
        heir = share.person.shares.exclude(carer=user).first()
        if heir is None:
            share.person.delete()
        elif not _other_managers(share).exists():
            heir.role = Role.MANAGE.value
            heir.save(update_fields=["role"])


def tell_carers_it_ends(*, actor: User, person: Person) -> None:
    """Before a record is deleted, or its carers would take the silence for good news."""
    for share in person.shares.exclude(carer=actor).select_related("carer__person"):
        tell(user=share.carer, text=_ENDED, name=share.name)


def tell(*, user: User, text: StrOrPromise, name: str) -> None:
    """In their inbox and on all their channels. `text` is lazy, and holds no health details."""
    with speaking(user.person):
        family_news.send(User, user=user, key=str(uuid4()), text=str(text) % {"name": name})


def _save(actor: User, share: Share, action: str) -> None:
    share.full_clean()
    share.save()
    if share.may_manage:
        Person.objects.filter(pk=share.person_id).update(has_had_manager=True)
    terms = {"role": share.role, "alerts": share.alerts, "may_help_reset": share.may_help_reset}
    audit(actor=actor, action=action, person=share.person, share=share.pk, **terms)


def _lock(share: Share) -> None:
    """Or two managers could leave at once, or a change could bring back a share that was just revoked."""
    person = Person.objects.select_for_update(no_key=True).filter(pk=share.person_id).first()
    if person is None or not person.shares.filter(pk=share.pk).exists():
        raise ValidationError(_("This record is no longer shared."))
    share.refresh_from_db()


def _other_managers(share: Share) -> QuerySet[Share]:
    return share.person.shares.filter(role=Role.MANAGE.value).exclude(pk=share.pk)


def _check_is_not_last_manager(share: Share) -> None:
    if share.person.user_id is None and share.may_manage and not _other_managers(share).exists():
        raise ValidationError(_("Somebody has to manage this record. Add another carer first, or delete the record."))
