from django.dispatch import Signal

# Sent inside the update's transaction, with `actor`, `person` and `changed`: a list of field names.
profile_changed = Signal()
