"""All of one user's passages as arrays, read in a single scan.

A shared vector or text index gives too few rows for one user, and a passage is also scored by its neighbours, so every
row is needed. Postgres compares the vectors and packs the rest into two strings.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from accounts.models import User
from archives.search.terms import TERM, Terms
from database.prepared import run_prepared
from inference.embeddings import as_text, model_name

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_ROW = np.dtype(
    [
        ("id", ">i8"),
        ("thread", ">i8"),
        ("position", ">i4"),
        ("day", ">i4"),
        ("voice", ">i2"),
        ("size", ">i4"),
        ("similarity", ">f4"),
    ]
)
_SCAN = """
    SELECT
        string_agg(
            int8send(id) || coalesce(substr(uuid_send(thread_id), 1, 8), int8send(id)) || int4send(position)
            || int4send(date - '0001-01-01'::date + 1) || int2send(voice) || int4send(length(terms) / 4)
            || float4send(
                coalesce(CASE embedded_by WHEN %(model)s THEN -(vector <#> %(vector)s::halfvec) END, 0)::real
            ),
            ''
        ),
        string_agg(terms, '')
    FROM archives_passage WHERE user_id = %(user)s
"""


@dataclass(frozen=True)
class Corpus:
    """In order of thread and position. A memory or an archive is a thread of its own."""

    ids: NDArray[np.int64]
    threads: NDArray[np.int64]
    positions: NDArray[np.int32]
    days: NDArray[np.int32]  # Ordinals.
    voices: NDArray[np.int16]
    sizes: NDArray[np.int32]
    similarities: Floats  # To the query, or 0 where either has no vector.
    terms: Terms
    owners: NDArray[np.intp]  # For each of `terms`, the index of its passage.

    @classmethod
    def load(cls, user: User, *, vector: NDArray[np.float32] | None = None) -> Self:
        asked: dict[str, UUID | str | None] = {
            "user": user.pk,
            "model": model_name(),
            "vector": None if vector is None else as_text(vector),
        }
        ((packed_rows, packed_terms),) = run_prepared(_SCAN, asked)
        rows = np.frombuffer(packed_rows or b"", dtype=_ROW)
        order = np.lexsort((rows["position"], rows["thread"]))
        owners = np.argsort(order).repeat(rows["size"])
        rows = rows[order]
        return cls(
            ids=rows["id"].astype(np.int64),
            threads=rows["thread"].astype(np.int64),
            positions=rows["position"].astype(np.int32),
            days=rows["day"].astype(np.int32),
            voices=rows["voice"].astype(np.int16),
            sizes=rows["size"].astype(np.int32),
            similarities=rows["similarity"].astype(np.float64),
            terms=np.frombuffer(packed_terms or b"", dtype=TERM),
            owners=owners,
        )

    def __len__(self) -> int:
        return len(self.ids)

    def counts(self, term: int) -> NDArray[np.intp]:
        """How often each passage holds the term."""
        return np.bincount(self.owners[self.terms == term], minlength=len(self))

    def shares(self, terms: Mapping[int, float]) -> Floats:
        """How much of the terms' weight each passage holds, from 0 to 1."""
        held = sum((weight * (self.counts(term) > 0) for term, weight in terms.items()), np.zeros(len(self)))
        return held / (sum(terms.values()) or 1)

    def in_thread(self, thread_id: UUID) -> Mask:
        return np.asarray(self.threads == int.from_bytes(thread_id.bytes[:8], "big", signed=True))
