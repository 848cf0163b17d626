from accounts.models.audit import AuditEntry
from accounts.models.family import Alert, FamilyLink, Relation, Share, Visit
from accounts.models.people import Person, Role
from accounts.models.signup import Consent, Invitation
from accounts.models.tokens import Token, TokenScope
from accounts.models.users import User

__all__ = [
    "Alert",
    "AuditEntry",
    "Consent",
    "FamilyLink",
    "Invitation",
    "Person",
    "Relation",
    "Role",
    "Share",
    "Token",
    "TokenScope",
    "User",
    "Visit",
]
