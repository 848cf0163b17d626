"""Signing up and in."""

AUTH_USER_MODEL = "accounts.User"
