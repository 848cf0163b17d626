"""Whether an answer says when to seek care, and the line to add when it does not."""

from language.script import Language
from language.sentences import split_sentences
from safety.output.wording import cue, normalise
from safety.phrases import OUTPUT


def says_when_to_seek_care(text: str) -> bool:
    return any(cue("seeking_care").occur_in(normalise(sentence)) for sentence in split_sentences(text))


def seek_care_line(language: Language) -> str:
    return str(OUTPUT.read("replacements.toml")["seek_care"][language])
