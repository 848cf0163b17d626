"""The pages, under /accounts/."""

from django.urls import include, path
from django.views.i18n import set_language

from accounts import views

urlpatterns = [
    path("administrator/<str:key>/", views.CreateAdministratorView.as_view(), name="create_administrator"),
    path("language/", set_language, name="set_language"),
    # These stand in for allauth's pages of the same names.
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("email/", views.ChangeEmailView.as_view(), name="account_email"),
    path("password/reset/", views.ResetPasswordView.as_view(), name="account_reset_password"),
    path("", include("allauth.urls")),
]
