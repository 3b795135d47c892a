"""A scoring's job, from its stored files to a stored table of results."""

import heapq
import json
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import Any

from django.db import transaction

from annotator.core.errors import Refused
from annotator.core.files import storing
from annotator.core.validation import storable
from annotator.corpus.limits import MAX_ROWS
from annotator.corpus.mapping import Post
from annotator.corpus.readers.rows import BadRow
from annotator.corpus.uploads import Reading
from annotator.detection.applying import Aim, running
from annotator.detection.models import Scoring
from annotator.detection.services import SCORES
from annotator.exports.formats import write_table
from annotator.jobs.running import spare_threads
from annotator.jobs.services import report
from modeling.detection import Detection, Detector

MOST_KEPT = 5000  # Of the flagged tweets, for the queue.
REJECTIONS_TOLD = 20
BATCH, EMBEDDED_BATCH = 10_000, 250  # Each takes about a second.
COLUMNS = {
    "id": str,
    "text": str,
    "probability": float,
    "label": int,
    "subcategories": dict,
    "reasons": [{"text": str, "weight": float, "cue": str}],
}


def score_files(scoring: Scoring) -> None:
    with running(scoring.detector) as detector, TemporaryFile() as file:
        threshold = Aim(**scoring.aim).threshold_of(detector)
        write_table(
            _rows(scoring, detector, threshold), file, suffix=scoring.suffix, columns=COLUMNS
        )
        with storing(file, SCORES, scoring.study_id) as scoring.stored_as, transaction.atomic():
            report(scoring.job)
            scoring.save(force_update=True)


def _rows(scoring: Scoring, detector: Detector, threshold: float) -> Iterator[dict[str, Any]]:
    reading, likeliest = Reading(scoring, scoring.study), list[tuple[Post, Detection]]()
    for name, rows, share in reading.batches(EMBEDDED_BATCH if detector.encoders else BATCH):
        posts = [row for row in rows if isinstance(row, Post)]
        if posts and not posts[0].text:
            raise Refused(f"{name}: There is no text column. Head it 'text'.")
        _note_rejections(scoring, name, [row for row in rows if isinstance(row, BadRow)])
        found = detector.score([post.text for post in posts], threshold, threads=spare_threads())
        pairs = list(zip(posts, found, strict=True))
        flagged = [pair for pair in pairs if pair[1]["label"]]
        likeliest = heapq.nlargest(MOST_KEPT, likeliest + flagged, lambda it: it[1]["probability"])
        scoring.scored += len(posts)
        scoring.flagged += len(flagged)
        if scoring.scored + scoring.rejected > MAX_ROWS:
            raise Refused(f"It is over the limit of {MAX_ROWS:,} rows. Score it in parts.")
        report(scoring.job, progress=share)
        yield from ({"id": post.id, "text": post.text, **its} for post, its in pairs)
    if not scoring.scored:
        raise Refused(f"No row could be read. {' '.join(scoring.notices[:1])}")
    scoring.notices += reading.notices
    scoring.expected = detector.held_out.at(threshold)
    scoring.likeliest = [_kept(*pair) for pair in likeliest]


def _note_rejections(scoring: Scoring, name: str, rows: list[BadRow]) -> None:
    told = rows[: max(0, REJECTIONS_TOLD - scoring.rejected)]
    scoring.notices += [storable(f"{name}, line {row.line}: {row.reason}") for row in told]
    scoring.rejected += len(rows)


def _kept(post: Post, found: Detection) -> dict[str, Any]:
    """`line` imports as the post. It is a string, since jsonb cannot hold a NUL."""
    named = {"id": post.id, "text": post.text}
    details = {
        "created_at": post.posted,
        "author": post.author,
        "language": post.language,
        "translation": post.translation,
        "quoted_text": post.quoted,
        "columns": json.loads(post.other_columns or "{}"),
    }
    return named | found | {"line": json.dumps(named | details)}
