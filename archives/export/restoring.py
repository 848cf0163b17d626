"""Brings an export into an account, and takes it out again. Both run inside the import's transaction."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import count, islice
from typing import Any
from zipfile import ZipFile

from django.core.exceptions import ValidationError
from django.db.models import Max, OuterRef, Subquery
from django.db.models.fields.files import FieldFile
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from accounts.models import Person, Share, User
from accounts.models.family import MAX_NAME_CHARS
from accounts.selectors import people_kept_by
from accounts.services.family import MOST_SHARES, add_person
from archives.export.format import ACCOUNT_FOLDER, MANIFEST, OWN_FOLDER, relatives_folder
from archives.export.reading import Json, manifest_of, measure_in, refusing_damage, rows_in
from archives.export.rows import RowRestorer
from archives.export.settings import fill_in, put_back
from archives.export.tables import MESSAGES, OF_A_PERSON, OF_THE_ACCOUNT, PROFILE, THREADS, Restore, Table
from archives.export.values import read_value
from archives.models import Archive, Memory, Passage
from archives.services.keeping import memory_lock
from archives.services.passages import index_archive, index_memory, passage_of
from care.services.history import lock_medicines, mirror_to_profile
from care.services.reminders import MAX_REMINDERS
from chat.models import Message
from chat.services.threads import delete_thread
from language.script import fold
from records.imports.formats import Counts
from records.imports.models import Import
from records.imports.services.bulk import add_readings
from records.services.readings import lock_readings, refresh_days


def restore_export(archive: ZipFile, job: Import) -> Counts:
    manifest = manifest_of(archive)
    restoration = _Restoration(archive, job, _owner_of(job))
    try:
        restoration.restore_person(OWN_FOLDER, job.person)
        restoration.restore_family(manifest.get("family", []))
        restoration.restore_account()
    except BaseException:
        for file in restoration.stored_files:
            file.delete(save=False)
        raise
    counts = restoration.counts
    # An export may hold no more than a profile, and this account may have that already.
    has_only_a_profile = (
        not counts.added + counts.duplicates and f"{OWN_FOLDER}/{PROFILE.name}.json" in manifest["rows"]
    )
    return counts + Counts(duplicates=int(has_only_a_profile))


def undo_export(job: Import) -> None:
    """Only in the records that the importing user still keeps. A relative who has claimed theirs keeps all of it."""
    actor = _owner_of(job)
    with memory_lock(actor):
        _undo_tables(OF_THE_ACCOUNT, job.restored["account"], actor=actor, owner=actor)
    people = job.restored["people"]
    for person in {job.person, *people_kept_by(user=actor).filter(pk__in=people)}:
        undoing = people[str(person.pk)]
        if undoing.get("is_new") and person.user_id is None and person.shares.count() == 1:
            person.delete()
            continue
        lock_medicines(person)
        _undo_tables(OF_A_PERSON, undoing, actor=actor, owner=person)
        mirror_to_profile(person)
        if person != job.person:
            days = _days_imported(job, person)
            person.readings.filter(import_id=job.pk).delete()
            refresh_days(person=person, days=days)


def _owner_of(job: Import) -> User:
    """In a relative's record, an export would mix one person's allergies and medicines with another's."""
    if job.actor is None or job.actor.pk != job.person.user_id:
        raise ValidationError(
            _(
                "This export holds a whole account, so it cannot go into somebody else's record. Open your own "
                "record and import it there: the family records in it come along."
            )
        )
    return job.actor


