"""The REST routes for signing in, tokens and the profile."""
