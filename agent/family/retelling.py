"""Finds the people in a message, and retells it as one of them would say it.

So every parser that reads the user's own words reads "Mum's pressure was 150/90" too, with the same units and doubts.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from agent.family.words import pattern, table
from language.script import HAN
from records.understanding.clauses import Clause, split_clauses
from records.understanding.nights import with_sleep_between_clocks
from records.understanding.owners import Other, find_owners
from records.understanding.quantities import join_quantities
from records.understanding.timing import tokenise_statement
from records.understanding.tokens import Token, any_has, prepare, token_at

NAMED = "named"
_FOR = ("帮", "替", "给")
_ABOUT_HEALTH = ("quantity", "cue", "measure", "symptom")
_ABOUT_THE_DAY = ("activity", "ate", "bed")
_SAYS_NOTHING = ("moment", "part", "now", "filler", "copula", "possessive", "record", "and", "but", "self", "own")


@dataclass(frozen=True, eq=False)
class Mention:
    """A word for someone other than the speaker."""

    other: Other
    token: Token
    clause: Clause

    @property
    def is_pronoun(self) -> bool:
        return self.token.has("pronoun")

    @property
    def opens_its_clause(self) -> bool:
        """As in "Mum took her pills", and unlike "took Mum's pills"."""
        return all(token.has(*_SAYS_NOTHING) for token in self.clause.tokens if token.start < self.token.start)


class Retelling:
    def __init__(self, text: str, *, now: datetime, names: Collection[str]) -> None:
        self._folded = prepare(text)
        # As typed wherever folding kept its length, so that titles and foods keep their spelling.
        self._text = text.strip() if len(text.strip()) == len(self._folded) else self._folded
        tokens = join_quantities(with_sleep_between_clocks(tokenise_statement(self._folded, now=now)))
        self._clauses = split_clauses(_with_names(tokens, self._folded, names))
        self._tokens = [token for clause in self._clauses for token in clause.tokens]
        self._owners = find_owners(self._clauses)
        self.mentions = [
            Mention(self._owners[token], token, clause)
            for clause in self._clauses
            for token in clause.tokens
            if token.has("person", "pronoun") and token in self._owners
        ]
        self._speaker = [
            token
            for index, token in enumerate(self._tokens)
            if token.has("self", "own") and token not in self._owners and not self._leads_to_a_person(index)
            if not pattern("grammar", "favour").match(self._folded[token.start : token.start + 4])
        ]
        self._undecided = self._numbers_before_a_name()
        for mention in self.mentions:
            self._doubt_what_follows_an_object(mention)

    @property
    def names_the_speaker(self) -> bool:
        return bool(self._speaker)

    def numbers_of(self, mentions: Sequence[Mention]) -> list[Token]:
        words = {mention.other.said_as for mention in mentions}
        owners = self._owners | self._undecided
        return [token for token, other in owners.items() if token.quantity and other.said_as in words]

    def is_sure_of(self, mentions: Sequence[Mention]) -> bool:
        """Whether their numbers are beyond doubt theirs, as they are not in "Mum is visiting, BP 130/80"."""
        numbers = self.numbers_of(mentions)
        if any(token in self._undecided for token in numbers):
            return False
        return not numbers or any(self._is_the_topic(mention, numbers) for mention in mentions)

    def as_told_by(self, mentions: Sequence[Mention], *, only_their_clauses: bool = False) -> str:
        """For writes. Nothing that is the speaker's can be taken for theirs."""
        first = mentions[0].token.start if mentions else 0
        voices = dict.fromkeys(self._speaker if mentions else (), "friend") | self._voices(mentions)
        if only_their_clauses:
            clauses = dict.fromkeys(mention.clause for mention in mentions)
            return ", ".join(self._spoken(voices, *self._span(clause)) for clause in clauses)
        theirs = self.numbers_of(mentions)
        is_second = any(token.quantity and token.start < first and token not in theirs for token in self._tokens)
        return (f"{self._words('friend')['subject']}: " if is_second else "") + self._spoken(voices)

    def as_asked_by(self, mentions: Sequence[Mention]) -> str:
        """The speaker stays "me" where they only ask: "show me Mum's sleep"."""
        first = mentions[0].token.start if mentions else 0
        topics = [token for token in self._tokens if token.has("cue", "activity", "quantity") and token.start < first]
        apart = [one for one in self._speaker if one.start > first or (topics and one.start < topics[-1].start)]
        return self._spoken(dict.fromkeys(apart if mentions else (), "friend") | self._voices(mentions))

    def as_all_the_speakers(self) -> str:
        """For judging whether anything but readings was said."""
        return self._spoken(self._voices(self.mentions))

    def as_told_by_the_speaker(self) -> str:
        """With no names, which the parsers would take for stray words."""
        return self._spoken(self._voices(()))

    def without(self, mentions: Sequence[Mention]) -> str:
        """The clauses before the first mention, and whatever follows once the speaker turns to themselves."""
        start = self._span(mentions[0].clause)[0]
        back = next((token.start for token in self._speaker if token.start > mentions[-1].token.start), None)
        # "I took" may be said of Mum's pressure, until "my pills" follows.
        subjects = (token.start for token in self._tokens if token.has("self") and back and 0 < back - token.start < 12)
        back, voices = next((one for one in subjects if one > mentions[-1].token.start), back), self._voices(())
        return f"{self._spoken(voices, 0, start)} {self._spoken(voices, back) if back else ''}".strip()

    def _voices(self, mentions: Sequence[Mention]) -> dict[Token, str]:
        named = [one for one in self.mentions if one.other.relation == NAMED and not one.is_pronoun]
        return {one.token: "friend" for one in named} | {one.token: "me" for one in mentions}

    def _spoken(self, voices: dict[Token, str], start: int = 0, end: int | None = None) -> str:
        pieces, end = [], len(self._text) if end is None else end
        for token in sorted(voices, key=lambda token: token.start):
            if start <= token.start < end:
                first, last, form = self._extent(token)
                pieces += [self._text[start:first], self._words(voices[token])[form]]
                start = last
        text = "".join([*pieces, self._text[start:end]])
        for wrong, right in table("agreement").items() if pieces else ():
            text = re.sub(wrong, right, text, flags=re.IGNORECASE)
        return text

    def _extent(self, token: Token) -> tuple[int, int, str]:
        """Where the words for a person begin and end, and their grammatical form."""
        start, end = token.start, token.end
        if token.has("person") and (found := pattern("grammar", "determiner").search(self._folded[:start][-8:])):
            start -= len(found[0])
        after = self._folded[end : end + 12]
        if ending := re.match("'s|的", after):
            is_a_verb = pattern("grammar", "participle").match(after[ending.end() :])
            return start, end + ending.end(), "subject" if is_a_verb else "possessive"
        is_an_object = pattern("grammar", "takes_an_object").search(self._folded[:start][-12:])
        if pattern("grammar", "possessive").match(token.text) and not (is_an_object and token.text == "her"):
            return start, end, "possessive"
        return start, end, "object" if is_an_object else "subject"

    def _words(self, voice: str) -> dict[str, str]:
        return dict(table("voices")["zh" if HAN.search(self._folded) else "en"][voice])

    def _span(self, clause: Clause) -> tuple[int, int]:
        """With the mark that ends it, which may make it a question."""
        return clause.tokens[0].start, clause.tokens[-1].end + (clause.mark == "?")

    def _leads_to_a_person(self, index: int) -> bool:
        """The "my" of "my mum", and 我家 before 老伴."""
        following = token_at(self._tokens, index + 1)
        return following.has("person") or (
            following.text in ("家", "的") and token_at(self._tokens, index + 2).has("person")
        )

    def _numbers_before_a_name(self) -> dict[Token, Other]:
        """In "150/90 Mum's pressure" they may be either's."""
        return {
            token: mention.other
            for mention in self.mentions
            if not mention.other.is_company and not any(token in self._speaker for token in mention.clause.tokens)
            if not any(token.quantity and token in self._owners for token in self._tokens)
            for token in mention.clause.tokens
            if token.quantity
        }

    def _doubt_what_follows_an_object(self, mention: Mention) -> None:
        """In "Mum came to see me, BP 150/90" the speaker is only visited, which does not make the numbers theirs."""
        tokens = [token for token in mention.clause.tokens if token.start > mention.token.start]
        objects = [token for token in tokens if token in self._speaker]
        if not objects or any_has(tokens, *_ABOUT_HEALTH) or any(one.text == "i" for one in objects):
            return
        later = (token for token in self._tokens if token.start > tokens[-1].start)
        unclaimed = takewhile(lambda token: token not in self._speaker and token not in self._owners, later)
        if numbers := [token for token in unclaimed if token.quantity]:
            self._undecided |= dict.fromkeys(numbers, mention.other)
            self._speaker = [token for token in self._speaker if token not in objects]

    def _is_the_topic(self, mention: Mention, numbers: Sequence[Token]) -> bool:
        tokens = mention.clause.tokens
        after = [token for token in tokens if token.start > mention.token.start]
        # In 我妈让我量血压 it is not said whose arm is in the cuff.
        if mention.other.is_company or any_has(after, "self"):
            return False
        if pattern("grammar", "device").match(self._folded[mention.token.end :][:40]):
            return False
        # As in "after talking to Mum" and 被我妈气得.
        if any(token.is_unknown and token.text not in _FOR for token in tokens if token.start < mention.token.start):
            return False
        is_a_label = all(token is mention.token or token.has(*_SAYS_NOTHING) for token in tokens)
        between = (token for token in after if token.start < numbers[0].start)
        is_a_story = any(token.is_unknown for token in between) and not any_has(after[:2], "possessive", "cue")
        # "Dad came round for dinner" is made of small words, yet is no label for the numbers after it.
        is_a_label &= not any(token.roles.keys() == {"filler"} for token in after)
        return is_a_label or (any_has(tokens, *_ABOUT_HEALTH, *_ABOUT_THE_DAY) and not is_a_story)


def _with_names(tokens: list[Token], text: str, names: Collection[str]) -> list[Token]:
    for name in sorted(names, key=len, reverse=True):
        for start, end in _places(name, text):
            under = [token for token in tokens if token.start < end and start < token.end]
            after = [token for token in tokens if token.start >= end]
            if _is_a_name(under, token_at(after, 0), start, end):
                before = [token for token in tokens if token.end <= start]
                tokens = [*before, Token(name, start, end, {"person": NAMED}), *after]
    return tokens


def _places(name: str, text: str) -> Iterator[tuple[int, int]]:
    return (found.span() for found in re.finditer(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text))


def _is_a_name(under: Sequence[Token], following: Token, start: int, end: int) -> bool:
    """Not "Mum", which is known already, nor part of a longer word, nor the May of "on 3 May"."""
    known = [token for token in under if not token.is_unknown]
    if len(under) == 1 and any_has(known, "person", "quantity"):
        return False
    if any(token.start < start or token.end > end for token in known):
        return False
    is_an_ordinary_word = len(under) == 1 and bool(known)
    return not is_an_ordinary_word or following.has("possessive", "cue", "edge", "follows_a_name")
