"""What a later import holds too outlives the undoing of the one that added it."""

from django.db import connection

from records.imports.models import Import

_HAND_OVER = """
    WITH held AS (SELECT unnest(readings) AS id FROM imports_repeatbatch WHERE job_id = %(heir)s)
    UPDATE records_reading SET import_id = %(heir)s
    WHERE person_id = %(person)s AND import_id = %(undone)s AND id IN (
        SELECT unnest(ARRAY[id, partner_id]) FROM records_reading JOIN held USING (id)
    )
"""


def hand_over(undone: Import, heir: Import) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_HAND_OVER, {"person": undone.person_id, "undone": undone.pk, "heir": heir.pk})
