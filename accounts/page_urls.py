"""The pages, under /accounts/."""

from django.urls import include, path

from accounts import views

urlpatterns = [
    # These stand in for allauth's pages of the same names.
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("", include("allauth.urls")),
]
