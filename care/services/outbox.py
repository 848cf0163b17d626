from collections import defaultdict
from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from care.models import Channel, Delivery, Notification


def queue_deliveries(*, notifications: Sequence[Notification]) -> None:
    """Called in the transaction that stores them, so that a crash cannot leave one without its deliveries."""
    # Imported here because the task, through the buttons on a push, imports the service that calls this.
    from care.tasks.deliveries import send_due_task

    channel_ids: dict[UUID, list[UUID]] = defaultdict(list)
    channels = Channel.objects.filter(user__in={one.user_id for one in notifications}, confirmed=True)
    for user_id, channel_id in channels.values_list("user", "pk"):
        channel_ids[user_id].append(channel_id)
    if Delivery.objects.bulk_create(
        Delivery(notification=one, channel_id=channel_id, due_at=one.at)
        for one in notifications
        for channel_id in channel_ids[one.user_id]
    ):
        transaction.on_commit(lambda: send_due_task.delay(), robust=True)
