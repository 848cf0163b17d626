from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from accounts.languages import speak_for_rest_of_request
from accounts.models import Token, User
from accounts.tokens import find_token


class BearerAuthentication(TokenAuthentication):
    """drf-spectacular documents a subclass of TokenAuthentication by its keyword."""

    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        token = find_token(key)
        if token is None:
            raise AuthenticationFailed(_("This token is wrong or has been revoked. Please sign in again."))
        speak_for_rest_of_request(token.user.person)
        return token.user, token
