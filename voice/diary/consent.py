"""What a user agrees to by turning the diary on. Raise the version whenever the meaning changes."""

from django.utils.translation import gettext_lazy as _

CONSENT_VERSION = 1

CONSENT_NOTICE = [
    _("When you talk to HealthMate, it measures how your voice sounds: its pitch, pace, pauses and clearness."),
    _("The diary keeps only those numbers. The recording itself is deleted at once."),
    _("If your voice stays different for several days, HealthMate asks how you are. It cannot detect any illness."),
    _("Family members and carers cannot see the diary. To answer you, the AI model may be given a summary."),
    _("You can turn it off at any time, which deletes all the numbers. Talking works either way."),
]
