from django.dispatch import Signal

# Sent with `thread`, in the transaction that deletes it or makes it private: nothing derived from it may remain.
thread_withdrawn = Signal()
