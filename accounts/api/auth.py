"""Signing up, in and out. These share the pages' forms and counters, so neither way in is the weaker."""

from typing import Any, cast

from allauth.core import ratelimit
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth import logout
from django.forms import Form
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.consent import CONSENT_NOTICE
from accounts.forms import LoginForm
from accounts.languages import active_language, speaking
from accounts.models import Token, User
from accounts.services.signup import sign_up
from accounts.tokens import create_sign_in_token, revoke_token


class _CredentialsSerializer(serializers.Serializer[Any]):
    email = serializers.CharField(required=False, allow_blank=True, max_length=254)
    username = serializers.CharField(required=False, allow_blank=True, max_length=254, help_text="In place of `email`.")
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


class SignupSerializer(_CredentialsSerializer):
    language = serializers.CharField(default=active_language, help_text="`en` or `zh`. By default, Accept-Language.")
    timezone = serializers.CharField(default="UTC", help_text="Such as `Asia/Shanghai`.")
    invitation = serializers.CharField(required=False, allow_blank=True, help_text="Where sign-up is by invitation.")


class LoginSerializer(_CredentialsSerializer):
    code = serializers.CharField(
        required=False, allow_blank=True, max_length=100, help_text="The second factor, if the account has one."
    )

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        if not attrs.get("email") and not attrs.get("username"):
            raise serializers.ValidationError({"email": _("Give your email address or user name.")})
        return attrs


class SignedInSerializer(serializers.Serializer[Any]):
    token = serializers.CharField()


class _EntranceApi(APIView):
    authentication_classes = []
    permission_classes = []

    def get_authenticate_header(self, request: Request) -> str:
        # Without it DRF turns a 401 into a 403.
        return "Bearer"

    def _count_attempt(self, action: str) -> None:
        if not ratelimit.consume(self.request._request, action=action):
            raise _too_many_attempts()


class SignupApi(_EntranceApi):
    @extend_schema(
        request=SignupSerializer,
        responses={201: SignedInSerializer},
        description="\n- ".join(["Create an account. By calling this you accept:\n", *map(str, CONSENT_NOTICE)]),
    )
    def post(self, request: Request) -> Response:
        self._count_attempt("signup")
        submitted = SignupSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        return Response(_sign_in(sign_up(**submitted.validated_data)), status=status.HTTP_201_CREATED)


class LoginApi(_EntranceApi):
    @extend_schema(request=LoginSerializer, responses=SignedInSerializer)
    def post(self, request: Request) -> Response:
        """Get a token. A 401 with the code `second_factor_required` asks for the same call with `code`."""
        self._count_attempt("login")
        submitted = LoginSerializer(data=request.data)
        submitted.is_valid(raise_exception=True)
        given = submitted.validated_data
        form = LoginForm(
            {"login": given.get("email") or given["username"], "password": given["password"]}, request=request._request
        )
        _require_valid(form, code="wrong_credentials")
        user = cast(User, form.user)
        if not user.is_active:
            raise AuthenticationFailed(_("This account has been switched off. Ask whoever runs this site."), "inactive")
        if is_mfa_enabled(user):
            if not given.get("code"):
                raise AuthenticationFailed(_("Give the code from your authenticator app."), "second_factor_required")
            _require_valid(AuthenticateForm({"code": given["code"]}, user=user), code="wrong_second_factor")
        return Response(_sign_in(user))


class LogoutApi(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Revoke the token, or end the session, that makes this call."""
        if isinstance(request.auth, Token):
            revoke_token(token=request.auth)
        else:
            logout(request._request)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _sign_in(user: User) -> dict[str, str]:
    User.objects.filter(pk=user.pk).update(last_login=timezone.now())
    with speaking(user.person):
        return {"token": create_sign_in_token(user=user)}


def _require_valid(form: Form, *, code: str) -> None:
    if form.is_valid():
        return
    problem = next(iter(form.errors.as_data().values()))[0]
    if problem.code == "too_many_login_attempts":
        raise _too_many_attempts()
    raise AuthenticationFailed(problem.messages[0], code)


def _too_many_attempts() -> Throttled:
    return Throttled(detail=_("Too many attempts. Please wait five minutes and try again."))
