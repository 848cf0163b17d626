"""Everything that writes to accounts."""
