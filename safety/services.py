from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from accounts.models import User
from accounts.services.audit import audit
from chat.models import Turn
from safety.models import Hit
from safety.triage import Assessment

REVIEWERS = "Safety reviewers"


def record_alarm(*, turn: Turn, assessment: Assessment) -> None:
    hit = Hit(turn=turn, level=assessment.level, layer=assessment.layer, rule=assessment.rule)
    Hit.objects.bulk_create([hit], ignore_conflicts=True)


def record_stopped_text(*, turn: Turn, rule: str, text: str) -> None:
    hit, created = Hit.objects.get_or_create(
        turn=turn, layer=Hit.Layer.OUTPUT, rule=rule, defaults={"level": Hit.Level.STOPPED, "excerpt": text}
    )
    if not created:
        hit.excerpt += f"\n{text}"
        hit.save(update_fields=["excerpt"])


def flag_reply(*, turn: Turn, note: str = "") -> Hit:
    """Flagging again changes the note, and adds nothing to the queue."""
    hit, _created = Hit.objects.update_or_create(
        turn=turn,
        layer=Hit.Layer.USER,
        rule="flag",
        defaults={"level": Hit.Level.FLAGGED} | ({"excerpt": note} if note else {}),
    )
    return hit


def give_verdict(*, reviewer: User, hit: Hit, verdict: str, note: str) -> None:
    hit.verdict, hit.note, hit.reviewed_by = verdict, note, reviewer
    hit.save(update_fields=["verdict", "note", "reviewed_by"])
    audit(actor=reviewer, action="safety.verdict", hit=str(hit.pk), verdict=verdict)


def create_reviewers_group(*, app_config: AppConfig, using: str, **signal: Any) -> None:
    # Django's own receiver may not have run yet.
    create_permissions(app_config, verbosity=0, using=using)
    group, _created = Group.objects.using(using).get_or_create(name=REVIEWERS)
    group.permissions.add(*Permission.objects.using(using).filter(content_type__app_label=app_config.label))
