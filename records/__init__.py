"""Readings of a person's body: their units, their statistics, and the sentences that state them."""
