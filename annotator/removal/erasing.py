"""An erasure's job. The tweets go last, so that a second run can still find their quotations."""

from collections.abc import Callable
from contextlib import suppress

from django.db import transaction
from django.db.models import F

from annotator.core.errors import Conflict
from annotator.corpus.discarding import delete_tweets, discard_unready
from annotator.corpus.erasure_records import store_erased_ids, store_fingerprints
from annotator.corpus.services import note_change
from annotator.detection.services import request_detector
from annotator.jobs.models import Job
from annotator.jobs.services import cancel, report, request_refresh
from annotator.learning.models import ModelStatus
from annotator.lexicons.models import Vocabulary
from annotator.lexicons.scanning import scan_corpus
from annotator.removal.finding import BATCH, Selection, TweetRow, select_tweets
from annotator.removal.models import Erasure
from annotator.removal.quotations import (
    Redactor,
    clear_corpus,
    clear_teams_writing,
    store_redacted_texts,
)
from annotator.removal.traces import (
    cancel_earlier_imports,
    delete_stored_files,
    delete_what_may_hold,
    purge,
)
from annotator.screening.services import REFOLD
from annotator.studies.models import Study
from annotator.studies.selectors import locked_study

Progress = Callable[[float], None]


def erase_tweets(erasure: Erasure, job: Job) -> None:
    study = job.study
    cancel_earlier_imports(job)
    # Before `discard_unready`, so that the texts of a killed import are fingerprinted too.
    ids = erase_rows(erasure, lambda progress: report(job, progress=progress))
    discard_unready(job)
    empty_experiments(study)  # Until now, people could still start one on the tweets.
    # It includes earlier erasures that stopped before their cleanup.
    if (unfinished := study.erasures.filter(needs_cleanup=True)).exists():
        delete_stored_files(study)  # First, since it cancels scorings' fits.
        _forget(job)
        unfinished.update(needs_cleanup=False)
    else:
        delete_what_may_hold(study, ids)
    purge()


def erase_rows(erasure: Erasure, on_progress: Progress) -> set[str]:
    """Delete and redact database rows, and return the erased ids. No file is changed."""
    study = erasure.study
    selection = select_tweets(study, erasure.ids, keep_copies=erasure.keeps_copies)
    Erasure.objects.filter(pk=erasure.pk, erased=None).update(erased=0, unknown=selection.unknown)
    ids = {*erasure.ids, *(tweet.source_id for tweet in selection.erased)}
    with transaction.atomic():
        on_progress(0)
        store_erased_ids(study, ids, keeps_copies=erasure.keeps_copies)
    if selection.erased or selection.original_texts:
        erase_selection(erasure, selection, on_progress)
    return ids


def erase_selection(erasure: Erasure, selection: Selection, on_progress: Progress) -> None:
    """Fingerprint, redact and delete the tweets of `selection`, and count them in `erasure`."""
    study = erasure.study
    Erasure.objects.filter(pk=erasure.pk).update(needs_cleanup=True)
    store_fingerprints(
        study,
        tweets=((tweet.source_id, tweet.text) for tweet in selection.erased),
        original_texts=selection.original_texts,
        retweet_texts=selection.get_last_retweet_texts(),
        keeps_copies=erasure.keeps_copies,
    )
    store_redacted_texts(study, selection.quoting)
    redactor = Redactor(selection.get_texts_to_redact())
    clear_corpus(study, redactor)
    clear_teams_writing(study, redactor)
    # Copies go first, since one whose original has gone could not be found again.
    _delete(selection.copies, erasure, on_progress, counted_as="copies")
    _delete(selection.named, erasure, on_progress, counted_as="erased")
    clear_teams_writing(study, redactor)  # Until now, people could still quote them.


def _delete(
    tweets: list[TweetRow], erasure: Erasure, on_progress: Progress, *, counted_as: str
) -> None:
    for start in range(0, len(tweets), BATCH):
        pks = [tweet.pk for tweet in tweets[start : start + BATCH]]
        with transaction.atomic():
            on_progress(0.9 * start / len(tweets))
            locked_study(erasure.study_id)
            delete_tweets(pks)
            Erasure.objects.filter(pk=erasure.pk).update(**{counted_as: F(counted_as) + len(pks)})


def empty_experiments(study: Study) -> None:
    """Their results stay."""
    ids = set(study.erased_ids.values_list("source_id", flat=True))
    for experiment in study.experiments.exclude(inputs=b"").iterator(1):
        if not ids.isdisjoint(experiment.unpacked()["ids"]):
            cancel(experiment.job)
            study.experiments.filter(pk=experiment.pk).update(inputs=b"")


def _forget(job: Job) -> None:
    """Have all that was learned from the corpus learned again."""
    study = job.study
    with transaction.atomic():
        locked_study(study.pk)
        ModelStatus.objects.filter(study=study).update(telling_words=[])
        request_refresh(study_id=study.pk, task=REFOLD)  # For copies that lost their original.
        note_change(study, returns_tweets=True)
    if study.terms.exists() or Vocabulary.objects.filter(study=study).exists():
        scan_corpus(job)  # Now, so that the terms which go are purged too.
    if latest := study.detectors.order_by("version").last():
        with suppress(Conflict):  # Too few labels are left.
            request_detector(study=study, embeddings=latest.wants_embeddings)
