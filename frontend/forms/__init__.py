"""The forms that pages render on the server."""
