"""How much one report may be."""

from datetime import timedelta

MAX_UPLOAD_MB = 20
MAX_PAGES = 20
MAX_MEGAPIXELS = 64
MAX_TEXT_CHARS = 20_000
MAX_ROWS = 300
# For one person, so that a queue of photos cannot hold up everyone else's.
MAX_BEING_READ = 4
READING_SECONDS = 600
DRAFT_LIFE = timedelta(hours=24)
