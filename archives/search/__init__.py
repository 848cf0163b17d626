"""Hybrid search over one user's messages, memories and archives."""