@dataclass
class _Restoration:
    archive: ZipFile
    job: Import
    actor: User
    counts: Counts = field(default_factory=Counts)
    stored_files: list[FieldFile] = field(default_factory=list)

    def restore_person(self, folder: str, person: Person, *, is_new: bool = False) -> None:
        undoing = self._restore_tables(folder, OF_A_PERSON, person)
        self.job.restored.setdefault("people", {})[str(person.pk)] = undoing | {"is_new": is_new}
        if person.reminders.exclude(next_at=None, paused=False).count() > MAX_REMINDERS:
            raise ValidationError(_("There are too many reminders. Please cancel some first."))
        lock_medicines(person)
        mirror_to_profile(person)
        # The import packs the days of its own person.
        if person != self.job.person:
            lock_readings(person)
            refresh_days(person=person, days=_days_imported(self.job, person))

    def restore_family(self, relatives: Any) -> None:
        with refusing_damage(MANIFEST):
            names = ("name", "relation", "created_at")
            wanted = [
                Share(**{name: read_value(Share._meta.get_field(name), relative[name]) for name in names})
                for relative in islice(relatives, MOST_SHARES)
            ]
        for number, terms in enumerate(wanted, start=1):
            share, is_new = self._share_for(terms)
            self.counts += Counts(added=int(is_new))
            self.restore_person(relatives_folder(number), share.person, is_new=is_new)

    def restore_account(self) -> None:
        self.actor.person = self.job.person
        with memory_lock(self.actor):
            self.job.restored["account"] = self._restore_tables(ACCOUNT_FOLDER, OF_THE_ACCOUNT, self.actor)
            last = Message.objects.filter(thread=OuterRef("pk")).values("thread").annotate(last=Max("position"))
            self.actor.threads.update(last_position=Coalesce(Subquery(last.values("last")), 0))

    def _share_for(self, terms: Share) -> tuple[Share, bool]:
        """The same relative is one whose record the actor keeps, and who was added at that moment or has that name."""
        shares = self.actor.shares.select_related("person")
        kept = shares.filter(person__in=people_kept_by(user=self.actor)).exclude(person__in=self.job.restored["people"])
        namesakes = (share for share in kept if fold(share.name) == fold(terms.name))
        if share := kept.filter(created_at=terms.created_at).first() or next(namesakes, None):
            return share, False
        taken = {fold(share.name) for share in shares}
        names = (terms.name if number == 1 else f"{terms.name[: MAX_NAME_CHARS - 3]} {number}" for number in count(1))
        share = add_person(
            actor=self.actor, name=next(one for one in names if fold(one) not in taken), relation=terms.relation
        )
        share.created_at = terms.created_at
        share.save(update_fields=["created_at"])
        # What a new relative takes over from their carer would count as chosen, and stand in the way of their own.
        Person(pk=share.person_id, has_had_manager=True).save(force_update=True)
        share.person.refresh_from_db()
        return share, True

    def _restore_tables(self, folder: str, tables: Sequence[Table], owner: Person | User) -> Json:
        restorer, settings = RowRestorer(self.archive, self.actor, owner, self.stored_files), {}
        for table in tables:
            path = f"{folder}/{table.name}.json"
            if table.restore is Restore.NEVER or path not in self.archive.NameToInfo:
                continue
            rows = rows_in(self.archive, path, self.job.person)
            with refusing_damage(path):
                if table.restore is Restore.READINGS:
                    self._add_readings(rows, owner)
                elif table.restore is Restore.SETTINGS:
                    settings[table.name] = changes = fill_in(table, next(rows, {}), actor=self.actor, owner=owner)
                    self.counts += Counts(added=int(bool(changes)))
                else:
                    for counts, added in restorer.restore(table, rows):
                        self.counts += counts
                        self._index(table, added)
        return {"rows": restorer.to_undo, "settings": settings}

    def _add_readings(self, rows: Iterator[Json], person: Any) -> None:
        theirs = copy(self.job)
        theirs.person = person
        self.counts += add_readings(job=theirs, readings=map(measure_in, rows))

    def _index(self, table: Table, added: Iterable[tuple[Any, Json]]) -> None:
        """Keywords now, and vectors in the background. No model reads the messages for memories again."""
        if table is MESSAGES:
            recallable = (message for message, given in added if message.indexed and given.get("recallable"))
            Passage.objects.bulk_create(passage_of(message, user=self.actor) for message in recallable)
        for row, given in added:
            if isinstance(row, Archive):
                index_archive(row)
            elif isinstance(row, Memory) and not given.get("superseded_by"):
                index_memory(row)


def _undo_tables(tables: Sequence[Table], undoing: Json, *, actor: User, owner: Person | User) -> None:
    for table in reversed(tables):
        if changes := undoing["settings"].get(table.name):
            put_back(table, changes, actor=actor, owner=owner)
        if not (ids := undoing["rows"].get(table.name)):
            continue
        rows = table.rows_of(owner).filter(pk__in=ids)
        if table is THREADS:
            # Also forgets what has been remembered from them since.
            for thread in rows:
                delete_thread(thread=thread)
        else:
            rows.delete()


def _days_imported(job: Import, person: Person) -> set[Any]:
    return set(person.readings.filter(import_id=job.pk).values_list("metric", "date").distinct())
