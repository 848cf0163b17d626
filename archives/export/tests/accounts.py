"""An account with a row in every table that a user can have one in."""

from datetime import time, timedelta
from decimal import Decimal

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.models import Authenticator
from django.contrib.admin.models import CHANGE, LogEntry
from django.core.files.base import ContentFile
from django.utils import timezone

from accounts.models import FamilyLink, Visit
from accounts.services.audit import audit
from accounts.services.family import add_person
from accounts.services.profile import update_profile
from accounts.tokens import create_sign_in_token
from archives.journal.writing import write_archive
from archives.report.links import make_link
from archives.report.questions import add_question
from archives.report.tests.records import add_lab
from archives.services.indexing import index_messages, switch_memory
from care.models import Channel, Delivery, Dose, Notification, NudgeSettings
from care.recurrence import Repeat, Schedule, occurrences
from care.services.calendar import renew_feed
from care.services.medicines import add_medicine, edit_medicine
from care.services.reminders import create_reminder, set_routine
from chat.models import Message, Turn
from chat.services.threads import import_thread
from inference.models import Connection
from knowledge.models import SearchChoice
from language.periods import Period
from records.metrics import Metric
from records.services.readings import NewReading, record_readings
from voice.diary.models import Diary
from voice.models import VoiceSettings

NOTE = '=1+1 头晕, "a little"\nsecond line'
SECRET = "s3cr3t"
PICTURE = b"\xff\xd8\xff a page"


def fill(user):
    person = user.person
    update_profile(
        actor=user, person=person, name="Wang Fang", timezone="Asia/Shanghai", weight_unit="jin", allergies=["青霉素"]
    )
    update_profile(actor=user, person=person, conditions=["Asthma"], weight_kg=61.5, sex="female")
    _fill_record(user, person)
    mum = add_person(actor=user, name="Mum", relation="mother").person
    update_profile(actor=user, person=mum, timezone="UTC", allergies=["Latex"])
    _fill_record(user, mum)
    _fill_chats(user)
    _fill_settings(user)


def _fill_record(user, person):
    at = person.now() - timedelta(days=3)
    day = at.date()
    readings = [
        NewReading(metric=Metric.BP_SYSTOLIC, value=Decimal(128), at=at, note=NOTE),
        NewReading(metric=Metric.BP_DIASTOLIC, value=Decimal(82), at=at),
        NewReading(metric=Metric.GLUCOSE, value=Decimal("5.6061"), at=at, context="fasting"),
        *[NewReading(metric=Metric.WATER, value=Decimal(250), at=at)] * 2,
    ]
    record_readings(actor=user, person=person, readings=readings)
    person.meals.create(at=at, date=day, time=time(12), kind="lunch", food="Noodles", recorded_by=user)
    person.targets.create(metric="bp_systolic", high=130)
    add_lab(person, day, ("HbA1c", "7.1", "%", "4-6", "high"), ("Protein", "negative", "", "", ""))
    person.lab_reports.get().pages.create(number=1, image=ContentFile(PICTURE, name="page.jpg"))
    set_routine(actor=user, person=person, breakfast=time(6))

    daily = Schedule(repeat=Repeat.DAILY, times=(time(8),), start=day)
    medicine = add_medicine(actor=user, person=person, name="Aspirin", strength="75 mg", started_on=day, schedule=daily)
    edit_medicine(actor=user, medicine=medicine, strength="100 mg")
    dose = Dose.planned(medicine.reminders.get(), next(occurrences(daily, person.zone, since=day)))
    dose.remind_at = at
    dose.save()
    walk = create_reminder(actor=user, person=person, title="Walk", schedule=daily)
    plan = person.plans.create(aim="steps", target=5000, days_a_week=5, start=day, until=day, times=[], reminder=walk)
    plan.ticks.create(date=day)
    add_question(actor=user, person=person, text="Can I swim?")
    make_link(actor=user, person=person, period=Period(None, day), days=1)
    job = person.imports.create(name="old.csv", status="needs_input", file=ContentFile(b"Date,Sys", name="old.csv"))
    job.tallies.create(metric="steps", date=day, time=time(9), spans=[])
    job.repeats.create(readings=[])


def _fill_chats(user):
    at = timezone.now() - timedelta(days=2)

    def talk(title, *texts):
        said = [Message(role="user", text=text, at=at + timedelta(minutes=place)) for place, text in enumerate(texts)]
        return import_thread(user=user, title=title, messages=said)

    thread = talk("Coffee", "I drink coffee every day", "I have given up coffee", "I have a headache")
    index_messages(user=user)
    write_archive(user=user, day=at.astimezone(user.person.zone).date())
    switch_memory(user=user, enabled=False)
    talk("With memory off", "My bicycle is purple")
    switch_memory(user=user, enabled=True)
    message = thread.messages.first()
    turn = Turn.objects.create(user=user, thread=thread, message=message, status="done")
    turn.hits.create(level="flagged", layer="user", rule="flag")
    message.receipts.create(kind="reading", text="Saved", request={})


def _fill_settings(user):
    now, person = timezone.now(), user.person
    NudgeSettings.objects.filter(user=user).update(morning=False, daily_cap=2)
    SearchChoice.objects.create(user=user, enabled=False)
    VoiceSettings.objects.create(user=user, speed=0.8)
    diary = Diary.objects.create(user=user, consent_version=1)
    diary.recordings.create(at=now, date=now.date(), language="en", seconds=6, pitch_hz=201.5, mfcc=[1.5, -2])

    user.consents.create(version=1)
    user.usage.create(day=now.date(), calls=1, prompt_tokens=9, completion_tokens=9)
    Connection.objects.create(owner=user, name="Mine", base_url=f"https://{SECRET}.example", encrypted_key=SECRET)
    channel = Channel.objects.create(user=user, kind="ntfy", label=SECRET, encrypted_config=SECRET, fingerprint=SECRET)
    notification = Notification.objects.create(user=user, person=person, kind="nudge", key="1", text="Good morning")
    notification.doses.set(person.doses.all())
    Delivery.objects.create(notification=notification, channel=channel)
    user.nudges.create(date=now.date(), slot="morning", kind="morning", at=now, notification=notification)
    create_sign_in_token(user=user)
    renew_feed(user=user)
    FamilyLink.objects.create(maker=user, purpose="ask", digest=SECRET, expires_at=now)
    Visit.objects.create(person=person, date=now.date())
    Authenticator.objects.create(user=user, type="totp", data={"secret": SECRET})
    address = EmailAddress.objects.create(user=user, email=user.email)
    EmailConfirmation.objects.create(email_address=address, key=SECRET)
    LogEntry.objects.create(user=user, object_id=str(user.pk), object_repr=user.username, action_flag=CHANGE)
    audit(actor=user, action="receipt.undo")
