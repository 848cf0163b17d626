"""A topic on ntfy's public server, or on the user's own."""
