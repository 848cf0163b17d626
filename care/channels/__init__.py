"""The ways to reach a user outside the site. Each has a folder, and a line in `kinds.py`."""
