"""Bringing in readings from the files that devices, apps and people write."""
