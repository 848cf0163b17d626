from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Person, User
from accounts.services.audit import audit
from records.metrics import Metric
from records.models import Target
from records.services.checks import check_value


def set_target(
    *, actor: User, person: Person, metric: Metric, context: str = "", low: Decimal | None, high: Decimal | None
) -> Target:
    """Replaces the target for that metric and context, if there is one."""
    if low is None and high is None:
        raise ValidationError(_("Give a lower limit, an upper limit or both."))
    for field, value in (("low", low), ("high", high)):
        if value is not None:
            check_value(metric, value, person=person, field=field)
    if low is not None and high is not None and low >= high:
        raise ValidationError({"low": _("The lower limit must be below the upper limit.")})
    if context and metric is not Metric.GLUCOSE:
        raise ValidationError({"context": _("Only glucose has a separate target for each context.")})
    target, _created = Target.objects.update_or_create(
        person=person, metric=metric, context=context, defaults={"low": low, "high": high, "recorded_by": actor}
    )
    audit(actor=actor, person=person, action="target.set", target=str(target.pk))
    return target


def delete_target(*, actor: User, target: Target) -> None:
    audit(actor=actor, person=target.person, action="target.delete", target=str(target.pk))
    target.delete()
