"""The cards that come with HealthMate."""

from knowledge.library.entries import Entry
from knowledge.library.storing import store
from knowledge.models import Topic
from knowledge.wordlists import DATA, read
from language.script import Language
from language.vocabulary import split_words

_LANGUAGES: tuple[Language, ...] = ("en", "zh")


def cards() -> list[Entry]:
    guidelines = read("guidelines.toml")
    return [
        Entry(
            key=key,
            kind=Topic.Kind.CARD,
            language=language,
            title=card[language]["title"],
            text=card[language]["text"],
            other_names=tuple(split_words(card[language]["names"])),
            further_reading=guidelines[card["guideline"]],
        )
        for path in sorted((DATA / "cards").glob("*.toml"))
        for key, card in read(f"cards/{path.name}").items()
        for language in _LANGUAGES
    ]


def install_cards() -> None:
    store(cards(), origin="HealthMate")
