"""What is fixed about the zip. docs/your-data.md describes it."""

FORMAT = "healthmate-export"
# Raise it when a file or a field changes its name or meaning, and keep the earlier versions readable. A new file or a
# new field with a default needs no new version, since a reader passes over what it does not know.
VERSION = 1

MANIFEST = "manifest.json"
ACCOUNT_FOLDER = "account"
OWN_FOLDER = "me"


def relatives_folder(number: int) -> str:
    return f"family/{number}"
