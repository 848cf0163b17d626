from care.models.channels import CalendarFeed, Channel, Delivery
from care.models.doses import Dose
from care.models.medicines import Medicine, MedicineChange
from care.models.notifications import Notification
from care.models.nudges import Nudge, NudgeSettings
from care.models.plans import Plan, Tick
from care.models.reminders import Reminder, Routine

__all__ = [
    "CalendarFeed",
    "Channel",
    "Delivery",
    "Dose",
    "Medicine",
    "MedicineChange",
    "Notification",
    "Nudge",
    "NudgeSettings",
    "Plan",
    "Reminder",
    "Routine",
    "Tick",
]
