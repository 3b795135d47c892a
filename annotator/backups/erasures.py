"""Carrying an installation's erasures over to the backup that replaces it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from annotator.accounts.models import User
from annotator.backups.tables import Tables
from annotator.corpus.erasure_records import store_erased_ids
from annotator.corpus.models import Tweet
from annotator.jobs.models import Job, Lane
from annotator.jobs.services import enqueue
from annotator.removal.erasing import empty_experiments, erase_rows, erase_selection
from annotator.removal.finding import Selection, filter_tweets
from annotator.removal.models import Erasure
from annotator.removal.quotations import Redactor, redact_quotations
from annotator.removal.services import ERASE
from annotator.studies.models import Study


@dataclass
class ErasureHistory:
    """One study's erasures. `created_at` tells the study from another installation's."""

    study_pk: int
    created_at: datetime
    erasures: list[dict[str, Any]]
    erased_ids: list[str]
    fingerprints: list[dict[str, Any]]


def read_erasure_histories(tables: Tables) -> list[ErasureHistory]:
    """Read every study's erasures from `tables`, which may be those of an earlier version."""

    def read_rows(table_name: str, study_pk: int, *field_names: str) -> list[dict[str, Any]]:
        if table_name not in tables:
            return []
        rows = tables[table_name]._default_manager.filter(study=study_pk)
        return list(rows.order_by("pk").values(*field_names))

    erasure_fields = ("ids", "keeps_copies", "created_at", "author__username")
    return [
        ErasureHistory(
            pk,
            created_at,
            read_rows("removal_erasure", pk, *erasure_fields),
            [row["source_id"] for row in read_rows("corpus_erasedid", pk, "source_id")],
            read_rows("corpus_erasedfingerprints", pk, "key", "keeps_copies", "digests"),
        )
        for pk, created_at in tables["studies_study"]._default_manager.values_list(
            "pk", "created_at"
        )
    ]


def reapply_erasures(histories: list[ErasureHistory]) -> set[str]:
    """Erase from the restored database what `histories` erased, without changing any file.

    Return the names of the stored files that must not be restored.
    """
    excluded_names: set[str] = set()
    for history in histories:
        study = Study.objects.filter(pk=history.study_pk, created_at=history.created_at).first()
        if study and _reapply_history(study, history):
            excluded_names |= _get_files_with_texts(study)
    return excluded_names


def _reapply_history(study: Study, history: ErasureHistory) -> bool:
    """Return whether `history` has an erasure that the restored `study` had not finished."""
    _merge_fingerprints(study, history)
    finished = set(
        study.erasures.filter(job__state=Job.State.DONE).values_list("created_at", flat=True)
    )
    erasures = [
        _queue_erasure(study, fields)
        for fields in history.erasures
        if fields["created_at"] not in finished
    ]
    if not erasures:
        return False
    for erasure in erasures:
        erase_rows(erasure, _ignore_progress)

    # The backup may lack an erased original, but have its copies and quotations.
    known_ids = set(study.erased_ids.values_list("source_id", flat=True))
    store_erased_ids(study, set(history.erased_ids) - known_ids, keeps_copies=False)
    tweets = Tweet.objects.filter(study=study)
    if copies := sorted(filter_tweets(tweets, "source_id", history.erased_ids)):
        erase_selection(erasures[-1], Selection(copies=copies), _ignore_progress)
    elif redact_quotations(study, Redactor(())):
        study.erasures.filter(pk=erasures[-1].pk).update(needs_cleanup=True)
    empty_experiments(study)
    study.scorings.update(likeliest=[])
    return True


def _merge_fingerprints(study: Study, history: ErasureHistory) -> None:
    for fields in history.fingerprints:
        row, _ = study.erased_fingerprints.get_or_create(
            key=fields["key"], keeps_copies=fields["keeps_copies"]
        )
        fingerprints = row.load_fingerprints()
        fingerprints.merge_digests(bytes(fields["digests"]))
        row.digests = fingerprints.pack_digests()
        row.save(update_fields=["digests"])


def _queue_erasure(study: Study, fields: dict[str, Any]) -> Erasure:
    """Create the erasure with a new job, or reuse the backup's unfinished record of it."""
    if unfinished := study.erasures.filter(created_at=fields["created_at"]).first():
        study.jobs.filter(pk=unfinished.job_id).update(state=Job.State.QUEUED, error="", attempts=0)
        return unfinished
    return study.erasures.create(
        job=enqueue(study=study, task=ERASE, lane=Lane.BULK),
        author=User.objects.filter(username=fields["author__username"]).first(),
        ids=fields["ids"],
        keeps_copies=fields["keeps_copies"],
        created_at=fields["created_at"],
    )


def _get_files_with_texts(study: Study) -> set[str]:
    """Return the stored files that the queued erasures of `study` will delete."""
    names = set(study.scorings.values_list("stored_as", flat=True))
    for uploads in (study.imports, study.scorings):
        for files in uploads.values_list("files", flat=True):
            names.update(file["stored_as"] for file in files)
    if study.erasures.filter(needs_cleanup=True).exists():
        names.update(study.exports.values_list("stored_as", flat=True))
    return names


def _ignore_progress(progress: float) -> None:
    """Do nothing, since no job is running during a restore."""
