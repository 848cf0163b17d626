from datetime import timedelta

from django.conf import settings

MAX_MESSAGE_CHARS = 20_000
MAX_TITLE_CHARS = 100
MAX_KEY_CHARS = 200

# A running turn that is silent for this long has lost its worker.
HEARTBEAT_LOST_AFTER = timedelta(seconds=settings.TURN_LOST_AFTER_S)
HEARTBEAT_EVERY = HEARTBEAT_LOST_AFTER / 6
LONGEST_WAIT_IN_QUEUE = timedelta(seconds=45)
# After this, a client that resumes gets the stored reply instead of the events.
STREAM_LIFETIME = timedelta(minutes=15)
