from collections.abc import Collection

from archives.search.terms import weighted_terms
from language.sentences import split_sentences


def excerpt(text: str, *, characters: int, terms: Collection[int] = ()) -> str:
    """On one line. A text that is too long starts at the sentence that holds most of the terms."""
    if len(text) > characters and terms:
        sentences = split_sentences(text)[:100]
        matches = [len(weighted_terms(sentence, topics=False).keys() & terms) for sentence in sentences]
        text = "".join(sentences[matches.index(max(matches)) :])
    line = " ".join(text.split())
    return line if len(line) <= characters else f"{line[: characters - 1]}…"
