"""API tokens. Each holds 256 random bits, so a fast hash protects it and one indexed query checks it."""

import hashlib
import secrets
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Token, TokenScope, User
from accounts.scopes import allows
from accounts.services.audit import audit
from database.prepared import Prepared, Slot

_MOST_OF_A_KIND = 50
_LAST_USE_PRECISION = timedelta(minutes=5)


def user_for_token(raw: str, *, method: str = "", route: str = "") -> User | None:
    """The active user whom a token belongs to, with their `person` loaded, if its scope allows the call."""
    token = find_token(raw)
    return token.user if token and allows(token.scope, method=method, route=route) else None


def find_token(raw: str) -> Token | None:
    if not raw.isascii():
        return None
    token = _token_with.first(digest=_digest(raw))
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > _LAST_USE_PRECISION):
        Token.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


def create_token(*, user: User, name: str, scope: str = TokenScope.FULL) -> tuple[Token, str]:
    """The token and its secret, which cannot be had again."""
    if user.tokens.filter(from_sign_in=False).count() >= _MOST_OF_A_KIND:
        raise ValidationError(_("You can have %(most)d tokens. Revoke one first.") % {"most": _MOST_OF_A_KIND})
    return _issue(Token(user=user, name=name, scope=scope))


def create_sign_in_token(*, user: User) -> str:
    """Signing in must never be refused for old tokens, so the longest unused ones make room."""
    by_use = user.tokens.filter(from_sign_in=True).order_by(Coalesce("last_used_at", "created_at").desc())
    Token.objects.filter(pk__in=by_use[_MOST_OF_A_KIND - 1 :]).delete()
    return _issue(Token(user=user, name=_("API sign-in"), from_sign_in=True))[1]


@transaction.atomic
def revoke_token(*, token: Token) -> None:
    audit(actor=token.user, action="token.revoked", person=token.user.person, token=token.pk)
    token.delete()


@transaction.atomic
def _issue(token: Token) -> tuple[Token, str]:
    raw = f"hm_{secrets.token_urlsafe(32)}"
    token.digest = _digest(raw)
    token.save()
    audit(actor=token.user, action="token.created", person=token.user.person, token=token.pk, scope=token.scope)
    return token, raw


@Prepared
def _token_with(digest: Slot) -> QuerySet[Token]:
    return Token.objects.select_related("user__person").filter(digest=digest, user__is_active=True)


def _digest(raw: str) -> str:
    return hashlib.sha256(raw.encode()).hexdigest()
