from typing import Any

from accounts.models import AuditEntry, Person, User


def audit(*, actor: User | None, action: str, person: Person | None = None, **details: Any) -> AuditEntry:
    """Staff read `details`, so it takes names and ids, never health data. A command has no actor."""
    return AuditEntry.objects.create(actor=actor, action=action, person=person, details=details)
