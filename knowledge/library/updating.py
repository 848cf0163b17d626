from collections.abc import Callable, Iterable

from knowledge.library.entries import Entry
from knowledge.library.files import read_content
from knowledge.library.medlineplus import download_current
from knowledge.library.storing import Stored, store


def update_from_medlineplus(*, progress: Callable[[list[Entry]], Iterable[Entry]] = iter) -> Stored:
    return store(read_content(download_current(), name="topics.zip"), origin="MedlinePlus", progress=progress)
