"""What may be sent to a search engine. A model writes the query, so code takes the person out of it."""

import re
import unicodedata
from collections.abc import Iterator

from accounts.models import Person
from accounts.selectors import names_around
from knowledge.wordlists import read
from language.script import HAN, fold

_LONGEST_QUERY = 120
_AGE_FORMS = ("{} years old", "{}-years-old", "{}-year-old", "{} year old", "age {}", "aged {}", "{}岁", "{} 岁")
_NOT_WORDS = re.compile(r"[^\w.'%/+-]+|(?<!\d)\.|\.(?!\d)")


def normalised(query: str) -> str:
    """One spelling, with none of the signs that engines take as commands."""
    words = (word.strip("'/-") for word in _NOT_WORDS.sub(" ", fold(query)).split())
    return " ".join(filter(None, words))[:_LONGEST_QUERY].strip()


def anonymous(query: str, *, person: Person, message: str) -> str:
    """An item of the profile stays only if the message itself asks about it."""
    query, patterns = unicodedata.normalize("NFKC", query), read("web.toml")["private"]
    names = [name for pattern in patterns["names"] for name in re.findall(pattern, f"{query}\n{message}")]
    query = fold(re.sub("|".join(patterns["contact"]), " ", query))
    private = {part for name in (*names, *_own_names(person)) for part in _forms_of(fold(name))}
    private |= {text for text in map(fold, _profile_texts(person)) if text and text not in fold(message)}
    for words in sorted(private, key=len, reverse=True):
        query = re.sub(rf"(?<![a-z]){re.escape(words)}(?:'s)?(?![a-z])", " ", query)
    return normalised(query)


def _own_names(person: Person) -> list[str]:
    if (user := person.user) is None:
        return [person.name]
    return [person.name, user.username, user.email.partition("@")[0], *names_around(user=user)]


def _forms_of(name: str) -> Iterator[str]:
    parts = name.split()
    given_name = name[1:] if HAN.match(name) else ""
    forms = (name, *parts, "".join(parts), "".join(reversed(parts)), given_name)
    return (form.strip() for form in forms if len(form.strip()) > 1)


def _profile_texts(person: Person) -> list[str]:
    lists = (*person.conditions, *person.allergies, *person.medicines, *person.goals)
    habits = (person.diet, person.exercise, person.sleep, person.smoking, person.drinking)
    age = [form.format(person.age) for form in _AGE_FORMS] if person.age else []
    # "Metformin 500 mg" must not leave as "metformin" either.
    without_amounts = (re.split(r"\s*(?<![A-Za-z])\d", text)[0] for text in person.medicines)
    return [*lists, *habits, *age, *without_amounts]
