"""One private file that holds a whole site: its database, its secrets and its uploads."""
