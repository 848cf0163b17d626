from datetime import timedelta

MAX_MESSAGE_CHARS = 20_000
MAX_TITLE_CHARS = 100
MAX_KEY_CHARS = 200

HEARTBEAT_EVERY = timedelta(seconds=5)
# A running turn that is silent for this long has lost its worker.
HEARTBEAT_LOST_AFTER = timedelta(seconds=30)
LONGEST_WAIT_IN_QUEUE = timedelta(seconds=45)
# After this, a client that resumes gets the stored reply instead of the events.
STREAM_LIFETIME = timedelta(minutes=15)
