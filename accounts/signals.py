from django.dispatch import Signal

# Sent inside the update's transaction, with `actor`, `person` and `changed`: a list of field names.
profile_changed = Signal()

# Something that a user must hear of on all their channels, with `user`, `key` and `text`, in their language.
family_news = Signal()
