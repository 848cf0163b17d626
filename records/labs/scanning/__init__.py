"""Opens uploaded files, in a process of its own: see `isolation`."""
