from accounts.models import Person, User, Visit


def note_visit(*, actor: User, person: Person) -> None:
    """So that a person can see who has used their record. Their own use is not noted, and costs no query."""
    if person.user_id != actor.pk:
        Visit.objects.bulk_create(
            [Visit(person=person, visitor=actor, date=person.today())],
            update_conflicts=True,
            unique_fields=["person", "visitor", "date"],
            update_fields=["last_at"],
        )
