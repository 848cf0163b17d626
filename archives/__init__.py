"""What HealthMate remembers, how it is recalled and forgotten, and the journal."""
