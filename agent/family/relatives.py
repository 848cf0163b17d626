"""Whom, among the people in the user's care, a word means."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from accounts.models import Relation, Share
from agent.family.retelling import Mention, Retelling
from agent.family.words import is_answer, pattern
from language.script import HAN
from records.understanding.lexicon import lexicon_for
from records.understanding.tokens import prepare

_WOMEN = {"mother", "daughter", "grandmother", "sister", "mother_in_law"}
_MEN = {"father", "son", "grandfather", "brother", "father_in_law"}
_CHILDREN = {"son", "daughter"}
# One can have several of each, told apart by the word alone: 奶奶 and 外婆.
_SEVERAL = {"grandmother", "grandfather", "grandchild", "brother", "sister"}


@dataclass
class Party:
    """Someone whom a message mentions, and who they may be."""

    candidates: tuple[Share, ...]
    is_sure: bool
    mentions: list[Mention] = field(default_factory=list)

    @property
    def share(self) -> Share | None:
        return self.candidates[0] if self.is_sure and len(self.candidates) == 1 else None


def retell(text: str, *, now: datetime, shares: Sequence[Share]) -> Retelling:
    return Retelling(text, now=now, names={name for share in shares for name in _names_of(share)})


def parties_in(retelling: Retelling, shares: Sequence[Share], *, talked_of: Share | None = None) -> list[Party]:
    """`talked_of` is whom the message before was about."""
    parties: dict[object, Party] = {}
    for mention in retelling.mentions:
        relation, said_as = mention.other.relation, mention.other.said_as
        if _is_he_or_she(said_as):
            fitting = tuple(share for share in shares if _fits(said_as, share))
            found = Party((talked_of,), True) if talked_of and talked_of in fitting else Party(fitting, False)
        else:
            found = _named(relation, said_as, shares)
        party = parties.setdefault(found.candidates or said_as, found)
        party.mentions.append(mention)
        party.is_sure &= found.is_sure and all(_fits(mention.token.text, one) for one in party.candidates)
    return list(parties.values())


def only_names(text: str, *, now: datetime, shares: Sequence[Share]) -> list[Share | None] | None:
    """Whom a text may mean that is no more than "it's Mum's" or "mine". In the list, None is the user."""
    retelling = retell(pattern("answers", "denial").sub("", text), now=now, shares=shares)
    parties = parties_in(retelling, shares)
    if len(parties) > 1 or not is_answer("me", retelling.as_all_the_speakers()):
        return None
    if parties:
        return list(parties[0].candidates)
    return [None] if retelling.names_the_speaker else None


def _named(relation: str, said_as: str, shares: Sequence[Share]) -> Party:
    if relation == "stranger":
        return Party((), False)
    if called_so := tuple(share for share in shares if said_as == prepare(share.name)) or tuple(
        share for share in shares if said_as in _names_of(share)
    ):
        return Party(called_so, True)
    relations = _CHILDREN if relation == "child" else {relation} & set(Relation.values) - {Relation.OTHER}
    if related := tuple(share for share in shares if share.relation in relations):
        return Party(related, relation not in _SEVERAL or not any(_relation_in(one.name) for one in related))
    unspecified = [share for share in shares if share.relation == Relation.OTHER and relations]
    if by_their_name := tuple(share for share in unspecified if _relation_in(share.name) in relations):
        return Party(by_their_name, relation not in _SEVERAL)
    return Party(tuple(share for share in unspecified if not _relation_in(share.name)), False)


def _names_of(share: Share) -> set[str]:
    """Only what the carer chose. A name that the person chose could be a word that draws in the carer's readings."""
    name = prepare(share.name)
    given_name = name[1:] if len(name) == 3 and HAN.match(name) else name.split(" ")[0]
    is_a_word = given_name in lexicon_for("statements").roles or len(given_name) < 2
    return {name} if is_a_word else {name, given_name}


def _relation_in(name: str) -> str:
    return lexicon_for("statements").roles.get(prepare(name), {}).get("person", "")


def _is_he_or_she(word: str) -> bool:
    is_a_pronoun = "pronoun" in lexicon_for("statements").roles.get(word, {})
    return is_a_pronoun and any(pattern("grammar", name).match(word) for name in ("he", "she"))


def _fits(word: str, share: Share) -> bool:
    """By their relation, or by the sex in their profile."""
    is_a_pronoun = _is_he_or_she(word)
    if pattern("grammar", "she" if is_a_pronoun else "woman").match(word):
        return share.relation not in _MEN and share.person.sex != "male"
    if is_a_pronoun or pattern("grammar", "man").match(word):
        return share.relation not in _WOMEN and share.person.sex != "female"
    return True
