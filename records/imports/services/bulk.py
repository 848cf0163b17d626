"""Adding readings by the million: COPY into a temporary table, and let Postgres pair them and drop repeats."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice
from uuid import UUID, uuid4
from zlib import crc32

from django.db import connection, transaction

from records.imports.formats import Counts
from records.imports.models import Import
from records.imports.parsing.results import Measure, Reason, Refusal, RefusedError, Skip
from records.metrics import Metric
from records.models import MAX_NOTE_CHARS
from records.services.checks import EARLIEST_YEAR

MAX_READINGS = 20_000_000
_BATCH = 5000
_RANGES = {metric: (str(metric), metric.lowest, metric.highest) for metric in Metric}

_PREPARE = """
    CREATE TEMPORARY TABLE incoming (
        place int, metric text COLLATE "C", value numeric(10, 4), diastolic numeric(10, 4), at timestamptz,
        clock timestamp, context text, note text, fingerprint bigint, span_start float8, span_end float8, source bigint
    )
"""
_PAIR_HALVES = """
    WITH halves AS (
        SELECT place, metric, value, at, row_number() OVER (PARTITION BY metric, at ORDER BY place) AS nth
        FROM incoming WHERE metric IN ('bp_systolic', 'bp_diastolic') AND diastolic IS NULL
    ), pairs AS (
        SELECT min(place) FILTER (WHERE metric = 'bp_systolic') AS upper_place,
            min(place) FILTER (WHERE metric = 'bp_diastolic') AS lower_place,
            min(value) FILTER (WHERE metric = 'bp_diastolic') AS diastolic
        FROM halves GROUP BY at, nth
        HAVING min(value) FILTER (WHERE metric = 'bp_systolic') > min(value) FILTER (WHERE metric = 'bp_diastolic')
    ), joined AS (
        UPDATE incoming SET diastolic = pairs.diastolic FROM pairs WHERE place = upper_place
    )
    DELETE FROM incoming USING pairs WHERE place = lower_place
"""
# The nth of several equal readings is new if fewer than n are stored. A stored one is the same reading if it differs
# only as a copy can: by the rounding of another unit, or by having lost its seconds.
_FIND_NEW = """
    CREATE TEMPORARY TABLE matched AS
    SELECT same.id, same.import_id AS added_by, place, metric, value, diastolic, at, clock, context, note
    FROM (
        SELECT *, row_number() OVER (PARTITION BY at, metric, value, diastolic) AS nth,
            date_bin('1 minute', at, 'epoch') AS minute
        FROM (
            SELECT DISTINCT ON (at, metric, value, diastolic, coalesce(fingerprint, place)) *
            FROM incoming WHERE source IS NULL
            ORDER BY at, metric, value, diastolic, coalesce(fingerprint, place), note DESC
        ) different
    ) one LEFT JOIN LATERAL (
        SELECT id, import_id FROM records_reading stored
        WHERE stored.person_id = %(person)s AND stored.metric = one.metric COLLATE "default"
            AND stored.at >= one.minute AND stored.at < one.minute + interval '1 minute'
            AND (one.minute IN (one.at, stored.at) OR date_trunc('second', stored.at) = date_trunc('second', one.at))
            AND abs(stored.value - one.value) <= greatest(0.005, one.value * 0.0002)
            AND (one.diastolic IS NULL OR one.diastolic = (
                SELECT value FROM records_reading WHERE id = stored.partner_id
            ))
        ORDER BY stored.at OFFSET nth - 1 LIMIT 1
    ) same ON true
"""
# The ids of one call share a random start and then count up. Random ones would touch every page of the primary key.
_INSERT = """
    INSERT INTO records_reading
        (id, partner_id, metric, value, person_id, import_id, at, date, time, context, note, recorded_at)
    SELECT half.*, %(person)s, %(job)s, at, clock::date, date_trunc('second', clock)::time, context, note,
        now() + place * interval '1 microsecond'
    FROM (
        SELECT *, encode(%(prefix)s || int4send(2 * nth), 'hex')::uuid AS own_id,
            CASE WHEN diastolic IS NOT NULL THEN encode(%(prefix)s || int4send(2 * nth + 1), 'hex')::uuid END AS pair_id
        FROM (SELECT *, (row_number() OVER ())::int AS nth FROM matched WHERE id IS NULL) numbered OFFSET 0
    ) new, LATERAL (VALUES (own_id, pair_id, metric, value), (pair_id, own_id, 'bp_diastolic', diastolic)) half (id)
    WHERE half.id IS NOT NULL
