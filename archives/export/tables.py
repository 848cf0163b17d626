"""Every model, and what an export does with it. Writing, restoring and undoing all follow this one list.

Only the fields named here are written or read, so a doctored zip can set no other. A table comes after those that it
points at.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db.models import Case, Exists, Model, OuterRef, QuerySet, Value, When

from accounts.models import Person, User
from archives.export import checks
from archives.models import Passage
from records.metrics import Metric


class Restore(Enum):
    # Each row is added with a new id, unless it is there already.
    ROWS = auto()
    # The one row fills in whatever is still at its default.
    SETTINGS = auto()
    # By the bulk service of imports.
    READINGS = auto()
    # It is history, or of no use without a secret.
    NEVER = auto()


@dataclass(frozen=True)
class Table:
    name: str
    label: str
    # The lookup from a row to its person or user.
    owner: str
    written: str
    restore: Restore = Restore.ROWS
    # Sets of fields. A row is there already if a stored one agrees with it in all of any one set.
    same: tuple[str, ...] = ()
    # Fields that are not written: secrets, ids of other accounts, and the state of background work.
    omitted: str = ""
    # Values that every exported row has, and every restored row gets.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    computed: Mapping[str, Any] = field(default_factory=dict)
    order: str = "pk"
    # Applies the rules that the model's own fields do not. It raises `ValueError` or `ValidationError`.
    check: Callable[[Any], None] | None = None

    @cached_property
    def model(self) -> type[Model]:
        return apps.get_model(self.label)

    @cached_property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.written.split()]

    @property
    def columns(self) -> list[str]:
        return [*self.written.split(), *self.computed]

    def rows_of(self, owner: Person | User) -> QuerySet[Any]:
        return self.model._default_manager.filter(**{self.owner: owner.pk}, **self.fixed)


PROFILE = Table(
    "profile",
    "accounts.Person",
    "pk",
    """name tone birth_date sex height_cm weight_kg conditions allergies goals diet exercise sleep smoking drinking
    language timezone country weight_unit height_unit glucose_unit temperature_unit water_unit welcomed
    has_had_manager""",
    Restore.SETTINGS,
    omitted="id user medicines",
)
READINGS = Table(
    "readings",
    "records.Reading",
    "person",
    "id metric value at date time context note",
    Restore.READINGS,
    omitted="partner import_id recorded_by recorded_at",
    computed={"unit": Case(*(When(metric=metric.value, then=Value(metric.unit.value)) for metric in Metric))},
    order="at recorded_at -metric",
)
THREADS = Table(
    "threads",
    "chat.Thread",
    "user",
    "id title title_is_final private summary summary_position created_at updated_at",
    same=("created_at title", "created_at"),
    omitted="last_position",
    order="created_at",
)
MESSAGES = Table(
    "messages",
    "chat.Message",
    "thread__user",
    "id thread position role text at replaced withheld indexed forgotten",
    same=("thread position",),
    omitted="reasoning",
    # What was said with memory switched off must not be recalled in the new account either.
    computed={"recallable": Exists(Passage.objects.filter(message=OuterRef("pk")))},
    order="thread__created_at thread position",
)

OF_A_PERSON = (
    READINGS,
    PROFILE,
    Table("routine", "care.Routine", "person", "breakfast lunch dinner bedtime", Restore.SETTINGS),
    Table(
        "meals",
        "records.Meal",
        "person",
        "id at date time kind food recorded_at",
        same=("at kind food",),
        omitted="recorded_by",
        order="at",
    ),
    Table(
        "targets",
        "records.Target",
        "person",
        "id metric context low high",
        same=("metric context",),
        omitted="recorded_by",
        check=checks.check_target,
    ),
    Table(
        "lab_reports",
        "labs.LabReport",
        "person",
        "id date text created_at",
        same=("created_at",),
        omitted="problem upload draft",
        fixed={"state": "confirmed"},
        order="date created_at",
        check=checks.check_lab_report,
    ),
    Table(
        "lab_results",
        "labs.LabResult",
        "person",
        "id report position name test value unit range flag",
        same=("report position",),
        order="report__date report position",
    ),
    Table(
        "lab_pages",
        "labs.LabPage",
        "report__person",
        "id report number image",
        same=("report number",),
        order="report number",
    ),
    Table(
        "medicines",
        "care.Medicine",
        "person",
        """id name strength amount unit dose_varies as_needed directions purpose as_typed summary started_on stopped_on
        stock stock_counted_at created_at""",
        same=("created_at", "name strength stopped_on"),
        order="created_at",
    ),
    Table(
        "medicine_changes",
        "care.MedicineChange",
        "medicine__person",
        "id medicine kind date summary recorded_at",
        same=("medicine recorded_at",),
        omitted="recorded_by",
        order="date recorded_at",
    ),
    Table(
        "reminders",
        "care.Reminder",
        "person",
        """id title medicine is_dose repeat times anchors start every weekdays monthdays until timezone pinned paused
        next_at created_at""",
        same=("created_at", "title repeat every times weekdays monthdays next_at"),
        omitted="created_by revision next_date next_time",
        order="created_at",
        check=checks.check_and_plan_reminder,
    ),
    Table(
        "doses",
        "care.Dose",
        "person",
        "id medicine reminder title scheduled due_at date time state answered_at amount stock_used",
        same=("title due_at", "reminder date time"),
        omitted="answered_by remind_at snoozed followed_up",
        order="due_at",
    ),
    Table(
        "plans",
        "care.Plan",
        "person",
        "id aim habit target baseline days_a_week start until ended_on times reminder created_at",
        same=("created_at", "aim habit start until"),
        omitted="created_by",
        order="created_at",
        check=checks.check_plan,
    ),
    Table("plan_ticks", "care.Tick", "plan__person", "id plan date", same=("plan date",), order="date"),
    Table(
        "doctor_questions",
        "archives.DoctorQuestion",
        "person",
        "id text private created_at",
        same=("text",),
        omitted="written_by",
        order="created_at",
    ),
    Table(
        "imports",
        "imports.Import",
        "person",
        "name status created_at added duplicates skipped",
        Restore.NEVER,
        order="created_at",
    ),
    Table("carers", "accounts.Share", "person", "role alerts may_help_reset created_at", Restore.NEVER),
    Table("carer_visits", "accounts.Visit", "person", "date first_at last_at", Restore.NEVER, order="first_at"),
    Table("audit_log", "accounts.AuditEntry", "person", "at action", Restore.NEVER, order="at"),
)

OF_THE_ACCOUNT = (
    Table(
        "memory_settings",
        "archives.Keeping",
        "user",
        "enabled",
        Restore.SETTINGS,
        omitted="erasures closed_through night_due_at",
    ),
    Table(
        "nudge_settings",
        "care.NudgeSettings",
        "user",
        "morning stand_up lunch bedtime concern drift quiet_from quiet_until daily_cap",
        Restore.SETTINGS,
        omitted="starts_at due_at",
    ),
    Table("search_settings", "knowledge.SearchChoice", "user", "enabled", Restore.SETTINGS),
    Table(
        "voice_settings",
        "voice.VoiceSettings",
        "user",
        "engine voice_en voice_zh speed speak_replies",
        Restore.SETTINGS,
        check=checks.check_voice_settings,
    ),
    THREADS,
    MESSAGES,
    Table(
        "memories",
        "archives.Memory",
        "user",
        """id kind text tags numbers about date last_date said_at matters ends pinned added_by_hand superseded_by
        summary followed_up""",
        same=("kind text about date",),
        order="said_at",
    ),
    Table("memory_quotes", "archives.Mention", "memory__user", "id memory message quote", same=("memory message",)),
    Table(
        "journal",
        "archives.Archive",
        "user",
        "id date summary key_points concerns recommendations mood_score message_count by_model",
        same=("date",),
        omitted="written_at",
        order="date",
        check=checks.check_archive,
    ),
    Table(
        "voice_diary",
        "diary.Diary",
        "user",
        "id consent_version consented_at",
        same=("user",),
        check=checks.check_diary,
    ),
    Table(
        "voice_recordings",
        "diary.Recording",
        "diary__user",
        """id diary at date language seconds left_out pitch_hz pitch_range_semitones f1_hz f2_hz f3_hz jitter_percent
        shimmer_percent hnr_db syllables_per_second pause_count pause_percent energy_db mfcc""",
        same=("at",),
        order="at",
    ),
    Table("account", "accounts.User", "pk", "username email date_joined", Restore.NEVER),
    Table("consents", "accounts.Consent", "user", "version at", Restore.NEVER),
    Table("api_tokens", "accounts.Token", "user", "name scope created_at last_used_at", Restore.NEVER),
    Table("models", "inference.Connection", "owner", "name provider model is_active", Restore.NEVER),
    Table("model_usage", "inference.Usage", "user", "day calls prompt_tokens completion_tokens", Restore.NEVER),
    Table("channels", "care.Channel", "user", "kind hide_details created_at", Restore.NEVER),
    Table("notifications", "care.Notification", "user", "kind text at read_at", Restore.NEVER, order="at"),
    Table(
        "turns",
        "chat.Turn",
        "user",
        "message reply status mode triage figures sources searches created_at",
        Restore.NEVER,
        order="created_at",
    ),
    Table("receipts", "chat.Receipt", "message__thread__user", "message kind text state created_at", Restore.NEVER),
    Table("safety_checks", "safety.Hit", "turn__user", "level layer created_at", Restore.NEVER, order="created_at"),
)

_CREDENTIAL = "It is a secret, or the hash of one."
_DERIVED = "It is computed from what is exported."
_WORK = "It is the state of background work."
_THE_SITES = "It is the site's, and no user's."

LEFT_OUT = {
    "account.EmailAddress": "The address is exported with the account.",
    "account.EmailConfirmation": _CREDENTIAL,
    "accounts.FamilyLink": _CREDENTIAL,
    "accounts.Invitation": _THE_SITES,
    "admin.LogEntry": _THE_SITES,
    "archives.DueDay": _WORK,
    "archives.Passage": _DERIVED,
    "archives.ReportLink": _CREDENTIAL,
    "auth.Group": _THE_SITES,
    "auth.Permission": _THE_SITES,
    "care.CalendarFeed": _CREDENTIAL,
    "care.Delivery": _WORK,
    "care.Nudge": "Its words are exported as a notification.",
    "contenttypes.ContentType": _THE_SITES,
    "imports.RepeatBatch": "The readings themselves are exported.",
    "imports.Tally": "The day's total is exported as a reading.",
    "inference.AllowedHost": _THE_SITES,
    "knowledge.CachedSearch": _THE_SITES,
    "knowledge.Keyword": _THE_SITES,
    "knowledge.Passage": _THE_SITES,
    "knowledge.SearchDay": _THE_SITES,
    "knowledge.Topic": _THE_SITES,
    "mfa.Authenticator": _CREDENTIAL,
    "records.ReadingDay": _DERIVED,
    "sessions.Session": _CREDENTIAL,
}
