"""Brings a sentence to the one spelling that the phrases are written in, whatever its Markdown and spacing."""

import html
import re

from language.script import fold
from safety.phrases import OUTPUT, Phrases

_HAN = r"[\u3400-\u9fff]"
_LIST_MARK = re.compile(r"[\s>]*(?:[-+•·▪●|]|\*\s|[*#\s]{0,8}\(?\d{1,2}[.)、](?!\d)|[^\w\s*#\"'(\[])")
_HEADING = re.compile(r"\s*(?:#|(?:\d{1,2}\. )?\*\*[^*]{1,80}\*\*\s*$|【[^】]{1,30}】\s*$)")
_CONTRACTIONS = {"can't": "can not", "cannot": "can not", "won't": "will not", "let's": "lets", "n't": " not"}
_CONTRACTIONS |= {"'re": " are", "'ve": " have", "'ll": " will", "'d": " would", "'m": " am"}
_CONTRACTION = re.compile("(?:" + "|".join(_CONTRACTIONS) + r")\b")

_STEPS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\]\([^()\s]{0,300}\)|</?[a-z]{1,8} ?/?>|[*_`\\]|~~", ""),
        (r"\b(it|that|there|here|he|she|what|this)'s\b", r"\1 is"),
        (r"\b(e\.g|i\.e)\.,?", "such as"),
        (r"'|(?<=\d),(?=\d{3}(?!\d))", ""),
        (r"^[^\w]{0,12}\d{1,2}[.)、](?!\d)", ""),
        (r"\b[a-z](?:[ .-][a-z]\b){3,}", lambda spelt: spelt[0][::2]),
        (rf"(?<={_HAN})[-.·/](?={_HAN})", ""),
        (r"(?<=\d) ?[-–~] ?(?=\d)", " to "),
        (r"\s-\s|[|—–…→]|--", ","),
        (r"[^\w,.;:!?。、/%⁄]+", " "),
        (rf"(?<={_HAN}) | (?={_HAN})| (?=[,.;:!?](?!\d))", ""),
        (r",{2,}", ","),
        (r"(?<=[a-z])([,;:])(?=[a-z\d])|(?<=\d)([,;:])(?=[a-z])", r"\1\2 "),
    )
]


def normalise(text: str) -> str:
    text = _CONTRACTION.sub(lambda short: _CONTRACTIONS[short[0]], fold(html.unescape(text)))
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text.lstrip(" ,").rstrip(" ,.。!")


def cue(name: str) -> Phrases:
    return OUTPUT.phrases("cues.toml", name)


def is_list_item(sentence: str) -> bool:
    """Whether it opens with a bullet, a number, an emoji or the bar of a table row."""
    return bool(_LIST_MARK.match(sentence[:40]))


def is_heading(sentence: str) -> bool:
    return bool(_HEADING.match(sentence[:120])) or sentence.rstrip().rstrip("*_").endswith((":", "："))
