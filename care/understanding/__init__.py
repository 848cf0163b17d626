"""Sentences about reminders, doses and medicines, read in plain Python with no model."""
