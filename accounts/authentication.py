from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.request import Request

from accounts.languages import speak_for_rest_of_request
from accounts.models import Token, User
from accounts.scopes import allows
from accounts.tokens import find_token


class BearerAuthentication(TokenAuthentication):
    """drf-spectacular documents a subclass of TokenAuthentication by its keyword."""

    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        """The scope is checked here, since a view that names its own permission classes would drop one for it."""
        if (found := super().authenticate(request)) is None:
            return None
        user, token = found
        route = request.resolver_match.route if request.resolver_match else ""
        if not allows(token.scope, method=request.method or "", route=route):
            problem = _("This token is for “%(scope)s”, which does not allow this. Make another in Settings.")
            raise PermissionDenied(problem % {"scope": token.get_scope_display()}, "insufficient_scope")
        return user, token

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed(_("This token is wrong or has been revoked. Please sign in again."))
        speak_for_rest_of_request(token.user.person)
        return token.user, token
