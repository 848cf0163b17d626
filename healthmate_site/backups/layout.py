"""What a backup's ZIP file holds."""

from datetime import datetime

from pydantic import BaseModel

MANIFEST = "manifest.json"
DATABASE = "database.sql"
UPLOADS = "uploads/"
# Each is named as in the data folder and, in capitals, in Django's settings.
SECRETS = ("secret_key", "encryption_key")


class Manifest(BaseModel):
    version: str
    made_at: datetime
    migrations: list[tuple[str, str]]
