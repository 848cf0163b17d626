from django.dispatch import Signal

# Sent after the commit, with `notifications`: a list of those that are new.
notified = Signal()
