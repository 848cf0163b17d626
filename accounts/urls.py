"""The REST routes, under /api/v1/."""

from django.urls import path

from accounts.api.auth import LoginApi, LogoutApi, SignupApi
from accounts.api.profile import ProfileApi
from accounts.api.tokens import TokenDetailApi, TokenListApi

urlpatterns = [
    path("auth/signup", SignupApi.as_view(), name="auth-signup"),
    path("auth/login", LoginApi.as_view(), name="auth-login"),
    path("auth/logout", LogoutApi.as_view(), name="auth-logout"),
    path("profile", ProfileApi.as_view(), name="profile"),
    path("tokens", TokenListApi.as_view(), name="token-list"),
    path("tokens/<uuid:pk>", TokenDetailApi.as_view(), name="token-detail"),
]
