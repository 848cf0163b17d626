"""What to point out about a medicine. Finding nothing never means that it is safe, and no text here says so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext as _

from accounts.languages import active_language
from care.drugs import are_related, class_name, classes_in, ingredient_name, ingredients_in
from care.understanding.labels import names_medicine
from records.display import joined, listed


@dataclass(frozen=True)
class Caution:
    kind: Literal["allergy", "duplicate", "unknown"]
    text: str


def cautions_for(name: str, *, allergies: Sequence[str], other_names: Sequence[str]) -> list[Caution]:
    cautions = [*_allergies(name, allergies), *_duplicates(name, other_names)]
    if not ingredients_in(name):
        text = _("“%(name)s” is unknown to me, so I cannot check its ingredients. Please ask your pharmacist.")
        cautions.append(Caution("unknown", text % {"name": name}))
    return cautions


def limits_of_the_check() -> str:
    return _(
        "I look only for listed allergies and repeated ingredients among common medicines. "
        "Ask your doctor or pharmacist whether your medicines go together."
    )


def _allergies(name: str, allergies: Sequence[str]) -> Iterator[Caution]:
    classes = classes_in(name)
    for allergy in allergies:
        words = {"name": name, "allergy": allergy}
        if ingredients_in(name) & ingredients_in(allergy) or names_medicine(allergy, name):
            text = _("Your allergies list “%(allergy)s”, and %(name)s is or contains it.") % words
        elif shared := classes & classes_in(allergy):
            words["group"] = class_name(min(shared), active_language())
            text = _("Your allergies list “%(allergy)s”, and %(name)s is in the same group (%(group)s).") % words
        elif are_related(classes, classes_in(allergy)):
            text = _("Your allergies list “%(allergy)s”, and some people with that allergy react to %(name)s.") % words
        else:
            continue
        yield Caution("allergy", joined([text, _("Please check with your doctor or pharmacist before you take it.")]))


def _duplicates(name: str, other_names: Sequence[str]) -> Iterator[Caution]:
    for other in other_names:
        if shared := ingredients_in(name) & ingredients_in(other):
            ingredients = listed(ingredient_name(ingredient, active_language()) for ingredient in sorted(shared))
            text = _(
                "%(name)s and %(other)s both contain %(ingredients)s, so taking both could be a double dose. "
                "Please check with your doctor or pharmacist."
            )
            yield Caution("duplicate", text % {"name": name, "other": other, "ingredients": ingredients})
