"""A plan's progress in words, which never scold."""

from decimal import Decimal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from care.planning.limits import refusal_of_loss, refusal_of_target
from care.planning.progress import Progress
from care.planning.wishes import Aim
from care.planning.wording import amount_of
from records.display import joined

_FAST_KG_A_WEEK = Decimal("1.5")
_PACE_SHOWS_AFTER_DAYS = 14


def progress_text(progress: Progress) -> str:
    if progress.plan.aim == Aim.WEIGHT:
        return _weight_text(progress)
    return joined([_today_text(progress) if progress.plan.is_active else "", _kept_text(progress)])


def streak_text(progress: Progress) -> str:
    """Empty until there is one to speak of."""
    count = progress.streak
    if count < 2 or progress.plan.aim == Aim.WEIGHT:
        return ""
    wording = _("%(count)d days in a row") if progress.plan.days_a_week == 7 else _("%(count)d weeks in a row")
    return wording % {"count": count}


def caution_text(progress: Progress) -> str:
    """What has come to light since the plan began, such as a height, a pregnancy or a fast loss."""
    plan = progress.plan
    if not plan.is_active:
        return ""
    if plan.aim != Aim.WEIGHT:
        refusal = refusal_of_target(plan.person, aim=Aim(plan.aim), target=plan.target, said="")
    else:
        refusal = refusal_of_loss(plan.person, kg=plan.target, weight=progress.first_weight, weeks=None, said="")
        days = max(len(progress.days), _PACE_SHOWS_AFTER_DAYS)
        if not refusal and (progress.lost or 0) * 7 / days > _FAST_KG_A_WEEK:
            return _("Your weight is falling faster than planned. Please eat enough, and mention it to your doctor.")
    return joined([_("This plan may no longer suit you."), refusal]) if refusal else ""


def _today_text(progress: Progress) -> str:
    plan, today = progress.plan, progress.days[-1]
    if today not in progress.amounts:
        return _("Done for today.") if today in progress.kept else _("Nothing recorded today yet.")
    wording = _("Done for today: %(amount)s.") if today in progress.kept else _("So far today: %(amount)s.")
    return wording % {"amount": amount_of(Aim(plan.aim), progress.amounts[today], plan.person)}


def _kept_text(progress: Progress) -> str:
    plan, days = progress.plan, len(progress.days)
    if plan.is_active and plan.days_a_week < 7:
        wording = _("In this week of the plan: %(kept)d of %(wanted)d days.")
        return wording % {"kept": progress.kept_by_week[-1], "wanted": plan.days_a_week}
    if plan.is_active and days == 1:
        return ""
    wording = ngettext("On target on %(kept)d of %(days)d day.", "On target on %(kept)d of %(days)d days.", days)
    return wording % {"kept": len(progress.kept), "days": days}


def _weight_text(progress: Progress) -> str:
    plan, lost = progress.plan, progress.lost
    if lost is None:
        return _("No weighing since the plan began.")
    amounts = {"latest": progress.amounts[max(progress.amounts)], "change": abs(lost), "left": plan.target - lost}
    if lost >= plan.target:
        wording = _("Latest %(latest)s: down %(change)s. You have reached your goal!")
    elif lost > 0:
        wording = _("Latest %(latest)s: down %(change)s, with %(left)s to go.")
    elif lost < 0:
        wording = _("Latest %(latest)s: up %(change)s. Weight wanders from day to day, so give it time.")
    else:
        wording = _("Latest %(latest)s, the same as when you began.")
    return wording % {name: amount_of(Aim.WEIGHT, amount, plan.person) for name, amount in amounts.items()}
