"""A person takes over the record that a carer prepared for them."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.consent import CONSENT_VERSION
from accounts.languages import speaking
from accounts.models import Consent, FamilyLink, Person, Relation, Role, Share, User
from accounts.models.family import MAX_NAME_CHARS
from accounts.services.audit import audit
from accounts.services.family import change_share, end_share, start_share, tell
from accounts.services.links import use_up
from accounts.services.profile import PROFILE_FIELDS, update_profile
from accounts.services.signup import create_account, signup_is_closed

# Rows that hang on a person, yet say nothing of their health.
_OF_THE_ACCOUNT = ("audit_entries", "notifications")
_HEALTH_FIELDS = ("conditions", "allergies", "goals", "diet", "exercise", "sleep", "smoking", "drinking")
_TAKEN_OVER = gettext_lazy("%(name)s has taken over the record, and now decides who sees it.")
_KEPT_APART = gettext_lazy(
    "%(name)s already has a record of their own, so the one that you prepared was kept apart. "
    "Move over what is needed and then delete it, or its reminders will go on."
)


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What the carers keep. With no role, nothing."""

    role: str
    alerts: Sequence[str] = ()
    may_help_reset: bool = False  # For the carer who made the link alone.


def may_bring_in_relatives(user: User) -> bool:
    """Their link stands in for an invitation. Where sign-up is closed, only staff add anyone."""
    return user.is_staff or not signup_is_closed()


@transaction.atomic
def claim_with_new_account(*, link: FamilyLink, choice: Choice, **account: str) -> User:
    if not may_bring_in_relatives(link.maker):
        raise ValidationError(_("This site is not taking new accounts."))
    use_up(link)
    user = create_account(**account)
    Consent.objects.create(user=user, version=CONSENT_VERSION)
    _take_over(user, link, choice)
    return user


@transaction.atomic
def claim_with_account(*, user: User, link: FamilyLink, choice: Choice) -> None:
    """Two records are never mixed: the same medicine in both would be asked for twice."""
    use_up(link)
    if user.shares.filter(person=link.person).exists():
        raise ValidationError(_("This link is for the person whom you look after. Open it on their phone."))
    if has_empty_record(user):
        _take_over(user, link, choice)
    else:
        _share_own_record_instead(user, link, choice)


def has_empty_record(user: User) -> bool:
    person = user.person
    others = (one for one in Person._meta.related_objects if one.get_accessor_name() not in _OF_THE_ACCOUNT)
    return not any(getattr(person, name) for name in _HEALTH_FIELDS) and not any(
        one.related_model._base_manager.filter(**{one.field.name: person}).exists()  # type: ignore[union-attr]
        for one in others
    )


def _take_over(user: User, link: FamilyLink, choice: Choice) -> None:
    empty, person = user.person, link.person
    assert person is not None
    for rows in _OF_THE_ACCOUNT:
        getattr(empty, rows).update(person=person)
    chosen = {
        name: value
        for name, field in PROFILE_FIELDS.items()
        if (value := getattr(empty, name)) != field.get_default() or name == "language"
    }
    empty.delete()
    person.user, person.welcomed = user, True
    person.save(update_fields=["user", "welcomed"])
    update_profile(actor=user, person=person, **chosen)
    person.family_links.all().delete()
    audit(actor=user, action="person.claimed", person=person)
    for share in person.shares.all():
        tell(user=share.carer, text=_TAKEN_OVER, name=share.name)
        if not choice.role:
            end_share(actor=user, share=share)
            continue
        # Nobody gains by it: a carer who could only look still can only look.
        role = choice.role if share.may_manage else share.role
        helps = choice.may_help_reset and share.carer_id == link.maker_id
        change_share(actor=user, share=share, role=role, alerts=choice.alerts, may_help_reset=helps)


def _share_own_record_instead(user: User, link: FamilyLink, choice: Choice) -> None:
    """The prepared record stays with its carers, and the person can read it."""
    prepared = link.maker.shares.get(person=link.person)
    own = Share(person=user.person, carer=link.maker, name=prepared.name, relation=prepared.relation, role=choice.role)
    own.alerts, own.may_help_reset = list(choice.alerts), choice.may_help_reset
    with speaking(link.maker.person):
        prepared.name, prepared.relation = _as_prepared(own.name), Relation.OTHER
    prepared.save(update_fields=["name", "relation"])
    copy = Share(person=prepared.person, carer=user, name=_as_prepared(own.name), role=Role.VIEW.value)
    start_share(actor=user, share=copy)
    if choice.role and not link.maker.shares.filter(person=user.person).exists():
        start_share(actor=user, share=own)
    tell(user=link.maker, text=_KEPT_APART, name=own.name)


def _as_prepared(name: str) -> str:
    return _("%(name)s (prepared)") % {"name": name[: MAX_NAME_CHARS // 2]}
