from accounts.models.audit import AuditEntry
from accounts.models.people import Person
from accounts.models.users import User

__all__ = ["AuditEntry", "Person", "User"]
