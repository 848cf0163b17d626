"""Web search. Nothing that it returns is trusted, and nothing that it stores names a user."""
