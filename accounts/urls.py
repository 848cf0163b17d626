"""The REST routes, under /api/v1/."""

from django.urls import path

from accounts.api import family
from accounts.api.auth import LoginApi, LogoutApi, SignupApi
from accounts.api.profile import ProfileApi
from accounts.api.tokens import TokenDetailApi, TokenListApi

urlpatterns = [
    path("auth/signup", SignupApi.as_view(), name="auth-signup"),
    path("auth/login", LoginApi.as_view(), name="auth-login"),
    path("auth/logout", LogoutApi.as_view(), name="auth-logout"),
    path("profile", ProfileApi.as_view(), name="profile"),
    path("people", family.PeopleApi.as_view(), name="person-list"),
    path("people/<uuid:person_id>", family.PersonApi.as_view(), name="person-detail"),
    path("shares", family.ShareListApi.as_view(), name="share-list"),
    path("shares/<uuid:share_id>", family.ShareApi.as_view(), name="share-detail"),
    path("family-links", family.FamilyLinkListApi.as_view(), name="family-link-list"),
    path("family-links/<uuid:link_id>", family.FamilyLinkApi.as_view(), name="family-link-detail"),
    path("visits", family.VisitListApi.as_view(), name="visit-list"),
    path("tokens", TokenListApi.as_view(), name="token-list"),
    path("tokens/<uuid:pk>", TokenDetailApi.as_view(), name="token-detail"),
]
