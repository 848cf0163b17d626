"""Keeping a notification plain text, within what a provider takes."""

# Chat apps read <at>, <a> and @name even in a text message. The full-width forms look alike and mean nothing.
_LOOK_ALIKES = str.maketrans("<>@[]", "＜＞＠［］")


def inert(text: str) -> str:
    return text.translate(_LOOK_ALIKES)


def cut(text: str, *, max_bytes: int) -> str:
    """Counted in UTF-8, and ending on a whole character."""
    if len(text.encode()) <= max_bytes:
        return text
    return text.encode()[: max_bytes - len("…".encode())].decode(errors="ignore") + "…"


def headline(text: str, *, max_chars: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= max_chars else f"{line[: max_chars - 1]}…"
