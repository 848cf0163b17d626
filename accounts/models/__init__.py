from accounts.models.audit import AuditEntry
from accounts.models.people import Person, Role
from accounts.models.signup import Consent, Invitation
from accounts.models.tokens import Token
from accounts.models.users import User

__all__ = ["AuditEntry", "Consent", "Invitation", "Person", "Role", "Token", "User"]
