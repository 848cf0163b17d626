"""Whose numbers they are: the speaker's, until someone else is named."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from records.understanding.clauses import Clause
from records.understanding.tokens import Token, any_has, token_at

_DESCRIBES = {("我", "是"), ("作", "为"), ("i'm", "a"), ("i'm", "an"), ("am", "a"), ("am", "an"), ("as", "a")}


@dataclass(frozen=True)
class Other:
    relation: str
    said_as: str
    is_company: bool = False  # "Walked with my wife": what they did together, the speaker did too.


def find_owners(clauses: Sequence[Clause]) -> dict[Token, Other]:
    """The tokens that are about somebody else."""
    owners: dict[Token, Other] = {}
    current: Other | None = None
    last_named: Other | None = None
    measured = speaker_named = False
    unclaimed: list[Token] = []
    for clause in clauses:
        for index, token in enumerate(clause.tokens):
            other = _other_at(clause.tokens, index, last_named, speaker_named=speaker_named)
            if other and _claims_what_came_before(clause.tokens, index):
                owners |= dict.fromkeys(unclaimed, other)
                unclaimed = []
            if other:
                current, last_named, measured, speaker_named = other, replace(other, is_company=False), False, False
            elif _is_the_speaker(clause.tokens, index, measuring_another=bool(current) and not measured):
                current, speaker_named = None, True
            if token.quantity:
                measured = True
                unclaimed = [*unclaimed[-5:], token]
            if current:
                owners[token] = current
    return owners


def _other_at(tokens: Sequence[Token], index: int, last_named: Other | None, *, speaker_named: bool) -> Other | None:
    token, following = tokens[index], token_at(tokens, index + 1)
    is_a_gift = following.has("gives") or any(
        later.text in ("买", "送", "寄", "带") and token_at(tokens, ahead + 1).text in ("的", "来", "回")
        for ahead, later in enumerate(tokens[index + 1 : index + 5], start=index + 1)
    )
    if is_a_gift or (following.has("says") and speaker_named and not token_at(tokens, index - 1).has("self")):
        return None
    if token.has("pronoun"):
        # "They measured 150/90", with nobody named, is said of a clinic.
        is_staff = token.text in ("they", "他们") and (following.has("measure") or following.text == "said")
        return last_named or (None if is_staff else Other("other", token.text))
    if token.has("person"):
        if _describes_the_speaker(tokens[:index]):
            return None
        if _is_someone_elses(tokens, index):
            return Other("stranger", token.text)
        before = token_at(tokens, index - 1)
        if before.has("own", "self") or before.text == "the":
            before = token_at(tokens, index - 2)
        is_company = before.has("together", "activity") and not following.has("possessive")
        return Other(token.roles["person"], token.text, is_company)
    return Other("other", token.text) if _is_a_name(tokens, index) else None


def _is_someone_elses(tokens: Sequence[Token], index: int) -> bool:
    """As in "my friend's mum", "his mum" and 同事的妈妈."""
    before = token_at(tokens, index - 1)
    if before.has("possessive") or before.text == "家":
        return not token_at(tokens, index - 2).has("self", "own", "moment", "edge") and not _is_a_copula(tokens, index)
    is_chinese_compound = before.has("person") and not before.text.isascii() and not _is_a_pair(before, tokens[index])
    return is_chinese_compound or before.text in ("his", "her", "their", "your", "他", "她", "他的", "她的", "你")


def _is_a_copula(tokens: Sequence[Token], index: int) -> bool:
    """As in "that's Mum's"."""
    return token_at(tokens, index - 2).text in ("it", "that", "what", "how", "here", "this")


def _is_a_pair(first: Token, second: Token) -> bool:
    """爸爸妈妈 is two people, and 邻居妈妈 one."""
    return {first.roles["person"], second.roles["person"]} in ({"father", "mother"}, {"grandfather", "grandmother"})


def _describes_the_speaker(before: Sequence[Token]) -> bool:
    """As in 我是高血压患者 and "as a heart patient"."""
    words = [token.text for token in before[-5:]]
    return any(pair in _DESCRIBES for pair in pairwise(words)) and not any_has(before[-1:], "own", "self")


def _is_a_name(tokens: Sequence[Token], index: int) -> bool:
    token, before, following = tokens[index], token_at(tokens, index - 1), token_at(tokens, index + 1)
    if token.has("surname"):
        return before.text.endswith(("老", "小")) or (index == 0 and following.is_unknown and len(following.text) <= 2)
    if token.has("clinician") and following.text == "自己":
        return True
    if not token.text.isascii() or not (token.is_unknown or token.has("clinician")):
        return False
    if following.text == "'s":
        return any(later.has("cue", "copula") for later in tokens[index + 2 : index + 4])
    opens = index == 0 or (index == 1 and before.text in ("the", "my", "our", "and"))
    return opens and token.is_unknown and following.has("follows_a_name") and not token.text.endswith("ly")


def _is_the_speaker(tokens: Sequence[Token], index: int, *, measuring_another: bool) -> bool:
    if tokens[index].has("own"):
        is_reflexive = tokens[index].text == "自己" and token_at(tokens, index - 1).has("person", "clinician")
        return not is_reflexive and not token_at(tokens, index + 1).has("person")
    # In "Mum is unwell, I checked and got 150/90" the speaker only holds the cuff.
    holds_the_cuff = measuring_another and any(token.has("measure") for token in tokens[index + 1 : index + 3])
    only_minds = any_has(tokens[index + 1 : index + 3], "minds")
    return (
        tokens[index].has("self")
        and not holds_the_cuff
        and not only_minds
        and not token_at(tokens, index + 1).has("person")
    )


def _claims_what_came_before(tokens: Sequence[Token], index: int) -> bool:
    """As in "150/90 for my mum" and 血压150/90，是我妈的."""
    before = [token for token in tokens[:index] if not token.has("own", "self")]
    is_last = all(token.has("possessive", "measure", "filler", "cue", "moment") for token in tokens[index + 1 :])
    is_linked = not before or before[-1].has("copula") or before[-1].text in ("for", "on", "给")
    return is_last and is_linked and not any(token.has("cue") for token in tokens[index + 1 :] if not before)
