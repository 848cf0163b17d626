"""A Telegram bot of the user's own."""
