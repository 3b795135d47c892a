import uuid
from collections.abc import Sequence
from dataclasses import asdict
from datetime import timedelta

from django.core.files import File
from django.db import transaction
from django.utils import timezone

from annotator.activity.log import record
from annotator.activity.models import Topic
from annotator.core.errors import Conflict
from annotator.corpus.models import Import, Screening
from annotator.corpus.options import Options
from annotator.corpus.signals import corpus_changed
from annotator.corpus.uploads import (
    check_readable,
    check_uploads,
    delete_files,
    opened_files,
    store_files,
)
from annotator.jobs.models import Job, Lane
from annotator.jobs.services import enqueue
from annotator.studies.models import Study

DISCARD = "annotator.corpus.tasks.discard"
DRAFT_LIFETIME = timedelta(days=1)


def start_import(
    *, study: Study, files: Sequence[File], options: Options, is_flagged: bool = False
) -> Job:
    """Queue the files, unless the start of one already shows that it cannot be read."""
    check_uploads(files, options)
    return _queue(draft_import(study=study, files=files, is_flagged=is_flagged), options)


def draft_import(*, study: Study, files: Sequence[File], is_flagged: bool = False) -> Import:
    """Store the files, so that they can be previewed."""
    return study.imports.create(files=store_files(files, study.pk), is_flagged=is_flagged)


def confirm_import(*, draft: Import, options: Options) -> Job:
    check_readable(opened_files(draft), options)
    return _queue(draft, options)


def discard_draft(draft: Import) -> None:
    deleted, _ = Import.objects.filter(pk=draft.pk, job=None).delete()
    if deleted:
        delete_files(draft)


def discard_stale_drafts() -> None:
    for stale in Import.objects.filter(job=None, created_at__lt=timezone.now() - DRAFT_LIFETIME):
        discard_draft(stale)


def note_change(study: Study, *, returns_tweets: bool) -> None:
    """Call this in the transaction that changes which tweets are to be labelled."""
    Screening.objects.update_or_create(study=study, defaults={"revision": uuid.uuid4()})
    if returns_tweets:  # They may lie behind the audit cursor, which will soon catch up.
        study.imports.update(sampled_to=0)
    corpus_changed.send(sender=Study, study_id=study.pk)


@transaction.atomic
def _queue(draft: Import, options: Options) -> Job:
    job = enqueue(study=draft.study, task="annotator.corpus.tasks.load", lane=Lane.BULK)
    if not Import.objects.filter(pk=draft.pk, job=None).update(job=job, options=asdict(options)):
        raise Conflict("These files are being imported already.")
    record(Topic.IMPORTS, draft.study_id, f"Started import {draft.pk}: {draft.name}")
    return job
