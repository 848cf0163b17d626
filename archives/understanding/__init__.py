"""What a message says that is worth remembering, read with no model and no database."""
