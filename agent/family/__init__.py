"""Messages about someone in the user's care."""