"""
_KEEP_REPEATS = """
    INSERT INTO imports_repeatbatch (id, job_id, readings)
    SELECT gen_random_uuid(), %(job)s, array_agg(id) FROM matched WHERE added_by <> %(job)s
    GROUP BY date_trunc('month', clock)
"""
_KEEP_TALLIES = """
    INSERT INTO imports_tally (id, job_id, metric, date, time, context, note, spans)
    SELECT gen_random_uuid(), %(job)s, metric, clock::date, date_trunc('second', max(clock))::time,
        CASE WHEN min(context) = max(context) THEN min(context) ELSE '' END, max(note),
        array_agg(ARRAY[span_start, span_end, source, value::float8])
    FROM (SELECT DISTINCT ON (span_start, metric, span_end, source, value) * FROM incoming WHERE source IS NOT NULL) one
    GROUP BY metric, clock::date
"""


@transaction.atomic
def add_readings(*, job: Import, readings: Iterable[Measure], on_skip: Callable[[Skip], None] | None = None) -> Counts:
    """Adds to `job.person` those of the readings that they do not have yet. It streams, and raises no alarm.

        Measure(Metric.BP_SYSTOLIC, Decimal(128), at, diastolic=Decimal(82), context="", note="", local=naive_clock)

    Halves of a blood pressure that come apart are paired by `at`. A pair counts as two readings. An impossible value
    or date is skipped. Call it only while the job runs: the job packs the days and updates the profile when it ends,
    and undoing it removes these readings.
    """
    skipped = 0

    def skip(why: Skip) -> None:
        nonlocal skipped
        skipped += 1
        if on_skip:
            on_skip(why)

    ids: dict[str, UUID | bytes] = {"person": job.person_id, "job": job.pk, "prefix": uuid4().bytes[:12]}
    rows = _rows(readings, skip, today=job.person.today())
    with connection.cursor() as cursor:
        cursor.execute(_PREPARE)
        # In batches, because the connection can do nothing else during a COPY.
        while batch := list(islice(rows, _BATCH)):
            with cursor.copy("COPY incoming FROM STDIN") as copy:
                for row in batch:
                    copy.write_row(row)
        cursor.execute("SET LOCAL work_mem = '64MB'; SET LOCAL jit = off; ANALYZE incoming")
        cursor.execute("SELECT count(*) + count(diastolic) FROM incoming WHERE source IS NULL")
        [points] = cursor.fetchone()
        cursor.execute(_PAIR_HALVES)
        cursor.execute(_FIND_NEW, ids)
        cursor.execute(_INSERT, ids)
        added = cursor.rowcount
        cursor.execute(_KEEP_REPEATS, ids)
        cursor.execute(_KEEP_TALLIES, ids)
        cursor.execute("DROP TABLE incoming, matched")
    return Counts(added, points - added, skipped)


def _rows(readings: Iterable[Measure], skip: Callable[[Skip], None], *, today: date) -> Iterator[tuple[object, ...]]:
    # Someone who has travelled west may have readings from what is still tomorrow.
    last_day = today.toordinal() + 1
    for place, (metric, value, at, diastolic, context, note, local, span, fingerprint) in enumerate(readings):
        if place >= MAX_READINGS:
            raise RefusedError(Refusal.TOO_LARGE)
        name, lowest, highest = _RANGES[metric]
        clock = local or at
        if not lowest <= value <= highest:
            skip(Skip(Reason.IMPOSSIBLE, f"{clock:%Y-%m-%d}: {value:.6g} {metric.unit}"))
        elif diastolic is not None and not (diastolic < value and Metric.BP_DIASTOLIC.is_possible(diastolic)):
            skip(Skip(Reason.IMPOSSIBLE, f"{clock:%Y-%m-%d}: {value:.6g}/{diastolic:.6g} {metric.unit}"))
        elif clock.year < EARLIEST_YEAR:
            skip(Skip(Reason.BAD_DATE, str(clock.date())))
        elif clock.toordinal() > last_day:
            skip(Skip(Reason.FUTURE, str(clock.date())))
        else:
            counted = (span.start, span.end, crc32(span.source.encode())) if span else (None, None, None)
            note = note and note[:MAX_NOTE_CHARS].replace("\0", "")
            # As text, which is quicker to send. A column without a zone ignores the offset, and so keeps the clock.
            instant = at.isoformat()
            times = instant, local.isoformat() if local else instant
            yield place, name, value, diastolic, *times, str(context), note, fingerprint, *counted
