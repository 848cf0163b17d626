"""What some nights of sleep say of length, regularity and change, and the one thing most worth trying."""

from datetime import date, timedelta
from decimal import Decimal
from statistics import mean, stdev

from django.utils.translation import gettext as _

from accounts.models import Person
from care.planning.progress import daily_amounts
from care.planning.wishes import Aim
from care.planning.wording import amount_of
from language.periods import Period
from records.display import joined

_FEWEST_NIGHTS = 3
_STEADY_MINUTES, _UNEVEN_MINUTES = 30, 60
_NOTICEABLE_MINUTES = 15
_SHORTEST_COMPARISON_DAYS = 7
# The hours commonly advised, by the age from which they hold.
_ADVISED_HOURS = {65: (7, 8), 18: (7, 9), 14: (8, 10), 0: (9, 11)}


def assess_sleep(*, person: Person, period: Period) -> str:
    """It goes on from a statement of the average. Empty if no night was recorded."""
    nights = daily_amounts(person=person, aim=Aim.SLEEP, period=period)
    if not nights:
        return ""
    least, most = next(hours for age, hours in _ADVISED_HOURS.items() if (person.age or 40) >= age)
    average = mean(nights.values())
    spread = stdev(nights.values()) if len(nights) >= _FEWEST_NIGHTS else None
    change = _change(person, average, since=period.first or min(nights), until=min(period.last, person.today()))

    if average < least * 60:
        length = _("Length: shorter than the %(least)d to %(most)d hours generally advised.")
    elif average > most * 60:
        length = _("Length: longer than the %(least)d to %(most)d hours generally advised.")
    else:
        length = _("Length: within the %(least)d to %(most)d hours generally advised.")
    lines = [length % {"least": least, "most": most}, _regularity_text(spread, person), _change_text(change, person)]

    if spread is not None and spread > _UNEVEN_MINUTES and average >= (least - 1) * 60:
        suggestion = _("get up at the same time every day, weekends too.")
    elif average < least * 60:
        suggestion = _("go to bed 20 minutes earlier for a week, and put screens away before that.")
    elif average > (most + 1) * 60:
        suggestion = _("get some daylight soon after waking, and tell your doctor if you still feel tired.")
    elif change is not None and change < -2 * _NOTICEABLE_MINUTES:
        suggestion = _("leave out tea and coffee after lunch for a few days.")
    elif spread is None:
        suggestion = _("record a few more nights, so that a pattern can show.")
    else:
        suggestion = _("keep to the hours that you have now.")
    return "\n".join(f"- {line}" for line in lines) + "\n\n" + joined([_("One suggestion:"), suggestion])


def _change(person: Person, average: Decimal, *, since: date, until: date) -> Decimal | None:
    days = max((until - since).days + 1, _SHORTEST_COMPARISON_DAYS)
    before = Period(since - timedelta(days=days), since - timedelta(days=1))
    nights = daily_amounts(person=person, aim=Aim.SLEEP, period=before)
    return average - mean(nights.values()) if len(nights) >= _FEWEST_NIGHTS else None


def _regularity_text(spread: Decimal | None, person: Person) -> str:
    if spread is None:
        return _("Regularity: too few nights to tell.")
    if spread <= _STEADY_MINUTES:
        wording = _("Regularity: steady, with nights varying by about %(amount)s.")
    elif spread <= _UNEVEN_MINUTES:
        wording = _("Regularity: fairly steady, with nights varying by about %(amount)s.")
    else:
        wording = _("Regularity: uneven, with nights varying by about %(amount)s.")
    return wording % {"amount": amount_of(Aim.SLEEP, spread, person)}


def _change_text(change: Decimal | None, person: Person) -> str:
    if change is None:
        return _("Change: too few earlier nights to compare with.")
    if abs(change) < _NOTICEABLE_MINUTES:
        return _("Change: about the same as in the period before.")
    if change > 0:
        wording = _("Change: %(amount)s more a night than in the period before.")
    else:
        wording = _("Change: %(amount)s less a night than in the period before.")
    return wording % {"amount": amount_of(Aim.SLEEP, abs(change), person)}
