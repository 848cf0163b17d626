"""Medicines, doses, reminders, plans and notifications."""
