"""Trains the classifier of the output check."""
